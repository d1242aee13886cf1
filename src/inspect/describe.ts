import type { Store } from '../catalog/store.js';
import { quoteTable } from '../core/duck/quote.js';
import { formatName } from '../core/names.js';
import { bigQuerySchema, type TableFieldSchema } from '../core/schema.js';
import { type FieldStatus, fieldStatuses } from '../gate/field-status.js';
import { Gate } from '../gate/gate.js';
import { type LoadReceipt, receiptOf } from '../load/receipt.js';
import { readPolicy } from '../policy/policy-file.js';
import { tableSource } from '../script/table-source.js';
import type { TableDefinition, ViewDefinition } from '../sql/ir/catalog.js';

export interface TableDescription {
  readonly name: string;
  readonly kind: 'table' | 'view';
  /** Null for a view, which would have to be run. */
  readonly rows: number | null;
  readonly schema: TableFieldSchema[];
  /** Each leaf, with its type and where it stands with the export gate. */
  readonly fields: readonly FieldStatus[];
  /** Of the last load. */
  readonly receipt: LoadReceipt | null;
  /** A view's query. */
  readonly sql: string | null;
}

export async function describeDefinition(
  store: Store,
  table: TableDefinition | ViewDefinition,
  gate: Gate,
): Promise<TableDescription> {
  const { fields } = await tableSource(store, table);
  return {
    name: formatName(table.name),
    kind: table.kind,
    rows: table.kind === 'table' ? await store.engine.count(`FROM ${quoteTable(table.name)}`) : null,
    schema: bigQuerySchema(fields),
    fields: await fieldStatuses(store, table, gate),
    receipt: receiptOf(store.catalog, table.name) ?? null,
    sql: table.kind === 'view' ? table.sql : null,
  };
}

export async function describeTable(store: Store, name: string): Promise<TableDescription> {
  return describeDefinition(store, store.catalog.requireTable(name), new Gate(readPolicy(store)));
}
