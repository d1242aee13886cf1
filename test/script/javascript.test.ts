import { expect, test, vi } from 'vitest';
import { INT64 } from '../../src/core/types.js';
import { Engine } from '../../src/engine/engine.js';
import { sandboxOf } from '../../src/engine/sandbox/sandbox.js';
import { openWorkspace } from '../support/folder.js';
import { failsWith, queryCases } from '../support/sql.js';

const define = (signature, code) => `CREATE TEMP FUNCTION f${signature} LANGUAGE js AS r"""${code} """;`;
const seen = (type, value, code = 'typeof x + " " + x') =>
  `${define(`(x ${type}) RETURNS STRING`, `return ${code}`)} SELECT f(${value})`;
const returned = (type, code) => `${define(`() RETURNS ${type}`, `return ${code}`)} SELECT f()`;
const one = (value) => [[value]];

queryCases('arguments of JavaScript functions', [
  [seen('INT64', '9007199254740993'), one('string 9007199254740993')],
  [seen('FLOAT64', 'CAST("-inf" AS FLOAT64)'), one('number -Infinity')],
  [seen('FLOAT64', 'NULL'), one('object null')],
  [seen('NUMERIC', '12'), one('number 12')],
  [seen('BIGNUMERIC', '1.5'), one('string 1.5')],
  [seen('BOOL', 'TRUE'), one('boolean true')],
  [seen('STRING', '"é\\x00😀"'), one('string é\u0000😀')],
  [seen('BYTES', 'b"hi"'), one('string aGk=')],
  [seen('DATE', '"1969-12-31"', 'x.toISOString()'), one('1969-12-31T00:00:00.000Z')],
  [seen('TIMESTAMP', '"2020-01-01 00:00:01.002003"', '[x.getMilliseconds(), x.microsecond]'), one('2,3')],
  [seen('JSON', 'JSON \'{"a": [1]}\'', 'x.a[0] + 1'), one('2')],
  [seen('ARRAY<STRUCT<a FLOAT64, b ARRAY<BOOL>>>', '[(1, [TRUE])]', 'JSON.stringify(x)'), one('[{"a":1,"b":[true]}]')],
  [seen('ANY TYPE', '1'), failsWith(/definite type/)],
  [seen('INTERVAL', 'NULL'), failsWith(/INTERVAL/, 'UNSUPPORTED')],
]);

queryCases('results of JavaScript functions', [
  [returned('INT64', '"9007199254740993"'), one('9007199254740993')],
  [returned('INT64', '2 ** 62'), one('4611686018427387904')],
  [returned('ARRAY<INT64>', '[1.5, -2.5, -477.2, true, "-0x1F"]'), one([2, -3, -477, 1, -31])],
  [returned('INT64', 'NaN'), failsWith(/not a valid INT64: NaN/)],
  [returned('INT64', '"1.5"'), failsWith(/not a valid INT64: 1.5/)],
  [returned('ARRAY<BOOL>', '[1, 0, "FALSE", "true", true]'), one([true, false, false, true, true])],
  [returned('DATE', '"2020-01-31"'), one('2020-01-31')],
  [returned('INT64', 'undefined'), one(null)],
  [returned('FLOAT64', '0 / 0'), one('NaN')],
  [returned('FLOAT64', '"many"'), failsWith(/not a valid FLOAT64/)],
  [returned('NUMERIC', '"1.25"'), one('1.25')],
  [returned('BOOL', '"yes"'), failsWith(/not a valid BOOL/)],
  [returned('BYTES', '"aGk="'), one('aGk=')],
  [returned('DATE', 'new Date(2020, 0, 31)'), one('2020-01-31')],
  [returned('TIMESTAMP', 'new Date(1500)'), one('1970-01-01T00:00:01.500000Z')],
  [returned('TIMESTAMP', 'new Date(NaN)'), failsWith(/not a valid TIMESTAMP/)],
  [returned('JSON', '{ a: [1, null] }'), one({ a: [1, null] })],
  [returned('ARRAY<STRUCT<a INT64, b STRING>>', '[{ a: 1, other: 2 }]'), one([{ a: 1, b: null }])],
  [returned('ARRAY<INT64>', '1'), failsWith(/not a valid ARRAY/)],
  [returned('INT64', 'Promise.resolve(1).then((n) => n + 1)'), one(2)],
  [returned('INT64', 'Promise.reject(new Error("no"))'), failsWith(/f failed: Error: no/)],
  [returned('INT64', 'new Promise(() => {})'), failsWith(/never settled/)],
  [returned('STRING', '/(b+)/.test("abb") && RegExp.$1'), one('bb')],
  [returned('STRING', '[(1234.5).toLocaleString(), "a".localeCompare("B")].join(" ")'), one('1,234.5 -1')],
  [returned('STRING', '[2, 1, 3].sort((a, b) => a < b).join()'), one('2,1,3')],
  [returned('STRING', '[2, 1, 3].sort((a, b) => b - a).join()'), one('3,2,1')],
  [returned('STRING', 'new Date(0).toLocaleDateString("en-GB")'), one('01/01/1970')],
  [returned('STRING', '(1).toLocaleString("not a locale")'), failsWith(/RangeError/)],
  [returned('INT64', '(('), failsWith(/SyntaxError/)],
]);

const REMEMBER = define('(x STRING) RETURNS STRING', 'const old = globalThis.kept; globalThis.kept = x; return old');

queryCases('the sandbox', [
  [
    returned('STRING', '[typeof require, typeof process, typeof fetch, typeof std, typeof os].join()'),
    one(Array(5).fill('undefined').join()),
  ],
  [returned('STRING', 'import("node:fs")'), failsWith(/could not load module/)],
  [`${REMEMBER} SELECT f("first"); SELECT f(x), f(x || "!") FROM UNNEST(["second"]) AS x`, [[null, null]]],
  [
    returned('INT64', '(() => { for (const all = []; ; ) all.push(new ArrayBuffer(1e7)); })()'),
    failsWith(/256 MB/, 'LIMIT'),
  ],
  [returned('INT64', '(function deeper() { return deeper() + 1; })()'), failsWith(/too deeply/, 'LIMIT')],
  [
    `${define('(x FLOAT64) RETURNS FLOAT64', 'return x % 2')} SELECT f(x), COUNT(*) FROM UNNEST(GENERATE_ARRAY(1, 5000)) AS x GROUP BY f(x) ORDER BY 1`,
    [
      [0, 2500],
      [1, 2500],
    ],
  ],
  [`${define('() RETURNS FLOAT64', 'return Math.random()')} SELECT COUNT(DISTINCT f()) FROM UNNEST([1, 2, 3])`, one(3)],
  [
    `${define('(x BOOL) RETURNS BOOL', 'if (x) throw 1; return x')} SELECT SAFE.f(x) FROM UNNEST([TRUE, FALSE]) AS x`,
    [[null], [false]],
  ],
  [
    'CREATE TEMP FUNCTION f() RETURNS INT64 LANGUAGE js OPTIONS (library = ["gs://b/l.js"]) AS "return 1"',
    failsWith(/No local file .* gs:\/\/b\/l.js/, 'NOT_FOUND'),
  ],
]);

const ENDLESS = returned('INT64', '(() => { for (;;); })()');

test('an endless loop is stopped, and the next function runs', async () => {
  const engine = await Engine.open();
  const sandbox = sandboxOf(engine, 0.2);
  const run = (code) => sandbox.evaluate({ name: 'f', parameters: [], result: INT64, code, deterministic: true });
  await expect(run('for (;;);')).rejects.toThrow(/more than 0.2 seconds of CPU time/);
  expect(await run('return 1')).toBe(1n);
  await engine.close();
});

test.each([ENDLESS, ENDLESS.replace('SELECT f()', 'SELECT f() FROM UNNEST([1, 2]) AS n WHERE n > RAND()')])(
  'timers run beside a function, and can cancel it: %s',
  async (sql) => {
    const workspace = await openWorkspace();
    const run = async (text) => (await workspace.query(text)).rows();
    setTimeout(() => workspace.interrupt(), 500);
    await expect(run(sql)).rejects.toMatchObject({ code: 'CANCELLED' });
    expect(await run(returned('INT64', '1'))).toEqual([{ f0_: 1 }]);
  },
);

const SLOW = define(
  '(x INT64) RETURNS INT64',
  'if (x % 1000 == 1) for (const end = Date.now() + 15; Date.now() < end; ); return x',
);

queryCases('functions that take a while', [
  [`${SLOW} SELECT COUNTIF(f(x) = x), SUM(f(1)) FROM UNNEST(GENERATE_ARRAY(1, 5000)) AS x`, [[5000, 5000]]],
  [`${SLOW} SELECT ARRAY(SELECT f(f(y)) FROM UNNEST([x, 2]) AS y) FROM UNNEST([1, 3]) AS x`, [[[1, 2]], [[3, 2]]]],
]);

test('a result can be left unread while its function runs', async () => {
  const workspace = await openWorkspace();
  await workspace.query('CREATE TABLE t AS SELECT x FROM UNNEST(GENERATE_ARRAY(1, 300000)) AS x');
  for await (const line of (
    await workspace.query(`${SLOW} SELECT f(x) AS y, REPEAT('.', 2000) AS pad FROM t`)
  ).ndjson()) {
    expect(JSON.parse(line).y).toBe(1);
    break;
  }
  expect(await (await workspace.query('SELECT f(2) AS y')).rows()).toEqual([{ y: 2 }]);
});

test('a function keeps the libraries that it was created with', async () => {
  const workspace = await openWorkspace();
  const libraries = {
    'gs://b/one.js': '"use strict"; const base = 40;',
    'gs://b/two.js': 'function add(n) { return base + n; }',
    'gs://b/three.mjs': 'export default (n) => 2 * n;',
  };
  await workspace.query(
    `CREATE FUNCTION d.f(n FLOAT64) RETURNS INT64 LANGUAGE js OPTIONS (library = ['gs://b/one.js', 'gs://b/two.js'])
       AS 'return add(n)';
     CREATE AGGREGATE FUNCTION d.g(n FLOAT64, k FLOAT64 NOT AGGREGATE) RETURNS INT64 LANGUAGE js
       OPTIONS (library = 'gs://b/three.mjs') AS '''
         import twice from 'gs://b/three.mjs';
         const start = await Promise.resolve(1);
         const initialState = () => ({ sum: start });
         export function aggregate(state, n, k) { state.sum += twice(n) * k; }
         export function finalize(state, k) { return state.sum + k; }
         export { initialState };'''`,
    { libraries },
  );
  const result = await workspace.query('SELECT d.f(2) AS f, d.g(n, 10) AS g FROM UNNEST([1, 2]) AS n');
  expect(await result.rows()).toEqual([{ f: 42, g: 71 }]);
});

test('local time is UTC, whatever the zone of the machine', async () => {
  const workspace = await openWorkspace();
  vi.stubEnv('TZ', 'Asia/Tokyo');
  const result = await workspace.query(returned('INT64', 'new Date(0).getHours()'));
  expect(await result.rows().finally(vi.unstubAllEnvs)).toEqual([{ f0_: 0 }]);
});

queryCases(
  'JavaScript aggregate functions',
  [
    [
      'SELECT n > 1 AS is_large, weighed(n, 2, 100) FROM UNNEST([1, 2, 3]) AS n GROUP BY 1 ORDER BY 1',
      [
        [false, 102],
        [true, 110],
      ],
    ],
    ['SELECT weighed(n, 2, 100) FROM UNNEST([1]) AS n WHERE FALSE', one(100)],
    ['SELECT 1 FROM UNNEST([1]) AS n WHERE weighed(n, 2, 0) > 0', failsWith(/not allowed in the WHERE clause/)],
  ],
  `CREATE TEMP AGGREGATE FUNCTION weighed(x FLOAT64, weight FLOAT64, start FLOAT64 NOT AGGREGATE) RETURNS FLOAT64
   LANGUAGE js AS r"""
     export function initialState(start) { return { sum: start }; }
     export function aggregate(state, x, weight) { state.sum += x * weight; }
     export function merge(state, other) { state.sum += other.sum; }
     export const finalize = (state) => state.sum; // the total
   """`,
);
