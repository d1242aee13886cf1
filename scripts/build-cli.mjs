// Bundles the command line so that it starts quickly: few files, little that is evaluated, and bytecode ready made.
import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// One CommonJS file starts in half the time of many ES modules, so what most commands need goes inside it.
// string-width is an ES module, whose default export `require` would not unwrap.
const BUNDLED = ['@duckdb/node-api', 'commander', 'fastest-levenshtein', 'valibot', 'yaml', 'string-width'];

/** ASCII is read several times as fast as UTF-8, and esbuild does not escape regular expressions. */
const asAscii = (code) =>
  code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** A plugin that puts the module that `codeFor` writes in the place of each import that matches. */
const replacing = (name, filter, codeFor) => ({
  name,
  setup({ onResolve, onLoad }) {
    onResolve({ filter }, ({ path, namespace }) => (namespace === 'file' ? { path, namespace: name } : undefined));
    onLoad({ filter: /./, namespace: name }, ({ path }) => ({ contents: codeFor(path), resolveDir: '.' }));
  },
});

// For each importer, esbuild copies a CommonJS module's own properties. These stand-ins inherit theirs.
const inheriting = (code) => `module.exports = Object.create(${code});`;

const uncopied = replacing('uncopied', /^(?:node:(?:fs|path)|@duckdb\/node-(?:api|bindings))$/, (path) =>
  inheriting(`require('${path}')`),
);

/** Each takes milliseconds to load, and most commands never call it. */
const onFirstUse = replacing('on-first-use', /^(?:node:)?(?:child_process|crypto)$/, (path) =>
  inheriting(`new Proxy({}, { get: (_, name) => require('${path}')[name] })`),
);

/** A native module stays where it is, and only its own package is sure to find it. */
const nativeInPlace = replacing(
  'native',
  /\.node$/,
  (path) =>
    `module.exports = require('node:module').createRequire(require.resolve('@duckdb/node-bindings'))('${path}');`,
);

const sharedBinding = replacing('binding', /^@duckdb\/node-bindings$/, () =>
  inheriting("require('./database.js').duckdb"),
);

/** The launcher runs this module before it reads the bundle, so it has a file of its own. */
const databaseApart = {
  name: 'database-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/database\.js$/ }, () => ({ path: './database.cjs', external: true })),
};

export async function bundleCommandLine(common) {
  await build({
    ...common,
    stdin: {
      contents: "export * from './src/engine/database.ts'; export const duckdb = require('@duckdb/node-bindings');",
      resolveDir: '.',
    },
    outfile: 'dist/database.cjs',
    format: 'cjs',
    minify: true,
    plugins: [onFirstUse, nativeInPlace, uncopied],
    logOverride: { 'require-resolve-not-external': 'silent' },
  });
  const { outputFiles } = await build({
    ...common,
    entryPoints: ['src/cli/main.ts'],
    write: false,
    format: 'cjs',
    minify: true,
    plugins: [databaseApart, sharedBinding, uncopied, onFirstUse],
    // A raw template could not be escaped below.
    supported: { 'template-literal': false },
    // `createRequire` takes a path as well as a URL.
    define: { 'import.meta.url': '__filename' },
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  });
  // Code that comes from saved bytecode cannot call `import()`, so the launcher lends it its own.
  const code = outputFiles[0].text.replace(/\bimport\((?=")/g, '__import(');
  writeFileSync('dist/bundle.cjs', `(function (require, __import, __filename) {${asAscii(code)}})`);
  copyFileSync('scripts/launcher.cjs', 'dist/cli.cjs');
  chmodSync('dist/cli.cjs', 0o755);
}

const REHEARSAL = [
  ['load', resolve('data/customers.csv')],
  ['load', resolve('data/users.json')],
  ['approve', 'customers', 'plan', 'monthly_spend'],
  ['approve', 'customers', 'email', '--as', 'pseudonymize'],
  ['profile', 'customers'],
  ['describe', 'customers'],
  ['export', 'customers'],
  ['query', 'SELECT AVG(id) FROM input', resolve('data/users.json')],
  ['query', 'SELECT plan, COUNT(*) FROM customers, UNNEST([1]) AS n WHERE n > 0 GROUP BY plan ORDER BY plan'],
];

/** V8 compiles a function when it is first called, so the main job is run, and each step adds to its command's bytecode. */
export function saveBytecode() {
  const run = `const { script, cacheFile } = require(process.argv[1]);
    process.on('exit', () => {
      fs.writeFileSync(cacheFile, script.createCachedData());
      fs.chmodSync(cacheFile, 0o644);
    });`;
  const cwd = mkdtempSync(join(tmpdir(), 'duckblind-build-'));
  for (const args of REHEARSAL) spawnSync(process.execPath, ['-e', run, resolve('dist/cli.cjs'), ...args], { cwd });
  rmSync(cwd, { recursive: true });
}
