// DuckDB copies a string twice more to make JSON of it, for 2,048 rows at once, which for whole documents takes
// gigabytes. So a streamed line holds a long string as it is, after its size between two marks, and it is escaped here.
import { DuckblindError } from '../core/errors.js';
import type { Block } from './blocks.js';
import { type FieldSql, jsonSql, objectSql } from './encode.js';

const LONG_BYTES = 2 ** 16;

/** In a wider row, the tests would cost more planning than they are likely to save. */
const MAX_FIELDS = 200;

/** No JSON holds a bare control character. */
const MARK = 1;

/** A line of NDJSON, once its block has been through `withLongStringsEscaped`. */
export const draftLineSql = (fields: readonly FieldSql[]): string =>
  objectSql(fields, ({ type, sql }) => {
    if (type.kind !== 'STRING' || fields.length > MAX_FIELDS) return [jsonSql(type, sql)];
    const ifLong = `CASE WHEN strlen(${sql}) > ${LONG_BYTES} THEN`;
    return [
      `${ifLong} chr(${MARK}) || strlen(${sql}) || chr(${MARK}) END`,
      `${ifLong} ${sql} ELSE ${jsonSql(type, sql)} END`,
    ];
  });

/** The pieces of a line, which ends with its line feed. */
function finished(line: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  let done = 0;
  for (let mark = line.indexOf(MARK); mark >= 0; mark = line.indexOf(MARK, done)) {
    const start = line.indexOf(MARK, mark + 1) + 1;
    const end = start + Number(line.toString('latin1', mark + 1, start - 1));
    if (!(end - start > LONG_BYTES)) throw new DuckblindError('DAMAGED', 'A JSON value holds a control character');
    // As Latin-1, the bytes of other characters pass through untouched.
    parts.push(line.subarray(done, mark), Buffer.from(JSON.stringify(line.toString('latin1', start, end)), 'latin1'));
    done = end;
  }
  return [...parts, line.subarray(done)];
}

export function withLongStringsEscaped(block: Block): Block {
  const { bytes, ends } = block;
  if (!bytes.includes(MARK)) return block;
  const lines = ends.map((end, index) => finished(bytes.subarray((ends[index - 1] ?? -1) + 1, end + 1)));
  let last = -1;
  const newEnds = lines.map((pieces) => {
    for (const { length } of pieces) last += length;
    return last;
  });
  return { bytes: Buffer.concat(lines.flat()), ends: newEnds };
}
