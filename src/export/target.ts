// The rows that an export is asked for, with their lineage.
import type { Store } from '../catalog/store.js';
import type { RowSource } from '../core/duck/row-source.js';
import { badOption, type Span } from '../core/errors.js';
import { formatName } from '../core/names.js';
import type { Policy } from '../policy/policy.js';
import type { TracedRows } from '../script/lineage/traced-rows.js';
import { backticked } from '../script/quoted-names.js';
import type { ExecutionOptions, ScriptOptions, Session } from '../script/session.js';
import { storedSource } from '../script/table-source.js';
import type { TableDefinition } from '../sql/ir/catalog.js';
import { parseScript } from '../sql/syntax/parse.js';

/** A table or view, which gives what may leave of it, or a script, all of whose result must be allowed to. */
export type ExportTarget = string | { readonly query: string };

export interface TargetOptions extends Pick<ScriptOptions, 'params' | 'dryRun'> {
  /** For a table: a GoogleSQL condition on its rows. */
  readonly where?: string | undefined;
  /** The SQL sees only approved fields, already transformed. */
  readonly approved?: boolean | undefined;
}

/** How the SQL of a target is run, where that is for a recipe or a report. */
export type ScriptRules = Pick<ExecutionOptions, 'readOnly' | 'remakes'>;

export interface TargetRows extends TracedRows, RowSource {
  /** Null for a query. */
  readonly table: string | null;
  /** Whether reading the rows again is sure to give the same. */
  readonly isStable: boolean;
  /** The same rows, if they are a whole stored table's, just as they are. */
  readonly stored: RowSource | undefined;
  readonly isOrdered: boolean;
  readonly span: Span;
}

function tableSql(name: string, where: string | undefined): string {
  if (/^\s*WHERE\b/i.test(where ?? '')) throw badOption('--where takes the condition alone, without the word WHERE');
  const sql = `SELECT * FROM ${backticked(name)}${where === undefined ? '' : ` WHERE ${where}`}`;
  const [query, ...others] = parseScript(sql).statements;
  if (query?.kind === 'query' && query.body.kind === 'select' && query.pipes.length + others.length === 0) return sql;
  throw badOption('--where takes one condition', 'For anything more, use --query.');
}

/** `SELECT *` leaves out a table's hidden columns. */
function storedPart(table: TableDefinition, { fields }: RowSource): RowSource {
  const shown = new Set(fields.map(({ name }) => name));
  return storedSource({ ...table, columns: table.columns.filter(({ name }) => shown.has(name)) });
}

export async function resolveTarget(
  store: Store,
  session: Session,
  policy: Policy,
  target: ExportTarget,
  { where, approved, params, dryRun, readOnly, remakes }: TargetOptions & ScriptRules,
): Promise<TargetRows> {
  if (typeof target !== 'string' && where !== undefined)
    throw badOption('--where goes with a table', 'Put the condition in the query.');
  const table = typeof target === 'string' ? store.catalog.requireTable(target) : undefined;
  const name = table ? formatName(table.name) : null;
  const sql = typeof target === 'string' ? tableSql(name ?? target, where) : target.query;
  // Only running a script shows what its variables and temporary tables hold.
  const options: ExecutionOptions = { params, remakes, readOnly: dryRun ? 'A dry run' : readOnly };
  const { result } = approved
    ? await (await import('./approved-catalog.js')).runApproved(store, session, sql, options, policy)
    : await session.run(sql, options);
  if (!result) throw badOption('The SQL has no query, so there are no rows to export');
  const isStable = table?.kind === 'table' && where === undefined;
  return {
    ...result,
    lineage: result.lineage(),
    table: name,
    isStable,
    stored: isStable && !approved && !table.name.temporary ? storedPart(table, result) : undefined,
  };
}
