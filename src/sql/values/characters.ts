// Algorithms on the characters of a string, which are its code points.
import { distance } from 'fastest-levenshtein';
import { runtimeError } from './runtime-error.js';

/** BigQuery's limit on what padding, repeating and formatting can make. */
export const MAX_OUTPUT_BYTES = 2 ** 20;

/** BYTES as the string of their values, one character each, so that they can share STRING's functions. */
export const bytesToLatin1 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');
export const latin1ToBytes = (text: string): Uint8Array => Buffer.from(text, 'latin1');

const codePoints = (text: string): number[] => Array.from(text, (character) => character.codePointAt(0) ?? 0);

export function fromCodePoint(code: bigint): string {
  const isSurrogate = code >= 0xd800n && code <= 0xdfffn;
  if (code >= 0n && code <= 0x10ffffn && !isSurrogate) return String.fromCodePoint(Number(code));
  throw runtimeError('Invalid code point', String(code));
}

/** Where `part` occurs for the nth time, from 1, or 0. A negative `position` searches backwards. Matches may overlap. */
export function findOccurrence(text: string, part: string, position: bigint, occurrence: bigint): bigint {
  if (position === 0n) throw runtimeError('The position in INSTR cannot be 0');
  if (occurrence < 1n) throw runtimeError('The occurrence in INSTR must be positive');
  const [characters, wanted] = [codePoints(text), codePoints(part)];
  const step = position > 0n ? 1 : -1;
  // An empty part is also found after the last character.
  const first = step > 0 ? Number(position) - 1 : characters.length + Number(position) + Number(part === '');
  let remaining = Number(occurrence);
  for (let at = first; at >= 0 && at <= characters.length; at += step) {
    if (wanted.every((code, index) => characters[at + index] === code) && --remaining === 0) return BigInt(at + 1);
  }
  return 0n;
}

/** The library counts UTF-16 units, so texts that have longer characters are first spelled with one unit for each. */
export function editDistance(left: string, right: string): number {
  if (!/[\ud800-\udfff]/.test(left + right)) return distance(left, right);
  const units = new Map([...new Set(left + right)].map((character, code) => [character, String.fromCharCode(code)]));
  if (units.size > 2 ** 16) throw runtimeError('The texts in EDIT_DISTANCE have more than 65,536 different characters');
  const inUnits = (text: string): string => Array.from(text, (character) => units.get(character)).join('');
  return distance(inUnits(left), inUnits(right));
}

// The digit for each letter from A to Z. Those with 0 are passed over.
const SOUNDEX_DIGITS = '01230120022455012623010202';

export function soundex(text: string): string {
  const letters = text.match(/[A-Za-z]/g);
  if (!letters) return '';
  const [first = '', ...rest] = letters.map((letter) => SOUNDEX_DIGITS[letter.toUpperCase().charCodeAt(0) - 65]);
  const sounds = [first, ...rest.filter((digit) => digit !== '0')];
  const digits = sounds.filter((digit, index) => index > 0 && digit !== sounds[index - 1]);
  return `${letters[0]}${digits.join('')}000`.slice(0, 4);
}
