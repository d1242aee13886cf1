// DuckDB works on 2,048 rows at once, whatever their size, and each step from values to a line copies them all, which
// for whole documents takes gigabytes. So a long row is followed by filler rows, which take up the rest of its chunk.
import { fieldSql } from '../core/duck/storage.js';
import type { SqlType } from '../core/types.js';
import type { FieldSql } from './encode.js';

/** A chunk then has some 8 MB. */
const BYTES_PER_ROW = 4096;

/** A guess, since measuring each element would cost as much as writing it. */
const BYTES_PER_ELEMENT = 16;

/** To measure more would cost more planning than it is likely to save. */
const MAX_MEASURED = 200;

/** The sizes of those parts of a value that can be long. */
function sizesSql(type: SqlType, sql: string): string[] {
  if (type.kind === 'STRING' || type.kind === 'JSON') return [`strlen(${sql})`];
  if (type.kind === 'BYTES') return [`octet_length(${sql})`];
  if (type.kind === 'ARRAY') return [`len(${sql}) * ${BYTES_PER_ELEMENT}`];
  if (type.kind !== 'STRUCT') return [];
  return type.fields.flatMap((field, index) => sizesSql(field.type, fieldSql(sql, type, index)));
}

/** A query to stream, with a `line` for each row of `from`, whose columns are `fields`. A filler's line is NULL. */
export function spacedLinesSql(line: string, fields: readonly FieldSql[], from: string): string {
  const sizes = fields.flatMap(({ type, sql }) => sizesSql(type, sql));
  if (sizes.length === 0 || sizes.length > MAX_MEASURED) return `SELECT ${line} AS line FROM ${from}`;
  const size = `(${sizes.map((part) => `coalesce(${part}, 0)`).join(' + ')})`;
  const marks = `CASE WHEN ${size} > ${BYTES_PER_ROW} THEN list_resize([true], ${size} // ${BYTES_PER_ROW}) ELSE [true] END`;
  return `SELECT CASE WHEN is_row THEN ${line} END AS line FROM (SELECT *, unnest(${marks}) AS is_row FROM ${from})`;
}
