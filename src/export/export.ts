import fs from 'node:fs';
import path from 'node:path';
import { audit, auditFirst, requireAuditLog } from '../catalog/audit.js';
import { workTable } from '../catalog/notes.js';
import type { Store } from '../catalog/store.js';
import { type RowSource, tableRows } from '../core/duck/row-source.js';
import { badOption, DuckblindError, type Obstacle } from '../core/errors.js';
import { formatName } from '../core/names.js';
import type { TableFieldSchema } from '../core/schema.js';
import { inLittleMemory } from '../engine/memory-limit.js';
import type { PoorJoin } from '../links/poor-joins.js';
import { receiptOf } from '../load/receipt.js';
import { isRefusal, obstaclesIn } from '../policy/refusal.js';
import type { Conditional } from '../policy/state.js';
import type { Session } from '../script/session.js';
import { decide, type LeftOutField, type PlannedExport } from './decide.js';
import { withoutValues } from './errors.js';
import { checkGzipSize } from './files/loadable.js';
import { digestOfFile, type ExportedField, exportedFields, type Manifest, manifestOf } from './files/manifest.js';
import {
  chooseFiles,
  type ExportFiles,
  earlierForm,
  exportFiles,
  type Move,
  publish,
  refuseToOverwrite,
} from './files/publish.js';
import { leavingPart, schemaOf, schemaText, writeRows } from './files/write.js';
import type { ExportPlan } from './plan.js';
import { lostReliance, workspaceContext } from './redaction/reliance.js';
import {
  checkCopiesInSources,
  checkJsonSources,
  checkTextSources,
  nonNumbersInSources,
  sourcesShow,
} from './scan/source-checks.js';
import type { ExportTarget, ScriptRules, TargetOptions, TargetRows } from './target.js';
import { prepareTransforms } from './transforms/prepare.js';

export interface ExportOptions extends TargetOptions, Conditional {
  /** A file ending in `.ndjson` or `.ndjson.gz`, or a folder. The default is the workspace's folder. */
  readonly out?: string | undefined;
  /** What to call the files in a folder. The default is the table's name, or `export`. */
  readonly name?: string | undefined;
  /** Leaves out rows that share their quasi-identifiers with fewer rows than this, themselves included. */
  readonly minGroup?: number | undefined;
  readonly replace?: boolean | undefined;
  /** A dry run then gives `rows`, which may take as long as the query. */
  readonly countRows?: boolean | undefined;
}

interface DraftOptions extends ExportOptions, ScriptRules {
  /** The draft will never be published, so it is not logged, and does not tie the workspace to a key. */
  readonly isRehearsal?: boolean | undefined;
  /** Nobody will read the receipt's `poorJoins`, which take several queries for each linked field. */
  readonly ignoresJoins?: boolean | undefined;
}

export interface ExportReceipt {
  readonly files: ExportFiles;
  readonly schema: readonly TableFieldSchema[];
  readonly fields: readonly ExportedField[];
  /** The fields of a table that may not leave. */
  readonly leftOut: readonly LeftOutField[];
  /** The fields that chose rows. */
  readonly filters: readonly string[];
  /** After a dry run with `countRows`, how many would leave if `minGroup` left none out. */
  readonly rows?: number;
  /** Fields of a link that would join far better under another normalization. */
  readonly poorJoins: readonly PoorJoin[];
  /** Null after a dry run, which writes nothing and does not scan the values. */
  readonly manifest: Manifest | null;
}

const STAGE = workTable('export');

function destination(store: Store, target: ExportTarget, options: ExportOptions): ExportFiles {
  const { catalog, paths } = store;
  const stem = options.name ?? (typeof target === 'string' ? formatName(catalog.requireTable(target).name) : 'export');
  const folder = `${path.relative('.', paths?.directory ?? '.') || '.'}${path.sep}`;
  const files = chooseFiles(options.out ?? folder, stem.replace(/[\\/]/g, '_'));
  if (options.dryRun) return files;
  const loaded = catalog.tables().flatMap(({ name }) => receiptOf(catalog, name)?.files ?? []);
  const isLoaded = (file: string) =>
    fs.existsSync(file) && loaded.some(({ name }) => path.resolve(name) === path.resolve(file));
  const input = [files.data, earlierForm(files) ?? files.data].find(isLoaded);
  if (input) {
    throw new DuckblindError('ALREADY_EXISTS', `${input} is a file that was loaded, and is never replaced`, {
      hint: 'Choose another place, such as: --out out/',
    });
  }
  if (!options.replace) refuseToOverwrite(files);
  return files;
}

/** A query may give other rows each time, and those that are scanned must be those that are written. */
async function withStableRows<T>(
  store: Store,
  plan: ExportPlan,
  rows: TargetRows,
  work: (rows: RowSource) => Promise<T>,
) {
  if (rows.isStable) return work(rows.stored ?? rows);
  const { engine } = store;
  const { fields, sql } = leavingPart(plan, rows);
  try {
    await engine.run(`CREATE OR REPLACE TEMP TABLE ${STAGE} AS ${sql}`).catch((error) => {
      throw error instanceof DuckblindError && !error.span ? error.with({ span: rows.span }) : error;
    });
    return await work(tableRows(STAGE, fields));
  } finally {
    await engine.uninterrupted(() => engine.run(`DROP TABLE IF EXISTS ${STAGE}`));
  }
}

/** The files are made in the private scratch folder, so that neither a refusal nor a kill leaves a part of one. */
async function writeDrafts(
  store: Store,
  planned: PlannedExport,
  files: ExportFiles,
  drafts: ExportFiles,
  minGroup?: number,
) {
  const { gate, leaving, plan, rows } = planned;
  const write = (stable: RowSource) =>
    writeRows(store, plan, stable, {
      file: drafts.data,
      minGroup,
      isOrdered: rows.isOrdered,
      isStored: rows.stored !== undefined,
      confirm: (leaf, kind) => sourcesShow(store, plan, leaf, kind),
    });
  const written = await inLittleMemory(store.engine, () => withStableRows(store, plan, rows, write));
  // These come second, since the scan can name a row.
  await checkTextSources(store, gate, leaving);
  const isOwnSource =
    rows.isStable && plan.leaves.every(({ sources }) => sources.every(({ table }) => formatName(table) === rows.table));
  const hasOriginals = leaving.some(({ ingredients }) => ingredients.some(({ kind }) => kind === 'derived'));
  if (
    !isOwnSource ||
    hasOriginals ||
    plan.leaves.some(({ transform, leavesAs }) => transform.action !== leavesAs.action)
  )
    await checkCopiesInSources(store, gate, leaving);
  if (drafts.data.endsWith('.gz')) checkGzipSize(fs.statSync(drafts.data).size);
  fs.writeFileSync(drafts.schema, schemaText(plan), { mode: 0o600 });
  const manifest = manifestOf(plan, {
    table: rows.table,
    ...written,
    notPhoneNumbers: { ...written.notPhoneNumbers, ...(await nonNumbersInSources(store, plan)) },
    minGroup: minGroup ?? null,
    files: [await digestOfFile(store.engine, drafts.data, path.basename(files.data))],
    schema: await digestOfFile(store.engine, drafts.schema, path.basename(files.schema)),
  });
  fs.writeFileSync(drafts.manifest, `${JSON.stringify(manifest, null, 2)}\n`, { mode: 0o600 });
  return manifest;
}

/** An export that has passed every check. Its drafts lie in the store's scratch folder until they are published. */
export interface DraftExport {
  readonly receipt: ExportReceipt;
  /** Null after a dry run. */
  readonly drafts: ExportFiles | null;
}

export function discard({ drafts }: Pick<DraftExport, 'drafts'>): void {
  if (drafts) fs.rmSync(path.dirname(drafts.data), { recursive: true, force: true });
}

async function poorJoinsOf(store: Store, { gate, plan }: PlannedExport): Promise<PoorJoin[]> {
  const linked = plan.leaves.flatMap(({ sources }) => sources).filter(({ transform }) => transform.link !== undefined);
  if (linked.length === 0) return [];
  const leaving = linked.map(({ table, path, transform }) => ({
    table: formatName(table),
    path,
    link: transform.link,
  }));
  return (await import('../links/poor-joins.js')).findPoorJoins(store, gate.policy, leaving);
}

async function makeDraft(
  store: Store,
  session: Session,
  target: ExportTarget,
  options: DraftOptions,
): Promise<DraftExport> {
  if (options.minGroup !== undefined && !(Number.isSafeInteger(options.minGroup) && options.minGroup >= 1))
    throw badOption('--min-group takes a whole number from 1 up');
  const files = destination(store, target, options);
  const planned = await decide(store, session, target, options);
  const { gate, leaving, leftOut, plan } = planned;
  const objection = await lostReliance(store, gate, leaving);
  if (objection) throw objection;
  const poorJoins = options.ignoresJoins ? [] : await poorJoinsOf(store, planned);
  const receipt = {
    files,
    schema: schemaOf(plan),
    fields: exportedFields(plan),
    leftOut,
    filters: plan.filters,
    poorJoins,
  };
  if (options.dryRun) {
    const count = options.countRows && { rows: await store.engine.count(planned.rows.sql) };
    return { receipt: { ...receipt, ...count, manifest: null }, drafts: null };
  }
  if (!options.isRehearsal) requireAuditLog(store);
  await checkJsonSources(store, gate, leaving);
  const transforms = leaving.map(({ transform }) => transform);
  await prepareTransforms(store, transforms, {
    keyCheck: plan.keyCheck,
    texts: workspaceContext(store, gate, leaving),
  });
  const folder = fs.mkdtempSync(path.join(store.scratch, 'export-'));
  const drafts = exportFiles(path.join(folder, /\.gz$/i.test(files.data) ? 'draft.ndjson.gz' : 'draft.ndjson'));
  try {
    return {
      receipt: { ...receipt, manifest: await writeDrafts(store, planned, files, drafts, options.minGroup) },
      drafts,
    };
  } catch (error) {
    discard({ drafts });
    throw error;
  }
}

export async function draftExport(
  store: Store,
  session: Session,
  target: ExportTarget,
  options: DraftOptions,
): Promise<DraftExport> {
  try {
    return await makeDraft(store, session, target, options);
  } catch (error) {
    if (isRefusal(error) && !options.dryRun && !options.isRehearsal)
      audit(store, 'refusal', { table: typeof target === 'string' ? target : null, reason: error.summary });
    throw withoutValues(error);
  }
}

/** Moves drafts to their places, all together, once the audit log has each of them. */
export async function publishExports(store: Store, exports: readonly DraftExport[]): Promise<void> {
  store.engine.throwIfInterrupted();
  const groups = exports.flatMap(({ receipt: { files }, drafts }) =>
    drafts ? [(['data', 'schema', 'manifest'] as const).map((part): Move => [drafts[part], files[part]])] : [],
  );
  const outdated = exports.flatMap(({ receipt, drafts }) => (drafts && earlierForm(receipt.files)) ?? []);
  const entries = exports.flatMap(({ receipt: { manifest, files: places } }) => {
    if (!manifest) return [];
    const { table, rows, files, fields, filters, policySha256 } = manifest;
    return { table, file: path.resolve(places.data), sha256: files[0]?.sha256, rows, fields, filters, policySha256 };
  });
  const logThenPublish = async ([entry, ...rest]: readonly object[]): Promise<void> =>
    entry
      ? auditFirst(store, 'export', entry, () => logThenPublish(rest))
      : publish(groups, () => store.engine.throwIfInterrupted());
  await logThenPublish(entries);
  // It may hold a field that has since been denied.
  for (const file of outdated) fs.rmSync(file, { force: true });
}

export async function exportRows(
  store: Store,
  session: Session,
  target: ExportTarget,
  options: ExportOptions,
): Promise<ExportReceipt> {
  const draft = await draftExport(store, session, target, options);
  try {
    if (draft.drafts && !options.replace) refuseToOverwrite(draft.receipt.files);
    await publishExports(store, [draft]);
    return draft.receipt;
  } finally {
    discard(draft);
  }
}

export type ObstacleOptions = Omit<TargetOptions, 'dryRun'>;

export async function obstaclesTo(
  store: Store,
  session: Session,
  target: ExportTarget,
  options: ObstacleOptions,
): Promise<readonly Obstacle[]> {
  try {
    await draftExport(store, session, target, { ...options, dryRun: true, ignoresJoins: true });
    return [];
  } catch (error) {
    if (isRefusal(error)) return obstaclesIn(error);
    throw error;
  }
}
