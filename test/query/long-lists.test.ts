import { expect, test } from 'vitest';
import { openWorkspace } from '../support/folder.js';
import { failsWith, queryCases } from '../support/sql.js';

const ROWS = [
  String.raw`STRUCT(-9223372036854775808, -0.0, NUMERIC '0.000000001', BIGNUMERIC '-1e-38', TRUE, 'it\'s "\x00\\ 😀', b'\xff\x00',
    DATE '0001-01-01', TIME '23:59:59.999999', DATETIME '1969-12-31 23:59:59', TIMESTAMP '9999-12-31', JSON '{"a":null}', [1, 2])`,
  `(1, 1e999, 5, 6, FALSE, 'null', b'', CURRENT_DATE() - 1, TIME(1, 2, 3), '2024-01-01', TIMESTAMP_MICROS(1), JSON 'null', [])`,
  `(1 + 1, 0.1, NULL, NULL, NULL, UPPER('a'), NULL, DATE(2024, 1, 2), NULL, NULL, NULL, NULL, [CAST('3' AS INT64)])`,
  'NULL',
];

test('a long list has the values that a short one has', async () => {
  const workspace = await openWorkspace();
  const rowsOf = async (items) =>
    (await workspace.query(`SELECT x FROM UNNEST([${items}]) AS x WITH OFFSET ORDER BY offset`)).rows();
  expect(await rowsOf(Array(20).fill(ROWS))).toEqual(
    Array(20)
      .fill(await rowsOf(ROWS))
      .flat(),
  );
});

const many = (make, separator = ', ') => Array.from({ length: 60 }, (_, n) => make(n)).join(separator);

queryCases('long lists', [
  [
    `CREATE TABLE t (n INT64, id STRING); INSERT t VALUES ${many((n) => `(${n}, GENERATE_UUID())`)};
    SELECT SUM(n), COUNT(DISTINCT id) FROM t`,
    [[1770, 60]],
  ],
  [`SELECT SUM(n), MAX(s) FROM (${many((n) => `SELECT ${n} AS n, 's${n}' AS s`, ' UNION ALL ')})`, [[1770, 's9']]],
  [`SELECT COUNT(*) FROM (${many((n) => `SELECT ${n % 7}`, ' UNION DISTINCT ')})`, [[7]]],
  [`SELECT [${many((n) => `x + ${n}`)}][59] FROM UNNEST([1, 2]) AS x`, [[60], [61]]],
  [`SELECT [${many((n) => `DATE_TRUNC(DATE '2024-05-06', ${n % 2 ? 'YEAR' : 'MONTH'})`)}][1]`, [['2024-01-01']]],
  [`SELECT [${many((n) => `(SELECT ${n})`)}][59]`, [[59]]],
  [`SELECT [${many((n) => `1 / ${n}`)}]`, failsWith(/Division by zero/)],
  [`DECLARE ids DEFAULT GENERATE_ARRAY(1, 60); SELECT 60 IN UNNEST(ids), 61 IN UNNEST(ids)`, [[true, false]]],
]);

queryCases('a list of tuples', [
  ...[`(1, 'a'), (2, 'b')`, `(1, 'a'), (2, 'b'), ${many((n) => `(${n + 10}, 'z')`)}`].map((list) => [
    `SELECT (n, s) IN (${list}), row NOT IN (${list}), (n + 0, LOWER(s)) IN (${list})
    FROM UNNEST([STRUCT(1 AS n, 'a' AS s), (1, 'b'), (1, NULL), (3, NULL), (NULL, 'b'), (NULL, 'c'), NULL]) AS row
    WITH OFFSET AS place ORDER BY place`,
    [true, false, null, false, null, false, null].map((found) => [found, found === null ? null : !found, found]),
  ]),
  [`SELECT (n, 'a') IN ((1, NULL), (2, 'a')) FROM UNNEST([1, 2, 3]) AS n ORDER BY n`, [[null], [true], [false]]],
  [`SELECT (n, NULL) IN ((1, 5), (2, 6)) FROM UNNEST([1, 3]) AS n ORDER BY n`, [[null], [false]]],
]);

test('a wide PIVOT has the values that a narrow one has', async () => {
  const workspace = await openWorkspace();
  const firstColumns = async (keys) => {
    const sql = `SELECT * FROM (SELECT MOD(x, 4) AS k, NULLIF(DIV(x, 8), 1) AS n FROM UNNEST(GENERATE_ARRAY(1, 30)) AS x)
      PIVOT (COUNT(*) a, COUNT(DISTINCT n) b, SUM(n / 2) c, AVG(CAST(n AS NUMERIC)) d, MIN(n) e, LOGICAL_AND(n < 3) f,
        ARRAY_AGG(n ORDER BY n) g, COUNTIF(n > 0) h FOR k IN (${keys}))`;
    return Object.values((await (await workspace.query(sql)).rows())[0]).slice(0, 16);
  };
  const narrow = await firstColumns('1, 9');
  expect(narrow).toEqual([
    8,
    3,
    5,
    '1.666666667',
    0,
    false,
    [null, null, 0, 0, 2, 2, 3, 3],
    4,
    0,
    0,
    null,
    null,
    null,
    null,
    [],
    0,
  ]);
  expect(await firstColumns(`1, 9, ${many((n) => n + 10)}`)).toEqual(narrow);
});
