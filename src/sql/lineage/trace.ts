// What a value can tell about the data, and how that combines. It says nothing about what is approved.
import { present } from '../../core/errors.js';
import { leavesOf } from '../../core/field-path.js';
import { oncePer } from '../../core/once.js';
import type { Field, SqlType } from '../../core/types.js';
import { distinctOrigins, type Origin, originId } from './origin.js';

/** What a use affects: a value, the choice and order of rows, or a column's name. */
export const ROLES = ['value', 'choice', 'name'] as const;
export type Role = (typeof ROLES)[number];

/**
 * - `read`: anything about the one origin may show.
 * - `steer`: the same, but it only decides among other values, as a CASE condition or a window's order does.
 * - `compare`: only which of the origins' values are equal or NULL.
 * - `partition`: the same, where it sorts rows into groups.
 * - `count`: only how many there are.
 * - `equate`: rows may be paired so that the origins are equal, and then each shows the others.
 * - `group`: equal values were merged, which a coarser form of them would not be.
 */
export const MANNERS = ['read', 'steer', 'compare', 'partition', 'count', 'equate', 'group'] as const;
export type Manner = (typeof MANNERS)[number];

export interface Use {
  readonly role: Role;
  readonly manner: Manner;
  readonly origins: readonly Origin[];
}

export interface Trace {
  /** The value may be, unchanged, that of any of these. */
  readonly copies: readonly Origin[];
  /** It may also be something that is neither such a copy nor NULL. */
  readonly computed: boolean;
  /** Everything else that it depends on. These hold for its parts too. */
  readonly uses: readonly Use[];
  /** A struct's fields or an array's element, unless they are all alike. */
  readonly parts: readonly Trace[];
}

/** Where a relation's values came from, and what chose its rows. */
export interface Lineage {
  readonly columns: readonly Trace[];
  readonly rows: readonly Use[];
}

export const NULL_TRACE: Trace = { copies: [], computed: false, uses: [], parts: [] };

export const isAlwaysNull = ({ copies, computed, uses }: Trace): boolean =>
  !computed && copies.length + uses.length === 0;

export const useId = oncePer(({ role, manner, origins }: Use) => `${role} ${manner} ${origins.map(originId).sort()}`);

export const distinctUses = (uses: readonly Use[]): readonly Use[] =>
  uses.length < 2 ? uses : [...new Map(uses.map((use) => [useId(use), use])).values()];

export const copyOf = (origin: Origin): Trace => ({ ...NULL_TRACE, copies: [origin] });

export const computedFrom = (uses: readonly Use[]): Trace => ({
  ...NULL_TRACE,
  computed: true,
  uses: distinctUses(uses),
});

export const containing = (parts: readonly Trace[]): Trace => ({ ...NULL_TRACE, parts });

export const alsoUsing = (trace: Trace, uses: readonly Use[]): Trace =>
  uses.length === 0 ? trace : { ...trace, uses: distinctUses([...trace.uses, ...uses]) };

const barePart = ({ parts, computed }: Trace, index: number): Trace => parts[index] ?? { ...NULL_TRACE, computed };

/** A field of a struct, or with 0 an element of an array. */
export const partOf = (trace: Trace, index: number): Trace => alsoUsing(barePart(trace, index), trace.uses);

/** A value that may be any of these, which have one type. */
export function either(traces: readonly Trace[]): Trace {
  const width = traces.reduce((widest, { parts }) => Math.max(widest, parts.length), 0);
  return {
    copies: distinctOrigins(traces.flatMap(({ copies }) => copies)),
    computed: traces.some(({ computed }) => computed),
    uses: distinctUses(traces.flatMap(({ uses }) => uses)),
    parts: Array.from({ length: width }, (_, index) => either(traces.map((trace) => barePart(trace, index)))),
  };
}

/** The only origin of a value that is a plain copy of it. */
export function soleOrigin({ copies, computed, uses }: Trace): Origin | undefined {
  return copies.length === 1 && !computed && uses.length === 0 ? copies[0] : undefined;
}

function tracesBelow(trace: Trace, type: SqlType): Trace[] {
  if (type.kind === 'ARRAY') return tracesBelow(partOf(trace, 0), type.element);
  if (type.kind !== 'STRUCT') return [trace];
  return type.fields.flatMap((field, index) => tracesBelow(partOf(trace, index), field.type));
}

/** Each leaf of a field, with its share of the field's trace. */
export function tracedLeaves(field: Field, trace: Trace) {
  const traces = tracesBelow(trace, field.type);
  return leavesOf([field]).map((leaf, index) => ({ leaf, trace: present(traces[index]) }));
}
