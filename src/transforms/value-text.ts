import type { SqlType } from '../core/types.js';
import { cellSql, jsonSql } from '../engine/encode.js';

/** A value as a result shows it, without quotes. A whole number is the same text in every type. */
export function valueTextSql(type: SqlType, sql: string): string {
  if (type.kind === 'STRING') return sql;
  if (type.kind === 'INT64') return `CAST(${sql} AS VARCHAR)`;
  // Pseudonyms rest on these digits, so they are the cast's, however a result comes by its own.
  if (type.kind === 'FLOAT64')
    return `CASE WHEN ${sql} = 0 THEN '0' WHEN isfinite(${sql}) THEN regexp_replace(CAST(${sql} AS VARCHAR), '\\.0$', '')
      ELSE ${cellSql(type, sql)} END`;
  const json = `nullif(${jsonSql(type, sql)}, 'null')`;
  if (type.kind === 'JSON') return `CASE WHEN json_type(${sql}) = 'VARCHAR' THEN ${sql} ->> '$' ELSE ${json} END`;
  return `trim(${json}, '"')`;
}
