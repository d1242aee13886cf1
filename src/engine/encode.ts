// The one NDJSON encoding of results and exports, written in SQL because that is ten times as fast as JavaScript.
// DuckDB's own to_json will not do for whole rows: BigQuery cannot load its integers, decimals, bytes or NaNs.
import { quoteString } from '../core/duck/quote.js';
import {
  fieldSql,
  rangeEndSql,
  rangeStartSql,
  scaledOfBignumeric,
  storageType,
  structSql,
  utcDatetimeSql,
} from '../core/duck/storage.js';
import { present } from '../core/errors.js';
import { namedFields } from '../core/names.js';
import { containsKind, type Field, type SqlType, type StructType, structOf } from '../core/types.js';
import { BIGNUMERIC_SCALE } from '../core/values.js';

const text = (sql: string): string => `CAST(${sql} AS VARCHAR)`;
const withoutTrailingZeros = (decimal: string): string => `rtrim(rtrim(${decimal}, '0'), '.')`;

function clockText(datetime: string, format: string, suffix: string): string {
  return `CASE WHEN epoch_us(${datetime}) % 1000000 = 0 THEN strftime(${datetime}, '${format}${suffix}')
    ELSE strftime(${datetime}, '${format}.%f${suffix}') END`;
}

function bignumericText(sql: string): string {
  const scaled = text(scaledOfBignumeric(sql));
  const digits = `lpad(ltrim(${scaled}, '-'), ${2 * BIGNUMERIC_SCALE + 2}, '0')`;
  const whole = `coalesce(nullif(ltrim(left(${digits}, ${BIGNUMERIC_SCALE + 2}), '0'), ''), '0')`;
  const sign = `CASE WHEN starts_with(${scaled}, '-') THEN '-' ELSE '' END`;
  return withoutTrailingZeros(`${sign} || ${whole} || '.' || right(${digits}, ${BIGNUMERIC_SCALE})`);
}

/** BigQuery's canonical form, `[-]Y-M [-]D [-]H:M:S[.F]`. */
function intervalText(sql: string): string {
  const part = (name: string): string => `date_part('${name}', ${sql})`;
  const months = `(${part('year')} * 12 + ${part('month')})`;
  const micros = `(${part('hour')} * 3600000000 + ${part('minute')} * 60000000 + ${part('microsecond')})`;
  const sign = (number: string): string => `CASE WHEN ${number} < 0 THEN '-' ELSE '' END`;
  const fraction = `abs(${part('microsecond')}) % 1000000`;
  return `${sign(months)} || abs(${part('year')}) || '-' || abs(${part('month')}) || ' ' || ${part('day')} || ' '
    || ${sign(micros)} || abs(${part('hour')}) || ':' || abs(${part('minute')}) || ':' || abs(${part('second')})
    || CASE WHEN ${fraction} = 0 THEN '' WHEN ${fraction} % 1000 = 0 THEN printf('.%03d', ${fraction} // 1000)
       ELSE printf('.%06d', ${fraction}) END`;
}

/** The text of a value that JSON holds as a string, though it is none. NULL for a NULL. */
function unquotedText(type: SqlType, sql: string, quote = ''): string | undefined {
  const wrapped = (plain: string): string => (quote ? `'${quote}' || ${plain} || '${quote}'` : plain);
  switch (type.kind) {
    case 'NUMERIC':
      return wrapped(withoutTrailingZeros(text(sql)));
    case 'BIGNUMERIC':
      return wrapped(bignumericText(sql));
    case 'BYTES':
      return wrapped(`to_base64(${sql})`);
    case 'DATE':
      return wrapped(text(sql));
    case 'TIME':
      return clockText(`(DATE '1970-01-01' + ${sql})`, `${quote}%H:%M:%S`, quote);
    case 'DATETIME':
      return clockText(sql, `${quote}%Y-%m-%d %H:%M:%S`, quote);
    case 'TIMESTAMP':
      return clockText(utcDatetimeSql(sql), `${quote}%Y-%m-%dT%H:%M:%S`, `Z${quote}`);
    case 'INTERVAL':
      return wrapped(intervalText(sql));
    default:
      return undefined;
  }
}

/** Where there is no exponent, `to_json` writes what a cast does, in half the time. */
const floatText = (sql: string, quote = ''): string =>
  `CASE WHEN abs(${sql}) BETWEEN 1e-4 AND 1e15 THEN ${text(`to_json(${sql})`)}
    WHEN isfinite(${sql}) THEN ${text(sql)} WHEN isnan(${sql}) THEN '${quote}NaN${quote}'
    WHEN ${sql} > 0 THEN '${quote}Infinity${quote}' WHEN ${sql} < 0 THEN '${quote}-Infinity${quote}' END`;

/** DuckDB's time and memory double with each lambda inside another, so deeper elements are written apart. */
const MAX_NESTED_ARRAYS = 4;

/** The elements at one path, for each of which the text so far has `marker`. No JSON holds a bare control character. */
interface Gap {
  readonly marker: string;
  readonly type: SqlType;
  /** A list of them all, in order. */
  readonly elements: string;
}

/** Where a value lies among arrays. */
interface Place {
  readonly depth: number;
  /** From one of the value's lists, that list joined with its like in the other elements of the arrays around it. */
  readonly gather: (list: string) => string;
  readonly gaps: Gap[];
}

/** What comes before the value of an object's member at that index. */
const keySql = (name: string, index: number): string =>
  quoteString(`${index === 0 ? '{' : ','}${JSON.stringify(name)}:`);

const objectSql = (members: readonly string[]): string =>
  members.length === 0 ? "'{}'" : `concat(${members.join(', ')}, '}')`;

const eachItem = (list: string, sql: string): string => `list_transform(${list}, lambda item: ${sql})`;
const joined = (list: string, separator: string): string => `list_aggregate(${list}, 'string_agg', '${separator}')`;

function itemTexts(type: SqlType, list: string, elements: string, depth: number, gaps: Gap[]): string {
  const gather = (inner: string): string => `flatten(${eachItem(elements, inner)})`;
  return eachItem(list, jsonAt(type, 'item', { depth, gather, gaps }));
}

const isWrittenAlike = ({ kind }: SqlType): boolean => kind === 'STRING' || kind === 'BOOL';

/** For texts, flags and structs of them: the value in a form of which DuckDB's own JSON is ours. */
function forToJson(type: SqlType, sql: string): string | undefined {
  if (isWrittenAlike(type)) return sql;
  if (type.kind === 'ARRAY') return isWrittenAlike(type.element) ? `coalesce(${sql}, [])` : undefined;
  if (type.kind !== 'STRUCT' || type.fields.length === 0) return undefined;
  // It is made anew, so that the keys are the type's and no others.
  const values = type.fields.map((field, index) => forToJson(field.type, fieldSql(sql, type, index)));
  if (!values.every((value) => value !== undefined)) return undefined;
  return `CASE WHEN ${sql} IS NOT NULL THEN ${structSql(type, values)} END`;
}

/** BigQuery writes a NULL array as an empty one. */
function arrayJson(type: SqlType, sql: string, { depth, gather, gaps }: Place): string {
  // DuckDB writes a whole list sooner than its items one by one.
  const item = forToJson(type, 'item');
  if (item) return `coalesce(${text(`to_json(${item === 'item' ? sql : eachItem(sql, item)})`)}, '[]')`;
  const bracketed = (texts: string): string => `concat('[', ${joined(texts, ',')}, ']')`;
  if (depth < MAX_NESTED_ARRAYS) return bracketed(itemTexts(type, sql, gather(sql), depth + 1, gaps));
  const marker = `'\x01${gaps.length}\x02'`;
  gaps.push({ marker, type, elements: gather(sql) });
  return bracketed(eachItem(sql, marker));
}

/** Each mention of a struct costs DuckDB as much as all its fields, so a wide one is first cut into parts of this many. */
const FIELDS_PER_PART = 50;

function structMembers(type: StructType, sql: string, place: Place): string[] {
  const membersOf = (struct: StructType, value: string, start: number): string[] =>
    namedFields(struct).flatMap((field, index) => [
      keySql(field.name, start + index),
      jsonAt(field.type, fieldSql(value, struct, index), place),
    ]);
  // What fills a gap has to name its array from outside any lambda.
  if (type.fields.length <= 2 * FIELDS_PER_PART || containsKind(type, 'ARRAY')) return membersOf(type, sql, 0);
  const fields = namedFields(type);
  return Array.from({ length: Math.ceil(fields.length / FIELDS_PER_PART) }, (_, number) => {
    const start = number * FIELDS_PER_PART;
    const part = structOf(fields.slice(start, start + FIELDS_PER_PART));
    return `invoke(lambda part: concat(${membersOf(part, 'part', start).join(', ')}), CAST(${sql} AS ${storageType(part)}))`;
  });
}

function nullableJson(type: SqlType, sql: string, place: Place): string {
  const objectOf = (members: readonly string[]): string =>
    `CASE WHEN ${sql} IS NOT NULL THEN ${objectSql(members)} END`;
  switch (type.kind) {
    case 'INT64':
      return `CASE WHEN ${sql} BETWEEN ${Number.MIN_SAFE_INTEGER} AND ${Number.MAX_SAFE_INTEGER} THEN ${text(sql)}
        ELSE '"' || ${text(sql)} || '"' END`;
    case 'FLOAT64':
      return floatText(sql, '"');
    case 'BOOL':
      return text(sql);
    case 'STRING':
      return text(`to_json(${sql})`);
    case 'JSON':
      // Parsing would round long numbers. A bare line break can only be white space.
      return `replace(replace(${text(sql)}, chr(10), ' '), chr(13), ' ')`;
    case 'RANGE':
      return objectOf([
        keySql('start', 0),
        jsonAt(type.element, rangeStartSql(sql), place),
        keySql('end', 1),
        jsonAt(type.element, rangeEndSql(sql), place),
      ]);
    case 'ARRAY':
      return arrayJson(type.element, sql, place);
    case 'STRUCT':
      return objectOf(structMembers(type, sql, place));
    default:
      return present(unquotedText(type, sql, '"'));
  }
}

const jsonAt = (type: SqlType, sql: string, place: Place): string =>
  `coalesce(${nullableJson(type, sql, place)}, 'null')`;

/** The JSON text of a value; never NULL. `sql` is evaluated several times, so it should be a column. */
export function jsonSql(type: SqlType, sql: string): string {
  const gaps: Gap[] = [];
  let json = jsonAt(type, sql, { depth: 0, gather: String, gaps });
  // Filling one gap can open others, which this loop then comes to.
  for (const { marker, type: element, elements } of gaps) {
    const pairs = `list_zip(string_split(${json}, ${marker}), ${itemTexts(element, elements, elements, 1, gaps)})`;
    json = joined(eachItem(pairs, 'concat(item[1], item[2])'), '');
  }
  return json;
}

/** A value as text: what its JSON holds if that is a string, and else the JSON. NULL for a NULL. */
export function cellSql(type: SqlType, sql: string): string {
  if (type.kind === 'STRING') return sql;
  if (type.kind === 'FLOAT64') return floatText(sql);
  if (type.kind === 'INT64' || type.kind === 'BOOL') return text(sql);
  return unquotedText(type, sql) ?? `nullif(${jsonSql(type, sql)}, 'null')`;
}

export type FieldSql = Field & {
  readonly sql: string;
  /** It is a STRING of which JSON would escape no character. */
  readonly isPlainText?: boolean | undefined;
};

/** One JSON object with a key for each field: applied to a row's columns, a line of NDJSON. */
export const jsonObjectSql = (fields: readonly FieldSql[]): string =>
  objectSql(
    fields.flatMap(({ name, type, sql, isPlainText }, index) => [
      keySql(name, index),
      isPlainText ? `coalesce('"' || ${sql} || '"', 'null')` : jsonSql(type, sql),
    ]),
  );
