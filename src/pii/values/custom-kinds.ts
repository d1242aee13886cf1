// Users' patterns run on RE2, here as in DuckDB. JavaScript's own engine backtracks, and one pattern could hang it.
import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';
import { DuckblindError } from '../../core/errors.js';
import { oncePer } from '../../core/once.js';
import type { CustomKind } from '../kinds.js';

function compile({ name, pattern }: CustomKind): RE2JS {
  const engine = createRequire(import.meta.url)('re2js') as typeof import('re2js');
  try {
    return engine.RE2JS.compile(pattern);
  } catch {
    throw new DuckblindError('BAD_POLICY', `The pattern of the kind ${name} is not a regular expression of RE2`, {
      hint: String.raw`Write a plain regular expression, such as EMP-\d{6}, without look-around or back-references.`,
    });
  }
}

/** It throws if the kind's pattern is not one. */
export const customExpression = oncePer(compile);

export function customMatches(custom: CustomKind, text: string): { start: number; end: number }[] {
  const expression = customExpression(custom);
  // Testing runs on an automaton, which is many times as fast as finding where a match is.
  if (!expression.test(text)) return [];
  const places = [];
  for (const matcher = expression.matcher(text); matcher.find(); ) {
    if (matcher.end() > matcher.start()) places.push({ start: matcher.start(), end: matcher.end() });
  }
  return places;
}
