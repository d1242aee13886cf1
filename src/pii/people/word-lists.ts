import { createRequire } from 'node:module';
import { memoize } from '../values/memoize.js';
import { FAMILY_NAME_READINGS, ROMANIZED_FAMILY_NAMES } from './japanese-names.js';

const lists = (): typeof import('./word-lists.json') => createRequire(import.meta.url)('./word-lists.json');

/** Lower case and without accents, as the lists are written. */
export function foldWord(word: string): string {
  const lower = word.toLowerCase();
  if (!/[À-ɏё]/.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
}

const wordsOf = memoize((list: () => string) => new Set(list().split('|')));

/** A test of folded words. The list becomes a set on first use. */
function lookUpIn(list: () => string): (word: string) => boolean {
  return (word) => wordsOf(list).has(word);
}

const joined = (words: string): string => words.trim().replace(/\s+/g, '|');

export const isGivenName = lookUpIn(() => lists().givenNames);
export const isFamilyName = lookUpIn(
  () => `${lists().familyNames}|${joined(FAMILY_NAME_READINGS + ROMANIZED_FAMILY_NAMES)}`,
);
export const isCity = lookUpIn(() => lists().cities);
export const isRegion = lookUpIn(() => lists().regions);
export const isCommonWord = lookUpIn(() => lists().commonWords);
