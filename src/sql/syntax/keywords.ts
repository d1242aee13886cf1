import { distance as editDistance } from 'fastest-levenshtein';

export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  `ALL AND ANY ARRAY AS ASC ASSERT_ROWS_MODIFIED AT BETWEEN BY CASE CAST COLLATE CONTAINS CREATE CROSS CUBE CURRENT
  DEFAULT DEFINE DESC DISTINCT ELSE END ENUM ESCAPE EXCEPT EXCLUDE EXISTS EXTRACT FALSE FETCH FOLLOWING FOR FROM FULL
  GROUP GROUPING GROUPS HASH HAVING IF IGNORE IN INNER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LIMIT LOOKUP
  MERGE NATURAL NEW NO NOT NULL NULLS OF ON OR ORDER OUTER OVER PARTITION PRECEDING PROTO QUALIFY RANGE RECURSIVE
  RESPECT RIGHT ROLLUP ROWS SELECT SET SOME STRUCT TABLESAMPLE THEN TO TREAT TRUE UNBOUNDED UNION UNNEST USING WHEN
  WHERE WINDOW WITH WITHIN`.split(/\s+/),
);

const sortedLetters = (word: string): string => [...word].sort().join('');

/** Stricter than the match for names, since most words in a query are not meant as keywords at all. */
function isOneSlipFrom(word: string, keyword: string): boolean {
  if (Math.abs(word.length - keyword.length) > 1) return false;
  const distance = editDistance(word, keyword);
  return distance === 1 || (distance === 2 && sortedLetters(word) === sortedLetters(keyword));
}

/** Several reserved words are one slip apart (FOR and FROM, WHEN and WHERE), so the likelier ones are tried first. */
const CLAUSE_WORDS = ['SELECT', 'FROM', 'WHERE', 'GROUP', 'ORDER', 'JOIN'];

/** A hint for an upper-case word that looks like a mistyped keyword, preferring the `expected` ones. */
export function suggestKeyword(word: string, expected: readonly string[]): string | undefined {
  if (word.length < 3 || RESERVED_WORDS.has(word)) return undefined;
  const meant = [...expected, ...CLAUSE_WORDS, ...RESERVED_WORDS].find((keyword) => isOneSlipFrom(word, keyword));
  return meant === undefined ? undefined : `Did you mean ${meant}?`;
}
