// The normalization under which the fields of a key join.
import type { CountryCode } from 'libphonenumber-js/max';
import type { Engine } from '../engine/engine.js';
import { elementsSql, valueSql } from '../pii/leaf-values.js';
import { normalizedSql } from '../transforms/normalize.js';
import { normalizingFunctions } from '../transforms/normalize-functions.js';
import type { Candidate, TableField } from './candidates.js';

export interface NormalizedField extends TableField {
  readonly normalize: string | undefined;
}

/** Tried for numbers that have no country code, by whether they start with 0. */
const USUAL_REGIONS: Record<'withZero' | 'without', readonly CountryCode[]> = {
  withZero: ['JP', 'GB', 'FR', 'AU', 'NL', 'DE'],
  without: ['US', 'IN', 'BR', 'ES', 'JP'],
};
/** Nearly any number is valid there. */
const LENIENT_REGION = 'DE';
const NUMBERS_TRIED = 100;

/** The region in which the numbers that have no country code are at home. */
export async function likelyRegion(numbers: readonly string[]): Promise<string> {
  const { default: metadata } = await import('libphonenumber-js/max/metadata');
  const { parsePhoneNumberFromString: parse } = await import('libphonenumber-js/max');
  const stride = Math.ceil(numbers.length / NUMBERS_TRIED);
  const tried = numbers.filter((_, index) => index % stride === 0);
  const national = tried.filter((number) => !number.startsWith('+'));
  const written = tried.flatMap(
    (number) => metadata.country_calling_codes[parse(number)?.countryCallingCode ?? '']?.[0] ?? [],
  );
  const scoreOf = (region: CountryCode): number => {
    const parsed = national.map((number) => parse(number, region));
    const possible = parsed.filter((number) => number?.isPossible()).length;
    const valid = region === LENIENT_REGION ? 0 : parsed.filter((number) => number?.isValid()).length;
    // That others write its code says more than that a number could be from there.
    const seen = written.filter((each) => each === region).length / Math.max(1, written.length);
    return (possible + 1) * (1 + 2 * seen) + valid;
  };
  const hasZero = national.filter((number) => /^\(?0/.test(number)).length > national.length / 2;
  const scored = [...new Set([...written, ...USUAL_REGIONS[hasZero ? 'withZero' : 'without']])].map((region) => ({
    region,
    score: scoreOf(region),
  }));
  return scored.reduce((best, each) => (each.score > best.score ? each : best)).region;
}

/** A key for each distinct value. The engine needs the `normalizingFunctions`. */
const keysSql = ({ table, leaf, normalize }: NormalizedField, limit = ''): string =>
  `SELECT ${normalizedSql(normalize, leaf.type, 'value')} AS key FROM (SELECT DISTINCT value FROM
     (SELECT ${valueSql(leaf)} AS value FROM ${elementsSql(table.rows, leaf)} ${limit}))`;

/** A key for each distinct value of the first rows. */
export async function firstKeys(engine: Engine, field: NormalizedField, rows: number): Promise<string[]> {
  await engine.register(await normalizingFunctions([field.normalize]));
  const [row] = await engine.rows<{ keys: string | null }>(
    `SELECT to_json(list(key)) AS keys FROM (${keysSql(field, `LIMIT ${rows}`)}) WHERE key IS NOT NULL`,
  );
  return JSON.parse(row?.keys ?? 'null') ?? [];
}

/** How many distinct values of `child` find a value of `owner`. */
async function countJoining(engine: Engine, child: NormalizedField, owner: NormalizedField): Promise<number> {
  await engine.register(await normalizingFunctions([child.normalize, owner.normalize]));
  return engine.count(`FROM (${keysSql(child)}) WHERE key IN (${keysSql(owner)})`);
}

/** Undefined if the fields join as well as they are. */
export async function normalizationOf(
  engine: Engine,
  [owner, ...children]: readonly [Candidate, ...Candidate[]],
): Promise<string | undefined> {
  const all = [owner, ...children];
  if (owner.form === 'email') return 'email';
  if (owner.form === 'phone') return `phone:${await likelyRegion(all.flatMap(({ values }) => values))}`;
  if (all.every(({ leaf }) => leaf.type.kind !== 'STRING')) return undefined;

  let best = { normalize: undefined as string | undefined, joining: -1 };
  for (const normalize of [undefined, 'text', ...(all.some(({ prefix }) => prefix) ? ['reference'] : [])]) {
    let joining = 0;
    for (const child of children)
      joining += await countJoining(engine, { ...child, normalize }, { ...owner, normalize });
    if (joining > best.joining) best = { normalize, joining };
  }
  return best.normalize;
}
