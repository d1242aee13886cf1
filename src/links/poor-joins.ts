// Pseudonyms join only if the texts are the same to the letter, and nobody can see afterwards why they do not.
import type { Store } from '../catalog/store.js';
import { type ApprovalRequest, optionsFor, type Transform } from '../core/approval.js';
import { present } from '../core/errors.js';
import { leavesOf } from '../core/field-path.js';
import { formatName } from '../core/names.js';
import { once } from '../core/once.js';
import type { Engine } from '../engine/engine.js';
import { fieldStatuses } from '../gate/field-status.js';
import { Gate } from '../gate/gate.js';
import { shareThat } from '../pii/field-names/name-evidence.js';
import { memoize } from '../pii/values/memoize.js';
import { approvalsIn, type Policy } from '../policy/policy.js';
import { storedSource } from '../script/table-source.js';
import { firstValues, fold, isPhoneShaped } from './candidates.js';
import type { FieldName } from './discover.js';
import { firstKeys, likelyRegion, type NormalizedField } from './spelling.js';

/** Two fields of one link, which would join far better under another normalization. */
export interface PoorJoin {
  readonly link: string;
  readonly fields: readonly [FieldName, FieldName];
  readonly normalize: string | null;
  /** Those that give both fields that normalization. */
  readonly approvals: readonly ApprovalRequest[];
}

interface LinkedField extends NormalizedField {
  readonly link: string;
}

const ROWS_READ = 5000;
const MOST_PARTNERS = 5;
/** Of the values that could join, a smaller share than this is worth a word. */
const LEAST_SHARE = 0.9;

async function linkedFields(store: Store, policy: Policy, links: ReadonlySet<string>): Promise<LinkedField[]> {
  const fields: LinkedField[] = [];
  const gate = new Gate(policy);
  for (const table of store.catalog.tables()) {
    const name = formatName(table.name);
    const approvals = (['tables', 'derived'] as const).flatMap((section) => [
      ...(approvalsIn(policy, section, name)?.values() ?? []),
    ]);
    if (table.kind !== 'table' || !approvals.some(({ link }) => link && links.has(link))) continue;
    const [named, leaves] = [{ name, rows: storedSource(table) }, leavesOf(table.columns)];
    for (const [index, { link, normalize }] of (await fieldStatuses(store, table, gate)).entries()) {
      if (link && links.has(link))
        fields.push({ table: named, leaf: present(leaves[index]), link, normalize: normalize ?? undefined });
    }
  }
  return fields;
}

/** What is read of a field, once however many partners it has. */
interface Sample {
  readonly field: LinkedField;
  values(): Promise<string[]>;
  keys(normalize: string | undefined): Promise<string[]>;
}

const sampleOf = (engine: Engine, field: LinkedField): Sample => ({
  field,
  values: once(async () => present((await firstValues(engine, field.table.rows, [field.leaf]))[0]).texts.map(fold)),
  keys: memoize((normalize) => firstKeys(engine, { ...field, normalize }, ROWS_READ)),
});

/** How many keys of each are among the other's. */
function countShared(left: readonly string[], right: readonly string[]): number {
  const [inLeft, inRight] = [new Set(left), new Set(right)];
  return left.filter((key) => inRight.has(key)).length + right.filter((key) => inLeft.has(key)).length;
}

async function normalizationsFor(values: readonly string[]): Promise<(string | undefined)[]> {
  if (shareThat(values, isPhoneShaped) >= 0.5) return [undefined, `phone:${await likelyRegion(values)}`];
  if (shareThat(values, (value) => value.includes('@')) >= 0.5) return ['email'];
  return [undefined, 'text', ...(values.some((value) => /[/:|]/.test(value)) ? ['reference'] : [])];
}

async function poorJoin(left: Sample, right: Sample): Promise<PoorJoin | undefined> {
  const [one, other] = [left.field, right.field];
  const pair = [one, other];
  if (pair.every(({ leaf, normalize }) => leaf.type.kind !== 'STRING' && !normalize)) return undefined;
  const tried = (await normalizationsFor([...(await left.values()), ...(await right.values())])).filter((each) =>
    pair.some(({ normalize }) => normalize !== each),
  );
  if (tried.length === 0) return undefined;
  const now = countShared(await left.keys(one.normalize), await right.keys(other.normalize));
  let best = { normalize: one.normalize, joining: now };
  for (const normalize of tried) {
    const joining = countShared(await left.keys(normalize), await right.keys(normalize));
    if (joining > best.joining) best = { normalize, joining };
  }
  if (now >= LEAST_SHARE * best.joining) return undefined;
  const transform: Transform = { action: 'pseudonymize', link: one.link, normalize: best.normalize };
  const nameOf = ({ table, leaf }: LinkedField): FieldName => ({ table: table.name, path: leaf.path });
  return {
    link: one.link,
    fields: [nameOf(one), nameOf(other)],
    normalize: best.normalize ?? null,
    approvals: pair
      .filter(({ normalize }) => normalize !== best.normalize)
      .map(({ table, leaf }) => ({ table: table.name, fields: [leaf.path], options: optionsFor(transform) })),
  };
}

/** Compares the first rows of each field that leaves under a link with those of the link's other fields. */
export async function findPoorJoins(
  store: Store,
  policy: Policy,
  leaving: readonly (FieldName & Pick<Transform, 'link'>)[],
): Promise<PoorJoin[]> {
  const links = new Set(leaving.flatMap(({ link }) => link ?? []));
  if (links.size === 0) return [];
  const fields = await linkedFields(store, policy, links);
  const own = fields.filter(({ table, leaf }) =>
    leaving.some((each) => each.table === table.name && each.path === leaf.path),
  );
  const sample = memoize((field: LinkedField) => sampleOf(store.engine, field));
  const found: PoorJoin[] = [];
  for (const [index, field] of own.entries()) {
    const done = own.slice(0, index + 1);
    for (const partner of fields
      .filter((other) => other.link === field.link && !done.includes(other))
      .slice(0, MOST_PARTNERS)) {
      const poor = await poorJoin(sample(field), sample(partner));
      if (poor) found.push(poor);
    }
  }
  return found;
}
