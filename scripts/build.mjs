// Bundles the command line and the library into dist/.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleCommandLine, saveBytecode } from './build-cli.mjs';
import { buildPage } from './build-page.mjs';

const common = { bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' };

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
await bundleCommandLine(common);
await buildPage();
saveBytecode();
