// What an approval of a derived field rests on: its SQL, the routines that it calls, and its sources.
// Policies hold these digests, so the form below is fixed. It is made from text, and owes nothing to the typed tree.
import { foldName } from '../../core/names.js';
import { oncePer } from '../../core/once.js';
import type { RoutineDefinition } from '../ir/catalog.js';
import { type Token, tokenize } from '../syntax/lexer.js';
import { digest } from './digest.js';
import { type Origin, tableId } from './origin.js';
import type { Trace } from './trace.js';

const FORM_VERSION = 2;

/** The SQL that gave values to some columns. */
export interface Source {
  readonly sql: string;
  readonly columns: readonly string[];
  /** A text for each value that the SQL names and does not spell out, such as a parameter's. */
  readonly inputs: readonly string[];
}

/** Layout, comments, quotes and the case of words make no difference. After a dot, a name may be a key of JSON. */
function canonicalTokens(tokens: readonly Token[]): string[] {
  return tokens.map(({ kind, text }, index) => {
    const isWord = (kind === 'identifier' || kind === 'reserved') && tokens[index - 1]?.key !== '.';
    return `${kind} ${isWord ? foldName(text) : text}`;
  });
}

const calledNames = (tokens: readonly Token[]): string[] =>
  tokens.flatMap(({ kind, text }, index) =>
    kind === 'identifier' && tokens[index + 1]?.key === '(' ? foldName(text.slice(text.lastIndexOf('.') + 1)) : [],
  );

/** Each routine with a name that is called, at any depth and in any dataset, without the head of its CREATE. */
function routinesCalled(tokens: readonly Token[], routines: readonly RoutineDefinition[]): string[] {
  const names = new Set(routines.length > 0 ? calledNames(tokens) : []);
  const found: string[] = [];
  for (const called of names) {
    for (const { name, sql, libraries = {} } of routines.filter(({ name }) => foldName(name.name) === called)) {
      const all = tokenize(sql);
      const body = all.slice(all.findIndex(({ key }) => key === '('));
      found.push(JSON.stringify([tableId(name), canonicalTokens(body), ...Object.values(libraries)]));
      for (const inner of calledNames(body)) names.add(inner);
    }
  }
  return found.sort();
}

const distinctSorted = (texts: readonly string[]): string[] => [...new Set(texts)].sort();

export function digestOfSource({ sql, columns, inputs }: Source, routines: readonly RoutineDefinition[]): string {
  const tokens = tokenize(sql);
  const form = [
    canonicalTokens(tokens),
    columns.map(foldName),
    distinctSorted(inputs),
    routinesCalled(tokens, routines),
  ];
  return digest(JSON.stringify([FORM_VERSION, ...form]));
}

function originForm(origin: Origin): unknown[] {
  switch (origin.kind) {
    case 'loaded':
      return ['loaded', tableId(origin.table), foldName(origin.sourceName), origin.type, origin.load ?? null];
    case 'derived':
      return ['derived', tableId(origin.table), origin.definition];
    case 'outline': {
      // Another field in next month's file does not change what the length of an array means.
      const derived = origin.leaves.filter(({ kind }) => kind !== 'loaded');
      return ['outline', tableId(origin.table), foldName(origin.path), distinctSorted(derived.map(digestOfOrigin))];
    }
    case 'transformed':
      return ['transformed', digestOfOrigin(origin.leaf), origin.transform];
    case 'untraceable':
      return ['untraceable'];
  }
}

const digestOfOrigin = oncePer((origin: Origin): string => digest(JSON.stringify(originForm(origin))));

/** `writes` are the digests of the sources that gave the leaf its values. */
export function definitionOf(path: string, writes: readonly string[], { copies, uses }: Trace): string {
  const read = uses.flatMap(({ role, manner, origins }) => (role === 'value' && manner === 'read' ? origins : []));
  const sources = [copies, read, uses.flatMap(({ origins }) => origins)].map((origins) =>
    distinctSorted(origins.map(digestOfOrigin)),
  );
  return digest(JSON.stringify([FORM_VERSION, foldName(path), distinctSorted(writes), ...sources]));
}
