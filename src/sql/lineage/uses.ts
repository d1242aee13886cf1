// The ways in which SQL can use a value, each giving what the outcome then depends on.
import { distinctOrigins, isSketch, type Origin } from './origin.js';
import {
  alsoUsing,
  copyOf,
  distinctUses,
  either,
  type Manner,
  partOf,
  type Role,
  type Trace,
  type Use,
} from './trace.js';

const innermost = (trace: Trace): Trace[] =>
  trace.parts.length === 0 ? [trace] : trace.parts.flatMap((_, index) => innermost(partOf(trace, index)));

/** What shaped a value passes on to the role that the value plays. What only chose rows stays a choice. */
export const inRole = (uses: readonly Use[], role: Role): Use[] =>
  uses.filter(({ manner }) => manner !== 'group').map((use) => (use.role === 'value' ? { ...use, role } : use));

/** Reads a scalar, or of a struct or array only its length and whether it is NULL. */
export const readingOutline = ({ copies, uses }: Trace, role: Role): Use[] => [
  ...copies.map((origin): Use => ({ role, manner: 'read', origins: [origin] })),
  ...inRole(uses, role),
];

export const reading = (trace: Trace, role: Role): Use[] => [
  ...readingOutline(trace, role),
  ...trace.parts.flatMap((part) => reading(part, role)),
];

export const steering = (uses: readonly Use[]): Use[] =>
  uses.map((use) => (use.manner === 'read' ? { ...use, manner: 'steer' } : use));

/** A constant among the values would let a guess be tested, so that is as good as reading them. */
function usingCopies(trace: Trace, manner: 'compare' | 'partition' | 'count', role: Role): Use[] {
  if (trace.computed || trace.copies.length === 0) return readingOutline(trace, role);
  return [{ role, manner, origins: trace.copies }, ...inRole(trace.uses, role)];
}

export const comparing = (traces: readonly Trace[], role: Role): Use[] =>
  innermost(either(traces)).flatMap((leaf) => usingCopies(leaf, 'compare', role));

const partitioning = (trace: Trace, role: Role): Use[] =>
  innermost(trace).flatMap((leaf) => usingCopies(leaf, 'partition', role));

export const counting = (trace: Trace, role: Role): Use[] =>
  innermost(trace).flatMap((leaf) =>
    usingCopies({ ...leaf, copies: leaf.copies.filter((origin) => !isSketch(origin)) }, 'count', role),
  );

const originsIn = ({ copies, uses }: Trace, manners: readonly Manner[]): readonly Origin[] =>
  distinctOrigins([
    ...copies,
    ...uses.flatMap(({ role, manner, origins }) => (role !== 'choice' && manners.includes(manner) ? origins : [])),
  ]).filter(({ kind }) => kind !== 'outline');

/** The origins whose content can show in a scalar. */
export const contentOf = (trace: Trace): readonly Origin[] => originsIn(trace, ['read', 'steer']);

/** Those that it is made of, without those that only steer it. */
export const ingredientsOf = (trace: Trace): readonly Origin[] => originsIn(trace, ['read']);

const equation = (origins: readonly Origin[]): Use[] =>
  origins.length > 1 ? [{ role: 'choice', manner: 'equate', origins }] : [];

export const equating = (traces: readonly Trace[]): Use[] =>
  innermost(either(traces)).flatMap((leaf) => equation(ingredientsOf(leaf)));

/** Tells values apart, as GROUP BY does. That also pairs the rows of a UNION, as a join would. */
export const distinguishing = (trace: Trace, role: Role): Use[] => [
  ...partitioning(trace, role),
  ...innermost(trace).flatMap(({ copies }) => equation(copies)),
];

/** The value after GROUP BY or DISTINCT has merged its duplicates. */
export function grouped(trace: Trace): Trace {
  if (trace.parts.length > 0) return { ...trace, parts: trace.parts.map(grouped) };
  return alsoUsing(trace, trace.copies.length > 0 ? [{ role: 'choice', manner: 'group', origins: trace.copies }] : []);
}

function usingAgain({ role, manner }: Use, trace: Trace): readonly Use[] {
  switch (manner) {
    case 'read':
      return reading(trace, role);
    case 'steer':
      return steering(reading(trace, role));
    case 'compare':
      return comparing([trace], role);
    case 'partition':
      return partitioning(trace, role);
    case 'count':
      return counting(trace, role);
    case 'equate':
      return equating([trace]);
    case 'group':
      return grouped({ ...trace, uses: [] }).uses;
  }
}

/** What an origin stands for where it is copied, or else where it has this use. Undefined leaves it as it is. */
export type Substitution = (origin: Origin, use?: Use) => Trace | undefined;

export function substituteUses(uses: readonly Use[], substitution: Substitution): readonly Use[] {
  return distinctUses(
    uses.flatMap((use) => {
      const traces = use.origins.map((origin) => substitution(origin, use));
      // The commonest case by far, in which the general way would only make an equal use.
      if (use.manner === 'read' && traces.length === 1 && !traces[0]) return use;
      return usingAgain(use, either(use.origins.map((origin, index) => traces[index] ?? copyOf(origin))));
    }),
  );
}

/** A scalar's trace with some of its origins replaced. */
export function substitute(trace: Trace, substitution: Substitution): Trace {
  const rest = { ...trace, copies: [], uses: substituteUses(trace.uses, substitution) };
  return either([rest, ...trace.copies.map((origin) => substitution(origin) ?? copyOf(origin))]);
}
