import { present } from '../errors.js';
import { sameName } from '../names.js';
import type { Field } from '../types.js';
import { quoteIdentifier } from './quote.js';

/** Rows that the engine can read. */
export interface RowSource {
  readonly fields: readonly Field[];
  /** A DuckDB query whose columns have the fields' names and storage types. */
  readonly sql: string;
}

export interface SelectedColumn {
  readonly field: Field;
  readonly sql: string;
  /** The places of the source's columns that `sql` reads. */
  readonly reads: readonly number[];
}

/**
 * Rows that can also be read in part. Checks ask many queries of a few columns each, and if each of them named every
 * column, a wide table would take quadratic time to plan.
 */
export class SelectedRows implements RowSource {
  readonly fields: readonly Field[];
  readonly sql: string;
  readonly #columns: readonly SelectedColumn[];
  readonly #from: (reads: readonly number[]) => string;
  #places: Map<string, number> | undefined;

  /** `from` gives what follows FROM, with at least those columns of the source. */
  constructor(columns: readonly SelectedColumn[], from: (reads: readonly number[]) => string) {
    this.#columns = columns;
    this.#from = from;
    this.fields = columns.map(({ field }) => field);
    const items = columns.map(({ field, sql }) =>
      sql === quoteIdentifier(field.name) ? sql : `${sql} AS ${quoteIdentifier(field.name)}`,
    );
    const reads = [...new Set(columns.flatMap((column) => column.reads))];
    this.sql = `SELECT ${items.join(', ') || 'NULL AS nothing'} FROM ${from(reads)}`;
  }

  only(places: readonly number[]): SelectedRows {
    return new SelectedRows(
      places.map((place) => present(this.#columns[place])),
      this.#from,
    );
  }

  placeOf(name: string): number {
    this.#places ??= new Map(this.fields.map((field, place) => [field.name, place]));
    return present(this.#places.get(name));
  }
}

/** What a `SelectedColumn` of `selectFrom` calls the source's column at this place. */
export const sourceColumnSql = (place: number): string => `c${place}`;

export function selectFrom(source: RowSource, columns: readonly SelectedColumn[]): SelectedRows {
  return new SelectedRows(columns, (reads) => {
    const [sql, places] =
      source instanceof SelectedRows ? [source.only(reads).sql, reads] : [source.sql, [...source.fields.keys()]];
    return places.length > 0 ? `(${sql}) AS source(${places.map(sourceColumnSql).join(', ')})` : `(${sql})`;
  });
}

/** The rows of a table whose columns have the fields' names. Its `sql`, and that of any part, can take a WHERE. */
export class TableRows extends SelectedRows {
  /** DuckDB's own `rowid` is hidden by a column of that name. */
  get hasRowIds(): boolean {
    return !this.fields.some(({ name }) => sameName(name, 'rowid'));
  }
}

/** `valueSql` makes a field's value of its column. */
export function tableRows<Column extends Field>(
  table: string,
  fields: readonly Column[],
  valueSql: (column: string, field: Column) => string = (column) => column,
): TableRows {
  return new TableRows(
    fields.map((field) => ({ field, sql: valueSql(quoteIdentifier(field.name), field), reads: [] })),
    () => table,
  );
}
