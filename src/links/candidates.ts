// The fields that could be keys, judged by their names and their first rows.
import type { RowSource } from '../core/duck/row-source.js';
import { present } from '../core/errors.js';
import { type Leaf, leavesOf } from '../core/field-path.js';
import type { Engine } from '../engine/engine.js';
import { shareThat } from '../pii/field-names/name-evidence.js';
import { readName } from '../pii/field-names/name-kinds.js';
import { sensitivityOf } from '../pii/kinds.js';
import { elementsSql, siblingGroups, valueSql } from '../pii/leaf-values.js';
import { nameLikeness } from '../pii/people/person-names.js';
import { kindsInValue } from '../pii/values/value-kinds.js';
import { valueTextSql } from '../transforms/value-text.js';
import { isNamed, isSameSubject, type KeyName, readKeyName, readTableName, type Subject } from './key-names.js';

export interface NamedRows {
  readonly name: string;
  readonly rows: RowSource;
}

export interface TableField {
  readonly table: NamedRows;
  readonly leaf: Leaf;
}

/** A `number` has only digits, a `token` has digits among other characters, and `words` have none. */
export type Form = 'number' | 'token' | 'words' | 'email' | 'phone';

export interface Range {
  readonly low: number;
  readonly high: number;
}

export interface Candidate extends TableField {
  readonly name: KeyName;
  readonly tableName: Subject;
  readonly form: Form;
  /** What stands before the id in values such as `Patient/7`. `values` are then without it. */
  readonly prefix: string | undefined;
  /** The distinct values of the first rows, folded. */
  readonly values: readonly string[];
  /** Those are all the values that it has. */
  readonly isWhole: boolean;
  /** No value comes twice in the first rows. */
  readonly isUnique: boolean;
  /** It looks like the key of its table's own rows. */
  readonly isOwn: boolean;
  /** Its table's name, or its columns, say that each row is a person. */
  readonly listsPeople: boolean;
  /** Of the lengths of `values`. */
  readonly width: Range;
  /** The forms of `values`, which keys of one kind share. */
  readonly shapes: ReadonlySet<string>;
  /** Of all its numbers, if it has that form. */
  readonly range: Range;
  /** How many different numbers it has, at the most. */
  readonly count: number;
  /** Counts start at zero, and ids seldom do. */
  readonly hasZero: boolean;
}

const FIRST_ROWS = 1000;
const LONGEST_KEY = 200;
const GLANCE = 20;
const MOST_PREFIXES = 5;
const REFERENCE = /^(\S*[/:|])([^/:|\s]+)$/;
const DATE_OR_DECIMAL = /^\d{4}[-/]\d\d?(?:[-/]\d\d?(?:[t ].*)?)?$|^\d\d?:\d\d|^-?\d{1,6}\.\d+$|^\d\d?\/\d\d?\/\d+$/;
/** With spaces, it is as short in every part as a number plate. */
const TOKEN = /^\S*\d\S*$|^(?=.*\d)(?!.*\p{L}{4}).{5,16}$/u;
const PLACEHOLDER = /^(?:|-+|0|-1|n\/?a|null|none|nan|unknown|なし|不明)$/;

export const fold = (value: string): string => value.normalize('NFKC').trim().toLowerCase();

export const isPlaceholder = (folded: string): boolean => PLACEHOLDER.test(folded);

function mayBeKey({ type, path }: Leaf, name: KeyName): boolean {
  // A spreadsheet turns a column of ids with a gap in it into floats.
  const hasType =
    type.kind === 'STRING' ||
    (type.kind === 'INT64' && !name.isMeasure) ||
    (['FLOAT64', 'NUMERIC'].includes(type.kind) && isNamed(name));
  if (!hasType) return false;
  const { kind, doubtful } = readName(path);
  return !kind || doubtful || sensitivityOf([kind]) === 'direct';
}

export const keyTextSql = (leaf: Leaf): string => valueTextSql(leaf.type, valueSql(leaf));

interface FirstValues {
  readonly texts: readonly string[];
  readonly isWhole: boolean;
}

export async function firstValues(
  engine: Engine,
  rows: RowSource,
  leaves: readonly [Leaf, ...Leaf[]],
  condition = 'true',
) {
  const texts = leaves.map((leaf) => `left(${keyTextSql(leaf)}, ${LONGEST_KEY + 1})`);
  const found = await engine.rows<{ texts: string }>(
    `SELECT to_json(list(texts)) AS texts FROM
       (SELECT [${texts.join(', ')}] AS texts FROM ${elementsSql(rows, ...leaves)} WHERE ${condition} LIMIT ${FIRST_ROWS})`,
  );
  const lines: (string | null)[][] = JSON.parse(found[0]?.texts ?? 'null') ?? [];
  return leaves.map((_, index) => ({
    texts: lines.map((line) => line[index] ?? '').filter((text) => text !== ''),
    isWhole: lines.length < FIRST_ROWS,
  }));
}

/** The commonest prefix, if the values are a few prefixes before ids that tell them apart by themselves. */
function prefixOf(values: readonly string[]): string | undefined {
  if (!values.slice(0, GLANCE).some((value) => REFERENCE.test(value))) return undefined;
  const parts = values.map((value) => REFERENCE.exec(value)).filter((found) => found !== null);
  const prefixes = new Set(parts.map(([, prefix]) => prefix));
  const ids = new Set(parts.map(([, , id]) => id));
  const isReference =
    parts.length >= values.length / 2 &&
    ids.size === parts.length &&
    prefixes.size <= Math.min(MOST_PREFIXES, Math.ceil(parts.length / 2));
  return isReference ? parts[0]?.[1] : undefined;
}

function formOf({ path }: Leaf, values: readonly string[]): Form | undefined {
  const glance = values.slice(0, GLANCE);
  const mostly = (fits: (value: string) => boolean): boolean => shareThat(glance, fits) >= 0.6;
  if (mostly((value) => /^[^\s@/]+@[^\s@/]+\.[^\s@/]+$/.test(value))) return 'email';
  if (mostly(isPhoneShaped) && (readName(path).kind === 'phone' || mostly(showsPhone))) return 'phone';
  if (mostly((value) => DATE_OR_DECIMAL.test(value) || value.length > LONGEST_KEY)) return undefined;
  // A column of ids may also say `guest`.
  if (shareThat(values, isDigits) >= 0.8) return 'number';
  if (mostly((value) => TOKEN.test(value))) return 'token';
  return mostly((value) => value.split(' ').length <= 5) ? 'words' : undefined;
}

export const isPhoneShaped = (value: string): boolean => /^\+?(?:[ ().ー−‐-]{0,3}\d){9,15}$/.test(value);

const isDigits = (value: string): boolean => /^\d+$/.test(value);

const showsPhone = (value: string): boolean => kindsInValue(value).includes('phone');

function candidateOf(
  field: Pick<Candidate, 'table' | 'leaf' | 'name' | 'tableName' | 'listsPeople'>,
  { texts, isWhole }: FirstValues,
): Candidate | undefined {
  const { leaf, name, tableName, table } = field;
  const all = texts.map(fold).filter((value) => !isPlaceholder(value));
  const whole = [...new Set(all)];
  if (whole.length === 0) return undefined;
  const prefix = prefixOf(whole);
  const values = prefix ? whole.map((value) => REFERENCE.exec(value)?.[2] ?? value) : whole;
  const form = formOf(leaf, values);
  // What every row has, and the address of a code system, tell no rows apart.
  const isConstant = all.length > 1 && whole.length === 1 && !name.role && name.suffix !== 'id';
  const isAddress = !name.suffix && whole.length < all.length && /^(?:https?|urn):/.test(whole[0] ?? '') && !prefix;
  if (!form || isConstant || isAddress) return undefined;
  // A list of customers with a few of them twice is still the list of customers.
  const isUnique = whole.length >= 0.95 * all.length;
  const isFirst = leaf.path === table.rows.fields[0]?.name;
  const isNamedAsOwn = name.suffix !== undefined && (isSameSubject(name, tableName) || isFirst);
  const isOwn = isUnique && leaf.steps.length === 1 && (isNamedAsOwn || (isFirst && form !== 'words'));
  const range = rangeOf(form === 'number' ? values.filter(isDigits).map(Number) : []);
  const width = rangeOf(values.map(({ length }) => length));
  return {
    ...field,
    form,
    prefix,
    values,
    isWhole,
    isUnique,
    isOwn,
    width,
    shapes: new Set(values.map(shapeOf)),
    range,
    count: values.length,
    hasZero: texts.includes('0'),
  };
}

const rangeOf = (numbers: readonly number[]): Range => ({ low: Math.min(...numbers), high: Math.max(...numbers) });

/** Which letters and digits are random cannot be told, so a long id is known only by its length. */
const shapeOf = (value: string): string =>
  value.length >= 12 ? `#${value.length}` : `${value.length} ${value.replace(/[a-z\d]+/g, '')}`;

/** The first rows do not show how far serial numbers go. */
async function withWholeRanges(engine: Engine, candidates: readonly Candidate[]): Promise<Candidate[]> {
  const partial = candidates.filter(({ form, isWhole }) => form === 'number' && !isWhole);
  const [first] = partial;
  if (!first) return [...candidates];
  const numberSql = ({ leaf }: Candidate): string =>
    leaf.type.kind === 'STRING' ? `TRY_CAST(regexp_extract(${valueSql(leaf)}, '\\d+$') AS BIGINT)` : valueSql(leaf);
  const bounds = (aggregate: string): string =>
    partial.map((field) => `${aggregate}(${numberSql(field)})::DOUBLE`).join(', ');
  const [found] = await engine.rows<{ lows: number[]; highs: number[]; counts: number[] }>(
    `SELECT [${bounds('min')}] AS lows, [${bounds('max')}] AS highs, [${bounds('count')}] AS counts FROM ${elementsSql(first.table.rows, first.leaf, ...partial.map(({ leaf }) => leaf))}`,
  );
  return candidates.map((field) => {
    const [low, high, count = 0] = [found?.lows, found?.highs, found?.counts].map(
      (all) => all?.[partial.indexOf(field)],
    );
    // Zero and below stand for nobody.
    return low == null || high == null
      ? field
      : { ...field, count, range: { low: low > 0 ? low : field.range.low, high } };
  });
}

/** It holds what each row has if the rows are people: a name of its own, a birth date or a gender. */
function describesPerson({ path, steps }: Leaf, name: KeyName, texts: readonly string[] = []): boolean {
  const { kind = '', doubtful, mentionsPerson } = readName(path);
  if (steps.length > 1 || mentionsPerson || name.role) return false;
  if (!doubtful && ['person_name', 'birth_date', 'gender'].includes(kind)) return true;
  const glance = texts.slice(0, GLANCE);
  return new Set(texts).size > 0.8 * texts.length && shareThat(glance, (text) => nameLikeness(text) === 'known') >= 0.5;
}

function namedLeaves(table: NamedRows): Map<Leaf, KeyName> {
  const tableName = readTableName(table.name);
  return new Map(leavesOf(table.rows.fields).map((leaf) => [leaf, readKeyName(tableName, leaf)]));
}

export async function candidatesOf(engine: Engine, table: NamedRows, isAlone: boolean): Promise<Candidate[]> {
  const names = namedLeaves(table);
  const tableName = readTableName(table.name);
  const hasNamedKey = [...names.values()].some(isNamed);
  const isContact = ({ path }: Leaf): boolean => ['email', 'phone'].includes(readName(path).kind ?? '');
  // With no other table to agree with, a field needs a name that points at a key.
  const leaves = [...names]
    .filter(
      ([leaf, name]) => !isAlone || isNamed(name) || isContact(leaf) || (hasNamedKey && leaf.type.kind === 'STRING'),
    )
    .flatMap(([leaf, name]) => (mayBeKey(leaf, name) ? leaf : []));
  if (isAlone && leaves.length < 2) return [];

  const samples = new Map<Leaf, FirstValues>();
  for (const siblings of siblingGroups(leaves)) {
    for (const [index, first] of (await firstValues(engine, table.rows, siblings)).entries()) {
      const leaf = present(siblings[index]);
      const startsEmpty = !first.isWhole && first.texts.length < GLANCE;
      const [later] = startsEmpty ? await firstValues(engine, table.rows, [leaf], `${keyTextSql(leaf)} <> ''`) : [];
      samples.set(leaf, later ?? first);
    }
  }
  const [firstName] = names.values();
  const listsPeople =
    tableName.role !== undefined ||
    (!tableName.isShared && [...names].some(([leaf, name]) => describesPerson(leaf, name, samples.get(leaf)?.texts)));
  const candidates: Candidate[] = [];
  for (const siblings of siblingGroups(leaves)) {
    const found = siblings.flatMap((leaf) => {
      const name = present(names.get(leaf));
      const field = { table, leaf, name, tableName, listsPeople: listsPeople || (name === firstName && !!name.role) };
      return candidateOf(field, present(samples.get(leaf))) ?? [];
    });
    candidates.push(...(await withWholeRanges(engine, found)));
  }
  return candidates;
}
