// In a list of pairs, such as `key` and `value` or `url` and `valueDecimal`, the label names the value beside it.
import type { RowSource } from '../../core/duck/row-source.js';
import { formatPath, type Leaf } from '../../core/field-path.js';
import type { Engine } from '../../engine/engine.js';
import { readName } from '../field-names/name-kinds.js';
import { elementsSql, textSql, valueSql } from '../leaf-values.js';
import type { CountedValue, Survey } from './survey.js';

/** The values of a leaf that stand beside one label. */
export interface LabelledSample {
  /** Of a label that is a URL, only the end. */
  readonly label: string;
  /** The share of the leaf's values that have the label. */
  readonly presence: number;
  readonly sample: readonly CountedValue[];
}

const VALUE = /^(?:(?:value|Value)(?:[A-Z_].*)?|VALUE|.*(?:_v|V)alue|val|v|[Aa]nswer|[Rr]esponse|値|回答)$/;
const LABEL =
  /^(?:(?:\w+_)?(?:key|name|label|question)|k|system|url|type|kind|field|attr(?:ibute)?|property|code|項目名?|設問|質問|キー)$/i;

const MOST_LABELS = 300;
const VALUES_PER_LABEL = 60;
const LONGEST_SAMPLED = 300;

/** The path of the record in which a leaf is the value of a pair, or lies within that value. */
function pairOf({ steps }: Leaf): string | undefined {
  const start = steps.findLastIndex(({ kind }) => kind === 'element') + 1;
  const at = steps.findIndex((step, index) => index >= start && step.kind === 'field' && VALUE.test(step.name));
  return at < 0 ? undefined : formatPath(steps.slice(0, at));
}

function isLabel({ steps, type }: Leaf): boolean {
  const last = steps.at(-1);
  if (type.kind !== 'STRING' || last?.kind !== 'field' || !LABEL.test(last.name)) return false;
  // `first_name` beside `order_value` is no pair.
  const { kind, doubtful } = readName(last.name);
  return !kind || Boolean(doubtful) || !last.name.includes('_');
}

/** Those among `leaves` that label a leaf's values. */
export function labelsOf(leaf: Leaf, leaves: readonly Leaf[]): Leaf[] {
  const pair = pairOf(leaf);
  return pair === undefined
    ? []
    : leaves.filter((each) => isLabel(each) && formatPath(each.steps.slice(0, -1)) === pair);
}

async function sampleByLabel(engine: Engine, rows: RowSource, { leaf, values }: Survey, label: Leaf) {
  const found = await engine.rows<{ label: string; count: number; sample: string[] }>(
    `SELECT label, sum(n)::DOUBLE AS count, min_by(value, hash(value), ${VALUES_PER_LABEL}) AS sample
     FROM (SELECT ${valueSql(label)} AS label, left(${textSql(leaf.type, valueSql(leaf))}, ${LONGEST_SAMPLED}) AS value, count(*) AS n
           FROM ${elementsSql(rows, leaf, label)} GROUP BY 1, 2)
     WHERE label IS NOT NULL AND value IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_LABELS}`,
  );
  return found.map(
    ({ label, count, sample }): LabelledSample => ({
      label: label.slice(0, LONGEST_SAMPLED).replace(/^\S*[/#]/, ''),
      presence: count / values,
      sample: sample.map((value) => ({ value, count: 1 })),
    }),
  );
}

/** Adds a sample for each label to the surveys of values in pairs. A label is looked for among `leaves`. */
export async function withLabels<Each extends Survey>(
  engine: Engine,
  rows: RowSource,
  leaves: readonly Leaf[],
  surveys: readonly Each[],
): Promise<Each[]> {
  const labels = leaves.filter(isLabel);
  const all: Each[] = [];
  for (const survey of surveys) {
    const labelled: LabelledSample[] = [];
    for (const label of survey.values > 0 ? labelsOf(survey.leaf, labels) : []) {
      labelled.push(...(await sampleByLabel(engine, rows, survey, label)));
    }
    all.push(labelled.length > 0 ? { ...survey, labelled } : survey);
  }
  return all;
}
