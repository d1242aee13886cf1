import type { RowSource } from '../../core/duck/row-source.js';
import { leavesOf } from '../../core/field-path.js';
import type { Engine } from '../../engine/engine.js';
import { elementsSql, valueSql } from '../../pii/leaf-values.js';
import { e164Sql, phoneRegionOf } from '../../transforms/normalize.js';
import { valueTextSql } from '../../transforms/value-text.js';

/** How many values of a leaf `--normalize phone` leaves as they are. They join with nothing that is spelled otherwise. */
export async function countNonNumbers(engine: Engine, rows: RowSource, path: string, normalize: string | undefined) {
  const region = phoneRegionOf(normalize);
  const leaf = region && leavesOf(rows.fields).find((each) => each.path === path);
  if (!leaf) return 0;
  const texts = `SELECT ${valueTextSql(leaf.type, valueSql(leaf))} AS text FROM ${elementsSql(rows, leaf)}`;
  return engine.count(`FROM (${texts}) WHERE text IS NOT NULL AND ${e164Sql(region, 'text')} IS NULL`);
}
