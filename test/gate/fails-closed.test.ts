import { expect, test } from 'vitest';
import { scratchFolder } from '../support/folder.js';
import { approvedFolder, approving, historyCases, loading, refuses, releases } from './fixture.js';

const ONLY_ID = releases({ id: 'keep' });
const SHARE = 'CREATE OR REPLACE TABLE t AS SELECT id, score FROM members';
const DENIED = [SHARE, approving('t', 'score', { as: 'deny' })];
const COARSE = [SHARE, approving('t', 'score', { as: 'generalize', to: 10 })];
const LOADED = [loading('t.csv', 'id,score\n1,55\n'), approving('t', 'id')];
const reloading = (text) => loading('t.csv', text, { replace: true });
const selecting = (list, from = 'members') => `CREATE OR REPLACE TABLE t AS SELECT ${list} FROM ${from}`;

historyCases('a denial never lapses', [
  ['after an INSERT', [...DENIED, 'INSERT t SELECT id, score FROM members WHERE id = 2'], 't', ONLY_ID],
  ['in another type', [...DENIED, selecting('id, CAST(score AS STRING) AS score')], 't', ONLY_ID],
  ['in another letter case', [...DENIED, selecting('id, score AS SCORE')], 't', ONLY_ID],
  ['in a struct or an array', [...DENIED, selecting('id, [STRUCT(score AS n)] AS score')], 't', ONLY_ID],
  [
    'in a view of that name',
    [...DENIED, 'DROP TABLE t', 'CREATE VIEW t AS SELECT id, score FROM members'],
    't',
    ONLY_ID,
  ],
  ['when its own table renames it', [...DENIED, selecting('id, score + 0 AS points', 't')], 't', ONLY_ID],
  ['or moves it', [...DENIED, 'UPDATE t SET id = score WHERE TRUE'], 'SELECT id FROM t', refuses('t.score')],
  ['or chooses rows by it', [...DENIED, 'DELETE t WHERE score > 5'], 't', refuses('approve t score --filter')],
  ['when SQL takes the place of a file', [...LOADED, approving('t', 'score', { as: 'deny' }), SHARE], 't', ONLY_ID],
  [
    'or a file that of SQL',
    [...LOADED, approving('t', 'score'), ...DENIED, reloading('id,score\n1,55\n')],
    't',
    ONLY_ID,
  ],
]);

historyCases('a decision that no longer fits blocks', [
  [
    'a changed definition',
    [...COARSE, selecting('id, score + 1 AS score')],
    't',
    refuses('score is no longer approved'),
  ],
  [
    'also under a query',
    [...COARSE, selecting('id, score + 1 AS score')],
    'SELECT score FROM t',
    refuses('--as generalize --to 10'),
  ],
  [
    'and under a view',
    [...COARSE, 'CREATE VIEW v AS FROM t', selecting('id, score + 1 AS score')],
    'v',
    refuses('t.score'),
  ],
  [
    'SQL in place of a file',
    [...LOADED, approving('t', 'score', { as: 'mask' }), SHARE],
    't',
    refuses('score', '--as mask'),
  ],
  [
    'unless the values are still those of the file',
    [...LOADED, approving('t', 'score', { as: 'mask' }), 'CREATE TABLE u AS FROM t', selecting('*', 'u')],
    't',
    releases({ id: 'keep', score: 'mask' }),
  ],
  [
    'a parameter with another value',
    [
      (workspace) => workspace.query(selecting('LEFT(name, @n) AS part'), { params: { n: 1 } }),
      approving('t', 'part'),
      (workspace) => workspace.query(selecting('LEFT(name, @n) AS part'), { params: { n: 9 } }),
    ],
    't',
    refuses('definition has changed'),
  ],
  [
    'a variable that other SQL fills',
    [
      'DECLARE v DEFAULT (SELECT LEFT(MAX(name), 1) FROM members); CREATE TABLE t AS SELECT v',
      approving('t', 'v'),
      'DECLARE v DEFAULT (SELECT MAX(name) FROM members); CREATE OR REPLACE TABLE t AS SELECT v',
    ],
    't',
    refuses('definition has changed'),
  ],
]);

const BOTH = [...LOADED, approving('t', 'score')];
const NESTED = [
  loading('t.ndjson', '{"id":1,"s":{"a":5,"b":6}}'),
  approving('t', ['id', 's']),
  loading('t.ndjson', '{"id":1,"s":{"a":5}}', { replace: true }),
];
const BY_ID = { as: 'shift', by: 'id' };
const SHIFTED = [approving('members', 'born', BY_ID)];

historyCases('drift', [
  ['a retyped field', [...BOTH, reloading('id,score\n1,high\n')], 't', refuses('approved as INT64 and is now STRING')],
  ['a field that is gone', [...BOTH, reloading('id\n1\n')], 't', refuses('duckblind approve t score --as deny')],
  ['until it is given up', [...BOTH, reloading('id\n1\n'), approving('t', 'score', { as: 'deny' })], 't', ONLY_ID],
  [
    'behind a view of all columns',
    [...BOTH, 'CREATE VIEW v AS SELECT * FROM t', reloading('id\n1\n')],
    'v',
    refuses('t.score'),
  ],
  [
    'behind a table of all columns',
    [...BOTH, reloading('id\n1\n'), 'CREATE TABLE u AS SELECT * FROM t'],
    'u',
    refuses('duckblind approve t score --as deny'),
  ],
  ['unless that still has it', [...BOTH, 'CREATE TABLE u AS SELECT * FROM t', reloading('id\n1\n')], 'u', releases()],
  ['behind a whole struct', [...NESTED, 'CREATE VIEW v AS SELECT id, s FROM t'], 'v', refuses('t.s.b')],
  ['but not behind a field of it', [...NESTED, 'CREATE VIEW v AS SELECT id, s.a FROM t'], 'v', releases()],
  ['behind flatten', [...NESTED, (workspace) => workspace.flatten('t', { table: 'u' })], 'u', refuses('t.s.b')],
  [
    'a shifted date that is renamed',
    [...SHIFTED, 'ALTER TABLE members RENAME COLUMN born TO day'],
    'members',
    refuses('Approve members.day with --as shift'),
  ],
  [
    'and is then approved as it says',
    [...SHIFTED, 'ALTER TABLE members RENAME COLUMN born TO day', approving('members', 'day', BY_ID)],
    'members',
    releases({
      id: 'keep',
      email: 'pseudonymize',
      tier: 'keep',
      score: 'keep',
      day: 'shift',
      'home.land': 'keep',
      'pets[].sort': 'keep',
    }),
  ],
  [
    'a renamed column that gains other values',
    [...COARSE, 'ALTER TABLE t RENAME COLUMN score TO points; INSERT t SELECT id, score FROM members'],
    't',
    refuses('points mixes'),
  ],
  ['a renamed column is not gone', [...BOTH, 'ALTER TABLE t RENAME COLUMN score TO points'], 't', releases()],
  ['a query that does not need it', [...BOTH, reloading('id\n1\n')], 'SELECT id FROM t', ONLY_ID],
]);

const KEYS =
  'id,ref,url,n,email,contact\nqzv-101,QZV-101,/u/qzv-101?a,1,a@example.com,7\nqzv-102,QZV-102,/u/qzv-102?b,1,b@example.com,8\n';
const URLS = 'CREATE TABLE d AS SELECT url FROM t';
const NUMBERED = [loading('t.csv', 'id,url\n1001,/u/1001\n'), approving('t', 'id', { as: 'pseudonymize' })];
const KEYED = [loading('t.csv', KEYS), approving('t', 'id', { as: 'pseudonymize' })];

historyCases('a copy is the same secret', [
  [
    'one that equals a pseudonymized field',
    [...KEYED, approving('t', 'ref')],
    't',
    refuses('ref', 'equals id', '--allow copy'),
  ],
  ...[1, 2, 3, 4, 5, 6].map((n) => [
    `one in most rows, where the rest are all alike (${n})`,
    [
      loading('t.csv', `id,ref\n${`qzv-10${n},qzv-10${n}\n`.repeat(2).concat('guest,none\n').repeat(40)}`),
      approving('t', 'id', { as: 'pseudonymize' }),
      approving('t', 'ref'),
    ],
    't',
    refuses('ref', 'equals id'),
  ]),
  ['one that contains it', [...KEYED, approving('t', 'url')], 't', refuses('url', 'contains id')],
  ['without the original', [...KEYED, approving('t', 'url')], 'SELECT UPPER(url) AS u FROM t', refuses('t.url')],
  ['in a table that inherits', [...KEYED, approving('t', 'url'), URLS], 'd', refuses('t.url', 'contains id')],
  [
    'in one with its own approval',
    [...KEYED, URLS, approving('d', 'url')],
    'd',
    refuses('contains id', 'approve d url'),
  ],
  [
    'unless that allows it',
    [...NUMBERED, URLS, approving('d', 'url', { allow: ['copy'] })],
    'd',
    releases({ url: 'keep' }),
  ],
  [
    'the key itself, kept on purpose',
    [...NUMBERED, 'CREATE TABLE d AS SELECT id FROM t', approving('d', 'id')],
    'd',
    ONLY_ID,
  ],
  [
    'one of a direct field that stays behind',
    [loading('t.csv', 'user_name,tag\nqzv01,x-qzv01\nqzv02,x-qzv02\n'), approving('t', 'tag')],
    't',
    refuses('contains user_name'),
  ],
  [
    'one that a join brings',
    [
      ...KEYED,
      loading('u.csv', 'k,code\n7,qzv-101\n8,qzv-102\n'),
      approving('u', ['k', 'code']),
      approving('t', 'contact'),
    ],
    'SELECT id, code FROM t JOIN u ON contact = k',
    refuses('code'),
  ],
  [
    'on purpose',
    [
      loading('t.csv', 'id,ref\n1001,1001\n'),
      approving('t', 'id', { as: 'pseudonymize' }),
      approving('t', 'ref', { allow: ['copy'] }),
    ],
    't',
    releases({ id: 'pseudonymize', ref: 'keep' }),
  ],
  [
    'small numbers agree by chance',
    [
      loading('t.csv', 'id,n,day\n1,1,1 May\n2,1,2 May\n3,7,9 May\n'),
      approving('t', 'id', { as: 'pseudonymize' }),
      approving('t', ['n', 'day']),
    ],
    't',
    releases({ id: 'pseudonymize', n: 'keep', day: 'keep' }),
  ],
]);

test('new fields are listed apart from denied ones', async () => {
  const workspace = await (await approvedFolder()).open();
  await workspace.approve('members', 'name', { as: 'deny' });
  const { leftOut } = await workspace.export('members', { dryRun: true });
  const decided = Object.fromEntries(leftOut.map(({ path, isDecided }) => [path, isDecided]));
  expect(decided).toMatchObject({ name: true, opted_in: true, illness: false });
});

test('leave to choose rows does not replace a decision that has lapsed', async () => {
  const workspace = await (await approvedFolder()).open();
  for (const step of [...COARSE, selecting('id, score + 1 AS score')])
    await (step.call ? step(workspace) : workspace.query(step));
  await expect(workspace.approve('t', 'score', { filter: true })).rejects.toMatchObject({ code: 'USAGE' });
});

test('the digests of the policy depend on the key', async () => {
  const policies = [];
  for (const folder of [scratchFolder(), scratchFolder()]) {
    const workspace = await folder.open();
    await workspace.query('CREATE VIEW v AS SELECT JSON \'{"a": 1}\' AS doc');
    await workspace.approve('v', 'doc');
    policies.push(folder.read('duckblind.yaml').match(/hmac-\w+/g));
  }
  expect(new Set(policies.flat()).size).toBe(4);
});

test('a struct of 3,000 fields can be approved through a view', async () => {
  const workspace = await scratchFolder().open();
  const fields = Array.from({ length: 3000 }, (_, index) => [`f${index}`, index]);
  await workspace.load([{ s: Object.fromEntries(fields) }], { table: 't' });
  await workspace.query('CREATE VIEW v AS SELECT s.* FROM t');
  await workspace.approve('v', 'f2999');
  expect((await workspace.describe('v')).fields.at(-1).action).toBe('keep');
});
