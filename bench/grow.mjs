// How time and memory grow with the data: node bench/grow.mjs [--scale X] [--times N] [JOB...]
// At the default sizes it needs about 15 GB of disk.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { duckblind, generate, inFolder, remove, timed, weighed } from './folder.mjs';

const { values, positionals } = parseArgs({
  options: { scale: { type: 'string', default: '1' }, times: { type: 'string', default: '10' } },
  allowPositionals: true,
});

const SALES = ['InvoiceNo', 'StockCode', 'Description', 'Quantity', 'InvoiceDate', 'UnitPrice', 'Country'];

const load = (file) => duckblind('load', file, '--table', 't');
const PRINT_INPUT = duckblind('query', 'SELECT * FROM input');

const listOf = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const write = (name, lines) => fs.writeFileSync(inFolder(name), `${lines.join('\n')}\n`);
const RUN_SCRIPT = duckblind('query', '-f', 'in.sql');

const rowsOf = (kind, rows, file) => (factor) => generate(kind, rows * factor, file);
const RETAIL = rowsOf('retail', 541_909, 'in.csv');
const USERS = rowsOf('users', 1_700_000, 'in.json');

function columns(factor) {
  const names = listOf(400 * factor, (n) => `answer_${n}`);
  const row = (number) => names.map((_, n) => (n % 2 ? (number + n) % 11 : `choice ${(number * n) % 13}`));
  write('in.csv', [names, ...listOf(200, row)]);
  return names;
}

function files(factor) {
  fs.mkdirSync(inFolder('in'));
  for (let day = 0; day < 200 * factor; day++) write(`in/${day}.csv`, ['day,visits', `${day},${day % 90}`]);
}

function documents(factor) {
  write('in.sql', [
    `SELECT CONCAT(n, REPEAT(' lorem', 50000)) AS text FROM UNNEST(GENERATE_ARRAY(1, ${200 * factor})) AS n`,
  ]);
}

function tables(factor) {
  const step = (n) => `CREATE TABLE step_${n + 1} AS SELECT id, total + 1 AS total FROM step_${n};`;
  write('in.sql', ['CREATE TABLE step_0 (id INT64, total INT64);', ...listOf(50 * factor, step)]);
}

const JOBS = {
  'load-csv': { make: RETAIL, command: load('in.csv') },
  'load-json': { make: USERS, command: load('in.json') },
  export: {
    make: RETAIL,
    before: () => [load('in.csv'), duckblind('approve', 't', ...SALES)],
    command: duckblind('export', 't', '--out', 'out/t.ndjson'),
  },
  print: {
    make: RETAIL,
    before: () => [load('in.csv')],
    command: duckblind('query', 'SELECT * FROM t'),
  },
  'pipe-csv': { make: RETAIL, stdin: 'in.csv', command: PRINT_INPUT },
  'pipe-json': { make: rowsOf('users', 170_000, 'in.json'), stdin: 'in.json', command: PRINT_INPUT },
  documents: { make: documents, command: RUN_SCRIPT },
  files: { make: files, command: load('in/*.csv') },
  'wide-profile': { make: columns, before: () => [load('in.csv')], command: duckblind('profile', 't') },
  'wide-export': {
    make: columns,
    before: (names) => [load('in.csv'), duckblind('approve', 't', ...names)],
    command: duckblind('export', 't', '--out', 'out/t.ndjson'),
  },
  script: { make: tables, command: RUN_SCRIPT },
  tables: { make: tables, before: () => [RUN_SCRIPT], command: duckblind('tables') },
};

function measure({ make, before = () => [], command, stdin }, factor) {
  remove('.duckblind', 'duckblind.yaml', 'out', 'in', 'in.csv', 'in.json');
  const input = make(Number(values.scale) * factor);
  for (const step of before(input)) timed(step);
  return weighed(command, { stdin });
}

for (const name of positionals.length > 0 ? positionals : Object.keys(JOBS)) {
  const [usual, large] = [1, Number(values.times)].map((factor) => measure(JOBS[name], factor));
  const growth = (large.seconds / usual.seconds).toFixed(1);
  console.log(
    `${name.padEnd(12)} ${values.times}× the input: ${growth}× the time, ${usual.mebibytes} → ${large.mebibytes} MiB`,
  );
}
