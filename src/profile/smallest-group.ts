import type { RowSource } from '../core/duck/row-source.js';
import type { Leaf } from '../core/field-path.js';
import type { Engine } from '../engine/engine.js';
import { isInArray, narrowedSql, valueSql } from '../pii/leaf-values.js';

/** The fewest rows that agree on every quasi-identifier: the k of k-anonymity. */
export interface SmallestGroup {
  readonly fields: readonly string[];
  readonly size: number;
  /** How many rows are in groups that small. */
  readonly rows: number;
}

/** Null if there are no rows, or no quasi-identifier outside an array. */
export async function smallestGroup(
  engine: Engine,
  rows: RowSource,
  quasi: readonly Leaf[],
): Promise<SmallestGroup | null> {
  const leaves = quasi.filter((leaf) => !isInArray(leaf));
  if (leaves.length === 0) return null;
  const [smallest] = await engine.rows<{ size: number; rows: number }>(
    `SELECT size::DOUBLE AS size, sum(size)::DOUBLE AS rows
     FROM (SELECT count(*) AS size FROM (${narrowedSql(rows, leaves)}) GROUP BY ${leaves.map(valueSql).join(', ')})
     GROUP BY 1 ORDER BY 1 LIMIT 1`,
  );
  return smallest ? { fields: leaves.map(({ path }) => path), ...smallest } : null;
}
