// Counts the kinds that single values show, and discounts those that pass a checksum by chance.

import type { RowSource } from '../../core/duck/row-source.js';
import type { Leaf } from '../../core/field-path.js';
import { isNumeric } from '../../core/types.js';
import type { Engine } from '../../engine/engine.js';
import { readName } from '../field-names/name-kinds.js';
import { batchValuesSql, magnitudeSql, textSql } from '../leaf-values.js';
import { findMatches, type Search } from '../values/value-kinds.js';

export interface Tally {
  /** How many values show the kind. */
  values: number;
  firstRow: number;
}

/** A distinct value that may hold personal data. */
export interface Candidate {
  readonly value: string;
  readonly count: number;
  readonly firstRow?: number;
}

export type CandidateBatches = AsyncIterable<readonly Candidate[]> | Iterable<readonly Candidate[]>;

/** One kind in one leaf, before it is known whether the numbers that passed their check did so by chance. */
interface Evidence {
  readonly certain: Tally;
  readonly all: Tally;
  /** Distinct numbers that passed, and that failed, the check. */
  passed: number;
  failed: number;
}

const CHANCE_OF_PASSING = 0.1;
const LEAST_SHARE = 0.2;
/** Smaller numbers are placeholders, and say nothing against a column of cards. */
const SMALLEST_REAL_NUMBER = 10 ** 6;

/** Streams the distinct values of a leaf for which `condition`, on `value`, holds. */
export async function* readCandidates(
  engine: Engine,
  rows: RowSource,
  leaf: Leaf,
  condition: string,
  { numbered = false } = {},
): AsyncGenerator<Candidate[]> {
  const stream = await engine.stream(
    `SELECT concat_ws(',', count(*), min(row), ${textSql(leaf.type, 'value')}) AS line
     FROM (${batchValuesSql(rows, [leaf], { numbered })}) WHERE ${condition} GROUP BY value`,
  );
  for await (const lines of stream) {
    engine.throwIfInterrupted();
    yield lines.map((line) => {
      const [count = '', firstRow = ''] = line.split(',', 2);
      return {
        value: line.slice(count.length + firstRow.length + 2),
        count: Number(count),
        firstRow: Number(firstRow),
      };
    });
  }
}

/** Whether half passed, or else more than three standard deviations above what chance gives. */
function beatsChance({ passed, failed }: Evidence): boolean {
  const tried = passed + failed;
  const deviation = Math.sqrt(tried * CHANCE_OF_PASSING * (1 - CHANCE_OF_PASSING));
  return passed >= tried / 2 || passed >= Math.max(tried * LEAST_SHARE, tried * CHANCE_OF_PASSING + 3 * deviation);
}

/** A lone twelve-digit amount among smaller ones has no look-alikes to speak against it, but the others do. */
async function isRareAmongNumbers(engine: Engine, rows: RowSource, leaf: Leaf, { all }: Evidence): Promise<boolean> {
  if (!isNumeric(leaf.type)) return false;
  const numbers = await engine.count(
    `FROM (${batchValuesSql(rows, [leaf])}) WHERE ${magnitudeSql(leaf.type, 'value')} >= ${SMALLEST_REAL_NUMBER}`,
  );
  return all.values < numbers * LEAST_SHARE;
}

function add(tally: Tally, { count, firstRow = 0 }: Candidate): void {
  tally.values += count;
  tally.firstRow = Math.min(tally.firstRow, firstRow);
}

function record(byKind: Map<string, Evidence>, candidate: Candidate, search: Search): void {
  const counted = new Set<Tally>();
  for (const { kind, verdict } of findMatches(candidate.value, search)) {
    const none = { values: 0, firstRow: Number.POSITIVE_INFINITY };
    const evidence = byKind.get(kind) ?? { certain: { ...none }, all: { ...none }, passed: 0, failed: 0 };
    byKind.set(kind, evidence);
    if (verdict === 'lookalike') evidence.failed++;
    else counted.add(evidence.all);
    if (verdict === 'chance') evidence.passed++;
    if (verdict === 'certain') counted.add(evidence.certain);
  }
  for (const tally of counted) add(tally, candidate);
}

/** The kinds that a leaf's candidates show. */
export async function tallyKinds(
  engine: Engine,
  rows: RowSource,
  leaf: Leaf,
  search: Search,
  candidates: CandidateBatches,
): Promise<Map<string, Tally>> {
  const byKind = new Map<string, Evidence>();
  for await (const batch of candidates) for (const candidate of batch) record(byKind, candidate, search);

  const tallies = new Map<string, Tally>();
  for (const [kind, evidence] of byKind) {
    const isNoChance =
      evidence.passed > 0 &&
      (readName(leaf.path).kind === kind ||
        (beatsChance(evidence) && !(await isRareAmongNumbers(engine, rows, leaf, evidence))));
    const tally = isNoChance ? evidence.all : evidence.certain;
    if (tally.values > 0) tallies.set(kind, tally);
  }
  return tallies;
}
