// Kinds that no one value proves, but a column of like values does.
import type { Kind } from '../kinds.js';
import { foldWord, isCity } from '../people/word-lists.js';
import { digitsOf, hasIssuerPrefix, isRoundNumbers } from '../values/numbers.js';

export interface ColumnShape {
  readonly kind: Kind;
  readonly fits: (value: string) => boolean;
  /** The share of distinct values that must fit. */
  readonly share: number;
  /** What else must hold of the values that fit. */
  readonly confirm?: (values: readonly string[]) => boolean;
}

const matches = (pattern: RegExp) => (value: string) => pattern.test(value);
const oneOf = (words: string) => matches(new RegExp(`^(?:${words})$`, 'i'));
const atLeast = (count: number) => (values: readonly string[]) => values.length >= count;

/** Serial numbers all start alike. Numbers that were handed out to people do not. */
const startInWays = (ways: number, length: number) => (values: readonly string[]) =>
  new Set(values.map((value) => digitsOf(value).slice(0, length))).size >= ways;

const PUNCTUATED_PHONE =
  /^(?:\+[\d ().-]+|[\d .-]*\(\d{1,4}\)[\d .-]+|(?:\d{1,3}[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}|0\d{1,4}(?:[ /-]\d{2,8}){1,3})(?: ?x\d+)?$/;
const SSN_OR_ISBN = /^\d{3}-\d\d-\d{4}$|^0-/;
const isPunctuatedPhone = (value: string): boolean =>
  PUNCTUATED_PHONE.test(value) &&
  /^\d{9,19}$/.test(digitsOf(value)) &&
  !SSN_OR_ISBN.test(value) &&
  !isRoundNumbers(value);

const FEMALE = oneOf('f|female|woman|women|girl|女|女性|おんな');
const MALE = oneOf('m|male|man|men|boy|男|男性|おとこ');
const OTHER_GENDER = oneOf('[uxo]|other|unknown|non-?binary|prefer not to say|不明|その他|未回答|無回答');

const BELIEF =
  /\b(?:christian(?:ity)?|[ck]ath?[oó]li|protest[ae]nt|evang[eé]li|anglican|baptist|lutheran|methodist|mormon|m[ou]sl[ei]m|musulm|islam|jewish|judaism|hindu|buddh|sikh|atheis|agnostic|(?:hetero|homo|bi|pan)sexu[ae]l|gay$|lesbian)|仏教|キリスト教|イスラム教|神道|無宗教|カトリック|プロテスタント/i;

const yearOf = (date: string): number => Number(date.slice(0, 4));

/** No business has records that go this far back, and no birth is as recent as its records. */
export const EARLIEST_RECORD_YEAR = 1975;

function spansGenerations(dates: readonly string[]): boolean {
  const years = dates.map(yearOf);
  const [earliest, latest] = [Math.min(...years), Math.max(...years)];
  return dates.length >= 8 && earliest > 1900 && earliest < EARLIEST_RECORD_YEAR && latest - earliest >= 20;
}

export const COLUMN_SHAPES: readonly ColumnShape[] = [
  { kind: 'phone', fits: isPunctuatedPhone, share: 0.7, confirm: startInWays(2, 3) },
  { kind: 'phone', fits: matches(/^0[1-9]\d{8,9}$/), share: 0.95, confirm: startInWays(5, 4) },
  // Japanese and Indian mobile numbers held as numbers, then North American ones, whose exchanges start at 200.
  { kind: 'phone', fits: matches(/^(?:81)?[789]0\d{8}$/), share: 0.9, confirm: isJapaneseMobileMix },
  { kind: 'phone', fits: matches(/^(?:91)?[6-9]\d{9}$/), share: 0.95, confirm: startInWays(16, 2) },
  { kind: 'phone', fits: matches(/^1?[2-9]\d\d[2-9]\d{6}$/), share: 0.97, confirm: isNorthAmericanMix },
  {
    kind: 'card',
    fits: (value) => /^[\d -]+$/.test(value) && hasIssuerPrefix(value),
    share: 0.85,
    confirm: startInWays(3, 1),
  },
  {
    kind: 'account_number',
    fits: matches(/^(?:0x[\da-fA-F]{40}|bc1[a-z\d]{25,60}|(?=.*[g-z])(?=.*[A-Z])[13][\dA-Za-z]{25,34})$/),
    share: 0.7,
  },
  {
    kind: 'street_address',
    fits: matches(/^\d{1,5}(?: \p{Lu}[\p{L}'-]+){2,3}$/u),
    share: 0.7,
    confirm: differAtBothEnds,
  },
  {
    kind: 'street_address',
    fits: matches(
      /^\d{1,5}[a-z]?(?: [a-z]+){1,3} (?:st|street|ave|avenue|rd|road|ln|lane|blvd|dr|drive|ct|court)\.?$/i,
    ),
    share: 0.5,
  },
  // Google Analytics' client ids.
  { kind: 'online_id', fits: matches(/^(?:GA\d\.\d\.)?\d{6,10}\.1\d{9}$/), share: 0.95, confirm: startInWays(5, 2) },
  // Britain's National Insurance numbers.
  { kind: 'government_id', fits: matches(/^[A-Z]{2}(?: ?\d\d){3} ?[A-D]$/), share: 0.95, confirm: atLeast(8) },
  { kind: 'us_ssn', fits: matches(/^\d{3}-\d\d-\d{4}$/), share: 0.8 },
  {
    kind: 'street_address',
    fits: matches(/^\d{1,5}[A-Za-z]?,? \p{Lu}[\p{L}.' -]+[,\n].* (?:[A-Z]{2},? \d{5}|[A-Z]{1,2}\d\w? \d[A-Z]{2})\b/su),
    share: 0.3,
  },
  {
    kind: 'street_address',
    fits: matches(/^(?:東京都|北海道|(?:京都|大阪)府|.{2,3}県) ?[^\s郡]{1,7}[市区] ?.{2,}(?<![市区])$/),
    share: 0.5,
  },
  {
    kind: 'postcode',
    fits: matches(/^(?:〒? ?\d{3}-\d{4}|\d{5}-\d{4}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)$/),
    share: 0.8,
  },
  {
    kind: 'city',
    fits: (value) => isCity(foldWord(value)) || /^.{1,12}[市区町村]$/.test(value),
    share: 0.6,
    confirm: atLeast(3),
  },
  { kind: 'coordinates', fits: matches(/^[([]?-?\d\d?\.\d{3,}, ?-?\d{1,3}\.\d{3,}[)\]]?$|^POINT ?\(/), share: 0.8 },
  {
    kind: 'gender',
    fits: (value) => FEMALE(value) || MALE(value) || OTHER_GENDER(value),
    share: 0.6,
    confirm: (values) => values.some(FEMALE) && values.some(MALE),
  },
  {
    kind: 'marital_status',
    fits: oneOf('single|(?:never[ -]|un)?married|divorced|widowed|separated|既婚|未婚|独身|離別|死別'),
    share: 0.6,
    confirm: atLeast(2),
  },
  {
    kind: 'ethnicity',
    fits: matches(/^(?:white|black|other)$|asian|hispanic|latino|african.american|native american|pacific islander/i),
    share: 0.7,
    confirm: (values) => values.some(matches(/asian|hispanic/i)) && atLeast(3)(values),
  },
  // Christian is a given name too, so several creeds have to be there.
  { kind: 'belief', fits: (value) => value.length < 30 && BELIEF.test(value), share: 0.4, confirm: differInCreed },
  {
    kind: 'birth_date',
    fits: matches(/^\d{4}[-/]\d\d?[-/]\d\d?$|^(?:19|20)\d\d[01]\d[0-3]\d$/),
    share: 0.9,
    confirm: spansGenerations,
  },
];

/** House numbers and streets both vary, where "12 Pack Soda" and "500 Mb Plan" repeat one or the other. */
function differAtBothEnds(values: readonly string[]): boolean {
  return startInWays(12, 5)(values) && new Set(values.map((value) => value.split(' ')[1])).size >= 12;
}

function differInCreed(values: readonly string[]): boolean {
  return new Set(values.map((value) => BELIEF.exec(value)?.[0].toLowerCase())).size >= 2;
}

function isJapaneseMobileMix(values: readonly string[]): boolean {
  const national = values.map((value) => value.slice(-10));
  return startInWays(2, 2)(national) && startInWays(5, 4)(national);
}

function isNorthAmericanMix(values: readonly string[]): boolean {
  return values.length >= 20 && startInWays(4, 1)(values.map((value) => value.slice(-10)));
}
