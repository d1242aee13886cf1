// SQL for the values of leaves, however deep in structs and arrays they lie.

import { quoteIdentifier } from '../core/duck/quote.js';
import { type RowSource, SelectedRows } from '../core/duck/row-source.js';
import { formatPath, type Leaf, type PathStep } from '../core/field-path.js';
import { formatType, isNumeric, type SqlType } from '../core/types.js';
import { cellSql } from '../engine/encode.js';

/** Leaves that one query can read, because they lie in the same array or in none. */
export type Siblings = readonly [Leaf, ...Leaf[]];

/** A long table's leaves are read one by one, which is fastest for each value but takes time to plan, the more the wider it is. */
const LONG_TABLE = { rows: 10_000, rowsPerLeaf: 500, leavesPerQuery: 16, valuesPerQuery: 5_000_000 };
export const MOST_LEAVES_PER_QUERY = 200;

const ROW_NUMBER = 'duckblind_row_number';

const arrayDepth = ({ steps }: Leaf): number => steps.findLastIndex(({ kind }) => kind === 'element') + 1;

export const isInArray = (leaf: Leaf): boolean => arrayDepth(leaf) > 0;

function descend(from: string, steps: readonly PathStep[]): string {
  return steps.reduce((parent, step) => {
    if (step.kind === 'element') return `unnest(${parent})`;
    return parent ? `(${parent}).${quoteIdentifier(step.name)}` : quoteIdentifier(step.name);
  }, from);
}

/** A leaf's value in a row of `elementsSql`. */
export function valueSql(leaf: Leaf): string {
  const depth = arrayDepth(leaf);
  const sql = descend(depth > 0 ? 'element' : '', leaf.steps.slice(depth));
  return leaf.type.kind === 'JSON' ? `CAST(${sql} AS VARCHAR)` : sql;
}

/** A query of the rows, with at least the columns that hold these leaves. */
export function narrowedSql(rows: RowSource, leaves: readonly Leaf[]): string {
  if (!(rows instanceof SelectedRows)) return rows.sql;
  return rows.only([...new Set(leaves.map(({ steps }) => rows.placeOf(formatPath(steps.slice(0, 1)))))]).sql;
}

function unnestedSql(rowsSql: string, leaf: Leaf, carried = ''): string {
  let sql = `(${rowsSql})`;
  let start = 0;
  for (const [index, step] of leaf.steps.entries()) {
    if (step.kind !== 'element') continue;
    const element = descend(start > 0 ? 'element' : '', leaf.steps.slice(start, index + 1));
    sql = `(SELECT ${carried}${element} AS element FROM ${sql})`;
    start = index + 1;
  }
  return sql;
}

/** A subquery with a row for each element of the innermost array around some leaves, or else the rows themselves. */
export const elementsSql = (rows: RowSource, ...siblings: Siblings): string =>
  unnestedSql(narrowedSql(rows, siblings), siblings[0]);

/** Leaves that share a key, at most `size` to a batch. */
function batchesBy(leaves: readonly Leaf[], keyOf: (leaf: Leaf) => string, size: number): Siblings[] {
  const groups: [Leaf, ...Leaf[]][] = [];
  const open = new Map<string, Leaf[]>();
  for (const leaf of leaves) {
    const group = open.get(keyOf(leaf));
    if (group && group.length < size) group.push(leaf);
    else {
      const started: [Leaf] = [leaf];
      groups.push(started);
      open.set(keyOf(leaf), started);
    }
  }
  return groups;
}

const arrayPath = (leaf: Leaf): string => formatPath(leaf.steps.slice(0, arrayDepth(leaf)));

export const siblingGroups = (leaves: readonly Leaf[], size = MOST_LEAVES_PER_QUERY): Siblings[] =>
  batchesBy(leaves, arrayPath, size);

/**
 * Batches of siblings of one type, in groups that suit one query. Those of text come first and apart, since JavaScript
 * takes long over them, while DuckDB can go on to the others.
 */
export function roundsOf(leaves: readonly Leaf[], rowCount: number): Siblings[][] {
  const isLong = rowCount >= Math.max(LONG_TABLE.rows, LONG_TABLE.rowsPerLeaf * leaves.length);
  const most = isLong ? LONG_TABLE.leavesPerQuery : MOST_LEAVES_PER_QUERY;
  const size = Math.min(most, Math.floor(LONG_TABLE.valuesPerQuery / rowCount));
  const batches = batchesBy(leaves, (leaf) => `${formatType(leaf.type)} ${arrayPath(leaf)}`, size);
  // An array may have any number of values to a row.
  const isLight = ([leaf]: Siblings): boolean => !isText(leaf.type) && !isInArray(leaf);
  const light: Siblings[][] = [];
  for (const batch of batches.filter(isLight)) {
    const last = light.at(-1);
    if (last && last.flat().length + batch.length <= size) last.push(batch);
    else light.push([batch]);
  }
  return [...batches.filter((batch) => !isLight(batch)).map((batch) => [batch]), ...light];
}

/** Selects `leaf` (its index in the batch), `value` and `others`, for every value in a batch. */
function unpivot(
  from: (leaves: Siblings) => string,
  batch: Siblings,
  others: string,
  { grouped = false } = {},
): string {
  if (batch.length > LONG_TABLE.leavesPerQuery) {
    const all = `SELECT unnest(range(${batch.length})) AS leaf, unnest([${batch.map(valueSql)}]) AS value`;
    return grouped
      ? `SELECT leaf, value, ${others} FROM (${all} FROM ${from(batch)}) GROUP BY ALL`
      : `${all}, ${others} FROM ${from(batch)}`;
  }
  return batch
    .map(
      (leaf, index) =>
        `SELECT ${index} AS leaf, ${valueSql(leaf)} AS value, ${others} FROM ${from([leaf])}${grouped ? ' GROUP BY 2' : ''}`,
    )
    .join(' UNION ALL ');
}

/** A query of every value in a batch: `leaf` (its index in the batch), `value` and `row`, which is 0 unless numbered. */
export function batchValuesSql(rows: RowSource, batch: Siblings, { numbered = false } = {}): string {
  if (!numbered) return unpivot((leaves) => elementsSql(rows, ...leaves), batch, '0 AS row');
  const from = (leaves: Siblings): string => {
    const numberedRows = `SELECT row_number() OVER () AS ${ROW_NUMBER}, * FROM (${narrowedSql(rows, leaves)})`;
    return unnestedSql(numberedRows, leaves[0], `${ROW_NUMBER}, `);
  };
  return unpivot(from, batch, `${ROW_NUMBER} AS row`);
}

/** A query of each distinct `value` of each `leaf` in a batch, NULL included, with its count `n`. */
export const distinctValuesSql = (rows: RowSource, batch: Siblings): string =>
  unpivot((leaves) => elementsSql(rows, ...leaves), batch, 'count(*) AS n', { grouped: true });

export const isText = ({ kind }: SqlType): boolean => kind === 'STRING' || kind === 'JSON' || kind === 'BYTES';

/** Whether a value of the type can spell out personal data. */
export const isSearchable = (type: SqlType): boolean => isText(type) || isNumeric(type);

/** A value as text: bytes as far as they are UTF-8, and other types as a result shows them. */
export function textSql(type: SqlType, sql: string): string {
  if (type.kind === 'BYTES') return `decode(${sql}, 'replace')`;
  return isText(type) ? sql : cellSql(type, sql);
}

/** A numeric value, roughly. */
export const magnitudeSql = (type: SqlType, sql: string): string =>
  type.kind === 'BIGNUMERIC' ? `CAST(${textSql(type, sql)} AS DOUBLE)` : sql;
