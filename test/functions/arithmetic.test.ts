import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openWorkspace } from '../support/folder.js';
import { expressionCases, failsWith, queryCases, typed } from '../support/sql.js';

const MAX = '9223372036854775807';
const MIN = '-9223372036854775808';
const MAX_NUMERIC = "NUMERIC '99999999999999999999999999999.999999999'";
const MIN_BIGNUMERIC = "BIGNUMERIC '-578960446186580977117854925043439539266.34992332820282019728792003956564819968'";
const INF = "CAST('inf' AS FLOAT64)";

expressionCases('arithmetic operators', [
  ['2 + 3 * 4 - 1', typed('INT64', 13)],
  ['+(1 - 3)', -2],
  ['7 / 2', typed('FLOAT64', 3.5)],
  [`${MAX} + 1`, failsWith(/INT64 overflow/)],
  [`${MAX} * 2`, failsWith(/INT64 overflow/)],
  [`-(${MIN} + 0)`, failsWith(/INT64 overflow/)],
  ['1 / 0', failsWith(/Division by zero/)],
  ['CAST(NULL AS INT64) / 0', null],
  ['IF(FALSE, 1.5 / 0, 2)', 2],
  ['1e308 * 10', failsWith(/FLOAT64 overflow/)],
  ['1e308 + 1e308', failsWith(/FLOAT64 overflow/)],
  ['1e308 / 0.01', failsWith(/FLOAT64 overflow/)],
  [`${INF} * 2`, 'Infinity'],
  [`${INF} - ${INF}`, 'NaN'],
  ["NUMERIC '0.1' + 0.2", typed('NUMERIC', '0.3')],
  ["NUMERIC '19.99' * 3", typed('NUMERIC', '59.97')],
  ["NUMERIC '-0.000000001' * 0.5", '-0.000000001'],
  ["NUMERIC '900000000' * NUMERIC '900000000'", '810000000000000000'],
  ["NUMERIC '1e14' * NUMERIC '1e14'", '10000000000000000000000000000'],
  ["NUMERIC '1e15' * NUMERIC '1e14'", failsWith(/NUMERIC overflow/)],
  [`${MAX_NUMERIC} + 1`, failsWith(/NUMERIC overflow/)],
  ["NUMERIC '2' / 3", typed('NUMERIC', '0.666666667')],
  ["NUMERIC '0.000000001' / -2", '-0.000000001'],
  ["NUMERIC '1e25' / 3", '3333333333333333333333333.333333333'],
  ["NUMERIC '1' / 0", failsWith(/Division by zero/)],
  ["BIGNUMERIC '2' / 3", typed('BIGNUMERIC', '0.66666666666666666666666666666666666667')],
  ["BIGNUMERIC '1e30' * NUMERIC '1.5' - 1", '1499999999999999999999999999999'],
  [`-${MIN_BIGNUMERIC}`, failsWith(/BIGNUMERIC overflow/)],
]);

expressionCases('arithmetic functions', [
  ['SAFE_ADD(1, 2)', 3],
  [`SAFE_ADD(${MAX}, 1)`, null],
  [`SAFE_SUBTRACT(${MIN_BIGNUMERIC}, 1)`, null],
  ['SAFE_MULTIPLY(1e308, 10)', null],
  [`SAFE_MULTIPLY(${MAX_NUMERIC}, 1.5)`, null],
  [`SAFE_NEGATE(${MIN})`, null],
  ['SAFE_DIVIDE(1, 4)', 0.25],
  ['SAFE_DIVIDE(1, 0)', null],
  ["SAFE_DIVIDE(NUMERIC '1', 0)", null],
  ['SAFE_ADD(DIV(1, 0), 1)', failsWith(/Division by zero/)],
  ['[IEEE_DIVIDE(1, 0), IEEE_DIVIDE(1, -0.0), IEEE_DIVIDE(0, 0)]', ['Infinity', '-Infinity', 'NaN']],
  ['[DIV(-7, 2), MOD(-7, 2), MOD(7, -2)]', [-3, -1, 1]],
  [`MOD(${MIN}, -1)`, 0],
  [`DIV(${MIN}, -1)`, failsWith(/INT64 overflow/)],
  ['MOD(1, 0)', failsWith(/Division by zero/)],
  ["[DIV(NUMERIC '7.5', 2), MOD(NUMERIC '7.5', 2)]", ['3', '1.5']],
  ["MOD(BIGNUMERIC '-7.5', 2)", '-1.5'],
  ['ABS(-3)', typed('INT64', 3)],
  [`ABS(${MIN})`, failsWith(/INT64 overflow/)],
  [`ABS(${MIN_BIGNUMERIC})`, failsWith(/BIGNUMERIC overflow/)],
  ['SIGN(-3)', typed('INT64', -1)],
  ["SIGN(NUMERIC '0.001')", typed('NUMERIC', '1')],
  ['SIGN(IEEE_DIVIDE(0, 0))', 'NaN'],
  [`[IS_INF(-${INF}), IS_INF(1), IS_NAN(IEEE_DIVIDE(0, 0)), IS_NAN(1)]`, [true, false, true, false]],
  ['(SELECT LOGICAL_AND(r >= 0 AND r < 1) AND MIN(r) < MAX(r) FROM (SELECT RAND() r FROM UNNEST([1, 2, 3])))', true],
]);

expressionCases('bitwise operators', [
  ['[12 & 10, 12 | 10, 12 ^ 10, ~12]', [8, 14, 6, -13]],
  ['[-1 << 1, 3 << 2, 1 << 64, -1 >> 60, -1 >> 0, -1 >> 64]', [-2, 12, 0, 15, -1, 0]],
  ['3 << 63', MIN],
  ['1 << -1', failsWith(/negative/)],
  ["[b'ab' & b'AB', b'AB' | b'  ', b'ab' ^ b'  ', ~b'\\x9e\\x9d']", ['QUI=', 'YWI=', 'QUI=', 'YWI=']],
  ["b'a' & b'ab'", failsWith(/equal length/)],
  ["b'\\x81\\x80' << 1 = b'\\x03\\x00'", true],
  ["b'\\x81\\x80' >> 9 = b'\\x00\\x40'", true],
  ["[BIT_COUNT(-1), BIT_COUNT(5), BIT_COUNT(b''), BIT_COUNT(b'\\xff\\x01')]", [64, 2, 0, 9]],
]);

queryCases('arithmetic on columns', [
  [
    `SELECT x * y, x / y FROM UNNEST([STRUCT(NUMERIC '1.25' AS x, NUMERIC '0.5' AS y),
       (0.123456789, 0.987654321), (1e22, 0.3), (NULL, 0)]) WITH OFFSET AS i ORDER BY i`,
    [
      ['0.625', '2.5'],
      ['0.121932631', '0.124999999'],
      ['3000000000000000000000', '33333333333333333333333.333333333'],
      [null, null],
    ],
  ],
  ['SELECT x * x FROM UNNEST([1, 1e200]) AS x', failsWith(/FLOAT64 overflow/)],
]);

expressionCases('a formula of floats', [
  ['1e308 * 10 * 0', failsWith(/FLOAT64 overflow/)],
  ['1 / (1e308 * 10)', failsWith(/FLOAT64 overflow/)],
  ['1e308 * 10 - IEEE_DIVIDE(1, 0)', failsWith(/FLOAT64 overflow/)],
  ['1e308 * 10 + NULL', failsWith(/FLOAT64 overflow/)],
  ['1e300 * 9223372036854775807', failsWith(/FLOAT64 overflow/)],
  ['IEEE_DIVIDE(1, 0) * 2.5 + 1e308', 'Infinity'],
  ['SAFE_ADD(1e308 * 10, 1)', failsWith(/FLOAT64 overflow/)],
]);

expressionCases('a multiple of a NUMERIC product', [
  // The product is rounded before it is multiplied again.
  ["NUMERIC '0.000000001' * NUMERIC '0.6' * 1000", typed('NUMERIC', '0.000001')],
  [`${MAX} * (NUMERIC '0.000000001' * NUMERIC '0.6')`, '9223372036.854775807'],
  [`NUMERIC '0.000000001' * NUMERIC '0.4' * ${MIN}`, '0'],
  ["NUMERIC '1e15' * NUMERIC '1e14' * 0", failsWith(/NUMERIC overflow/)],
  ["NUMERIC '1e14' * NUMERIC '1e14' * 10", failsWith(/NUMERIC overflow/)],
  ["SAFE_MULTIPLY(NUMERIC '1e14' * NUMERIC '1e14', 10)", null],
  ["NUMERIC '1.5' * CAST(NULL AS NUMERIC) * 2", null],
  ["NUMERIC '1.5' * NUMERIC '2' * CAST(NULL AS INT64)", null],
]);

test('a multiple of a NUMERIC product is exact at every size', async () => {
  const sized = (digits) =>
    fc.integer({ min: 0, max: digits }).chain((size) => fc.bigInt(-(10n ** BigInt(size)), 10n ** BigInt(size)));
  const triples = fc.sample(fc.tuple(sized(19), sized(14), sized(12)), { numRuns: 3000, seed: 7 });
  const sql = `SELECT CAST(CAST(CAST(p[0] || 'e-9' AS NUMERIC) * CAST(p[1] || 'e-9' AS NUMERIC) * CAST(p[2] AS INT64)
      AS BIGNUMERIC) * 1000000000 AS STRING) AS billionths
    FROM (SELECT SPLIT(text) AS p, i FROM UNNEST(@texts) AS text WITH OFFSET AS i) ORDER BY i`;
  const result = await (await openWorkspace()).query(sql, { params: { texts: triples.map(String) } });
  const rounded = (product) => (product + (product < 0n ? -500_000_000n : 500_000_000n)) / 1_000_000_000n;
  expect(await result.rows()).toEqual(triples.map(([x, y, n]) => ({ billionths: String(rounded(x * y) * n) })));
});
