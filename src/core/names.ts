import { present } from './errors.js';
import { oncePer } from './once.js';
import type { Field, StructType } from './types.js';

/** Column, field and table names are compared without regard to letter case. */
export const foldName = (name: string): string => name.toLowerCase();

export const sameName = (left: string | null, right: string | null): boolean =>
  left !== null && right !== null && foldName(left) === foldName(right);

/** BigQuery keeps these for its pseudo-columns. */
export const RESERVED_PREFIX =
  /^(?:_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER|_CHANGE_(?:SEQUENCE_NUMBER|TYPE|TIMESTAMP))/i;

/** Gives each repeated name the first free suffix, counting from `firstSuffix`: `a, a_1` or `a, a_2`. */
export function uniqueNames(names: readonly string[], firstSuffix: number): string[] {
  const written = new Set(names.map(foldName));
  const nextSuffix = new Map<string, number>();
  return names.map((name) => {
    let suffix = nextSuffix.get(foldName(name));
    nextSuffix.set(foldName(name), firstSuffix);
    if (suffix === undefined) return name;
    while (written.has(foldName(`${name}_${suffix}`))) suffix++;
    nextSuffix.set(foldName(name), suffix + 1);
    written.add(foldName(`${name}_${suffix}`));
    return `${name}_${suffix}`;
  });
}

/** The names of a result's columns: BigQuery calls the unnamed ones `f0_`, `f1_` and so on. */
export function resultColumnNames(names: readonly (string | null)[]): string[] {
  let unnamed = 0;
  return uniqueNames(
    names.map((name) => name ?? `f${unnamed++}_`),
    1,
  );
}

/** A unique name for each field of a struct, used both in DuckDB and in results. */
export const structFieldNames = oncePer((type: StructType): readonly string[] =>
  uniqueNames(
    type.fields.map((field, index) => field.name ?? `_field_${index + 1}`),
    1,
  ),
);

/** The fields of a struct, under their unique names. */
export function namedFields(type: StructType): Field[] {
  return structFieldNames(type).map((name, index) => ({ name, type: present(type.fields[index]).type }));
}

/** A table, view or routine. The project part of a BigQuery name is not kept. */
export interface ObjectName {
  readonly dataset: string | null;
  readonly name: string;
  /** Lasts only as long as the open workspace, like the tables made from a query's files. */
  readonly temporary: boolean;
}

export const formatName = ({ dataset, name }: ObjectName): string => (dataset === null ? name : `${dataset}.${name}`);

/** The stored object that `[[project.]dataset.]name` refers to. */
export function storedName(path: readonly string[]): ObjectName {
  return { dataset: path.at(-2) ?? null, name: path.at(-1) ?? '', temporary: false };
}
