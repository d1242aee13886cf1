import type { RowSource } from '../core/duck/row-source.js';
import { type Leaf, leavesOf } from '../core/field-path.js';
import type { Engine } from '../engine/engine.js';
import { isCandidateSql, isSuspectSql } from './columns/candidates.js';
import { readCandidates, tallyKinds } from './columns/tally.js';
import { nameExcuses } from './field-names/name-kinds.js';
import type { CustomKind } from './kinds.js';
import { elementsSql, isSearchable, siblingGroups, valueSql } from './leaf-values.js';
import type { Search } from './values/value-kinds.js';
import { VALUE_RULES } from './values/value-rules.js';

export interface ScanOptions {
  /** The paths of leaves not to read, such as pseudonyms. */
  readonly skip?: readonly string[] | undefined;
  /** By path, the kinds that a leaf may hold. */
  readonly allowed?: ReadonlyMap<string, readonly string[]> | undefined;
  readonly customKinds?: readonly CustomKind[] | undefined;
}

export interface ScanHit {
  readonly path: string;
  readonly kind: string;
  /** The first row that holds the kind, counting from 1. */
  readonly row: number;
}

function searchFor({ path }: Leaf, { allowed, customKinds = [] }: ScanOptions): Search {
  const wanted = (kind: string): boolean => !allowed?.get(path)?.includes(kind) && !nameExcuses(path, kind);
  return {
    rules: VALUE_RULES.filter(({ kind }) => wanted(kind)),
    customKinds: customKinds.filter(({ name }) => wanted(name)),
  };
}

/**
 * Searches every value of every leaf for the kinds that one value can show.
 * The rows are read once if nothing in them is suspect and otherwise again, so their query must give the same each time.
 */
export async function scanRows(engine: Engine, rows: RowSource, options: ScanOptions = {}): Promise<ScanHit[]> {
  const leaves = leavesOf(rows.fields).filter(({ path, type }) => isSearchable(type) && !options.skip?.includes(path));
  const hits: ScanHit[] = [];
  for (const siblings of siblingGroups(leaves)) {
    const checks = siblings.map(
      (leaf) => `bool_or(${isSuspectSql(leaf.type, valueSql(leaf), searchFor(leaf, options))})`,
    );
    const [found] = await engine.rows<{ suspect: (boolean | null)[] }>(
      `SELECT [${checks.join(', ')}] AS suspect FROM ${elementsSql(rows, ...siblings)}`,
    );
    for (const leaf of siblings.filter((_, index) => found?.suspect[index])) {
      const search = searchFor(leaf, options);
      const candidates = readCandidates(engine, rows, leaf, isCandidateSql(leaf.type, 'value', search), {
        numbered: true,
      });
      for (const [kind, { firstRow }] of await tallyKinds(engine, rows, leaf, search, candidates)) {
        hits.push({ path: leaf.path, kind, row: firstRow });
      }
    }
  }
  return hits.sort((left, right) => left.row - right.row || left.kind.localeCompare(right.kind));
}
