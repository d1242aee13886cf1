// What the report says of each export. It holds no cell value: only names, decisions, counts and SQL without literals.
import fs from 'node:fs';
import { sep } from 'node:path';
import type { Store } from '../catalog/store.js';
import { DuckblindError, type Obstacle, present } from '../core/errors.js';
import { formatName } from '../core/names.js';
import { discard, draftExport, type ExportOptions, type ExportReceipt } from '../export/export.js';
import { type Manifest, parseManifest } from '../export/files/manifest.js';
import type { ExportTarget } from '../export/target.js';
import { resolveTarget } from '../export/target.js';
import { fieldStatuses } from '../gate/field-status.js';
import { readPolicy } from '../policy/policy-file.js';
import { isRefusal, obstaclesIn } from '../policy/refusal.js';
import { readRecipe } from '../recipe/parse.js';
import { exportOptionsOf, targetOf } from '../recipe/recipe.js';
import { leavesWithTraces } from '../script/lineage/traced-rows.js';
import type { Session } from '../script/session.js';
import { blankedSql } from '../sql/syntax/blank.js';
import { lastExportOf } from './last-export.js';
import { type FieldHistory, Sources, type Step } from './sources.js';

interface Subject {
  readonly name: string;
  readonly target: ExportTarget;
  readonly options: ExportOptions;
  readonly pushedTo: string | undefined;
  /** The manifest of its last export, wherever that may be. */
  readonly lastManifest?: string | undefined;
}

export interface ExportFacts {
  readonly name: string;
  readonly file: string | undefined;
  readonly pushedTo: string | undefined;
  /** The query, or the condition on a table's rows. */
  readonly sql: string | undefined;
  readonly obstacles: readonly Obstacle[];
  /** As it would be written now. Undefined if the gate refuses it outright. */
  readonly receipt: ExportReceipt | undefined;
  readonly last: Manifest | undefined;
  /** By path, for the fields that leave and those that stay behind. */
  readonly histories: ReadonlyMap<string, FieldHistory>;
  /** The views and tables that SQL made on the way. */
  readonly steps: readonly Step[];
}

/** The recipe's exports, or without one every table and view of which something may leave. */
async function subjectsOf(store: Store): Promise<Subject[]> {
  const { paths, catalog } = store;
  const entries = paths ? readRecipe(paths).exports : [];
  if (paths && entries.length > 0) {
    return entries.map((entry) => ({
      name: entry.name,
      target: targetOf(paths, entry),
      options: exportOptionsOf(paths, entry),
      pushedTo: entry.push?.table,
    }));
  }
  const subjects: Subject[] = [];
  for (const table of catalog.tables().filter(({ name }) => !name.temporary)) {
    const statuses = await fieldStatuses(store, table).catch((error) => {
      // A view that no longer compiles cannot be exported.
      if (error instanceof DuckblindError && error.span) return [];
      throw error;
    });
    if (!statuses.some(({ action, state }) => action !== 'deny' || state === 'lapsed')) continue;
    const name = formatName(table.name);
    subjects.push({
      name,
      target: name,
      options: { replace: true },
      pushedTo: undefined,
      lastManifest: lastExportOf(store, name),
    });
  }
  return subjects.sort((left, right) => (left.name < right.name ? -1 : 1));
}

/** The export as it would be now, with every check. If the values stop it, its fields are known all the same. */
async function rehearse(store: Store, session: Session, { target, options }: Subject) {
  // The default place is beside the inputs, where a loaded file may have that name.
  const out = options.out ?? `${store.scratch}${sep}`;
  let obstacles: readonly Obstacle[] = [];
  for (const dryRun of [false, true]) {
    try {
      const draft = await session.apart(() =>
        draftExport(store, session, target, {
          ...options,
          out,
          dryRun,
          isRehearsal: true,
          ignoresJoins: true,
          readOnly: 'A report',
        }),
      );
      discard(draft);
      return { receipt: draft.receipt, obstacles };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      obstacles = obstaclesIn(error);
    }
  }
  return { receipt: undefined, obstacles };
}

async function factsOf(store: Store, session: Session, sources: Sources, subject: Subject): Promise<ExportFacts> {
  const { name, target, options, pushedTo } = subject;
  const { receipt, obstacles } = await rehearse(store, session, subject);
  const rows =
    receipt &&
    (await session.apart(() => resolveTarget(store, session, readPolicy(store), target, { ...options, dryRun: true })));
  const histories = new Map<string, FieldHistory>();
  for (const { leaf, trace } of rows ? leavesWithTraces(rows) : [])
    histories.set(leaf.path, await sources.historyOf(trace));
  const leaving = receipt?.fields.map(({ path }) => present(histories.get(path))) ?? [];
  const manifest = options.out === undefined ? subject.lastManifest : receipt?.files.manifest;
  const sql = typeof target === 'string' ? options.where && `WHERE ${options.where}` : target.query;
  return {
    name,
    file: options.out === undefined ? undefined : (receipt?.files.data ?? options.out),
    pushedTo,
    sql: sql && blankedSql(sql),
    obstacles,
    receipt,
    last: manifest && fs.existsSync(manifest) ? parseManifest(manifest, fs.readFileSync(manifest, 'utf8')) : undefined,
    histories,
    steps: sources.stepsBehind(leaving),
  };
}

export async function gatherFacts(store: Store, session: Session): Promise<ExportFacts[]> {
  const sources = new Sources(store);
  const facts: ExportFacts[] = [];
  for (const subject of await subjectsOf(store)) facts.push(await factsOf(store, session, sources, subject));
  return facts;
}
