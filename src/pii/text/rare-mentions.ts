// Finds one name in a million notes without reading them all. DuckDB lists each distinct word that could give a person
// away, with one text that has it, and only the texts of the likely words are read.
import { quoteString } from '../../core/duck/quote.js';
import type { RowSource } from '../../core/duck/row-source.js';
import type { Leaf } from '../../core/field-path.js';
import type { Engine } from '../../engine/engine.js';
import type { CountedValue, Survey } from '../columns/survey.js';
import { readName } from '../field-names/name-kinds.js';
import type { Kind } from '../kinds.js';
import { batchValuesSql } from '../leaf-values.js';
import { englishWord, isOrdinary, LEVEL } from '../people/english-words.js';
import { familyNameLength } from '../people/person-names.js';
import { anyOf, raw } from '../values/pattern.js';
import { plainText } from '../values/plain-text.js';
import { occurrences } from '../values/value-kinds.js';
import { TITLES } from './english/cues.js';
import { findMentions } from './mentions.js';

const ADDRESSED = '(?:様|さま|さん|氏|殿|くん|ちゃん|と申し|[部課]長|先生)';
const LABELS = 'DOB|[Bb]irth|氏名|名前[:：]|生年月日|丁目|番地';
/** For RE2 and JavaScript alike. */
const TELLING_WORD = anyOf(
  LABELS,
  raw`[A-ZÀ-Þ][a-zß-ž]+(?:\.? [A-ZÀ-Þ][a-zß-ž]+)*`,
  `[一-龠々ァ-ー]{1,8}(?:${ADDRESSED}|です|より|から)`,
);
const ALWAYS_TELLING = new RegExp(`${LABELS}|^Name$| (?:St|Street|Ave|Avenue|Rd|Road|Lane|Drive)$`);
const POLITE_PHRASE = /(?:[客皆仕同多模異奥各者]|疲れ|苦労)(?:様|さま|さん)$|^(?:同|彼)氏$/;
const IS_ADDRESSED = new RegExp(`${ADDRESSED}$`);

/** Enough to say that a field holds names. */
const ENOUGH_FOUND = 20;
const MOST_HARMLESS = 200;
const MOST_SUSPECTS = 100;
const MOST_READ = 5000;
const LONGEST_READ = 2000;

function isLikely(phrase: string): boolean {
  if (ALWAYS_TELLING.test(phrase)) return true;
  if (!/^[A-ZÀ-Þ]/.test(phrase))
    return familyNameLength(phrase) > 1 || (IS_ADDRESSED.test(phrase) && !POLITE_PHRASE.test(phrase));
  const words = phrase.split(/\.? /);
  return words.some((written) => {
    const word = englishWord(written);
    if (word.given === 'none') return words.length > 1 && TITLES.has(written.toLowerCase());
    return words.length > 1 || !isOrdinary(word) || (word.given === 'frequent' && word.level > LEVEL.basic);
  });
}

/** A word, and a text that has it. */
type Witness = readonly [word: string, text: string];

/** Listing words is slow, so texts are passed over whose capitals all start harmless words that the sample has. */
function isWorthListingSql(sample: readonly Witness[]): string {
  const words = new Set(sample.map(([word]) => word).filter((word) => /^[A-Z][a-z]+$/.test(word)));
  const harmless = [...words].filter((word) => !isLikely(`${word} ${word}`) && !isLikely(word)).slice(0, MOST_HARMLESS);
  const plain = `${anyOf('[^A-ZÀ-Þぁ-ヺ一-龠]', ...harmless.map((word) => raw`${word}\b`))}*`;
  return `(NOT regexp_full_match(value, ${quoteString(plain)}) OR contains(value, 'birth'))`;
}

async function* storedWitnesses(
  engine: Engine,
  rows: RowSource,
  leaf: Leaf,
  sample: readonly Witness[],
): AsyncGenerator<Witness[]> {
  const words = `SELECT value, unnest(regexp_extract_all(value, ${quoteString(TELLING_WORD)})) AS word
    FROM (${batchValuesSql(rows, [leaf])}) WHERE ${isWorthListingSql(sample)}`;
  const stream = await engine.stream(
    `SELECT word || '|' || min(value) AS line FROM (${words}) GROUP BY word ORDER BY word`,
  );
  for await (const lines of stream) {
    engine.throwIfInterrupted();
    yield lines.map((line) => [line.slice(0, line.indexOf('|')), line.slice(line.indexOf('|') + 1)]);
  }
}

function witnessesAmong(texts: readonly string[]): Witness[] {
  const expression = new RegExp(TELLING_WORD, 'g');
  return texts.flatMap((text) => occurrences(expression, text).map(([word]): Witness => [word, text]));
}

const SENTENCE = /(?:^| )[a-z]{2,} \S+ \S|\S \S+ [a-z]{2,}\b|[はがをにでの].*[ぁ-ん]/;

const mentionsIn = (text: string, analyse: boolean): Kind[] =>
  findMentions(plainText(text.slice(0, LONGEST_READ)), { analyse }).map(({ kind }) => kind);

/**
 * For a field of sentences whose sample shows no name: of each kind, how many texts mention it at the least. `suspects`
 * may hold a phone or an email, and so are the likeliest to name someone. If enough of them do, no row is read again.
 */
export async function findRareMentions(
  engine: Engine,
  rows: RowSource,
  { leaf, sample, values }: Pick<Survey, 'leaf' | 'sample' | 'values'>,
  suspects: readonly CountedValue[],
): Promise<Map<Kind, number>> {
  const counts = new Map<Kind, number>();
  if (leaf.type.kind !== 'STRING' || readName(leaf.path).namesThing) return counts;
  const texts = sample.map(({ value }) => value);
  const sentences = texts.filter((text) => SENTENCE.test(text.slice(0, LONGEST_READ)));
  if (sentences.length === 0 || sentences.some((text) => mentionsIn(text, false).includes('person_name')))
    return counts;

  const isAllSampled = sample.reduce((sum, { count }) => sum + count, 0) === values;
  const sampled = witnessesAmong(sentences);
  const read = new Set<string>();
  const isDone = (): boolean => read.size >= MOST_READ || (counts.get('person_name') ?? 0) >= ENOUGH_FOUND;
  const readAll = (witnesses: readonly Witness[]): void => {
    for (const [word, text] of witnesses) {
      if (isDone() || !isLikely(word)) continue;
      const from = text.length > LONGEST_READ ? Math.max(0, text.indexOf(word) - LONGEST_READ / 2) : 0;
      const passage = text.slice(from, from + LONGEST_READ);
      if (read.has(passage) || !SENTENCE.test(passage)) continue;
      read.add(passage);
      for (const kind of new Set(mentionsIn(passage, true))) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
  };
  readAll(isAllSampled ? sampled : witnessesAmong(suspects.slice(0, MOST_SUSPECTS).map(({ value }) => value)));
  if (isAllSampled || isDone()) return counts;
  // A stream is drained even when enough is known, or it would block its connection.
  for await (const witnesses of storedWitnesses(engine, rows, leaf, sampled)) readAll(witnesses);
  return counts;
}
