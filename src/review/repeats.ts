// A field that looks harmless may hold, contain or stand for the values of a protected one, in any table.
import { workTable } from '../catalog/notes.js';
import { quoteString } from '../core/duck/quote.js';
import { groupBy } from '../core/group-by.js';
import type { Engine } from '../engine/engine.js';
import type { CountedValue } from '../pii/columns/survey.js';
import { elementsSql, isInArray, valueSql } from '../pii/leaf-values.js';
import { normalizedSql } from '../transforms/normalize.js';
import { normalizingFunctions } from '../transforms/normalize-functions.js';
import { type Advice, deny, fieldLabel, type KnownField, kindsOf, parentPath } from './field.js';
import { isNamedAsCategory, namesSharedThing } from './text.js';
import { isOnlyAName, isOrdinaryWord } from './text-signs.js';

const RUNS = workTable('runs');
const MOST_WORDS = 6;
const RARE = 2;
const FEWEST_PEOPLE = 5;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

const piecesOf = (value: string): string[] =>
  value.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]|[\p{sc=Latin}\p{sc=Cyrillic}\d]+|\p{L}+/gu) ??
  [];

/** The value, and every run of its words, with nothing between them. In Japanese each character counts as a word. */
function runsOf(value: string): string[] {
  const pieces = piecesOf(value);
  const runs = pieces.flatMap((_, start) =>
    pieces.slice(start, start + MOST_WORDS).map((__, length) => pieces.slice(start, start + length + 1).join('')),
  );
  return [pieces.join(''), ...runs].filter((run) => run.length > 1);
}

const holdsNames = (field: KnownField): boolean =>
  kindsOf(field).some((kind) => kind === 'person_name' || kind === 'username');

interface Found {
  readonly text: string;
  /** It is a whole value of the protected field that no other text would have by chance. */
  readonly isTelling: boolean;
}

/** Those of the runs in the table `RUNS` that are a value of the field, or a part of a name in it. */
async function runsIn(engine: Engine, field: KnownField): Promise<Found[]> {
  const isName = holdsNames(field);
  const normal = normalizedSql('text', field.leaf.type, 'value');
  const parts = isName ? `, unnest(regexp_split_to_array(text, '[ ,._]+')) AS part` : ', NULL AS part';
  const found = await engine.rows<{ text: string; is_whole: boolean; has_parts: boolean }>(
    `WITH texts AS (SELECT regexp_replace(text, '[^\\pL\\pN]+', '', 'g') AS whole ${parts} FROM (SELECT ${normal} AS text FROM
       (SELECT DISTINCT ${valueSql(field.leaf)} AS value FROM ${elementsSql(field.table.rows, field.leaf)})))
     SELECT whole AS text, true AS is_whole, bool_or(part <> whole) AS has_parts FROM texts WHERE whole IN (FROM ${RUNS}) GROUP BY 1
     UNION ALL SELECT DISTINCT part, false, false FROM texts WHERE part IN (FROM ${RUNS})`,
  );
  return found.flatMap(({ text, is_whole: isWhole, has_parts: hasParts }) => {
    const isId = /\d/.test(text) && text.length >= (/^\d+$/.test(text) ? 7 : 4);
    const isLong = text.length >= (UNSPACED.test(text) ? 4 : 12);
    const isTelling = isWhole && (isId || isLong || hasParts);
    return isTelling || (isName && !isOrdinaryWord(text) && !/\d/.test(text)) ? { text, isTelling } : [];
  });
}

/** One full name or id is enough. A part of a name may be any word, so it counts alone in a rare value, or in most values. */
function isRepeatedIn(
  field: KnownField,
  runs: readonly (CountedValue & { runs: string[] })[],
  found: readonly Found[],
) {
  const [telling, parts] = [true, false].map(
    (wanted) => new Set(found.filter(({ isTelling }) => isTelling === wanted).map(({ text }) => text)),
  );
  if (runs.some((value) => value.runs.some((run) => telling?.has(run)))) return true;
  if (namesSharedThing(field)) return false;
  const isLonePart = ({ runs: [whole = ''] }: (typeof runs)[number]): boolean => parts?.has(whole) ?? false;
  const isPart = (run: string): boolean => (parts?.has(run) ?? false) && run.length > 2 && !UNSPACED.test(run);
  const isStray = (value: (typeof runs)[number]): boolean =>
    value.count <= RARE &&
    (value.runs.some((run) => isPart(run) && isOnlyAName(run)) ||
      (isLonePart(value) && isOnlyAName(value.runs[0] ?? '')));
  if (!field.name.isShared && runs.some(isStray)) return true;
  const hasPart = (value: (typeof runs)[number]): boolean => isLonePart(value) || value.runs.some(isPart);
  return !isNamedAsCategory(field) && runs.filter(hasPart).length >= Math.max(2, runs.length / 2);
}

/** Spares a pass over a million ids, where no kept text has such a thing. Detection finds any email by itself. */
function mayBeAmong(runs: readonly string[]): (field: KnownField) => boolean {
  const [hasDigit, hasLongNumber] = [/\d/, /^\d{7}/].map((form) => runs.some((run) => form.test(run)));
  return (field) => {
    if (field.leaf.type.kind !== 'STRING') return hasLongNumber === true;
    if (kindsOf(field)[0] === 'email') return false;
    return hasDigit || holdsNames(field) || !field.column.top.every(({ value }) => /\d/.test(value));
  };
}

/** For those of the kept fields that hold or contain a value of a protected field, the advice that they get instead. */
export async function findRepeats(
  engine: Engine,
  kept: ReadonlyMap<KnownField, readonly CountedValue[]>,
  protectedFields: readonly KnownField[],
): Promise<Map<KnownField, Advice>> {
  const repeats = new Map<KnownField, Advice>();
  if (kept.size === 0 || protectedFields.length === 0) return repeats;
  const withRuns = [...kept].map(([field, values]) => ({
    field,
    runs: values.map((each) => ({ ...each, runs: runsOf(each.value) })),
  }));
  const all = new Set(withRuns.flatMap(({ runs }) => runs.flatMap((value) => value.runs)));
  await engine.register(await normalizingFunctions(['text']));
  await engine.run(
    `CREATE OR REPLACE TEMP TABLE ${RUNS} AS SELECT unnest(string_split(${quoteString([...all].join(' '))}, ' '))`,
  );
  try {
    for (const source of protectedFields.filter(mayBeAmong([...all]))) {
      const found = await runsIn(engine, source);
      for (const { field, runs } of found.length > 0 ? withRuns : []) {
        if (field !== source && !repeats.has(field) && isRepeatedIn(field, runs, found))
          repeats.set(field, deny(`it holds values of ${fieldLabel(source)}`));
      }
    }
  } finally {
    await engine.uninterrupted(() => engine.run(`DROP TABLE ${RUNS}`));
  }
  return repeats;
}

/** A nickname beside each of a person's orders recurs like a category, yet each value is one person's. */
export async function findAliases(
  engine: Engine,
  kept: readonly KnownField[],
  keysOfPeople: readonly KnownField[],
): Promise<Map<KnownField, Advice>> {
  const aliases = new Map<KnownField, Advice>();
  const keysByTable = groupBy(keysOfPeople, ({ table }) => table.name);
  for (const field of kept) {
    const { distinct } = field.column;
    if (distinct < FEWEST_PEOPLE || isInArray(field.leaf) || isNamedAsCategory(field) || namesSharedThing(field))
      continue;
    for (const key of keysByTable.get(field.table.name) ?? []) {
      if (isInArray(key.leaf) || Math.abs(key.column.distinct - distinct) > 0.25 * distinct) continue;
      const pairs = await engine.count(
        `SELECT DISTINCT ${valueSql(key.leaf)}, ${valueSql(field.leaf)} FROM (${field.table.rows.sql})`,
      );
      const isAlias = pairs <= 1.1 * key.column.distinct + 1 && key.column.distinct < key.column.values;
      if (isAlias) aliases.set(field, deny(`each value goes with one ${key.leaf.path}`));
    }
  }
  return aliases;
}

/** A code says what the words beside it say. */
export function findCodesOfDenied(kept: readonly KnownField[], adviceOf: (field: KnownField) => Advice) {
  const codes = kept.filter(({ leaf }) => leaf.path.endsWith('.code'));
  return codes.flatMap((code): [KnownField, Advice][] => {
    const label = code.neighbours.find(({ leaf }) => leaf.path === `${parentPath(code)}display`);
    const isDenied = label && label.column.sensitivity !== 'none' && adviceOf(label).transform.action === 'deny';
    return isDenied ? [[code, adviceOf(label)]] : [];
  });
}
