// Finding one text in another, and comparing two.

import type { TemplateContext } from '../../ir/overload.js';
import { editDistance, findOccurrence, soundex } from '../../values/characters.js';
import { runtimeError } from '../../values/runtime-error.js';
import { type FunctionFamily, host } from '../define.js';
import { isAsciiSql, native, textual, textualHost, withTextShortcut } from './textual.js';

function cappedDistance(left: string, right: string, maximum?: bigint): bigint {
  if (maximum !== undefined && maximum < 0n) {
    throw runtimeError('The max_distance in EDIT_DISTANCE cannot be negative');
  }
  const distance = BigInt(editDistance(left, right));
  return maximum !== undefined && maximum < distance ? maximum : distance;
}

/** The first occurrence after a position, or the last of all. DuckDB reverses only ASCII as it should. */
function occurrenceSql({ arg, bind }: TemplateContext): string | undefined {
  const [text, part, position] = [arg(0).sql, arg(1).sql, arg(2)];
  if (arg(3).constant !== 1n) return undefined;
  const unlessAbsent = (search: string, place: (found: string) => string): string =>
    bind(search, (found) => `CASE WHEN ${found} = 0 THEN 0 ELSE ${place(found)} END`);
  if (position.constant === -1n) {
    const last = unlessAbsent(
      `strpos(reverse(${text}), reverse(${part}))`,
      (found) => `strlen(${text}) - strlen(${part}) + 2 - ${found}`,
    );
    return `CASE WHEN ${part} <> '' AND ${isAsciiSql(text)} AND ${isAsciiSql(part)} THEN ${last} END`;
  }
  const next = unlessAbsent(
    `strpos(substr(${text}, ${position.sql}), ${part})`,
    (found) => `${found} + ${position.sql} - 1`,
  );
  return `CASE WHEN ${part} <> '' AND ${position.sql} BETWEEN 1 AND strlen(${text}) THEN ${next} END`;
}

/** DuckDB's levenshtein counts bytes. */
function asciiDistanceSql({ arg, args, bind }: TemplateContext): string {
  const [left, right, maximum] = [arg(0).sql, arg(1).sql, args[2]?.sql];
  const distance = `CASE WHEN ${isAsciiSql(left)} AND ${isAsciiSql(right)} THEN levenshtein(${left}, ${right}) END`;
  return maximum
    ? `CASE WHEN ${maximum} >= 0 THEN ${bind(distance, (found) => `CASE WHEN ${found} > ${maximum} THEN ${maximum} ELSE ${found} END`)} END`
    : distance;
}

const FIRST_POSITION = textual('(text TEXT, part TEXT) -> INT64', native('strpos'));

export const searchingFunctions: FunctionFamily = {
  STARTS_WITH: textual('(text TEXT, prefix TEXT) -> BOOL', native('starts_with')),
  ENDS_WITH: textual('(text TEXT, suffix TEXT) -> BOOL', native('ends_with')),
  STRPOS: FIRST_POSITION,
  INSTR: [
    ...FIRST_POSITION,
    ...textualHost('(text TEXT, part TEXT, position INT64, occurrence INT64 = 1) -> INT64', findOccurrence).map(
      withTextShortcut(occurrenceSql),
    ),
  ],
  EDIT_DISTANCE: textualHost('(left TEXT, right TEXT, max_distance? NAMED INT64) -> INT64', cappedDistance).map(
    withTextShortcut(asciiDistanceSql),
  ),
  SOUNDEX: host('(text STRING) -> STRING', soundex),
};
