import { quoteString } from '../../../core/duck/quote.js';
import { storageType } from '../../../core/duck/storage.js';
import type { TemplateContext } from '../../ir/overload.js';
import type { PathDialect, PathStep } from '../../values/json/path.js';
import { nullIfSql } from '../fragments.js';
import { WIDE_NUMBER } from './json-sql.js';
import { constantSteps, duckPath } from './paths.js';

export type Shape = 'query' | 'value' | 'query_array' | 'value_array';

const pointerStep = (key: string): string => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;

/** A JSON pointer, like BigQuery, lets a step be a key or an index. It takes an index only in its plainest spelling. */
export function pointerOf(steps: readonly PathStep[]): string | undefined {
  const isPlain = steps.every(({ text }) => !/^\s*\d+\s*$/.test(text) || String(Number(text)) === text);
  return isPlain ? quoteString(steps.map(({ text }) => pointerStep(text)).join('') || '$') : undefined;
}

/** What BigQuery might escape in another way than DuckDB. */
const ODD_ESCAPE = String.raw`\\u|\x{2028}|\x{2029}`;
/** In what DuckDB found: that, or any number that is not a plain integer. */
const MAYBE_RESPELLED = String.raw`'\d[.eE]|${ODD_ESCAPE}|(?i:nan|inf)|(^|[^\d])-?0'`;
/** In a STRING: a number that DuckDB would print otherwise, or that is no number at all. */
const ODD_NUMBER = String.raw`'(^|[:,\[])\s*(-0|-?(\d+\.\d+0|[\d.]+[eE][+-]?\d+|[\d.]{17,}|0\.0000\d*|(?i:nan|inf\w*)))\s*([,}\]]|$)'`;

/** DuckDB gives a string without its quotes, so this text may be a container or a respelled number instead. */
const MAYBE_NO_STRING = String.raw`'^(?:[\[{\x01]|-?(?:0$|\d+[.eE]|(?i:nan|inf)))'`;
/** Stands for no value. JSON can hold it only as an escape. */
const ABSENT = { sql: 'chr(1)', escape: String.raw`'\u0001'` };

/** Most texts are cleared by their first character: no digit, and none of `[{inIN`. */
const startsPlainlySql = (text: string): string =>
  `ascii(${text}) > 57 AND (ascii(${text}) | 32) NOT IN (105, 110, 123)`;

/** Of JSON text. These tests together cost less than one regular expression. */
const isShortCountSql = (json: string): string =>
  `ascii(${json}) BETWEEN 48 AND 57 AND strlen(${json}) < 16 AND ${[...'.eE'].map((sign) => `NOT contains(${json}, '${sign}')`).join(' AND ')}`;

export function isExactSql(input: string, found: string, isJson: boolean): string {
  if (isJson)
    return `(starts_with(${found}, '"') OR ${isShortCountSql(found)} OR NOT regexp_matches(${found}, '${WIDE_NUMBER}'))`;
  return `CASE WHEN NOT regexp_matches(${found}, ${MAYBE_RESPELLED}) THEN true
    ELSE NOT regexp_matches(${input}, ${ODD_NUMBER}) AND NOT regexp_matches(${found}, '${ODD_ESCAPE}') END`;
}

/** Where DuckDB is to look. Each part is SQL. */
interface Search {
  readonly input: string;
  readonly isJson: boolean;
  readonly path: string;
  /** The last step, not as SQL. */
  readonly key?: string | undefined;
  /** The answer in JavaScript. */
  readonly slow: string;
}

/** `sql`, or NULL if the input is malformed. TRY is slow where it fails, so it gets only what looks like an object. */
function ifValidSql({ input, isJson }: Pick<Search, 'input' | 'isJson'>, sql: string): string {
  if (isJson) return sql;
  const looksValid = `starts_with(${input}, '{') AND ends_with(${input}, '}') AND NOT starts_with(${input}, '{''')`;
  return `CASE WHEN ${looksValid} THEN TRY(${sql}) WHEN json_valid(${input}) THEN ${sql} END`;
}

/** A number in a STRING keeps its spelling. Where a key is written only once, that is what follows it. */
function writtenNumberSql(context: TemplateContext, { input, key = '' }: Search): string {
  if (!/^[A-Za-z_]\w*$/.test(key)) return 'NULL';
  return context.bind(`string_split(${input}, '"${key}"')`, (parts) => {
    const number = String.raw`regexp_extract(${parts}[2], '^\s*:\s*(-?\d[\d.eE+-]*)', 1)`;
    return String.raw`CASE WHEN len(${parts}) = 2 AND NOT contains(${input}, '\u') THEN ${nullIfSql(context, number, "''")} END`;
  });
}

export function valueSql(context: TemplateContext, search: Search): string {
  const { input, isJson, path, slow } = search;
  const isStringOr = (text: string, otherwise: string): string =>
    `CASE WHEN json_type(${input}, ${path}) = 'VARCHAR' THEN ${text} ELSE ${otherwise} END`;
  const number = (text: string): string =>
    isJson
      ? `CASE WHEN regexp_matches(${text}, '${WIDE_NUMBER}') THEN ${isStringOr(text, slow)} ELSE ${text} END`
      : `coalesce(${writtenNumberSql(context, search)},
        CASE WHEN regexp_matches(${input}, ${ODD_NUMBER}) THEN ${isStringOr(text, slow)} ELSE ${text} END)`;
  return context.bind(
    ifValidSql(search, `coalesce(json_extract_string(${input}, ${path}), ${ABSENT.sql})`),
    (text) => `CASE WHEN ${startsPlainlySql(text)} THEN ${text}
      WHEN ${input} IS NULL OR ${text} = ${ABSENT.sql} AND NOT contains(${input}, ${ABSENT.escape}) THEN NULL
      WHEN NOT regexp_matches(${text}, ${MAYBE_NO_STRING}) THEN ${text}
      WHEN ${text} >= '-' AND ${text} < ':' THEN ${number(text)}
      WHEN ascii(${text}) | 32 = 123 THEN ${isStringOr(text, 'NULL')}
      WHEN ${text} IS NULL THEN ${slow} ELSE ${isStringOr(text, slow)} END`,
  );
}

function shapedSql(found: string, shape: Shape, isJson: boolean): string {
  const [items, isArray] = [`json_extract(${found}, '$[*]')`, `starts_with(${found}, '[')`];
  if (shape === 'query') return isJson ? found : `nullif(CAST(${found} AS VARCHAR), 'null')`;
  if (shape === 'query_array') return `CASE WHEN ${isArray} THEN ${isJson ? items : `CAST(${items} AS VARCHAR[])`} END`;
  return `CASE WHEN ${isArray} AND NOT list_has_any(json_type(${found}, '$[*]'), ['OBJECT', 'ARRAY'])
    THEN json_extract_string(${found}, '$[*]') END`;
}

export function foundSql(context: TemplateContext, search: Search, shape: Shape): string {
  const { input, isJson, path, slow } = search;
  // A list tells malformed text from a path that finds nothing.
  return context.bind(ifValidSql(search, `[json_extract(${input}, ${path})]`), (outcome) =>
    context.bind(
      `${outcome}[1]`,
      (found) => `CASE WHEN ${found} IS NULL THEN CASE WHEN ${outcome} IS NULL AND ${input} IS NOT NULL THEN ${slow} END
        WHEN ${isExactSql(input, found, isJson)} THEN ${shapedSql(found, shape, isJson)} ELSE ${slow} END`,
    ),
  );
}

/** An array whose items need no second look is read in one pass. An empty list may mean that there is no array. */
export function plainArraySql(context: TemplateContext, shape: Shape, dialect: PathDialect): string | undefined {
  const { arg, bind, freshName, resultType } = context;
  const steps = shape.endsWith('array') ? constantSteps(arg(1).constant, dialect) : undefined;
  const path = steps && duckPath(steps);
  if (!path) return undefined;
  const [input, isJson, item] = [arg(0).sql, arg(0).type.kind === 'JSON', freshName()];
  const [read, isSure] =
    shape === 'value_array'
      ? [
          'json_extract_string',
          `${item} IS NULL OR ${startsPlainlySql(item)} OR NOT regexp_matches(${item}, ${MAYBE_NO_STRING})`,
        ]
      : ['json_extract', `${item} IS NOT NULL AND ${isExactSql(input, item, isJson)}`];
  // Only after WHEN does DuckDB stop at the first test that settles an OR.
  const isDoubtful = `CASE WHEN ${isSure} THEN false ELSE true END`;
  return bind(
    ifValidSql({ input, isJson }, `${read}(${input}, ${quoteString(`${path}[*]`)})`),
    (items) => `CASE WHEN len(${items}) > 0 AND len(list_filter(${items}, lambda ${item}: ${isDoubtful})) = 0
      THEN CAST(${items} AS ${storageType(resultType)}) END`,
  );
}
