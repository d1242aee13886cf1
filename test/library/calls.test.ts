import { describe, expect, test, vi } from 'vitest';
import { Workspace } from '../../src/index.js';
import { approvedFolder } from '../gate/fixture.js';
import { openWorkspace } from '../support/folder.js';

const ENDLESS =
  'SELECT COUNT(*) FROM UNNEST(GENERATE_ARRAY(1, 1000000)) AS a, UNNEST(GENERATE_ARRAY(1, 1000000)) AS b WHERE a + b < 0';
const rowsOf = async (workspace, ...args) => (await workspace.query(...args)).rows();

test.each([
  ['approve', ['t', 'a', { action: 'generalize' }], /No such option: action/],
  ['export', ['t', { minGruop: 5 }], /Did you mean minGroup/],
  ['export', ['t', { dryRun: 'yes' }], /dryRun must be boolean/],
  ['query', ['SELECT 1', { catalog: {} }], /No such option/],
  ['tables', [null], /must be an object/],
])('%s refuses %j', async (method, args, pattern) => {
  const error = await (await openWorkspace())[method](...args).catch((caught) => caught);
  expect([error.code, `${error.message} ${error.hint}`]).toEqual(['USAGE', expect.stringMatching(pattern)]);
});

describe('rows', () => {
  test('can be asked for again, unless they were streamed', async () => {
    const workspace = await openWorkspace();
    const result = await workspace.query('SELECT 1 AS n');
    expect([await result.rows(), await result.rows()]).toEqual([[{ n: 1 }], [{ n: 1 }]]);
    const streamed = await workspace.query('SELECT 1 AS n');
    for await (const line of streamed.ndjson()) expect(line).toBe('{"n":1}');
    await expect(streamed.rows()).rejects.toMatchObject({ code: 'USAGE' });
  });

  test('do not round a number inside JSON', async () => {
    const sql = `SELECT JSON '{"id": 9007199254740993, "n": 1.5, "s": "9007199254740993"}' AS doc, 0.1 + 0.2 AS f`;
    const doc = { id: '9007199254740993', n: 1.5, s: '9007199254740993' };
    expect(await rowsOf(await openWorkspace(), sql)).toEqual([{ doc, f: 0.1 + 0.2 }]);
  });
});

test.each([
  [{ text: 'hi' }, { text: 'hi' }],
  [{ type: 'STRING', text: 'NULL' }, 'NULL'],
  [{ type: 'STRING', text: null }, null],
  [{ type: 'DATE', text: '2024-01-31' }, '2024-01-31'],
])('the parameter %j', async (p, value) => {
  expect(await rowsOf(await openWorkspace(), 'SELECT @p AS value', { params: { p } })).toEqual([{ value }]);
});

test('objects are loaded and queried as they are', async () => {
  const workspace = await openWorkspace();
  const rows = [{ id: 2n ** 60n, at: new Date(0), rows: [{ a: 'x' }] }, { id: 1 }];
  await workspace.load(rows, { table: 't' });
  const sql =
    'SELECT CAST(id AS STRING) AS id, `at`, `rows`[SAFE_OFFSET(0)].a FROM t JOIN more USING (id) WHERE id > 1';
  expect(await rowsOf(workspace, sql, { files: [{ rows: [{ id: 2n ** 60n }], name: 'more' }] })).toEqual([
    { id: String(2n ** 60n), at: '1970-01-01T00:00:00Z', a: 'x' },
  ]);
  await expect(workspace.load([{ a: new Map() }], { table: 'u' })).rejects.toThrow(/Map/);
});

test('a query is explained, and its obstacles listed, without running it', async () => {
  const workspace = await (await approvedFolder()).open();
  const query = 'SELECT email AS who, ERROR(tier) AS boom, illness FROM members WHERE opted_in';
  expect(await workspace.explain(query)).toMatchObject({
    schema: [{ name: 'who' }, { name: 'boom' }, { name: 'illness' }],
    fields: [{ sources: ['members.email'], action: 'pseudonymize' }, { sources: ['members.tier'] }, { action: 'deny' }],
    filters: ['members.opted_in'],
  });
  const approvals = [{ table: 'members', fields: ['illness'], options: { as: 'keep' } }];
  expect(await workspace.obstacles({ query })).toMatchObject([{ field: 'illness', approvals }]);
  expect(await workspace.obstacles('sales')).toEqual([]);
});

describe('a signal', () => {
  test.each([0, 1, 5, 50])('aborted after %d ms cancels its own call and no other', async (delay) => {
    const workspace = await openWorkspace();
    const signal = delay === 0 ? AbortSignal.abort() : AbortSignal.timeout(delay);
    const cancelled = rowsOf(workspace, ENDLESS, { signal }).catch((error) => error);
    expect((await cancelled).code).toBe('CANCELLED');
    expect(await rowsOf(workspace, 'SELECT 1 AS n')).toEqual([{ n: 1 }]);
  });

  test('is heard while several threads call a function in JavaScript', async () => {
    const workspace = await openWorkspace();
    await workspace.query(`CREATE TABLE t AS SELECT CONCAT('é', a, b) AS s
      FROM UNNEST(GENERATE_ARRAY(1, 500)) AS a, UNNEST(GENERATE_ARRAY(1, 1000)) AS b`);
    let turns = 0;
    const count = () => {
      turns++;
      next = setImmediate(count);
    };
    let next = setImmediate(count);
    const normalize = String.prototype.normalize;
    const turnsAtCalls = new Set();
    const spy = vi.spyOn(String.prototype, 'normalize').mockImplementation(function (form) {
      turnsAtCalls.add(turns);
      return normalize.call(this, form);
    });
    await rowsOf(workspace, 'SELECT MAX(NORMALIZE(s, NFKD)) FROM t').finally(() => spy.mockRestore());
    clearImmediate(next);
    // There are 245 chunks, and each thread has at most one in a turn.
    expect(turnsAtCalls.size).toBeGreaterThan(40);
  });

  test('of a call that is waiting leaves the running one alone', async () => {
    const workspace = await openWorkspace();
    const first = rowsOf(workspace, 'SELECT COUNT(*) AS n FROM UNNEST(GENERATE_ARRAY(1, 100000))');
    await expect(workspace.tables({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'CANCELLED' });
    expect(await first).toEqual([{ n: 100_000 }]);
  });
});

test.each([0, 1, 10, 100])('closing %d ms into a query gives its rows, or says that it was closed', async (delay) => {
  const workspace = await Workspace.open(':memory:');
  const reading = rowsOf(workspace, 'SELECT n FROM UNNEST(GENERATE_ARRAY(1, 200000)) AS n').catch((error) => error);
  if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
  await workspace[Symbol.asyncDispose]();
  const outcome = await reading;
  expect([200_000, 'USAGE']).toContain(outcome.length ?? outcome.code);
  await expect(workspace.tables()).rejects.toMatchObject({ code: 'USAGE' });
});
