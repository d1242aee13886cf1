// One pass over a batch's distinct values, which gives detection its evidence and a profile its figures.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { both } from '../../core/both.js';
import type { RowSource } from '../../core/duck/row-source.js';
import { present } from '../../core/errors.js';
import type { Leaf } from '../../core/field-path.js';
import type { SqlType } from '../../core/types.js';
import type { Engine } from '../../engine/engine.js';
import type { CustomKind } from '../kinds.js';
import { distinctValuesSql, isSearchable, isText, roundsOf, type Siblings, textSql } from '../leaf-values.js';
import { findRareMentions } from '../text/rare-mentions.js';
import type { Search } from '../values/value-kinds.js';
import { VALUE_RULES } from '../values/value-rules.js';
import { isUnsettledCandidateSql, settlingRules, settlingSql, UNSETTLED } from './candidates.js';
import type { LabelledSample } from './pairs.js';
import { readCandidates, tallyKinds } from './tally.js';

export interface CountedValue {
  readonly value: string;
  readonly count: number;
}

export interface Survey<Figures = unknown> {
  readonly leaf: Leaf;
  /** How many values are not NULL. */
  readonly values: number;
  /** The commonest values, most common first, of which very long ones are cut. */
  readonly sample: readonly CountedValue[];
  /** For each kind that one value can show, how many do. */
  readonly kinds: ReadonlyMap<string, number>;
  /** Set if the leaf is the value of a pair. */
  readonly labelled?: readonly LabelledSample[];
  /** Undefined if there are no values at all, not even NULLs. */
  readonly figures: Figures | undefined;
}

export interface SurveyOptions {
  readonly rowCount: number;
  readonly customKinds: readonly CustomKind[];
  /** Further columns to select, as aggregates over each distinct `value` and its count `n`. */
  readonly figuresSql?: (type: SqlType) => string;
}

interface SurveyRow {
  /** The place of its batch in the round, and its own in the batch. */
  readonly batch: number;
  readonly leaf: number;
  readonly value_count: number;
  readonly sample: string;
  readonly unsettled: string;
  readonly unsettled_count: number | null;
  readonly settled_counts: (number | null)[];
}

const LONGEST_SAMPLED = 32_768;
const SAMPLE_SIZE = { text: 300, other: 40, perBatch: 10_000 };
/** This many short suspect values come back with the survey. More need a second pass, which streams. */
const MOST_UNSETTLED = { values: 10_000, bytes: 1000 };

const isString = ({ kind }: SqlType): boolean => kind === 'STRING' || kind === 'JSON';

/** The `size` values of highest rank, as JSON for `parseCommonest`. */
function commonestSql(type: SqlType, value: string, rank: string, size: number): string {
  const asText = `list_transform(max_by(${value}, ${rank}, ${size}), lambda each: ${textSql(type, 'each')})`;
  return `to_json({values: ${asText}, ranks: max(${rank}, ${size})})`;
}

/** Ranks are counts, but for a fraction that breaks ties. Two heaps of plain values cost less than one of pairs. */
function parseCommonest(json: string): CountedValue[] {
  const { values, ranks }: { values: string[] | null; ranks: number[] | null } = JSON.parse(json);
  return (values ?? []).map((value, index) => ({ value, count: Math.floor(ranks?.[index] ?? 0) }));
}

function sampleSql({ length, 0: { type } }: Siblings): string {
  const size = isText(type) ? Math.min(SAMPLE_SIZE.text, Math.floor(SAMPLE_SIZE.perBatch / length)) : SAMPLE_SIZE.other;
  const kept = isString(type)
    ? `CASE WHEN strlen(value) > ${LONGEST_SAMPLED} THEN left(value, ${LONGEST_SAMPLED}) ELSE value END`
    : 'value';
  // The hash breaks ties at random, yet the same way on each run.
  return commonestSql(
    type,
    kept,
    'CASE WHEN value IS NOT NULL THEN n + (hash(value) >> 44)::INTEGER / 1048576 END',
    size,
  );
}

function kindsSql(type: SqlType, search: Search): string {
  if (!isSearchable(type)) return `'{}' AS unsettled, NULL AS unsettled_count, [] AS settled_counts`;
  const count = (rule: number) => `sum(CASE WHEN rule = ${rule} THEN n END)::DOUBLE`;
  const isShort = isText(type) ? `strlen(${textSql(type, 'value')}) <= ${MOST_UNSETTLED.bytes}` : 'true';
  const rank = `CASE WHEN rule = ${UNSETTLED} AND ${isShort} THEN n END`;
  return `${commonestSql(type, 'value', rank, MOST_UNSETTLED.values)} AS unsettled, ${count(UNSETTLED)} AS unsettled_count,
    [${settlingRules(type, search).map((_, index) => count(index))}] AS settled_counts`;
}

async function countKinds(
  engine: Engine,
  rows: RowSource,
  leaf: Leaf,
  search: Search,
  row: SurveyRow,
  returned: readonly CountedValue[],
) {
  const { type } = leaf;
  const isAll = returned.reduce((sum, { count }) => sum + count, 0) === (row.unsettled_count ?? 0);
  const candidates = isAll
    ? [returned]
    : readCandidates(engine, rows, leaf, isUnsettledCandidateSql(type, 'value', search));
  const tallies = await tallyKinds(engine, rows, leaf, search, candidates);

  const kinds = new Map(Array.from(tallies, ([kind, { values }]) => [kind, values]));
  for (const [index, { kind }] of settlingRules(type, search).entries()) {
    const count = row.settled_counts[index];
    if (count) kinds.set(kind, count + (kinds.get(kind) ?? 0));
  }
  return kinds;
}

export const emptySurvey = (leaf: Leaf): Survey<never> => ({
  leaf,
  values: 0,
  sample: [],
  kinds: new Map(),
  figures: undefined,
});

function batchSql(
  rows: RowSource,
  batch: Siblings,
  place: number,
  search: Search,
  { figuresSql }: SurveyOptions,
): string {
  const { type } = batch[0];
  const rule = isSearchable(type) ? settlingSql(type, 'value', search) : 'NULL';
  return `SELECT ${place} AS batch, leaf::INTEGER AS leaf, sum(CASE WHEN value IS NULL THEN 0 ELSE n END)::DOUBLE AS value_count,
       ${sampleSql(batch)} AS sample, ${kindsSql(type, search)}, ${figuresSql?.(type) ?? ''}
     FROM (SELECT *, ${rule} AS rule FROM (${distinctValuesSql(rows, batch)})) GROUP BY leaf`;
}

async function surveyOf<Figures>(
  engine: Engine,
  rows: RowSource,
  leaf: Leaf,
  search: Search,
  row: SurveyRow & Figures,
) {
  const suspects = parseCommonest(row.unsettled);
  const kinds = await countKinds(engine, rows, leaf, search, row, suspects);
  const survey = { leaf, values: row.value_count, sample: parseCommonest(row.sample), kinds, figures: row };
  for (const [kind, count] of await findRareMentions(engine, rows, survey, suspects)) kinds.set(kind, count);
  return survey;
}

/** By leaf. One that has no values at all is left out. */
export async function surveyLeaves<Figures>(
  engine: Engine,
  rows: RowSource,
  leaves: readonly Leaf[],
  options: SurveyOptions,
): Promise<Map<Leaf, Survey<Figures>>> {
  const search = { rules: VALUE_RULES, customKinds: options.customKinds };
  const rounds = roundsOf(leaves, options.rowCount);
  const ask = async (round: readonly Siblings[] = []): Promise<(SurveyRow & Figures)[]> => {
    const parts = round.map((batch, place) => batchSql(rows, batch, place, search, options));
    return parts.length > 0 ? engine.rows(parts.join(' UNION ALL ')) : [];
  };
  const surveys = new Map<Leaf, Survey<Figures>>();
  const read = async (round: readonly Siblings[], found: readonly (SurveyRow & Figures)[]): Promise<void> => {
    await nextTurn();
    for (const row of found) {
      const leaf = present(round[row.batch]?.[row.leaf]);
      surveys.set(leaf, await surveyOf(engine, rows, leaf, search, row));
    }
  };
  let found = await ask(rounds[0]);
  for (const [index, round] of rounds.entries()) [found] = await both(ask(rounds[index + 1]), read(round, found));
  return surveys;
}
