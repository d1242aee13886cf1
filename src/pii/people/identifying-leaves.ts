// Which of a table's fields point to people, and reading their values into `KnownPeople`.
import type { RowSource } from '../../core/duck/row-source.js';
import { type Leaf, leavesOf } from '../../core/field-path.js';
import type { Engine } from '../../engine/engine.js';
import { scalarsInJson } from '../columns/json-sample.js';
import { labelsOf } from '../columns/pairs.js';
import { detectLeaves, type LeafDetection } from '../detect.js';
import { readName } from '../field-names/name-kinds.js';
import { type CustomKind, sensitivityOf } from '../kinds.js';
import { elementsSql, isSearchable, isText, textSql, valueSql } from '../leaf-values.js';
import { UNNAMED_ID } from '../text/identifiers.js';
import { recall } from '../values/memoize.js';
import type { KnownPeople } from './known-people.js';
import { nameLikeness } from './person-names.js';

export interface IdentifyingLeaf {
  readonly leaf: Leaf;
  /** Undefined if nothing was detected, and it counts because of how it was approved. */
  readonly kind: string | undefined;
  /** Only some of its values identify anyone, as in JSON or a list of pairs. */
  readonly isMixed: boolean;
}

export interface LeafChoice {
  /** Whether a leaf's values leave as they are, or as redacted text. */
  isShown(path: string): boolean;
  /** Whether a leaf counts whatever is detected in it. */
  isIdentifier(path: string): boolean;
  readonly customKinds: readonly CustomKind[];
}

/** What a field is for shows in a sample, and a workspace may have far more rows than texts. */
const SAMPLE = { table: '"duckblind people sample"', rows: 20_000 };
const KEY = /(?:[\W_](?:id|no|number|code)|[a-z](?:I[dD]|No|Number|Code)|[\W_]ID|番号|コード|[^ -~]ID)$/;

/** Nor may a diagnosis that was held back leave in a note, or a birth date that would undo `generalize`. */
const identifies = (kind: string): boolean => kind === 'birth_date' || sensitivityOf([kind]) !== 'quasi';

async function detectInSample(engine: Engine, rows: RowSource, leaves: readonly Leaf[], choice: LeafChoice) {
  const options = { leaves: leaves.map(({ path }) => path), customKinds: choice.customKinds };
  const step = Math.ceil((await engine.count(rows.sql)) / SAMPLE.rows);
  if (step <= 1) return detectLeaves(engine, rows, options);
  await engine.run(`CREATE OR REPLACE TEMP TABLE ${SAMPLE.table} AS
    FROM (${rows.sql}) QUALIFY hash(row_number() OVER ()) % ${step} = 0`);
  try {
    return await detectLeaves(engine, { ...rows, sql: `FROM ${SAMPLE.table}` }, options);
  } finally {
    await engine.uninterrupted(() => engine.run(`DROP TABLE IF EXISTS ${SAMPLE.table}`));
  }
}

function judge(leaf: Leaf, detection: LeafDetection | undefined, isIdentifier: boolean): IdentifyingLeaf | undefined {
  const found = detection?.isNamedAfterPerson ? undefined : detection?.detected.find(({ kind }) => identifies(kind));
  const isProse = detection?.isFreeText === true && found?.basis !== 'name';
  if (found) return { leaf, kind: found.kind, isMixed: leaf.type.kind === 'JSON' || isProse };
  if (isIdentifier) return { leaf, kind: undefined, isMixed: false };
  const isKeyOfPeople = KEY.test(leaf.path) && readName(leaf.path.replace(/^.*\./, '')).mentionsPerson;
  return isKeyOfPeople ? { leaf, kind: UNNAMED_ID, isMixed: false } : undefined;
}

export async function identifyingLeaves(
  engine: Engine,
  rows: RowSource,
  choice: LeafChoice,
): Promise<IdentifyingLeaf[]> {
  const leaves = leavesOf(rows.fields).filter(
    ({ path, type }) => (isSearchable(type) || /^DATE|^TIMESTAMP/.test(type.kind)) && !choice.isShown(path),
  );
  const detections = leaves.length > 0 ? await detectInSample(engine, rows, leaves, choice) : [];
  return leaves.flatMap((leaf, index) => judge(leaf, detections[index], choice.isIdentifier(leaf.path)) ?? []);
}

/** What the name of a JSON key, or the label of a pair, says of the value there. Empty if nothing. */
const kindUnder = recall((name): { kind: string; isDoubtful: boolean } => {
  const { kind, doubtful, impersonal } = readName(name);
  return { kind: kind && identifies(kind) && !impersonal ? kind : '', isDoubtful: doubtful };
});

function addNamed(people: KnownPeople, name: string, value: string): void {
  const { kind, isDoubtful } = kindUnder(name);
  if (kind && (!isDoubtful || nameLikeness(value) === 'known')) people.add(value, kind);
}

const LIKE_A_NAME = /^[^\P{L}\p{Ll}][\p{L}\p{M}'’.-]*(?:[\s,]+[\p{L}\p{M}'’.-]+){0,3}$/u;
const TIME_OF_DAY = /(?<=^\d{4}-\d\d-\d\d)[T ].*/;
/** Parts a pair's label from its value. */
const UNIT_SEPARATOR = '\x1f';

function add(people: KnownPeople, { leaf, kind, isMixed }: IdentifyingLeaf, label: string, value: string): void {
  const scalars = isText(leaf.type) && /^\s*[[{]/.test(value) ? [...scalarsInJson(value, leaf.path)] : [];
  for (const [path, scalar] of scalars) addNamed(people, path, scalar);
  if (scalars.length > 0) return;
  if (label) addNamed(people, label.replace(/^\S*[/#]/, ''), value);
  else if (kind === 'birth_date') people.add(value.replace(TIME_OF_DAY, ''), kind);
  else if (!isMixed) people.add(value, kind ?? (LIKE_A_NAME.test(value) ? 'person_name' : UNNAMED_ID));
  else if (kind === 'person_name' && nameLikeness(value) === 'known') people.add(value, kind);
}

/** Adds each distinct value of a leaf, or the first `most`. */
export async function learnPeople(
  people: KnownPeople,
  engine: Engine,
  rows: RowSource,
  source: IdentifyingLeaf,
  most?: number,
): Promise<void> {
  const { leaf } = source;
  const labels = labelsOf(leaf, leavesOf(rows.fields));
  for (const label of [...labels.map(valueSql), ...(labels.length > 0 && source.isMixed ? [] : ["''"])]) {
    const stream = await engine.stream(
      `SELECT DISTINCT concat(${label}, chr(31), ${textSql(leaf.type, valueSql(leaf))}) AS line
       FROM ${elementsSql(rows, leaf, ...labels)} ${most === undefined ? '' : `LIMIT ${most}`}`,
    );
    for await (const lines of stream) {
      engine.throwIfInterrupted();
      for (const line of lines) {
        const at = line.indexOf(UNIT_SEPARATOR);
        add(people, source, line.slice(0, at), line.slice(at + 1));
      }
    }
  }
}
