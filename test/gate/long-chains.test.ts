import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Workspace } from '../../src/index.js';
import { approvedFolder, approving, attempt, historyCases, refuses, releases } from './fixture.js';

/** Makes t1 to t20, each from the one before. */
const chain = (first, kind = 'TABLE', length = 20) =>
  Array.from({ length }, (_, n) => `CREATE ${kind} t${n + 1} AS ${n ? `SELECT * FROM t${n}` : first}`).join(';');

const MIXED = 'SELECT id, email, name FROM members';
const INHERITED = releases({ id: 'keep', email: 'pseudonymize' });
const dropping = Array.from({ length: 19 }, (_, n) => `DROP TABLE t${n + 1}`).join(';');

historyCases('a long chain of tables', [
  ['inherits from its first', [chain(MIXED)], 't20', INHERITED],
  ['remembers what chose its rows', [chain("SELECT id FROM members WHERE illness > 'a'")], 't20', refuses('illness')],
  [
    'heeds a denial halfway',
    [chain(MIXED), approving('t15', 'id', { as: 'deny' })],
    'SELECT id FROM t20',
    refuses('t15.id'),
  ],
  ['outlives its links, and a purge', [chain(MIXED), dropping, (workspace) => workspace.purge()], 't20', INHERITED],
  ['may be temporary', [chain(MIXED, 'TEMP TABLE'), 'CREATE TABLE kept AS FROM t20'], 'kept', INHERITED],
  [
    'can be made again after a rollback',
    [`BEGIN; ${chain(MIXED, 'TEMP TABLE')}; ROLLBACK`, chain(MIXED)],
    't20',
    INHERITED,
  ],
  [
    'may end in a table that replaces itself',
    [chain(MIXED), 'CREATE OR REPLACE TABLE t20 AS FROM t20'],
    't20',
    INHERITED,
  ],
]);

async function inFolder(folder, work) {
  const workspace = await Workspace.open(folder);
  return work(workspace).finally(() => workspace.close());
}

test('a long chain is read again from the file, and its names go with its last table', async () => {
  const { directory: folder } = await approvedFolder();
  const stored = () => fs.readFileSync(path.join(folder, '.duckblind/data.duckdb'), 'latin1');
  await inFolder(folder, (workspace) => workspace.query(chain('SELECT id AS xqjv, name FROM members')));
  await inFolder(folder, async (workspace) => {
    await workspace.query(dropping);
    await workspace.purge();
  });
  await inFolder(folder, async (workspace) => {
    expect((await attempt(workspace, 't20')).rows).toEqual([{ xqjv: 1 }, { xqjv: 2 }]);
    await workspace.query('CREATE TABLE copied AS SELECT id FROM members');
  });
  expect(stored()).toContain('xqjv');
  await inFolder(folder, (workspace) => workspace.drop('t20'));
  expect(stored()).not.toContain('xqjv');
});
