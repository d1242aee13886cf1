// Makes different spellings of one key the same text. Pseudonyms rest on these rules, so they never change.
import { inTurnSql } from '../core/host-function.js';
import type { SqlType } from '../core/types.js';
import { valueTextSql } from './value-text.js';

export const EMAIL_FUNCTION = 'duckblind_normal_email';
export const TEXT_FUNCTION = 'duckblind_normal_text';
export const PHONE_FUNCTION = 'duckblind_e164';

/** DuckDB has no NFKC. Printable ASCII needs none, and stays in the engine. */
const unlessPlain = (text: string, plain: string, inJavaScript: string): string =>
  `CASE WHEN regexp_full_match(${text}, '[ -~]*') THEN ${plain} ELSE ${inTurnSql(text, `${inJavaScript}(${text})`)} END`;

const NORMALIZATIONS: Readonly<Record<string, (text: string) => string>> = {
  email: (text) => unlessPlain(text, `lower(trim(${text}, ' '))`, EMAIL_FUNCTION),
  text: (text) => unlessPlain(text, `lower(regexp_replace(trim(${text}, ' '), '  +', ' ', 'g'))`, TEXT_FUNCTION),
  reference: (text) => `regexp_replace(${text}, '(?s)^.*[/:|]', '')`,
};

export const phoneRegionOf = (normalize: string | undefined): string | undefined =>
  /^phone:([A-Z]{2})$/.exec(normalize ?? '')?.[1];

/** NULL for what is no phone number. */
export const e164Sql = (region: string, text: string): string =>
  inTurnSql(text, `${PHONE_FUNCTION}(${text}, '${region}')`);

export function normalizeProblem(normalize: string | undefined): string | undefined {
  if (normalize === undefined || Object.hasOwn(NORMALIZATIONS, normalize) || phoneRegionOf(normalize)) return undefined;
  return '--normalize takes email, text, reference, or phone and a region, such as phone:JP';
}

/** The text that is pseudonymized for a value. The engine needs the `normalizingFunctions`. */
export function normalizedSql(normalize: string | undefined, type: SqlType, sql: string): string {
  const text = valueTextSql(type, sql);
  const region = phoneRegionOf(normalize);
  if (region) return `coalesce(${e164Sql(region, text)}, ${text})`;
  return NORMALIZATIONS[normalize ?? '']?.(text) ?? text;
}
