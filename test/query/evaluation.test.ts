import { failsWith, queryCases } from '../support/sql.js';

queryCases('AND and OR stop at the operand that decides', [
  ['SELECT n = 0 OR 1 / n > 1 FROM UNNEST([0, 2]) AS n', [[true], [false]]],
  ['SELECT COUNTIF(n != 0 AND 1 / n > 0) FROM UNNEST([0, 2]) AS n', [[1]]],
  [
    `SELECT ARRAY(SELECT x FROM UNNEST(a) AS x WITH OFFSET AS i WHERE i = 0 OR a[OFFSET(i - 1)] != x)
     FROM (SELECT [1, 1, 2] AS a)`,
    [[[1, 2]]],
  ],
  [
    'SELECT unknown AND 1 / n > 0, unknown OR 1 / n > 0 FROM (SELECT NULL > 1 AS unknown), UNNEST([1, -1]) AS n',
    [
      [null, true],
      [false, null],
    ],
  ],
  [
    'SELECT n = 0 OR (SELECT MAX(x / n) FROM UNNEST([4]) AS x) > 3 AS b FROM UNNEST([0, 2]) AS n ORDER BY b',
    [[false], [true]],
  ],
  ['SELECT n = 0 AND 1 / n > 1 FROM UNNEST([0]) AS n', failsWith(/Division by zero/)],
]);

queryCases('a branch that no row takes', [
  ["SELECT IF(FALSE, CAST('soon' AS DATE), NULL), IF(FALSE, CAST(1e300 AS NUMERIC), NULL)", [[null, null]]],
  ['SELECT (SELECT 1 / n FROM UNNEST([1, 0]) AS n LIMIT 1)', [[1]]],
  ["SELECT CAST('soon' AS DATE)", failsWith(/soon/)],
  ["SELECT IF(FALSE, REGEXP_CONTAINS('a', '('), NULL)", [[null]]],
  ['CREATE TEMP FUNCTION f(n INT64) AS (IF(n = 0, -1, IF(MOD(4, n) = 0, 1, 2))); SELECT f(0), f(2)', [[-1, 1]]],
  ['CREATE TEMP FUNCTION f(n INT64) AS (IF(n = 0, -1, CASE WHEN 4 / n > 1 THEN 1 END)); SELECT f(0)', [[-1]]],
  [
    `SELECT IF(ARRAY_LENGTH(a) = 1, (SELECT DISTINCT x FROM UNNEST(a) AS x), 0) AS only
     FROM (SELECT [7] AS a UNION ALL SELECT [1, 2]) ORDER BY only`,
    [[0], [7]],
  ],
]);

queryCases('SAFE. with a pattern', [
  [
    String.raw`SELECT SAFE.REGEXP_CONTAINS('a', '('), SAFE.REGEXP_EXTRACT('a', '(?=a)'), SAFE.REGEXP_REPLACE('a', r'\1', '')`,
    [[null, null, null]],
  ],
  ["SELECT SAFE.REGEXP_INSTR('ab', p) FROM UNNEST(['(b)', '((?:']) AS p", [[2], [null]]],
  ["SELECT SAFE.REGEXP_INSTR('abab', p) FROM UNNEST(['(ab)+']) AS p", failsWith(/repeated/, 'UNSUPPORTED')],
]);

queryCases('a random argument', [
  [
    `CREATE TEMP FUNCTION f(id STRING) AS (STRUCT(id, (SELECT MAX(id) FROM UNNEST([1, 2])) AS again));
     SELECT COUNT(DISTINCT id), LOGICAL_AND(id = again) FROM (SELECT AS VALUE f(GENERATE_UUID()) FROM UNNEST([1, 2, 3]))`,
    [[3, true]],
  ],
]);

queryCases(
  'a bad literal format fails only a row that reaches it',
  [
    ["SELECT CASE n WHEN 1 THEN 'a' ELSE CAST(day AS STRING FORMAT 'mmm') END FROM t", [['a']]],
    ["SELECT CASE n WHEN 2 THEN 'a' ELSE CAST(day AS STRING FORMAT 'mmm') END FROM t", failsWith(/Invalid FORMAT/)],
    ["SELECT COALESCE(day, CAST('1' AS DATE FORMAT 'mmm')) FROM t", [['2024-10-01']]],
    ["SELECT IF(n = 1, 'a', FORMAT('%d %d', n)) FROM t", [['a']]],
    ["SELECT IF(n = 1, 'a', JSON_VALUE('{}', 'no path')) FROM t", [['a']]],
    ["SELECT IF(n = 2, 'a', JSON_VALUE('{}', 'no path')) FROM t", failsWith(/JSONPath/)],
    ["SELECT CAST(day AS STRING FORMAT 'mmm') FROM t WHERE FALSE", failsWith(/Invalid FORMAT/)],
  ],
  "CREATE TABLE t AS SELECT 1 AS n, DATE '2024-10-01' AS day",
);

queryCases('a float literal past the range', [['SELECT 12e345, -1e999', [['Infinity', '-Infinity']]]]);

queryCases(
  'the operand of IN is drawn once',
  ['COIN IN (1, 2)', 'COIN IN (n, 2)', 'COIN IN UNNEST([1, 2])', '(SELECT COIN) IN (1, 2)', 'COIN / 2 IN (0.5, 1)'].map(
    (test) => [
      `SELECT COUNTIF(${test.replace('COIN', 'IF(RAND() < 0.5, 1, 2)')}) FROM UNNEST(GENERATE_ARRAY(1, 500)), UNNEST([1]) AS n`,
      [[500]],
    ],
  ),
);
