// Text is kept only if every one of its values is explained: as a measure, a code, a category or the name of a thing.
import type { Engine } from '../engine/engine.js';
import { fold, isPlaceholder } from '../links/candidates.js';
import { isListed, stepNames, wordsOf } from '../links/key-names.js';
import { CODE_SYSTEMS, HANDED_OUT, SHARED_THINGS } from '../links/vocabulary.js';
import { isPath } from '../pii/columns/names-in-paths.js';
import type { CountedValue } from '../pii/columns/survey.js';
import { shareThat } from '../pii/field-names/name-evidence.js';
import { elementsSql, valueSql } from '../pii/leaf-values.js';
import { nameLikeness } from '../pii/people/person-names.js';
import { foldWord, isRegion } from '../pii/people/word-lists.js';
import { type Advice, AS_KEY, deny, denyText, type KnownField, keep, mayBeBirthYears, parentPath } from './field.js';
import {
  CATEGORY_NAMES,
  FREE_TEXT_NAMES,
  HANDLE_NAMES,
  isDiagnosisCode,
  isEncoded,
  isGivenNameOnly,
  isHandle,
  isJustAName,
  isMeasure,
  isOnlyAName,
  isPlainLanguage,
  isSentence,
  isToken,
  isUri,
  LABEL_NAMES,
  mayNameSomeone,
  namesSomeone,
  wordCount,
  wordsIn,
} from './text-signs.js';

/** More distinct values than this are not read, and so not kept. */
const MOST_VALUES = 100_000;
const MOST_CATEGORIES = 1000;
const LONGEST_VALUE = 200;
const ROLE_JA = /(?:[者員人客族父母妻夫子他]|様|システム|自動|本部)$/;
const FEW_ROWS = 30;
const RARE = 2;
const FEW_STRAYS = 3;

const lastWord = (name = ''): string => wordsOf(name).at(-1) ?? '';
const ownWord = ({ leaf }: KnownField): string => lastWord(stepNames(leaf).at(-1));

export const isNamedAsCategory = (field: KnownField): boolean =>
  isListed(CATEGORY_NAMES, ownWord(field)) || (field.name.isShared && !field.name.isBare);

export const isNamedAsLabel = (field: KnownField): boolean => isListed(LABEL_NAMES, ownWord(field));

/** Such as `product_name`, or `name` in the table `products`. */
export function namesSharedThing(field: KnownField): boolean {
  if (!isNamedAsLabel(field) || /^(?:desc|text)/.test(ownWord(field))) return false;
  const words = stepNames(field.leaf).flatMap((step) => wordsOf(step.replace(/(?<=.)(?:名称?|の名前)$/, ' name')));
  return words.length > 1 ? isListed(SHARED_THINGS, words.at(-2)) : field.tableName.isShared;
}

/** A label in a table that says nothing of anyone, and which is written in ordinary words. */
export function labelsThings(field: KnownField, texts: readonly string[]): boolean {
  const isPersonal = ({ name, column }: KnownField): boolean =>
    name.role === 'customer' || (!name.role && column.detected.some(({ kind }) => !['phone', 'city'].includes(kind)));
  const isImpersonal = !field.tableName.role && !field.neighbours.some(isPersonal);
  return (
    isNamedAsLabel(field) && field.leaf.steps.length === 1 && isImpersonal && shareThat(texts, isPlainLanguage) >= 0.8
  );
}

const isCodeName = ({ leaf }: KnownField): boolean => /(?:code|[_ ]cd|コード)$/i.test(leaf.path);

/** A code with its `system` beside it, or the words that go with a code. */
function isCoded(field: KnownField): boolean {
  const { column, neighbours } = field;
  if (CODE_SYSTEMS.has(field.name.words.at(-1) ?? ''))
    return column.top.every(({ value }) => /^[A-Z\d.-]*$/.test(value));
  const near = neighbours.filter((other) => other !== field && other.leaf.path.startsWith(parentPath(field)));
  if (isCodeName(field))
    return near.some((other) => parentPath(other) === parentPath(field) && ownWord(other) === 'system');
  if (!/(?:description|desc|display|text|label)$/i.test(field.leaf.path) || column.distinct > column.values / 2)
    return false;
  const goesWith = ({ column: code }: KnownField): boolean =>
    code.sensitivity !== 'direct' && code.distinct <= column.distinct && column.distinct <= 1.3 * code.distinct;
  return near.some((other) => isCodeName(other) && !other.name.role && goesWith(other));
}

async function valuesOf(engine: Engine, { table, leaf, column }: KnownField): Promise<readonly CountedValue[]> {
  if (column.top.length === column.distinct) return column.top;
  const [found] = await engine.rows<{ json: string }>(
    `SELECT to_json(list({value: value, count: n})) AS json FROM (SELECT left(${valueSql(leaf)}, ${LONGEST_VALUE + 1}) AS value, count(*) AS n
     FROM ${elementsSql(table.rows, leaf)} WHERE ${valueSql(leaf)} IS NOT NULL GROUP BY 1)`,
  );
  return JSON.parse(found?.json ?? '[]');
}

const written = (values: readonly CountedValue[]): CountedValue[] =>
  values
    .filter(({ value }) => !isPlaceholder(fold(value)))
    .map(({ value, count }) => ({ value: value.normalize('NFKC').trim(), count }));

/** Rows come back to the same few values, so that next month's will too. */
function isClosedSet(field: KnownField, values: readonly CountedValue[]): boolean {
  const rows = values.reduce((sum, { count }) => sum + count, 0);
  const singles = values.filter(({ count }) => count === 1).length;
  if (values.length > MOST_CATEGORIES) return false;
  const isWellKnown = ({ value }: CountedValue): boolean => /^[A-Z]{2,3}$/.test(value) || isRegion(foldWord(value));
  if (isNamedAsCategory(field) && values.filter(isWellKnown).length >= 0.8 * values.length) return true;
  if (isNamedAsCategory(field)) return singles <= Math.max(12, 0.6 * rows);
  if (rows <= FEW_ROWS) return singles <= 0.4 * rows;
  return singles <= 0.15 * rows && singles <= Math.max(10, values.length / 2);
}

/** A rare value that is longer than those that recur was typed by someone. Among many rare ones, it must be far longer. */
function hasStrayText(values: readonly CountedValue[]): boolean {
  const rare = values.filter(({ count }) => count <= RARE);
  const usual = Math.max(0, ...values.filter(({ count }) => count > RARE).map(({ value }) => value.length));
  const isText = (value: string): boolean => /[ぁ-ん]/.test(value) || (wordCount(value) > 2 && / [a-z]{3}/.test(value));
  const longest = usual * (rare.length <= FEW_STRAYS ? 1.3 : 2);
  return usual > 0 && rare.some(({ value }) => value.length > longest && isText(value));
}

function isKeyLike(field: KnownField, texts: readonly string[]): boolean {
  const { name, column, neighbours } = field;
  const areTokens = shareThat(texts, isToken) >= 0.6;
  // `sender` may hold `customer` and `system`.
  const isPlain = (text: string): boolean =>
    /[ぁ-ー一-龠]/.test(text)
      ? ROLE_JA.test(text) || nameLikeness(text) === 'unlike'
      : isPlainLanguage(text) && !/^[A-Z]{2,3}$/.test(text);
  if (name.role) return areTokens || name.suffix !== undefined || shareThat(texts, isPlain) < 0.6;
  if (name.suffix && column.distinct > column.values / 2 && !texts.some(isSentence)) return true;
  if (areTokens && isListed(HANDED_OUT, name.words.at(-1))) return true;
  if (!areTokens || isCodeName(field) || isNamedAsCategory(field) || texts.every(isDiagnosisCode)) return false;
  const isLong = shareThat(texts, (text) => /(?:\d\D*){3}|^[\w-]{8,}$|^[A-Z\d]{2,4} [A-Z\d]{3,4}$/.test(text)) >= 0.6;
  if (name.suffix) return name.suffix === 'id' || isLong;
  return isLong && (neighbours[0] === field || (column.distinct < 0.9 * column.values && column.distinct > 5));
}

function isNamedAsFreeText({ name }: KnownField): boolean {
  const [last, before] = name.words.toReversed();
  const isPartOfText = ['text', 'term', 'string', 'line', 'field', 'content'].includes(last ?? '');
  return isListed(FREE_TEXT_NAMES, last) ? !name.suffix : isPartOfText && isListed(FREE_TEXT_NAMES, before);
}

/** What the commonest values already show to be no category. */
function objectionTo(field: KnownField, texts: readonly string[]): Advice | undefined {
  if (isNamedAsFreeText(field)) return denyText('free text can mention anyone');
  if (texts.some(isEncoded)) return deny('encoded content cannot be checked');
  if (texts.some((text) => text.length > LONGEST_VALUE)) return denyText('free text can mention anyone');
  if (texts.some((text) => isUri(text) && /[?&]\w+=/.test(text))) return deny('a query string can hold anything');
  const namesSystem = /(?:system|profile(?:\[\])?|schema|namespace|extension\[\]\.url|\.code)$/i.test(field.leaf.path);
  const isLocation = (text: string): boolean =>
    isUri(text) ? !namesSystem : isPath(text) && /[/\\]|[_ -].*\./.test(text);
  return texts.some(isLocation) ? deny('paths, links and file names often hold names') : undefined;
}

function holdsPeople(field: KnownField, values: readonly CountedValue[]): boolean {
  const texts = values.map(({ value }) => value);
  const isTyped = ({ value, count }: CountedValue): boolean =>
    count <= RARE && /(?:^| )[a-z]{2,} \p{Lu}|^\p{Lu}\S+ [a-z]{3,}/u.test(value) && wordsIn(value).some(isOnlyAName);
  if (values.some(isTyped)) return true;
  // A brand or a school may be named after someone.
  if (field.name.isShared) return shareThat(texts, namesSomeone) >= 0.3;
  if (values.some(({ value, count }) => namesSomeone(value) || (count <= RARE && isGivenNameOnly(value)))) return true;
  if (isListed(HANDLE_NAMES, ownWord(field))) return true;
  const mayBeSomeone = (text: string): boolean => mayNameSomeone(text) || isJustAName(text) || isHandle(text);
  return !isNamedAsCategory(field) && shareThat(texts, mayBeSomeone) >= 0.5;
}

function byEveryValue(field: KnownField, values: readonly CountedValue[]): Advice {
  const texts = values.map(({ value }) => value);
  const objection = objectionTo(field, texts);
  if (objection) return objection;
  const isTypedIn = ({ value, count }: CountedValue): boolean =>
    count <= RARE && (isSentence(value) || namesSomeone(value));
  if ((isCoded(field) && !values.some(isTypedIn)) || texts.every(isDiagnosisCode))
    return keep('it comes from a code system');
  const others = values.filter(({ value }) => !isMeasure(value));
  const isWord = ({ value, count }: CountedValue): boolean =>
    count > RARE && value.length <= 12 && isPlainLanguage(value);
  if (!field.name.suffix && others.length <= Math.min(3, values.length / 2) && others.every(isWord)) {
    const years = texts.flatMap((text) => /\b(?:19|20)\d\d\b/.exec(text)?.[0] ?? []).sort();
    return mayBeBirthYears(field, years[0], years.at(-1))
      ? deny('they look like dates of birth')
      : keep('amounts, dates or times');
  }
  // The title of a book or a film may be a sentence.
  if (namesSharedThing(field) ? shareThat(texts, isSentence) > 0.3 : texts.some(isSentence)) {
    return denyText(shareThat(texts, isSentence) > 0.3 ? 'free text can mention anyone' : 'some rows hold a sentence');
  }
  if (namesSharedThing(field)) {
    const arePeople = shareThat(texts, namesSomeone) >= 0.3;
    return arePeople ? deny('its values look like names of people') : keep('the names of things, not of people');
  }
  if (holdsPeople(field, values)) return deny('some values look like names of people');
  if (isCodeName(field) && texts.every((text) => /^[\w.-]{1,12}$/.test(text)))
    return keep('a code that many rows share');
  if (labelsThings(field, texts)) return keep('the names of things, not of people');
  if (!isClosedSet(field, values)) return denyText('text that nothing explains');
  return hasStrayText(values) ? denyText('some rows hold a sentence') : keep('a small closed set of values');
}

export async function adviseOnText(engine: Engine, field: KnownField): Promise<Advice> {
  const { column, name } = field;
  const commonest = written(column.top).map(({ value }) => value);
  const areMeasures = commonest.length > 0 && shareThat(commonest, isMeasure) >= 0.6 && !name.suffix && !name.role;
  const areUris = commonest.some((text) => isUri(text) || isPath(text));
  if (!areMeasures && !isCoded(field) && (name.suffix === 'id' || !areUris) && isKeyLike(field, commonest))
    return AS_KEY;
  const objection = objectionTo(field, commonest);
  if (objection) return objection;
  const mayBeExplained =
    areMeasures || namesSharedThing(field) || isCodeName(field) || isCoded(field) || column.distinct <= MOST_CATEGORIES;
  if (!mayBeExplained || column.distinct > MOST_VALUES) return denyText('text that nothing explains');
  const values = written(await valuesOf(engine, field));
  if (values.length === 0) return deny('it is empty, so nothing is known about it');
  const advice = byEveryValue(field, values);
  return advice.transform.action === 'keep' ? { ...advice, values } : advice;
}
