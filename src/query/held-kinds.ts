// The kinds of personal data in rows. An alias or a SUBSTR can fool a detector, so lineage has a say too.

import { revisionOf } from '../catalog/revision.js';
import type { Store } from '../catalog/store.js';
import type { RowSource } from '../core/duck/row-source.js';
import type { Leaf } from '../core/field-path.js';
import { formatName } from '../core/names.js';
import { formatType, isNumeric } from '../core/types.js';
import { detectLeaves, type LeafDetection } from '../pii/detect.js';
import { type CustomKind, sensitivityOf } from '../pii/kinds.js';
import { elementsSql, magnitudeSql, valueSql } from '../pii/leaf-values.js';
import { leavesWithTraces, type TracedRows } from '../script/lineage/traced-rows.js';
import { tableNamed, tableSource } from '../script/table-source.js';
import { isTableLeaf, type Origin, type TableLeaf } from '../sql/lineage/origin.js';
import type { Trace } from '../sql/lineage/trace.js';
import { contentOf } from '../sql/lineage/uses.js';

export type KindsByPath = ReadonlyMap<string, readonly string[]>;

const TEXT_TYPES = ['STRING', 'JSON', 'BYTES'];

/** Nothing but its size tells a phone number cast to INT64 from its length. */
const LEAST_IDENTIFYING_NUMBER = 1000;

/** Detection reads every row, so what it found in each table is kept until the database changes. */
let remembered: { readonly key: string; readonly tables: Map<string, KindsByPath> } | undefined;

function rememberedFor(store: Store, customKinds: readonly CustomKind[]): Map<string, KindsByPath> {
  const revision = revisionOf(store);
  if (revision === undefined) return new Map();
  const key = JSON.stringify([revision, customKinds]);
  if (remembered?.key !== key) remembered = { key, tables: new Map() };
  return remembered.tables;
}

const byPath = (detections: readonly LeafDetection[]): KindsByPath =>
  new Map(detections.map(({ path, detected }) => [path, detected.map(({ kind }) => kind)]));

class KindFinder {
  readonly #store: Store;
  readonly #customKinds: readonly CustomKind[];
  readonly #tables: Map<string, KindsByPath>;

  constructor(store: Store, customKinds: readonly CustomKind[]) {
    this.#store = store;
    this.#customKinds = customKinds;
    this.#tables = rememberedFor(store, customKinds);
  }

  async detect(rows: RowSource, leaves?: readonly string[]): Promise<KindsByPath> {
    if (leaves?.length === 0) return new Map();
    return byPath(await detectLeaves(this.#store.engine, rows, { leaves, customKinds: this.#customKinds }));
  }

  /** Whether every value is a copy of one that has been looked at, or treated. */
  async isAccountedFor({ computed, copies }: Trace): Promise<boolean> {
    for (const origin of copies) {
      if (isTableLeaf(origin) ? !(await this.#detectedIn(origin)) : origin.kind !== 'transformed') return false;
    }
    return !computed;
  }

  /** A number that is long enough can spell out what it was made from, as a text can. */
  async inheritedBy(rows: RowSource, leaf: Leaf, trace: Trace): Promise<string[]> {
    const [own, asText] = [await this.#inherited(formatType(leaf.type), trace), await this.#inherited('STRING', trace)];
    if (!isNumeric(leaf.type) || sensitivityOf(asText.filter((kind) => !own.includes(kind))) !== 'direct') return own;
    const long = `SELECT 1 FROM ${elementsSql(rows, leaf)}
      WHERE abs(CAST(${magnitudeSql(leaf.type, valueSql(leaf))} AS DOUBLE)) >= ${LEAST_IDENTIFYING_NUMBER} LIMIT 1`;
    return (await this.#store.engine.count(long)) > 0 ? asText : own;
  }

  async #inherited(type: string, trace: Trace): Promise<string[]> {
    const kinds: string[] = [];
    for (const origin of contentOf(trace)) kinds.push(...(await this.#passedOn(type, origin)));
    return kinds;
  }

  async #passedOn(type: string, origin: Origin): Promise<string[]> {
    if (origin.kind === 'transformed')
      return /^(keep|generalize)/.test(origin.transform) ? this.#passedOn(type, origin.leaf) : [];
    if (!isTableLeaf(origin)) return [];
    // A length or a count of addresses is no address.
    if (type !== origin.type && !TEXT_TYPES.includes(type)) return [];
    const earlier = origin.kind === 'derived' && origin.trace ? await this.#inherited(type, origin.trace) : [];
    return [...((await this.#detectedIn(origin)) ?? []), ...earlier];
  }

  /** Undefined for a leaf that is no longer stored. */
  async #detectedIn({ table: name, path }: TableLeaf): Promise<readonly string[] | undefined> {
    const table = tableNamed(this.#store.catalog, name);
    if (!table) return undefined;
    const kinds = this.#tables.get(formatName(name)) ?? (await this.detect(await tableSource(this.#store, table)));
    this.#tables.set(formatName(name), kinds);
    return kinds.get(path);
  }
}

/** For each leaf, the kinds that its values show and those of the fields that they came from. */
export async function heldKinds(
  store: Store,
  rows: TracedRows & RowSource,
  customKinds: readonly CustomKind[],
): Promise<KindsByPath> {
  const finder = new KindFinder(store, customKinds);
  const kinds = new Map<string, readonly string[]>();
  const unknown: string[] = [];
  for (const { leaf, trace } of leavesWithTraces(rows)) {
    kinds.set(leaf.path, [...(kinds.get(leaf.path) ?? []), ...(await finder.inheritedBy(rows, leaf, trace))]);
    if (!(await finder.isAccountedFor(trace))) unknown.push(leaf.path);
  }
  const detected = await finder.detect(rows, unknown);
  return new Map(
    [...kinds].map(([path, inherited]) => [path, [...new Set([...inherited, ...(detected.get(path) ?? [])])]]),
  );
}
