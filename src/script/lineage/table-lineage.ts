// What is known about where a table's values came from. It is kept as a note beside the table.
import type { Catalog } from '../../catalog/catalog.js';
import { present } from '../../core/errors.js';
import { type Leaf, leavesOf } from '../../core/field-path.js';
import { foldName, type ObjectName } from '../../core/names.js';
import { formatType } from '../../core/types.js';
import type { TableDefinition } from '../../sql/ir/catalog.js';
import {
  isTableLeaf,
  type LoadedLeaf,
  type Origin,
  originId,
  sameTable,
  type TableLeaf,
} from '../../sql/lineage/origin.js';
import { columnTraces, derivedLeaf, NO_WRITES, type Writes } from '../../sql/lineage/table.js';
import {
  copyOf,
  either,
  isAlwaysNull,
  type Lineage,
  NULL_TRACE,
  soleOrigin,
  type Trace,
  type Use,
} from '../../sql/lineage/trace.js';
import { substituteUses } from '../../sql/lineage/uses.js';
import { tableNamed } from '../table-source.js';
import { historyBody, historyReader } from './long-histories.js';
import type { HistoryNote } from './stored-form.js';

const LINEAGE_TOPIC = 'lineage';

/** The part of a load's receipt that says what its columns were. */
interface LoadFacts {
  readonly loadId: string;
  readonly sourceNames: Readonly<Record<string, string>>;
  readonly hasHeader: boolean;
}

export interface TableHistory {
  /** By path. Null for a leaf that SQL made and has yet to give a value. */
  readonly leaves: ReadonlyMap<string, TableLeaf | null>;
  readonly rows: readonly Use[];
}

/** A table that brings its own lineage, in place of that of the stored table of its name. */
export interface TracedTable extends TableDefinition {
  readonly lineage: Lineage;
}

export const isTraced = (table: TableDefinition): table is TracedTable => 'lineage' in table;

const loadFacts = (catalog: Catalog, name: ObjectName) => catalog.note<LoadFacts>(name, 'receipt');

export const wasLoaded = (catalog: Catalog, name: ObjectName): boolean => loadFacts(catalog, name) !== undefined;

export const loadedLeaf = (table: ObjectName, { path, type }: Leaf): LoadedLeaf => ({
  kind: 'loaded',
  table,
  path,
  type: formatType(type),
  sourceName: path,
});

function repeatedIn(names: readonly string[]): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const name of names) (seen.has(name) ? repeated : seen).add(name);
  return repeated;
}

/** Each leaf as the last load left it. */
function loadedLeaves(table: ObjectName, leaves: readonly Leaf[], facts: LoadFacts | undefined): LoadedLeaf[] {
  const names = new Map(Object.entries(facts?.sourceNames ?? {}));
  const nameOf = ({ path }: Leaf): string => names.get(path) ?? path;
  const repeated = repeatedIn(leaves.map(nameOf));
  const twins = repeatedIn(leaves.map((leaf) => foldName(nameOf(leaf))));
  return leaves.map((leaf) => {
    const sourceName = nameOf(leaf);
    return facts && (!facts.hasHeader || sourceName === '' || repeated.has(sourceName))
      ? { ...loadedLeaf(table, leaf), load: facts.loadId }
      : { ...loadedLeaf(table, leaf), sourceName, exact: twins.has(foldName(sourceName)) || undefined };
  });
}

/** The trace of a leaf's values, one step back if SQL wrote them. */
export function traceBehind(origin: TableLeaf | null | undefined): Trace {
  if (!origin) return NULL_TRACE;
  return origin.kind === 'derived' && origin.trace ? origin.trace : copyOf(origin);
}

export const writesOf = (origin: TableLeaf | null | undefined): Writes =>
  origin?.kind === 'derived'
    ? { digests: origin.writes, format1: () => origin.format1()?.writes ?? [undefined] }
    : NO_WRITES;

export const allWrites = (writes: readonly Writes[]): Writes => ({
  digests: writes.flatMap(({ digests }) => digests),
  format1: () => writes.flatMap(({ format1 }) => format1()),
});

/** The origin of a leaf with these values. One that is only a copy of its earlier self stays what it was. */
export function leafHolding(table: ObjectName, leaf: Leaf, trace: Trace, writes: Writes): TableLeaf | null {
  if (isAlwaysNull(trace)) return null;
  const sole = soleOrigin(trace);
  const isItself =
    sole &&
    isTableLeaf(sole) &&
    sameTable(sole.table, table) &&
    sole.path === leaf.path &&
    sole.type === formatType(leaf.type);
  return isItself ? sole : derivedLeaf(table, leaf, trace, writes);
}

/** An append adds loaded values to every leaf, and may have merged some leaves into one of JSON. */
function afterAppend(note: HistoryNote, leaves: readonly Leaf[], loaded: readonly LoadedLeaf[]) {
  const earlier = new Map(note.leaves);
  const paths = new Set(leaves.map(({ path }) => path));
  const gone = note.leaves.filter(([path]) => !paths.has(path));
  const columnOf = (path: string): string => foldName(path.split(/[.[]/, 1)[0] ?? '');
  return leaves.map((leaf, index): [string, TableLeaf | null] => {
    const fresh = present(loaded[index]);
    const merged = gone.filter(([path]) => columnOf(path) === columnOf(leaf.path)).map(([, origin]) => origin);
    const origins = [earlier.get(leaf.path), ...merged];
    const trace = either([...origins.map(traceBehind), copyOf(fresh)]);
    return [leaf.path, leafHolding(fresh.table, leaf, trace, allWrites(origins.map(writesOf)))];
  });
}

/** The history as it is now. Reading it can wait, since it rests on a snapshot. */
export function historyOf(catalog: Catalog, { name, columns }: TableDefinition): () => TableHistory {
  const [facts, stored] = [loadFacts(catalog, name), catalog.note<object>(name, LINEAGE_TOPIC)];
  const read = stored && historyReader(stored, catalog, name.temporary);
  return () => {
    const leaves = leavesOf(columns);
    const loaded = loadedLeaves(name, leaves, facts);
    const unwritten = loaded.map((origin) => [origin.path, origin] as const);
    if (!read) return { leaves: new Map(unwritten), rows: [] };
    const note = read();
    const written = facts && facts.loadId !== note.loadId ? afterAppend(note, leaves, loaded) : note.leaves;
    return { leaves: new Map([...unwritten, ...written]), rows: note.rows };
  };
}

export async function storeHistory(catalog: Catalog, name: ObjectName, { leaves, rows }: TableHistory): Promise<void> {
  const note: HistoryNote = { leaves: [...leaves], rows, loadId: loadFacts(catalog, name)?.loadId };
  await catalog.setNote(name, LINEAGE_TOPIC, await historyBody(catalog, name.temporary, note));
}

/** Rows chosen by a file or by a table that is gone could never be approved. A copy of the field can answer for it. */
function answerableRows(catalog: Catalog, { leaves, rows }: TableHistory): readonly Use[] {
  if (rows.length === 0) return rows;
  const isGone = (origin: Origin): boolean => 'table' in origin && !tableNamed(catalog, origin.table);
  const heirs = new Map<string, Trace>();
  for (const leaf of leaves.values()) {
    const source = leaf?.kind === 'derived' && !leaf.table.temporary && leaf.trace && soleOrigin(leaf.trace);
    if (source && isGone(source)) heirs.set(originId(source), copyOf(leaf));
  }
  return substituteUses(rows, (origin) => heirs.get(originId(origin)));
}

export function lineageOfTable(catalog: Catalog, table: TableDefinition, history: TableHistory): Lineage {
  const { name, columns } = table;
  // A stored leaf that is still empty is unreviewed like any new one. A temporary one could never be approved.
  const empty = (leaf: Leaf): TableLeaf =>
    name.temporary ? derivedLeaf(name, leaf, NULL_TRACE, NO_WRITES) : { ...loadedLeaf(name, leaf), isEmpty: true };
  const origins = leavesOf(columns).map((leaf) => history.leaves.get(leaf.path) ?? empty(leaf));
  return { columns: columnTraces(name, columns, origins), rows: answerableRows(catalog, history) };
}
