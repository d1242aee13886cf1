#!/usr/bin/env node
// The `duckblind` executable. It runs the bundle with the V8 bytecode that the build saved, since compiling takes as
// long as opening DuckDB does. Under any other Node there is no such file, and the bundle is compiled as usual.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

// DuckDB starts on another thread meanwhile.
require('./database.cjs').openDatabaseAhead();

const filename = join(__dirname, 'bundle.cjs');
// Bytecode takes time to read, so each of the commonest commands has only its own.
const command = process.argv.find((word) => ['load', 'profile', 'export', 'query'].includes(word)) ?? 'other';
const cacheFile = join(__dirname, `${command}-${process.version}-${process.platform}-${process.arch}.cache`);
const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });

script.runInThisContext()(require, (specifier) => import(specifier), __filename);

module.exports = { script, cacheFile };
