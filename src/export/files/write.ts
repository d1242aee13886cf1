// From a plan and rows to one file of NDJSON.

import fs from 'node:fs';
import type { Store } from '../../catalog/store.js';
import { quoteString } from '../../core/duck/quote.js';
import type { RowSource } from '../../core/duck/row-source.js';
import { badOption } from '../../core/errors.js';
import { type Leaf, leavesOf } from '../../core/field-path.js';
import type { TableFieldSchema } from '../../core/schema.js';
import type { Field } from '../../core/types.js';
import { unicodeEscape } from '../../core/wording.js';
import type { Engine } from '../../engine/engine.js';
import { hasRoomForTwoStatements } from '../../engine/memory-limit.js';
import { isInArray, valueSql } from '../../pii/leaf-values.js';
import { refusal } from '../../policy/refusal.js';
import { type SmallestGroup, smallestGroup } from '../../profile/smallest-group.js';
import { linesSql } from '../../script/result.js';
import { transformRows } from '../../transforms/columns.js';
import { KEEP } from '../../transforms/transform.js';
import type { ExportPlan } from '../plan.js';
import { countRedactions, type Redactions, withRedactedRows } from '../redaction/redacted-rows.js';
import { copyObstacles } from '../scan/copies.js';
import { type Confirm, inspectRows, UNAPPROVED_DATA } from '../scan/leaving-values.js';
import { countNonNumbers } from '../scan/phone-numbers.js';
import { withDescriptions } from './descriptions.js';
import { checkLoadableValues, loadableLineSql, loadableSchema } from './loadable.js';
import { lineOrderSql } from './order.js';

export interface WriteOptions {
  /** It is compressed if its name ends in `.gz`. The engine must be allowed to write there. */
  readonly file: string;
  readonly minGroup?: number | undefined;
  /** The rows come in an order that was asked for. */
  readonly isOrdered?: boolean | undefined;
  /** The rows are a stored table's, which a second connection can read too. */
  readonly isStored?: boolean | undefined;
  readonly confirm?: Confirm | undefined;
}

export interface WrittenRows {
  readonly rows: number;
  /** Those that `minGroup` left out. */
  readonly rowsLeftOut: number;
  readonly smallestGroup: SmallestGroup | null;
  /** Left out if no field is redacted. */
  readonly redactions?: Redactions | undefined;
  /** By path, how many values were no phone numbers, and so were pseudonymized as they are. */
  readonly notPhoneNumbers?: Readonly<Record<string, number>> | undefined;
}

/** The columns and parts of them that leave, as yet untransformed. */
export const leavingPart = (plan: ExportPlan, rows: RowSource): RowSource =>
  transformRows(rows, new Map(plan.leaves.map(({ path }) => [path, KEEP])));

const transformed = (plan: ExportPlan, rows: RowSource): RowSource =>
  transformRows(rows, new Map(plan.leaves.map(({ path, transform }) => [path, transform])));

export const leavingFields = (plan: ExportPlan): readonly Field[] =>
  transformed(plan, { fields: plan.fields, sql: '' }).fields;

export const schemaOf = (plan: ExportPlan): TableFieldSchema[] =>
  withDescriptions(
    loadableSchema(leavingFields(plan)),
    plan.leaves.map(({ leavesAs }) => leavesAs),
  );

/** The schema's file is ASCII, since bq reads it in the encoding of the user's locale. */
export const schemaText = (plan: ExportPlan): string =>
  `${JSON.stringify(schemaOf(plan), null, 2).replace(/[\x80-\uffff]/g, unicodeEscape)}\n`;

/** Counting over a window would lose the order of the rows, so they are numbered first. */
function inGroupsOf(size: number, rows: RowSource, quasi: readonly Leaf[]): RowSource {
  if (quasi.length === 0) {
    throw badOption(
      '--min-group has nothing to go by: no field of this export is a quasi-identifier',
      'To drop small groups by other fields, use HAVING COUNT(*) >= K or QUALIFY in a query.',
    );
  }
  const sql = `SELECT * EXCLUDE ("row.number") FROM (SELECT *, row_number() OVER () AS "row.number" FROM (${rows.sql}))
    QUALIFY count(*) OVER (PARTITION BY ${quasi.map(valueSql).join(', ')}) >= ${size} ORDER BY "row.number"`;
  return { ...rows, sql };
}

/** With no quote character, DuckDB's CSV writer puts out each line as it is. */
function copySql(plan: ExportPlan, rows: RowSource, { file, isOrdered = false }: WriteOptions): string {
  const pseudonyms = plan.leaves.flatMap(({ path, transform }) => (transform.action === 'pseudonymize' ? path : []));
  const lines = `SELECT ${loadableLineSql('line')} FROM (${linesSql(rows, pseudonyms)})${lineOrderSql(plan, isOrdered)}`;
  return `COPY (${lines}) TO ${quoteString(file)}
    (FORMAT csv, HEADER false, QUOTE '', ESCAPE '',
    NEW_LINE '\\n', USE_TMP_FILE false, COMPRESSION ${file.endsWith('.gz') ? 'gzip' : 'none'})`;
}

async function refuseCopies(store: Store, { leaves, kinds }: ExportPlan, rows: RowSource): Promise<void> {
  const kept = leaves
    .filter(({ leavesAs }) => leavesAs.action === 'keep')
    .map((leaf) => ({ ...leaf, name: leaf.path }));
  const transforms = new Map(leaves.map(({ path, transform }) => [path, transform]));
  const obstacles = await copyObstacles(store, { rows, kept, transforms, kinds });
  if (obstacles.length > 0) throw refusal(UNAPPROVED_DATA, obstacles);
}

async function nonNumbers(engine: Engine, { leaves }: ExportPlan, rows: RowSource): Promise<Record<string, number>> {
  const counts: [string, number][] = [];
  for (const { path, transform } of leaves)
    counts.push([path, await countNonNumbers(engine, rows, path, transform.normalize)]);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

/** Refuses what may not leave, or could not be loaded, and returns the quasi-identifiers that can group rows. */
async function check(store: Store, plan: ExportPlan, rows: RowSource, all: RowSource, { confirm }: WriteOptions) {
  const quasiPaths = new Set(await inspectRows(store, plan, leavingPart(plan, rows), all, confirm));
  await refuseCopies(store, plan, rows);
  await checkLoadableValues(store.engine, all);
  return leavesOf(all.fields).filter((leaf) => quasiPaths.has(leaf.path) && !isInArray(leaf));
}

/** The checks seldom fill two cores, so where it can be, the draft is written meanwhile. A refusal discards it. */
async function checkAndCopy(store: Store, plan: ExportPlan, rows: RowSource, all: RowSource, options: WriteOptions) {
  const { engine } = store;
  const { file, isStored, minGroup } = options;
  const checked = () => check(store, plan, rows, all, options);
  const createFile = () => fs.writeFileSync(file, '', { mode: 0o600 });
  if (isStored && minGroup === undefined && !engine.inTransaction && hasRoomForTwoStatements()) {
    createFile();
    const [count, quasi] = await engine.runBeside(copySql(plan, all, options), checked);
    return { count, quasi, kept: all };
  }
  const quasi = await checked();
  const kept = minGroup === undefined ? all : inGroupsOf(minGroup, all, quasi);
  createFile();
  return { count: await engine.run(copySql(plan, kept, options)), quasi, kept };
}

async function writeTransformed(
  store: Store,
  plan: ExportPlan,
  rows: RowSource,
  all: RowSource,
  options: WriteOptions,
): Promise<WrittenRows> {
  const { engine } = store;
  const { count, quasi, kept } = await checkAndCopy(store, plan, rows, all, options);
  return {
    rows: count,
    rowsLeftOut: kept === all ? 0 : (await engine.count(all.sql)) - count,
    smallestGroup: await smallestGroup(engine, kept, quasi),
    redactions: await countRedactions(engine, plan, kept),
    notPhoneNumbers: await nonNumbers(engine, plan, rows),
  };
}

/** `rows` are read several times, and must be the same each time. The engine must be ready for the transforms. */
export async function writeRows(
  store: Store,
  plan: ExportPlan,
  rows: RowSource,
  options: WriteOptions,
): Promise<WrittenRows> {
  const all = transformed(plan, rows);
  // A schema that BigQuery would reject fails here, before any row is read.
  loadableSchema(all.fields);
  return withRedactedRows(store.engine, plan, rows, all, (ready) =>
    writeTransformed(store, plan, rows, ready, { ...options, isStored: options.isStored && ready === all }),
  );
}
