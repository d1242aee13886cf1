import fs from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { runCli } from '../support/cli.js';
import { openWorkspace, scratchFolder } from '../support/folder.js';
import { expectOutcome, file, fileCases, sharedWorkspace } from './reading.js';
import { zip } from './zip.js';

const CSV = 'a,b\n1,x\n';
const ONE = { rows: [{ a: 1, b: 'x' }] };

function withWrongChecksum(archive) {
  archive[archive.indexOf('PK\x01\x02') + 16] ^= 1;
  return archive;
}

fileCases('containers, and formats that no name tells', 'download', [
  ['CSV', CSV, ONE],
  ['JSON', ' [{"a":1,"b":"x"}]', ONE],
  ['a header in brackets', '[a],b\n1,x\n', { rows: [{ _a_: 1, b: 'x' }] }],
  ['gzip in two members', Buffer.concat([gzipSync('a,b\n'), gzipSync('1,x\n')]), ONE],
  ['a cut-off gzip', gzipSync(CSV).subarray(0, -6), /gzip data is cut off/],
  [
    'a zip with litter',
    zip({ 'd/a.csv.gz': gzipSync(CSV), '__MACOSX/d/._a.csv': 'x', 'README.txt': 'x' }),
    { ...ONE, notice: /left out README\.txt.*__MACOSX/ },
  ],
  ['a zip of parts', zip({ '1.csv': CSV, '2.json': '{"a":1,"b":"x"}' }), { rows: [...ONE.rows, ...ONE.rows] }],
  ['a zip of different tables', zip({ '1.csv': CSV, '2.csv': 'c,d\n1,2\n' }), /different tables/],
  [
    'names in cp932',
    zip({ '\x95\x5c.csv': CSV, '\x95\x5c.txt': 'x' }, undefined, 'latin1'),
    { ...ONE, notice: /left out 表\.txt/ },
    { encoding: 'cp932' },
  ],
  [
    'names in a code page that is not given',
    zip({ 'a.csv': CSV, '\x95\x5c.csv': CSV }, undefined, 'latin1'),
    { rows: [...ONE.rows, ...ONE.rows] },
  ],
  ['a zip with a hidden file', zip({ 'a.csv': CSV, '.b.csv': CSV }), { ...ONE, notice: /left out \.b\.csv/ }],
  [
    'folders that are columns',
    zip({
      't/day=2025-03-14/shop=a%2Fb/0.csv': 'n\n1\n',
      't/day=2025-03-15/shop=__HIVE_DEFAULT_PARTITION__/0.json': '{"n":2}',
    }),
    {
      rows: [
        { n: 1, day: '2025-03-14', shop: 'a/b' },
        { n: 2, day: '2025-03-15', shop: null },
      ],
      types: { day: 'DATE' },
    },
  ],
  ['an OpenDocument workbook', zip({ mimetype: 'x', 'content.xml': 'x' }), /Save it as \.xlsx/],
  ['a cut-off zip', zip({ 'a.csv': CSV }).subarray(0, -30), /cut off or damaged/],
  ['a zip with a wrong checksum', withWrongChecksum(zip({ 'a.csv': CSV })), /cut off or damaged/],
  ['a zip that expands too far', zip({ 'a.csv': CSV }, 2 ** 31), /expands to more than 200 times/],
  ['--records on CSV', CSV, /--records is for JSON/, { records: 'a' }],
]);

const { read, contents } = sharedWorkspace();

describe('paths', () => {
  test('a glob stacks its files by name, in natural order, under one proof of types', async () => {
    const folder = scratchFolder({
      'x (1)/m10.csv': 'D,zip\n03/04/2024,007\n',
      'x (1)/m2.csv': 'zip;d\n310;14/03/2024\n',
    });
    const { rows } = await read([folder.path('x (1)/m*.csv'), folder.path('x (1)/m2.csv')]);
    expect(rows).toEqual([
      { zip: '310', d: '2024-03-14' },
      { zip: '007', d: '2024-04-03' },
    ]);
  });

  test('a path means just that file', async () => {
    const folder = scratchFolder({ "b=2/it's[1]*.csv.gz": CSV, "b=2/it's1.csv.gz": 'a,b\n2,y\n' });
    await expectOutcome(read(folder.path("b=2/it's[1]*.csv.gz")), ONE);
  });

  test.each([
    ['none.csv', /No such file/],
    ['*.tsv', /No file matches/],
    ['.', /is a folder/],
  ])('%s is refused', (name, message) => expectOutcome(read(scratchFolder().path(name)), message));

  test('a query has a table for each stem, and reads no other file', async () => {
    const files = [file('people.csv.gz', CSV), file('broken.json', '{')];
    expect((await contents('SELECT * FROM people', { files })).rows).toEqual(ONE.rows);
  });

  test('--records passes over the CSV in a join', async () => {
    const files = [file('people.csv', CSV), file('page.json', '{"data":[{"a":1}]}')];
    expect((await contents('SELECT * FROM people JOIN page USING (a)', { files, records: 'data' })).rows).toEqual(
      ONE.rows,
    );
  });

  test('a file that changes between the passes is refused', async () => {
    const path = scratchFolder({ 'a.csv': CSV }).path('a.csv');
    const onProgress = ({ phase }) => phase === 'storing' && fs.writeFileSync(path, 'a,b\n22,y\n');
    await expectOutcome(read(path, { onProgress }), /a\.csv: the file changed while it was being read/);
  });

  test('a line that never ends is refused', async () => {
    const chunk = Buffer.alloc(1 << 20, 'x');
    const stream = new Readable({ read: () => stream.push(chunk) });
    await expectOutcome(read({ stream }), /stdin: a row is longer than 100 MB/);
  });

  test('a stream that has gone quiet can be cancelled', async () => {
    const workspace = await openWorkspace();
    const stream = new PassThrough().once('resume', () => workspace.interrupt());
    await expect(workspace.load({ stream }, { table: 't' })).rejects.toMatchObject({ code: 'CANCELLED' });
  });
});

describe('Parquet', () => {
  async function parquet(select) {
    const folder = scratchFolder();
    const engine = await Engine.open();
    await engine.run(`COPY (${select}) TO '${folder.path('p')}' (FORMAT parquet)`);
    await engine.close();
    return folder.path('p');
  }

  test('keeps its own types, under legal names', async () => {
    const path = await parquet(
      `SELECT 1::INT AS "a.b", '007' AS c, 1.5::DECIMAL(4, 2) AS d, {'x y?': [2::INT]} AS e, MAP {'k': 1} AS f`,
    );
    await expectOutcome(read(path), { rows: [{ a_b: 1, c: '007', d: '1.5', e: { 'x y_': [2] }, f: { k: 1 } }] });
  });

  test('stacks with text, and widens for it', async () => {
    const { rows } = await read([await parquet('SELECT 1 AS a'), file('b.csv', 'a,b\n2.5,x\n')]);
    expect(rows).toEqual([
      { a: 1, b: null },
      { a: 2.5, b: 'x' },
    ]);
  });

  test('says when it rounds nanoseconds', async () => {
    const path = await parquet(`SELECT '2024-03-14 09:05:00.123456789'::TIMESTAMP_NS AS t`);
    await expectOutcome(read(path), { rows: [{ t: '2024-03-14 09:05:00.123457' }], notice: /nanoseconds.*: t\./ });
  });

  test('is not called damaged if it is whole', () =>
    expectOutcome(read(file('a.parquet', 'PAR1\x15secret\x07\0\0\0PAR1')), /DuckDB cannot read this Parquet file/));

  test('is named by a query that meets damage in it', async () => {
    const path = await parquet('SELECT md5(CAST(i AS VARCHAR)) AS a FROM range(100) AS r(i)');
    fs.writeFileSync(path, fs.readFileSync(path).fill(0xff, 5, 200));
    const result = (await openWorkspace()).query('SELECT MAX(a) FROM input', { files: [path], isLast: true });
    await expect(result.then((found) => found.rows())).rejects.toThrow(/p: DuckDB cannot read this Parquet file/);
  });

  test('is refused if it is cut off', () => expectOutcome(read(file('a.parquet', 'PAR1\x15secret')), /cut off/));
});

test('the command reads stdin, and prints its receipt', async () => {
  const input = 'No.,zip,n\n1,007,2\n2,310,3\n3,311,n/a\n';
  const { status, stdout, stderr } = await runCli(scratchFolder(), ['load', '-', '--table', 'crm.people'], { input });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  expect(stderr).toMatchInlineSnapshot(`
    "Loaded 3 rows from stdin into crm.people (3 columns).
    Renamed:
      "No." is No_
    Kept as STRING:
      zip: a value is written like a code, such as with a leading zero (line 2)
    n stays STRING: a value is not a number (stdin, line 4). If it stands for a missing value, pass --null TEXT.
    "
  `);
});

test('a column that only its position names has no name in the source', async () => {
  expect((await read(file('a.csv', ',b\nx,y\n'))).receipt.sourceNames).toEqual({ column_1: '' });
});
