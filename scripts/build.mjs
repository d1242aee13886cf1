// Bundles the command line and the library into dist/.
import { copyFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { bundleCommandLine, saveBytecode } from './build-cli.mjs';
import { buildPage } from './build-page.mjs';

const common = { bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' };

/** Most commands need none of these, so each is read from beside the code on first use. */
const LONG_LISTS = [
  'src/pii/people/census-names.json',
  'src/pii/people/word-lists.json',
  'src/sql/values/time-zone-rules.json',
];

rmSync('dist', { recursive: true, force: true });
await build({
  ...common,
  entryPoints: ['src/index.ts'],
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  packages: 'external',
});
await build({
  ...common,
  entryPoints: ['src/engine/sandbox/worker.ts'],
  outfile: 'dist/sandbox-worker.cjs',
  format: 'cjs',
  packages: 'external',
});
for (const list of LONG_LISTS) copyFileSync(list, join('dist', basename(list)));
await bundleCommandLine(common);
await buildPage();
saveBytecode();
