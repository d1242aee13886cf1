// An approval of JSON is for the paths that it held. A key can itself be data, so each path is kept only sealed.

import type { RowSource } from '../core/duck/row-source.js';
import type { Leaf } from '../core/field-path.js';
import type { Engine } from '../engine/engine.js';
import { elementsSql, valueSql } from '../pii/leaf-values.js';
import { digest } from '../sql/lineage/digest.js';
import type { Seal } from './policy.js';
import { isSealed } from './seal.js';

export const MAX_JSON_PATHS = 1000;

/** Up to one more than the limit. Positions in arrays are left out, as in `$.items[].sku`. */
export async function heldPaths(engine: Engine, rows: RowSource, leaf: Leaf): Promise<string[]> {
  const found = await engine.rows<{ path: string }>(
    `SELECT DISTINCT regexp_replace(node.fullkey, '\\[\\d+\\]', '[]', 'g') AS path
     FROM (SELECT DISTINCT ${valueSql(leaf)} AS document FROM ${elementsSql(rows, leaf)}), json_tree(document) AS node
     WHERE node.fullkey NOT LIKE '%]' AND node.fullkey <> '$' LIMIT ${MAX_JSON_PATHS + 1}`,
  );
  return found.map(({ path }) => path);
}

/** Format 1 has each path in clear, or as a plain digest. */
const plainDigest = (path: string): string =>
  path.startsWith('sha256:') ? path.slice('sha256:'.length) : digest(path);

/** They are sorted once sealed, since their order would tell something of them. */
export const sealedPaths = (paths: readonly string[], seal: (digest: string) => string): string[] =>
  paths.map((path) => (isSealed(path) ? path : seal(plainDigest(path)))).sort();

export function countNewPaths(held: readonly string[], recorded: readonly string[], seal: Seal): number {
  const known = new Set(recorded.map((path) => (isSealed(path) ? path : plainDigest(path))));
  const hasSealed = recorded.some(isSealed);
  return held.map(digest).filter((each) => !known.has(each) && !(hasSealed && known.has(seal(each) ?? ''))).length;
}
