// Pseudonyms join only if the texts are the same to the letter, and nobody can see afterwards why they do not.
import type { Store } from '../catalog/store.js';
import { type ApprovalRequest, optionsFor, type Transform } from '../core/approval.js';
import { present } from '../core/errors.js';
import { leavesOf } from '../core/field-path.js';
import { formatName } from '../core/names.js';
import type { Engine } from '../engine/engine.js';
import { fieldStatuses } from '../gate/field-status.js';
import { Gate } from '../gate/gate.js';
import { shareThat } from '../pii/field-names/name-evidence.js';
import { approvalsIn, type Policy } from '../policy/policy.js';
import { storedSource } from '../script/table-source.js';
import { firstValues, fold, isPhoneShaped } from './candidates.js';
import type { FieldName } from './discover.js';
import { countJoining, likelyRegion, type NormalizedField } from './spelling.js';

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

async function normalizationsToTry(engine: Engine, pair: readonly LinkedField[]): Promise<(string | undefined)[]> {
  const values: string[] = [];
  for (const { table, leaf } of pair)
    values.push(...present((await firstValues(engine, table.rows, [leaf]))[0]).texts.map(fold));
  if (shareThat(values, isPhoneShaped) >= 0.5) return [undefined, `phone:${await likelyRegion(values)}`];
  if (shareThat(values, (value) => value.includes('@')) >= 0.5) return ['email'];
  return [undefined, 'text', ...(values.some((value) => /[/:|]/.test(value)) ? ['reference'] : [])];
}

async function poorJoin(engine: Engine, one: LinkedField, other: LinkedField): Promise<PoorJoin | undefined> {
  const pair = [one, other] as const;
  if (pair.every(({ leaf, normalize }) => leaf.type.kind !== 'STRING' && !normalize)) return undefined;
  const count = async (left: LinkedField, right: LinkedField): Promise<number> =>
    (await countJoining(engine, left, right, ROWS_READ)) + (await countJoining(engine, right, left, ROWS_READ));
  const tried = (await normalizationsToTry(engine, pair)).filter((each) =>
    pair.some(({ normalize }) => normalize !== each),
  );
  if (tried.length === 0) return undefined;
  const now = await count(one, other);
  let best = { normalize: one.normalize, joining: now };
  for (const normalize of tried) {
    const joining = await count({ ...one, normalize }, { ...other, normalize });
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
  const found: PoorJoin[] = [];
  for (const [index, field] of own.entries()) {
    const done = own.slice(0, index + 1);
    for (const partner of fields
      .filter((other) => other.link === field.link && !done.includes(other))
      .slice(0, MOST_PARTNERS)) {
      const poor = await poorJoin(store.engine, field, partner);
      if (poor) found.push(poor);
    }
  }
  return found;
}
