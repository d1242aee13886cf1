// What only a real process shows: signals, pipes and exit codes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLI, scratchFolder } from '../support/folder.js';

const NUMBERS = 'UNNEST(GENERATE_ARRAY(1, 100000))';

function start(folder, args) {
  const env = { ...process.env, TMPDIR: folder.directory };
  const child = spawn(process.execPath, [CLI, ...args], { cwd: folder.directory, env });
  onTestFinished(() => child.kill('SIGKILL'));
  const ended = Promise.all([once(child, 'exit'), child.stderr.toArray()]);
  return { child, ended: ended.then(([[code, signal], stderr]) => ({ code, signal, stderr: stderr.join('') })) };
}

test('a closed pipe ends a query quietly', async () => {
  const folder = scratchFolder();
  const { child, ended } = start(folder, ['query', `SELECT a, b FROM ${NUMBERS} AS a, ${NUMBERS} AS b`]);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toEqual({ code: 0, signal: null, stderr: '' });
  expect(folder.list()).toEqual([]);
});

test.each([
  ['SIGINT', 'a long query', `SELECT MAX(a * b + c) FROM ${NUMBERS} AS a, ${NUMBERS} AS b, ${NUMBERS} AS c`],
  ['SIGTERM', 'the wait for stdin', 'SELECT * FROM input'],
])('%s ends %s, and leaves no file', async (signal, _title, sql) => {
  const folder = scratchFolder();
  const { child, ended } = start(folder, ['query', sql]);
  await vi.waitUntil(() => folder.list().length > 0, { timeout: 30_000 });
  child.kill(signal);
  expect(await ended).toEqual({ code: null, signal, stderr: 'Cancelled\n' });
  expect(folder.list()).toEqual([]);
});

test('SIGINT ends a query whose rows nobody reads, and leaves no file', async () => {
  const folder = scratchFolder();
  const { child, ended } = start(folder, ['query', `SELECT a, b FROM ${NUMBERS} AS a, ${NUMBERS} AS b`]);
  await vi.waitUntil(() => child.stdout.readableLength > 0, { timeout: 30_000 });
  await sleep(500);
  child.kill('SIGINT');
  expect(await ended).toEqual({ code: null, signal: 'SIGINT', stderr: 'Cancelled\n' });
  expect(folder.list()).toEqual([]);
});

test('a signal that comes once the work has taken effect does not turn it into a failure', () => {
  const folder = scratchFolder({ 'a.csv': 'n\n1\n' });
  const late = folder.write(
    'late.cjs',
    `const fs = require('node:fs');
     const { writeFileSync } = fs;
     fs.writeFileSync = (file, text, options) => {
       if (String(text).includes('"event":"load"')) process.emit('SIGINT', 'SIGINT');
       writeFileSync(file, text, options);
     };`,
  );
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(late)}` };
  expect(folder.run(['load', 'a.csv'], { env })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Loaded'),
  });
});

test('the exit code reaches the shell', () => {
  expect(scratchFolder().run(['query', '--nonsense'])).toMatchObject({ status: 2, stdout: '' });
});
