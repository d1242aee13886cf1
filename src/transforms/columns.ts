// The SQL that turns columns into what may leave of them.
import { quoteIdentifier } from '../core/duck/quote.js';
import { type RowSource, type SelectedColumn, selectFrom, sourceColumnSql } from '../core/duck/row-source.js';
import { fieldSql, structSql } from '../core/duck/storage.js';
import { badOption, present } from '../core/errors.js';
import { formatPath, type Leaf, leavesOf } from '../core/field-path.js';
import { structFieldNames } from '../core/names.js';
import { arrayOf, type Field, type SqlType, type StructType, structOf } from '../core/types.js';
import { pseudonymSql } from './pseudonym.js';
import { DENY, entryOf, KEEP, type Transform } from './transform.js';

/** By path. A leaf that is not in it is left out. */
export type Transforms = ReadonlyMap<string, Transform>;

export interface Conversion {
  readonly type: SqlType;
  /** Undefined if the value stays as it is. */
  readonly convert?: ((sql: string) => string) | undefined;
}

/** The name of an array's element in the lambda that transforms it. */
const elementName = (arrayPath: string): string => `element_${arrayPath.length}`;

/** Whether each value of a leaf has one value of `other` beside it: in its row, or in the same element of an array. */
export function standsBeside(other: string, path: string): boolean {
  return path.startsWith(other.slice(0, other.lastIndexOf('[]') + 1)) && other !== path;
}

export class RowConverter {
  readonly #fields: readonly Field[];
  readonly #transforms: Transforms;
  readonly #columnSql: (index: number) => string;
  #leaves: readonly Leaf[] | undefined;

  /** `columnSql` gives a column as it is before any transform. */
  constructor(fields: readonly Field[], transforms: Transforms, columnSql: (index: number) => string) {
    this.#fields = fields;
    this.#transforms = transforms;
    this.#columnSql = columnSql;
  }

  /** Undefined if nothing at or below the path may leave. */
  conversion(path: string, type: SqlType): Conversion | undefined {
    if (type.kind === 'STRUCT') return this.#ofStruct(path, type);
    if (type.kind !== 'ARRAY') return this.#ofLeaf(path, type);
    const element = this.conversion(`${path}[]`, type.element);
    const convert = element?.convert;
    if (!element || !convert) return element && { type: arrayOf(element.type) };
    const item = elementName(path);
    return {
      type: arrayOf(element.type),
      convert: (sql) => `list_transform(${sql}, lambda ${item}: ${convert(item)})`,
    };
  }

  #ofLeaf(path: string, type: SqlType): Conversion | undefined {
    const transform = this.#transforms.get(path) ?? DENY;
    if (transform.action === 'deny') return undefined;
    const { resultType = type, sql: transformSql } = entryOf(transform);
    const pseudonymOf = (other: string): string => this.#pseudonymOf(other, path);
    return {
      type: resultType,
      convert: transformSql && ((sql) => transformSql({ type, sql, pseudonymOf }, transform)),
    };
  }

  #ofStruct(path: string, type: StructType): Conversion | undefined {
    const fields = structFieldNames(type).flatMap((name, index) => {
      const conversion = this.conversion(`${path}.${name}`, present(type.fields[index]).type);
      return conversion ? [{ name, index, ...conversion }] : [];
    });
    // BigQuery has no RECORD without fields.
    if (fields.length === 0) return undefined;
    if (fields.length === type.fields.length && fields.every(({ convert }) => !convert)) return { type };
    const result = structOf(fields.map(({ name, type }) => ({ name, type })));
    const values = (sql: string): string[] =>
      fields.map(({ index, convert = (same) => same }) => convert(fieldSql(sql, type, index)));
    return {
      type: result,
      convert: (sql) => `CASE WHEN ${sql} IS NOT NULL THEN ${structSql(result, values(sql))} END`,
    };
  }

  #pseudonymOf(path: string, beside: string): string {
    this.#leaves ??= leavesOf(this.#fields);
    const leaf = this.#leaves.find((each) => each.path === path);
    if (!leaf || !standsBeside(path, beside)) throw badOption(`${beside}: there is no field ${path} beside it`);
    const depth = leaf.steps.findLastIndex(({ kind }) => kind === 'element');
    const column = this.#fields.findIndex(({ name }) => name === formatPath(leaf.steps.slice(0, 1)));
    const start = depth < 0 ? this.#columnSql(column) : elementName(formatPath(leaf.steps.slice(0, depth)));
    const sql = leaf.steps
      .slice(Math.max(depth, 0) + 1)
      .reduce((parent, step) => `(${parent}).${quoteIdentifier(formatPath([step]))}`, start);
    return pseudonymSql(leaf.type, sql, this.#transforms.get(path) ?? KEEP);
  }
}

export function transformRows(rows: RowSource, transforms: Transforms): RowSource {
  // A shift reads the column of its person too, which it asks for as its SQL is written.
  let reads: number[] = [];
  const read = (place: number): string => {
    reads.push(place);
    return sourceColumnSql(place);
  };
  const converter = new RowConverter(rows.fields, transforms, read);
  const columns = rows.fields.flatMap(({ name, type }, place): SelectedColumn[] => {
    const conversion = converter.conversion(name, type);
    if (!conversion) return [];
    reads = [];
    const stored = read(place);
    return [{ field: { name, type: conversion.type }, sql: conversion.convert?.(stored) ?? stored, reads }];
  });
  return selectFrom(rows, columns);
}
