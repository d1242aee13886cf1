// What is different about this delivery, where the gate alone would not notice.
import { basename } from 'node:path';
import type { Store } from '../catalog/store.js';
import { type ApprovalRequest, optionsFor } from '../core/approval.js';
import { DEFAULT_SCHEMA, quoteIdentifier } from '../core/duck/quote.js';
import { type RowSource, tableRows } from '../core/duck/row-source.js';
import { type Obstacle, present } from '../core/errors.js';
import { type Leaf, leavesOf } from '../core/field-path.js';
import { foldName, formatName } from '../core/names.js';
import { formatType } from '../core/types.js';
import { counted, listOf } from '../core/wording.js';
import { type FieldStatus, fieldStatuses } from '../gate/field-status.js';
import { givingUp } from '../gate/obstacles.js';
import type { LoadReceipt } from '../load/receipt.js';
import { elementsSql, valueSql } from '../pii/leaf-values.js';
import { advice, renameSetting } from '../policy/refusal.js';
import { tableSource } from '../script/table-source.js';
import type { TableDefinition } from '../sql/ir/catalog.js';
import { normalizedSql, phoneRegionOf } from '../transforms/normalize.js';
import { normalizingFunctions } from '../transforms/normalize-functions.js';
import { transformIn } from '../transforms/transform.js';
import { fieldId } from './refused.js';

/** What the workspace's own database is attached as, beside the one that the run fills. */
export const EARLIER_ALIAS = 'duckblind_earlier';

/** Of the keys that are new, this share may be a known one in another spelling, as emails are. */
const CHANCE_SHARE = 0.1;

export function columnChanges(before: TableDefinition | undefined, now: TableDefinition): string[] {
  if (!before) return [];
  const typesOf = ({ columns }: TableDefinition) =>
    new Map(leavesOf(columns).map(({ path, type }) => [foldName(path), { path, type: formatType(type) }]));
  const [old, fresh] = [typesOf(before), typesOf(now)];
  const only = (these: typeof old, those: typeof old, words: string): string[] => {
    const paths = [...these].filter(([key]) => !those.has(key)).map(([, { path }]) => path);
    return paths.length > 0 ? [`${words} ${listOf(paths)}`] : [];
  };
  const retyped = [...fresh].flatMap(([key, { path, type }]) => {
    const was = old.get(key)?.type ?? type;
    return was === type ? [] : [`${path} was ${was} and is now ${type}`];
  });
  return [...only(fresh, old, 'new:'), ...only(old, fresh, 'gone:'), ...retyped].map(
    (change) => `${formatName(now.name)}: ${change}`,
  );
}

/** Approving a field as it stands tells the next run that a person has seen the change. */
function confirming(table: string, status: FieldStatus): ApprovalRequest {
  const options = status.action === 'deny' ? { filter: true } : optionsFor(transformIn(status));
  return { table, fields: [status.path], options };
}

interface Delivery {
  readonly receipts: readonly LoadReceipt[];
  /** The base names of the files that the workspace's table was loaded from. */
  readonly earlierFiles: readonly string[];
  /** The fields that a person has decided on since the last run was refused. */
  readonly decided: readonly string[];
}

/**
 * Where a glob also takes the earlier files, a column that was renamed or dropped is still there, and only empty in the
 * new rows. What gives a new name away is a column that nobody has decided on, in just the files that lack the old one.
 */
export async function missingColumns(
  store: Store,
  table: TableDefinition,
  { receipts, earlierFiles, decided }: Delivery,
): Promise<Obstacle[]> {
  const source = formatName(table.name);
  const statuses = await fieldStatuses(store, table);
  const files = receipts.flatMap((receipt) =>
    receipt.files
      .filter(({ rows }) => rows > 0)
      .map(({ name, format, lacks = [] }) => {
        const has = receipt.columns.map((column) => column.name).filter((column) => !lacks.includes(column));
        return { name, format, has: new Set(has), isNew: !earlierFiles.includes(basename(name)) };
      }),
  );
  const statusesOf = (column: string) =>
    statuses.filter(
      ({ path }) => path === column || (/^[.[]/.test(path.slice(column.length)) && path.startsWith(column)),
    );
  const headerOf = (column: string): string =>
    receipts.flatMap(({ columns }) => columns).find(({ name }) => name === column)?.sourceName || column;
  const partial = table.columns.map(({ name }) => name).filter((name) => files.some(({ has }) => !has.has(name)));
  const undecided = partial.filter((name) => statusesOf(name).every(({ state }) => state === 'unreviewed'));
  return partial.flatMap((name): Obstacle[] => {
    const used = statusesOf(name).filter(({ action, filter }) => action !== 'deny' || filter);
    if (used.length === 0) return [];
    const unconfirmed = used.filter(({ path }) => !decided.includes(fieldId(source, path)));
    const wasThere = unconfirmed.length > 0 && files.findLast(({ isNew }) => !isNew)?.has.has(name);
    // JSON leaves out a key that has no value.
    const dropping = files.filter(
      ({ isNew, has, format }) => wasThere && isNew && !has.has(name) && !/json/.test(format),
    );
    const accepting = dropping.length > 0 ? unconfirmed.map((status) => confirming(source, status)) : [];
    const others = undecided.filter((other) => files.every(({ has }) => !(has.has(name) && has.has(other))));
    const lacking = others.length > 0 ? files.filter(({ has }) => others.some((other) => has.has(other))) : dropping;
    if (lacking.length === 0) return [];
    const names = lacking.map((file) => file.name);
    const rename = `If it was renamed, add to the source ${source}: ${renameSetting(others.length === 1 ? headerOf(present(others[0])) : 'NEW', headerOf(name))}`;
    const deciding = [...others.map((other) => givingUp(table.name, other)), ...accepting];
    return [
      {
        field: `${source}.${name}`,
        reason: `is missing from ${listOf(names, 3)}${others.length > 0 ? `, where ${listOf(others)} is new` : ''}. It would be empty in those rows.`,
        approvals: [],
        alternatives:
          others.length > 0
            ? [advice(rename), { text: 'If it was not, decide on what is new:', approvals: deciding }]
            : [
                { text: 'Accept that:', approvals: accepting },
                { text: 'Give it up:', approvals: [givingUp(table.name, name)] },
              ],
      },
    ];
  });
}

/** How many keys are new, and how many of those are a known one but for zeros, punctuation or letter case. */
async function countRespelled(
  store: Store,
  before: TableDefinition,
  now: TableDefinition,
  { path, normalize }: FieldStatus,
) {
  const [old, fresh] = [before, now].map(({ columns }) => leavesOf(columns).find((leaf) => leaf.path === path));
  if (
    !old ||
    !fresh ||
    phoneRegionOf(normalize ?? undefined) ||
    [old, fresh].every(({ type }) => type.kind !== 'STRING')
  )
    return undefined;
  const { engine } = store;
  await engine.register(await normalizingFunctions([normalize ?? undefined]));
  const keys = (rows: RowSource, leaf: Leaf): string =>
    `SELECT ${normalizedSql(normalize ?? undefined, leaf.type, valueSql(leaf))} AS key FROM ${elementsSql(rows, leaf)}`;
  const table = [EARLIER_ALIAS, before.name.dataset ?? DEFAULT_SCHEMA, before.name.name];
  const earlier = tableRows(table.map(quoteIdentifier).join('.'), before.columns);
  const loose = String.raw`regexp_replace(lower(key), '(^|\D)0+(\d)|\.0+$|[^\pL\pN]', '\1\2', 'g')`;
  const [counts] = await engine.rows<{ unseen: number; respelled: number }>(`
    WITH old AS (${keys(earlier, old)}),
      unseen AS MATERIALIZED (SELECT DISTINCT key FROM (${keys(await tableSource(store, now), present(fresh))}) ANTI JOIN old USING (key) WHERE key IS NOT NULL)
    SELECT (SELECT count(*) FROM unseen)::DOUBLE AS unseen,
      (SELECT count(*) FROM unseen WHERE ${loose} IN (SELECT ${loose} FROM old))::DOUBLE AS respelled`);
  return counts;
}

export async function respelledKeys(
  store: Store,
  before: TableDefinition,
  now: TableDefinition,
  decided: Delivery['decided'],
): Promise<Obstacle[]> {
  const table = formatName(now.name);
  const statuses = (await fieldStatuses(store, now)).filter(({ path }) => !decided.includes(fieldId(table, path)));
  const obstacles: Obstacle[] = [];
  for (const status of statuses.filter(({ action }) => action === 'pseudonymize')) {
    const { unseen = 0, respelled = 0 } = (await countRespelled(store, before, now, status)) ?? {};
    if (respelled <= unseen * CHANCE_SHARE) continue;
    obstacles.push({
      field: `${table}.${status.path}`,
      reason:
        `is spelled otherwise than before: ${counted(respelled, 'key')} differ from known ones only in zeros, ` +
        'punctuation or letter case. The same people would get new pseudonyms, which do not join with their earlier ones.',
      approvals: [],
      alternatives: [
        advice('Have the files spell it as they did before.'),
        {
          text: 'Accept the new pseudonyms:',
          approvals: [confirming(table, status)],
        },
      ],
    });
  }
  return obstacles;
}
