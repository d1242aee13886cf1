import type { RowSource } from '../core/duck/row-source.js';
import { type Leaf, leavesOf } from '../core/field-path.js';
import { isNumeric } from '../core/types.js';
import type { Engine } from '../engine/engine.js';
import { EARLIEST_RECORD_YEAR } from './columns/column-shapes.js';
import { concludeSurveys, type LeafDetection } from './columns/conclude.js';
import { withLabels } from './columns/pairs.js';
import { emptySurvey, surveyLeaves } from './columns/survey.js';
import { readName } from './field-names/name-kinds.js';
import type { CustomKind } from './kinds.js';
import { isInArray, isText, MOST_LEAVES_PER_QUERY, magnitudeSql, narrowedSql, valueSql } from './leaf-values.js';

export type { LeafDetection } from './columns/conclude.js';

export interface DetectOptions {
  /** The paths of the leaves to look at. The default is all. */
  readonly leaves?: readonly string[] | undefined;
  /** The paths of further fields of the same table, whose names can say what a leaf is. */
  readonly neighbours?: readonly string[] | undefined;
  readonly customKinds?: readonly CustomKind[] | undefined;
}

const SMALLEST_PHONE_NUMBER = 10 ** 9;

/** An aggregate that is false or NULL if a leaf's values can say nothing, which spares it a survey. */
function mayTellSql(leaf: Leaf, customKinds: readonly CustomKind[]): string {
  const { type } = leaf;
  if (isText(type) || isInArray(leaf) || readName(leaf.path).kind || customKinds.length > 0) return 'true';
  if (isNumeric(type)) return `max(${magnitudeSql(type, valueSql(leaf))}) >= ${SMALLEST_PHONE_NUMBER}`;
  return type.kind === 'DATE' ? `year(min(${valueSql(leaf)})) < ${EARLIEST_RECORD_YEAR}` : 'false';
}

/** The leaves that are worth a survey. The time to plan a query of aggregates grows faster than their number. */
async function overviewOf(engine: Engine, rows: RowSource, leaves: readonly Leaf[], kinds: readonly CustomKind[]) {
  const overview = { rowCount: 0, telling: [] as Leaf[] };
  for (let first = 0; first < leaves.length; first += MOST_LEAVES_PER_QUERY) {
    const some = leaves.slice(first, first + MOST_LEAVES_PER_QUERY);
    const [row] = await engine.rows<{ count: number; telling: (boolean | null)[] }>(
      `SELECT count(*)::DOUBLE AS count, [${some.map((leaf) => mayTellSql(leaf, kinds)).join(', ')}] AS telling
       FROM (${narrowedSql(rows, some)})`,
    );
    overview.rowCount = row?.count ?? 0;
    overview.telling.push(...some.filter((_, index) => row?.telling[index]));
  }
  return overview;
}

/** The personal data in each leaf, from its name and its values in every row. */
export async function detectLeaves(
  engine: Engine,
  rows: RowSource,
  options: DetectOptions = {},
): Promise<LeafDetection[]> {
  const { customKinds = [] } = options;
  const all = leavesOf(rows.fields);
  const wanted = options.leaves && new Set(options.leaves);
  const leaves = all.filter(({ path }) => wanted?.has(path) ?? true);
  const { rowCount, telling } = await overviewOf(engine, rows, leaves, customKinds);
  const surveyed = await surveyLeaves(engine, rows, telling, { rowCount, customKinds });
  const surveys = leaves.map((leaf) => surveyed.get(leaf) ?? emptySurvey(leaf));
  const readable = [...new Set([...leaves, ...all.filter(isInArray)])];
  return concludeSurveys(
    [...all.map(({ path }) => path), ...(options.neighbours ?? [])],
    await withLabels(engine, rows, readable, surveys),
  );
}
