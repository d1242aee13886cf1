import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outputOf } from '../../src/cli/print/rows.js';
import { openWorkspace } from '../support/folder.js';

async function printed(workspace, sql, options, format) {
  const notices = [];
  const layout = { screen: { isTerminal: false }, notify: (notice) => notices.push(notice) };
  return [String(await buffer(outputOf(await workspace.query(sql, options), format, layout))), ...notices];
}

const EVERY_TYPE = `SELECT text AS \`=text\`, CAST(text AS BYTES), [text], STRUCT(text), TO_JSON(text), JSON '-5', JSON 'null',
  IF(n = 0, NULL, -9007199254740993), IEEE_DIVIDE(n - 1, MOD(n, 2) * 3), NUMERIC '-1.50', BIGNUMERIC '1e-38', n > 1,
  DATE '0001-01-01', TIME '01:02:03.5', DATETIME '2024-01-02', TIMESTAMP_MICROS(n), INTERVAL -n MONTH,
  RANGE<DATE> '[2024-01-01, NULL)', b'\\xf8', CAST(NULL AS STRING), CAST(NULL AS ARRAY<INT64>)
  FROM UNNEST(@texts) AS text WITH OFFSET AS n ORDER BY n`;

test.each(['csv', 'tsv'])('the %s from the engine is that from lines of NDJSON', async (format) => {
  const workspace = await openWorkspace();
  const unit = fc.constantFrom(...'",;\t\r\n \v\xa0\u3000\ufeff=+-@＝－1.a語\0\x1e\x1f');
  const params = { texts: fc.sample(fc.string({ unit, maxLength: 4 }), { seed: 1, numRuns: 1500 }) };
  const expected = await printed(workspace, EVERY_TYPE, { params }, format);
  expect(expected[1]).toMatch(/^Put ' before/);
  expect(await printed(workspace, EVERY_TYPE, { params, format }, format)).toEqual(expected);
});

test('a CSV result has its heading even without rows, and is read as bytes', async () => {
  const workspace = await openWorkspace();
  const query = () => workspace.query('SELECT 1 AS `a,b` LIMIT 0', { format: 'csv' });
  expect(String(await buffer((await query()).bytes()))).toBe('"a,b"\n');
  await expect((await query()).rows()).rejects.toMatchObject({ code: 'USAGE' });
});

test('batches of long rows are cut by size', async () => {
  const workspace = await openWorkspace();
  const result = await workspace.query("SELECT n, REPEAT('é', 500000) AS s FROM UNNEST(GENERATE_ARRAY(1, 12)) AS n");
  const batches = [];
  for await (const batch of result.batches()) batches.push(batch.map((line) => JSON.parse(line)));
  expect(batches.length).toBeGreaterThan(1);
  expect(batches.flat().map(({ n, s }) => n + s.length)).toEqual(Array.from({ length: 12 }, (_, n) => 500001 + n));
});

test('arrays that lie deep inside one another keep their values and their order', async () => {
  const workspace = await openWorkspace();
  let count = 0;
  const nest = (depth) => ({
    left: depth > 0 ? [nest(depth - 1), ...(depth % 4 === 0 ? [nest(depth - 1)] : [])] : null,
    n: count++,
    right: depth % 3 === 1 ? [`\x010\x02${count}`, 'b'].slice(count % 2) : null,
  });
  const sqlOf = ({ left, n, right }) =>
    `STRUCT(${left ? `[${left.map(sqlOf)}, NULL]` : 'NULL'} AS \`left\`, ${n} AS n, ${JSON.stringify(right)} AS \`right\`)`;
  const expected = ({ left, n, right }) => ({ left: left && [...left.map(expected), null], n, right });
  const value = nest(10);
  expect(await (await workspace.query(`SELECT ${sqlOf(value)} AS v`)).rows()).toEqual([{ v: expected(value) }]);
});

test('long strings are escaped as short ones are', async () => {
  const workspace = await openWorkspace();
  const text = '"\\\n\x011\x01é語😀\x7f\u2028';
  const sql = 'SELECT REPEAT(@text, n) AS a, n, REPEAT(@text, 10000 - n) AS b FROM UNNEST([1, 5000, NULL, 2500]) AS n';
  const result = await workspace.query(sql, { params: { text } });
  expect(await result.rows()).toEqual(
    [1, 5000, null, 2500].map((n) => ({ a: n && text.repeat(n), n, b: n && text.repeat(10000 - n) })),
  );
});

test('long rows among short ones come out once each, in order, in every format', async () => {
  const workspace = await openWorkspace();
  const sizes = Array.from({ length: 3000 }, (_, row) => (row % 500 === 0 || row === 2999 ? 900_000 : row % 7));
  const sql = `SELECT row, STRUCT(REPEAT('é', DIV(n, 2)) AS text) AS s, NULLIF(REPEAT('a', n), '') AS t
    FROM UNNEST(@sizes) AS n WITH OFFSET AS row ORDER BY row`;
  const rows = await (await workspace.query(sql, { params: { sizes } })).rows();
  expect(rows.map(({ row, s, t }) => [row, s.text.length, t?.length ?? 0])).toEqual(
    sizes.map((size, row) => [row, size >> 1, size]),
  );
  const csv = await workspace.query(sql, { params: { sizes }, format: 'csv' });
  const pieces = [];
  for await (const piece of csv.bytes()) pieces.push(piece);
  const lines = String(Buffer.concat(pieces)).split('\n').slice(1, -1);
  expect(lines.map((line) => [parseInt(line, 10), line.length - line.lastIndexOf(',') - 1])).toEqual(
    sizes.map((size, row) => [row, size]),
  );
});

test('in an array of structs of texts, a NULL array is written as an empty one', async () => {
  const sql = `SELECT [STRUCT('a"' AS Name, ['x'] AS tags, STRUCT(CAST(NULL AS ARRAY<BOOL>) AS flags) AS more),
    NULL, STRUCT(NULL, NULL, NULL)] AS items`;
  expect(await (await (await openWorkspace()).query(sql)).rows()).toEqual([
    { items: [{ Name: 'a"', tags: ['x'], more: { flags: [] } }, null, { Name: null, tags: [], more: null }] },
  ]);
});

test('a struct of hundreds of fields is written whole and in order', async () => {
  const kinds = [
    (n) => [`${n}`, n],
    (n) => [`'s${n}'`, `s${n}`],
    () => ['NULL', null],
    (n) => [`STRUCT(${n}.5 AS x)`, { x: n + 0.5 }],
  ];
  const fields = Array.from({ length: 230 }, (_, n) => [`k${(n * 7) % 230}`, ...kinds[n % 4](n)]);
  const struct = `STRUCT(${fields.map(([name, sql]) => `${sql} AS ${name}`)})`;
  const sql = `SELECT v, [v] AS list FROM (SELECT IF(n = 1, ${struct}, NULL) AS v, n FROM UNNEST([1, 2]) AS n) ORDER BY n`;
  const v = Object.fromEntries(fields.map(([name, , value]) => [name, value]));
  const rows = await (await (await openWorkspace()).query(sql)).rows();
  expect(JSON.stringify(rows)).toBe(
    JSON.stringify([
      { v, list: [v] },
      { v: null, list: [null] },
    ]),
  );
});
