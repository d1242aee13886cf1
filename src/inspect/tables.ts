import type { Store } from '../catalog/store.js';
import { DuckblindError } from '../core/errors.js';
import { formatName } from '../core/names.js';
import { Gate } from '../gate/gate.js';
import { countStatuses, type StatusCounts } from '../gate/status-counts.js';
import { readPolicy } from '../policy/policy-file.js';
import type { TableDefinition, ViewDefinition } from '../sql/ir/catalog.js';
import { describeDefinition, type TableDescription } from './describe.js';

export interface TableSummary extends Pick<TableDescription, 'name' | 'kind' | 'rows' | 'schema'>, StatusCounts {
  readonly temporary: boolean;
  /** Why a view cannot be read, as when its table is gone. */
  readonly problem: string | null;
}

async function summarize(store: Store, table: TableDefinition | ViewDefinition, gate: Gate): Promise<TableSummary> {
  const identity = { name: formatName(table.name), kind: table.kind, temporary: table.name.temporary };
  try {
    const { rows, schema, fields } = await describeDefinition(store, table, gate);
    return { ...identity, rows, schema, ...countStatuses(fields), problem: null };
  } catch (error) {
    // Only a mistake in a view's SQL has a span. One such view must not hide the other tables.
    if (!(error instanceof DuckblindError && error.span)) throw error;
    return { ...identity, rows: null, schema: [], ...countStatuses([]), problem: error.summary };
  }
}

export async function listTables(store: Store): Promise<TableSummary[]> {
  const gate = new Gate(readPolicy(store));
  const summaries: TableSummary[] = [];
  for (const table of store.catalog.tables()) summaries.push(await summarize(store, table, gate));
  return summaries.sort((left, right) => (left.name < right.name ? -1 : 1));
}
