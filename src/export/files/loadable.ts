// What BigQuery's loader would reject is refused here, before any file of an export appears.

import { raiseSql } from '../../core/duck/raise.js';
import type { RowSource } from '../../core/duck/row-source.js';
import { DuckblindError } from '../../core/errors.js';
import { formatPath, type Leaf, leavesOf } from '../../core/field-path.js';
import { MAX_COLUMNS, MAX_GZIP_BYTES, MAX_RECORD_BYTES, MAX_RECORD_LEVELS } from '../../core/limits.js';
import { bigQuerySchema, type TableFieldSchema } from '../../core/schema.js';
import { arrayOf, type Field } from '../../core/types.js';
import type { Engine } from '../../engine/engine.js';
import { legalName } from '../../load/plan/names.js';
import { elementsSql, siblingGroups, valueSql } from '../../pii/leaf-values.js';
import { backticked } from '../../script/quoted-names.js';
import { isSketchSql } from '../../sql/functions/aggregate/sketches.js';

const UNLOADABLE = 'BigQuery could not load this export';

const unloadable = (problem: string, hint: string): DuckblindError =>
  new DuckblindError('INVALID_QUERY', `${UNLOADABLE}: ${problem}`, { hint });

const countColumns = (fields: readonly TableFieldSchema[]): number =>
  fields.reduce((sum, field) => sum + 1 + countColumns(field.fields ?? []), 0);

function loadableField(field: TableFieldSchema, depth: number): TableFieldSchema {
  const { name, type, fields } = field;
  if (legalName(name) !== name)
    throw unloadable(`it does not allow the name ${name}`, `Rename it in a query: AS ${backticked(legalName(name))}`);
  if (fields && depth > MAX_RECORD_LEVELS)
    throw unloadable(
      `${name} is nested more than ${MAX_RECORD_LEVELS} structs deep`,
      'Turn it into JSON with TO_JSON.',
    );
  // Its API cannot load an INTERVAL, and CAST turns this text back into one.
  if (type === 'INTERVAL') return { ...field, type: 'STRING' };
  return fields ? { ...field, fields: fields.map((inner) => loadableField(inner, depth + 1)) } : field;
}

export function loadableSchema(fields: readonly Field[]): TableFieldSchema[] {
  const schema = bigQuerySchema(fields).map((field) => loadableField(field, 1));
  if (schema.length === 0) throw unloadable('it has no fields', 'Select at least one value.');
  if (countColumns(schema) <= MAX_COLUMNS) return schema;
  throw unloadable(`it has more than ${MAX_COLUMNS} fields`, 'Export fewer at a time.');
}

/** A line of NDJSON, unless it is too long. The engine keeps each text's length, so this reads none of it. */
export function loadableLineSql(line: string): string {
  const hint = 'Leave out its largest field, or split it with UNNEST.';
  const refusal = raiseSql(`${UNLOADABLE}: a row is larger than 100 MB`, undefined, 'LIMIT', hint);
  return `CASE WHEN strlen(${line}) > ${MAX_RECORD_BYTES} THEN ${refusal} ELSE ${line} END`;
}

export function checkGzipSize(bytes: number): void {
  if (bytes <= MAX_GZIP_BYTES) return;
  throw new DuckblindError('LIMIT', `${UNLOADABLE}: it reads at most 4 GB of a gzip file`, {
    hint: 'Leave the .gz out of --out, since a plain file can be 5 TB.',
  });
}

interface Check {
  readonly leaf: Leaf;
  readonly failsSql: string;
  readonly error: DuckblindError;
}

/** Each array around a leaf, as the pseudo-leaf of its elements. */
const elementsAround = ({ steps, type }: Leaf): Leaf[] =>
  steps.flatMap((step, index) => {
    const upTo = steps.slice(0, index + 1);
    const elementType = upTo.length === steps.length ? type : { kind: 'STRUCT' as const, fields: [] };
    return step.kind === 'element' ? [{ path: formatPath(upTo), steps: upTo, type: elementType }] : [];
  });

function nullElementCheck(leaf: Leaf): Check {
  const array: Leaf = { path: leaf.path.slice(0, -2), steps: leaf.steps.slice(0, -1), type: arrayOf(leaf.type) };
  const hint = 'Leave those out in a query, as in: ARRAY(SELECT x FROM UNNEST(tags) AS x WHERE x IS NOT NULL)';
  const error = unloadable(`the array ${array.path} has a NULL element`, hint);
  if (leaf.type.kind === 'JSON') return { leaf, failsSql: `coalesce(trim(${valueSql(leaf)}), 'null') = 'null'`, error };
  if (leaf.type.kind === 'STRUCT') return { leaf, failsSql: `${valueSql(leaf)} IS NULL`, error };
  // An innermost array is searched whole, in the same pass as the values beside it.
  return { leaf: array, failsSql: `list_position(${valueSql(array)}, NULL) IS NOT NULL`, error };
}

/** A database that another tool made can hold any date. */
function rangeCheck(leaf: Leaf): Check {
  return {
    leaf,
    failsSql: `${valueSql(leaf)} < '0001-01-01' OR ${valueSql(leaf)} >= '10000-01-01'`,
    error: unloadable(`${leaf.path} holds a date outside the years 1 to 9999`, 'Leave those rows out with --where.'),
  };
}

/** JSON sets no limit to a number and the engine keeps its text, but BigQuery reads it as a FLOAT64. */
function jsonNumberCheck(leaf: Leaf): Check {
  const text = `CAST(${valueSql(leaf)} AS VARCHAR)`;
  const numbers = `regexp_extract_all(regexp_replace(${text}, '"(?:[^"\\\\]|\\\\.)*"', '', 'g'), '(?i)\\d[\\d.e+-]*|nan|inf')`;
  const hint = 'Export it as text with TO_JSON_STRING in a query, or leave those rows out with --where.';
  return {
    leaf,
    failsSql: `CASE WHEN regexp_matches(${text}, '(?i)\\de\\+?\\d{3}|\\d{200}|nan|inf')
      THEN list_bool_or(list_transform(${numbers}, lambda n: isfinite(TRY_CAST(n AS DOUBLE)) IS NOT TRUE)) END`,
    error: unloadable(`${leaf.path} holds a JSON number that no FLOAT64 can hold`, hint),
  };
}

/** A person can approve the column that holds it, and a file can bring one back. */
function sketchCheck(leaf: Leaf): Check {
  const problem = `${leaf.path} holds an HLL sketch, which only duckblind can read`;
  const error = unloadable(problem, 'Export its HLL_COUNT.EXTRACT instead.');
  return { leaf, failsSql: isSketchSql(`(${valueSql(leaf)})`), error };
}

export async function checkLoadableValues(engine: Engine, rows: RowSource): Promise<void> {
  const leaves = leavesOf(rows.fields);
  const elements = new Map(leaves.flatMap(elementsAround).map((leaf) => [leaf.path, leaf]));
  const dates = leaves.filter(({ type }) => ['DATE', 'DATETIME', 'TIMESTAMP'].includes(type.kind));
  const documents = leaves.filter(({ type }) => type.kind === 'JSON');
  const all = [
    ...[...elements.values()].map(nullElementCheck),
    ...dates.map(rangeCheck),
    ...documents.map(jsonNumberCheck),
    ...leaves.filter(({ type }) => type.kind === 'BYTES').map(sketchCheck),
  ];
  const checks = new Map(all.map((each) => [each.leaf, each]));
  for (const siblings of siblingGroups([...checks.keys()])) {
    const tests = siblings.map((leaf) => `bool_or(${checks.get(leaf)?.failsSql})`);
    const [row] = await engine.rows<{ fails: (boolean | null)[] }>(
      `SELECT [${tests.join(', ')}] AS fails FROM ${elementsSql(rows, ...siblings)}`,
    );
    const failed = siblings.find((_, index) => row?.fails[index]);
    if (failed) throw checks.get(failed)?.error;
  }
}
