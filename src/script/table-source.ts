import type { Store } from '../catalog/store.js';
import { DEFAULT_SCHEMA, quoteTable } from '../core/duck/quote.js';
import { type RowSource, tableRows } from '../core/duck/row-source.js';
import { formatName, type ObjectName } from '../core/names.js';
import { sandboxOf } from '../engine/sandbox/sandbox.js';
import { Analysis } from '../sql/analyze/analysis.js';
import { scan } from '../sql/analyze/table.js';
import { compileRelation } from '../sql/emit/compile.js';
import type { CatalogReader, TableDefinition, ViewDefinition } from '../sql/ir/catalog.js';

/** The stored table or view that lineage knows by this name, if it still exists. A temporary one does not hide it. */
export const tableNamed = (catalog: CatalogReader, { dataset, name, temporary }: ObjectName) =>
  temporary ? undefined : catalog.findTable([dataset ?? DEFAULT_SCHEMA, name]);

/** A view's typed tree, as no session's settings or variables affect it. */
export function analyzeView({ engine }: Store, catalog: CatalogReader, view: ViewDefinition) {
  const sandbox = sandboxOf(engine);
  const settings = { timeZone: 'UTC', now: BigInt(Date.now()) * 1000n };
  const nothing = (): undefined => undefined;
  const analysis = new Analysis({
    catalog,
    settings,
    parameter: nothing,
    variable: nothing,
    systemVariable: nothing,
    javascript: (definition) => sandbox.overload(definition),
  });
  const source = formatName(view.name);
  return { relation: scan(analysis, view, { source, start: 0, end: source.length }), settings };
}

async function viewSource(store: Store, view: ViewDefinition): Promise<RowSource> {
  const { relation, settings } = analyzeView(store, store.catalog, view);
  const { fields, sql, hostFunctions } = compileRelation(relation, settings);
  await store.engine.register(hostFunctions);
  return { fields, sql };
}

export const storedSource = ({ name, columns }: TableDefinition): RowSource =>
  tableRows(quoteTable(name), columns, (column, { convert }) => convert?.(column) ?? column);

export const tableSource = async (store: Store, table: TableDefinition | ViewDefinition): Promise<RowSource> =>
  table.kind === 'view' ? viewSource(store, table) : storedSource(table);
