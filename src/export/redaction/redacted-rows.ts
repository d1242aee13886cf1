// An export reads its rows several times, and redaction is too slow to repeat. So its results are stored, and counted.
import { workTable } from '../../catalog/notes.js';
import { quoteString } from '../../core/duck/quote.js';
import { type RowSource, tableRows } from '../../core/duck/row-source.js';
import { DuckblindError, type Obstacle, present } from '../../core/errors.js';
import { type Leaf, leavesOf } from '../../core/field-path.js';
import type { Engine } from '../../engine/engine.js';
import { readCandidates } from '../../pii/columns/tally.js';
import { KINDS } from '../../pii/kinds.js';
import { batchValuesSql } from '../../pii/leaf-values.js';
import { ENCODED, findEncoded, isUnreadable } from '../../pii/text/encoded.js';
import { UNNAMED_ID } from '../../pii/text/identifiers.js';
import { placeholderOf } from '../../pii/text/redactor.js';
import { obstacle, refusal } from '../../policy/refusal.js';
import type { ExportPlan, PlannedLeaf } from '../plan.js';
import { UNREADABLE } from './prepare.js';

/** How many placeholders there are of each kind, the commonest first. */
export type Redactions = Readonly<Record<string, number>>;

const STAGE = workTable('redacted');

function leavesWhere(plan: ExportPlan, rows: RowSource, test: (leaf: PlannedLeaf) => boolean): Leaf[] {
  const paths = new Set(plan.leaves.filter(test).map(({ path }) => path));
  return leavesOf(rows.fields).filter(({ path }) => paths.has(path));
}

async function unreadableObstacle(engine: Engine, rows: RowSource, leaf: Leaf): Promise<Obstacle[]> {
  let first = Number.POSITIVE_INFINITY;
  for await (const texts of readCandidates(engine, rows, leaf, 'value IS NOT NULL', { numbered: true })) {
    for (const { value, firstRow = 0 } of texts)
      if (firstRow < first && isUnreadable(value, findEncoded(value))) first = firstRow;
  }
  if (!Number.isFinite(first)) return [];
  const reason = `holds base64 or other content that cannot be read, first in row ${first}`;
  return [obstacle(leaf.path, reason, 'Decode such values or make them NULL in a view, and approve its text.')];
}

/** JavaScript redacts on one thread, and DuckDB's others would spin for as long as they wait for it. */
async function runOnOneThread(engine: Engine, sql: string): Promise<void> {
  const [before] = await engine.rows<{ threads: number }>(`SELECT current_setting('threads')::INTEGER AS threads`);
  try {
    await engine.run('SET threads = 1');
    await engine.run(sql);
  } finally {
    await engine.uninterrupted(() => engine.run(`SET threads = ${present(before).threads}`));
  }
}

/** `before` and `after` are the rows without and with their transforms. */
export async function withRedactedRows<T>(
  engine: Engine,
  plan: ExportPlan,
  before: RowSource,
  after: RowSource,
  work: (after: RowSource) => Promise<T>,
): Promise<T> {
  const texts = leavesWhere(plan, before, ({ transform }) => transform.action === 'redact');
  if (texts.length === 0) return work(after);
  try {
    await runOnOneThread(engine, `CREATE OR REPLACE TEMP TABLE ${STAGE} AS ${after.sql}`).catch(async (error) => {
      if (!(error instanceof DuckblindError && error.summary === UNREADABLE)) throw error;
      const obstacles: Obstacle[] = [];
      for (const leaf of texts) obstacles.push(...(await unreadableObstacle(engine, before, leaf)));
      throw refusal(UNREADABLE, obstacles);
    });
    return await work(tableRows(STAGE, after.fields));
  } finally {
    await engine.uninterrupted(() => engine.run(`DROP TABLE IF EXISTS ${STAGE}`));
  }
}

/** Undefined if there are no parts. */
export function sumRedactions(parts: readonly (Redactions | undefined)[]): Redactions | undefined {
  if (!parts.some(Boolean)) return undefined;
  const sums = new Map<string, number>();
  for (const [kind, count] of parts.flatMap((part) => Object.entries(part ?? {})))
    sums.set(kind, count + (sums.get(kind) ?? 0));
  return Object.fromEntries([...sums].sort(([left, a], [right, b]) => b - a || (left < right ? -1 : 1)));
}

/** Counts in the rows that leave, which under `--approved` were redacted earlier. Undefined if no field is redacted. */
export async function countRedactions(
  engine: Engine,
  plan: ExportPlan,
  rows: RowSource,
): Promise<Redactions | undefined> {
  const kinds = [...Object.keys(KINDS), UNNAMED_ID, ENCODED, ...plan.kinds.map(({ name }) => name)];
  const kindOf = new Map(kinds.map((kind) => [placeholderOf(kind), kind]));
  const parts: Redactions[] = [];
  for (const leaf of leavesWhere(plan, rows, ({ leavesAs }) => leavesAs.action === 'redact')) {
    const found = await engine.rows<{ placeholder: string; count: number }>(
      `SELECT placeholder, count(*)::DOUBLE AS count
       FROM (SELECT unnest(regexp_extract_all(value, '\\[[A-Z][A-Z0-9_]*\\]')) AS placeholder FROM (${batchValuesSql(rows, [leaf])}))
       WHERE placeholder IN (${[...kindOf.keys()].map(quoteString)}) GROUP BY 1`,
    );
    parts.push(Object.fromEntries(found.map(({ placeholder, count }) => [kindOf.get(placeholder), count])));
  }
  return sumRedactions(parts);
}
