import { setImmediate } from 'node:timers/promises';
import type { RowSource } from '../core/duck/row-source.js';
import { present } from '../core/errors.js';
import { type Leaf, leavesOf } from '../core/field-path.js';
import { formatType, type SqlType } from '../core/types.js';
import type { Engine } from '../engine/engine.js';
import { concludeSurveys, type LeafDetection } from '../pii/columns/conclude.js';
import { withLabels } from '../pii/columns/pairs.js';
import { type CountedValue, emptySurvey, type Survey, surveyLeaves } from '../pii/columns/survey.js';
import type { CustomKind } from '../pii/kinds.js';
import { narrowedSql, textSql } from '../pii/leaf-values.js';
import { type Extent, histogramsOf, positionSql } from './histogram.js';
import { shapeOf } from './shape.js';
import { type SmallestGroup, smallestGroup } from './smallest-group.js';

export interface ProfileOptions {
  /** Gives the values of direct fields as they are, and not as shapes. */
  readonly showValues?: boolean | undefined;
  readonly customKinds?: readonly CustomKind[] | undefined;
}

export interface ColumnProfile extends LeafDetection {
  readonly type: string;
  /** Values that are not NULL. Inside an array, it and `nulls` count elements. */
  readonly values: number;
  readonly nulls: number;
  readonly distinct: number;
  /** Set if `min`, `max` and `top` hold shapes in place of values. */
  readonly masked: boolean;
  readonly min: string | null;
  readonly max: string | null;
  /** The commonest values. Long ones are cut. */
  readonly top: readonly CountedValue[];
  /** Counts in equal bins from `min` to `max`, for numbers and times with more values than `top` holds. */
  readonly histogram: readonly number[] | null;
}

export interface TableProfile {
  readonly name: string;
  readonly rows: number;
  readonly columns: readonly ColumnProfile[];
  readonly smallestGroup: SmallestGroup | null;
}

interface Figures {
  readonly total: number;
  readonly distinct_count: number;
  readonly min: string | null;
  readonly max: string | null;
  readonly low: number | null;
  readonly high: number | null;
}

const TOP_VALUES = 5;
const LONGEST_SHOWN = 200;

function figuresSql(type: SqlType): string {
  const bound = (aggregate: string) =>
    type.kind === 'JSON' ? 'NULL' : `left(${textSql(type, `${aggregate}(value)`)}, ${LONGEST_SHOWN + 1})`;
  return `sum(n)::DOUBLE AS total, count(value)::DOUBLE AS distinct_count,
    ${bound('min')} AS min, ${bound('max')} AS max, min(${positionSql(type, 'value')}) AS low, max(${positionSql(type, 'value')}) AS high`;
}

/** The extents of the leaves that get a histogram. */
function extentsOf(surveys: readonly Survey<Figures>[]): Map<Leaf, Extent> {
  const extents = new Map<Leaf, Extent>();
  for (const { leaf, figures } of surveys) {
    const { low = null, high = null, distinct_count: distinct = 0 } = figures ?? {};
    if (distinct > TOP_VALUES && low !== null && high !== null) extents.set(leaf, { low, high });
  }
  return extents;
}

function shortened(value: string): string {
  const characters = Array.from(value.slice(0, 2 * LONGEST_SHOWN + 2));
  return characters.length > LONGEST_SHOWN ? `${characters.slice(0, LONGEST_SHOWN).join('')}…` : value;
}

function columnProfile(
  survey: Survey<Figures>,
  histogram: number[] | undefined,
  detection: LeafDetection,
  showValues: boolean,
): ColumnProfile {
  const { leaf, values, sample, figures } = survey;
  const { path, sensitivity, detected, isFreeText, isNamedAfterPerson } = detection;
  const masked = sensitivity === 'direct' && !showValues;
  const show = (value: string): string => (masked ? shapeOf(shortened(value)) : shortened(value));
  const bound = (value: string | null = null) => (value === null ? null : show(value));
  const top = sample.slice(0, TOP_VALUES).map(({ value, count }) => ({ value: show(value), count }));
  return {
    path,
    type: formatType(leaf.type),
    sensitivity,
    detected,
    isFreeText,
    isNamedAfterPerson,
    values,
    nulls: (figures?.total ?? 0) - values,
    distinct: figures?.distinct_count ?? 0,
    masked,
    min: bound(figures?.min),
    max: bound(figures?.max),
    top: top.sort((left, right) => right.count - left.count || (left.value < right.value ? -1 : 1)),
    histogram: masked ? null : (histogram ?? null),
  };
}

/** Describes every leaf over every row, and says what personal data it holds. */
export async function profileRows(
  engine: Engine,
  name: string,
  source: RowSource,
  { showValues = false, customKinds = [] }: ProfileOptions = {},
): Promise<TableProfile> {
  const leaves = leavesOf(source.fields);
  const rows = await engine.count(narrowedSql(source, []));

  const surveyed = await surveyLeaves<Figures>(engine, source, leaves, { rowCount: rows, customKinds, figuresSql });
  const inOrder = leaves.map((leaf) => surveyed.get(leaf) ?? emptySurvey(leaf));
  const surveys = await withLabels(engine, source, leaves, inOrder);
  const paths = leaves.map(({ path }) => path);
  // The samples are judged while the engine counts.
  const [histograms, detections] = await Promise.all([
    histogramsOf(engine, source, extentsOf(surveys)),
    setImmediate().then(() => concludeSurveys(paths, surveys)),
  ]);
  const columns = surveys.map((survey, index) =>
    columnProfile(survey, histograms.get(survey.leaf), present(detections[index]), showValues),
  );
  const quasi = leaves.filter((_, index) => columns[index]?.sensitivity === 'quasi');
  return { name, rows, columns, smallestGroup: await smallestGroup(engine, source, quasi) };
}
