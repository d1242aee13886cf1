// The places that a value can come from. An origin describes itself in full, so it outlives its table.

import { foldName, formatName, type ObjectName } from '../../core/names.js';
import { oncePer } from '../../core/once.js';
import { digest } from './digest.js';
import type { Trace } from './trace.js';

interface TablePart {
  readonly table: ObjectName;
  readonly path: string;
}

/** A leaf whose values were brought in from outside: from a file, by another tool, or typed as literals. */
export interface LoadedLeaf extends TablePart {
  readonly kind: 'loaded';
  readonly type: string;
  /** What the source calls it. */
  readonly sourceName: string;
  /** Set if only its position tells it apart, which means nothing in any other load. */
  readonly load?: string | undefined;
  /** Set if only letter case tells its name from another's. */
  readonly exact?: true | undefined;
  /** Set for a leaf that SQL made and has yet to give a value. */
  readonly isEmpty?: true | undefined;
  /** Set for typed rows that format 1 noted. Definitions of that format say so. */
  readonly wasConstant?: true | undefined;
}

/** A derived leaf's digests as format 1 took them. */
export interface Format1 {
  readonly definition: string;
  readonly writes: readonly string[];
}

/** A leaf of a view, or of a table that SQL wrote. */
export interface DerivedLeaf extends TablePart {
  readonly kind: 'derived';
  readonly type: string;
  /** A digest that changes with the SQL and with the sources. */
  readonly definition: string;
  /** The digest of each statement that gave it values. */
  readonly writes: readonly string[];
  /** Undefined if they cannot be told. */
  readonly format1: () => Format1 | undefined;
  /** Set if format 1 noted it, so that its `definition` is of that format. */
  readonly isFormat1?: true | undefined;
  /** Set for a field as a statement on its own table read it. It has only its name, since its sources stand beside it. */
  readonly isEarlier?: true | undefined;
  /** Null if nothing is inherited, as for a leaf that was flattened out of JSON. */
  readonly trace: Trace | null;
}

/** The outline of a struct or an array: whether it is NULL, and how long. Each of its leaves shows that too. */
interface Outline extends TablePart {
  readonly kind: 'outline';
  readonly leaves: readonly Origin[];
}

/** A leaf as a query under `--approved` saw it, with its transform already applied. */
export interface TransformedLeaf {
  readonly kind: 'transformed';
  readonly leaf: TableLeaf;
  readonly transform: string;
}

interface Untraceable {
  readonly kind: 'untraceable';
  readonly what: string;
}

export type TableLeaf = LoadedLeaf | DerivedLeaf;
export type Origin = TableLeaf | Outline | TransformedLeaf | Untraceable;

/** A sketch is a copy of this as well as of its values. Counting leaves it out, and any other use is refused for it. */
export const SKETCH: Origin = { kind: 'untraceable', what: 'an HLL sketch' };

export const isSketch = (origin: Origin): boolean =>
  origin.kind === 'untraceable' && originId(origin) === originId(SKETCH);

export const isTableLeaf = (origin: Origin): origin is TableLeaf =>
  origin.kind === 'loaded' || origin.kind === 'derived';

export const tableId = oncePer((table: ObjectName) => `${table.temporary ? '~' : ''}${foldName(formatName(table))}`);

export const sameTable = (left: ObjectName, right: ObjectName): boolean => tableId(left) === tableId(right);

function identityOf(origin: Origin): unknown[] {
  switch (origin.kind) {
    case 'loaded':
      return [tableId(origin.table), origin.sourceName, origin.type, origin.load, origin.isEmpty];
    case 'derived':
      return [tableId(origin.table), origin.path, origin.type, origin.definition];
    case 'outline':
      return [tableId(origin.table), origin.path, digest(origin.leaves.map(originId).join())];
    case 'transformed':
      return [identityOf(origin.leaf), origin.transform];
    case 'untraceable':
      return [origin.what];
  }
}

/** Equal for two origins that stand for the same values. */
export const originId: (origin: Origin) => string = oncePer((origin) =>
  JSON.stringify([origin.kind, ...identityOf(origin)]),
);

export const distinctOrigins = <T extends Origin>(origins: readonly T[]): readonly T[] =>
  origins.length < 2 ? origins : [...new Map(origins.map((origin) => [originId(origin), origin])).values()];

/** As people write it: `customers.address.street`. */
export function originName(origin: Origin): string {
  if (origin.kind === 'untraceable') return origin.what;
  return origin.kind === 'transformed' ? originName(origin.leaf) : `${formatName(origin.table)}.${origin.path}`;
}
