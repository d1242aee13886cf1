// Lineage as the database holds it. Origins refer to one another many times over, so each is written once, after all
// that it refers to, and named by its position. A note may also name an origin by the key of a shared note.
import * as v from 'valibot';
import { checkFormatVersion, DuckblindError } from '../../core/errors.js';
import { oncePer } from '../../core/once.js';
import { type DerivedLeaf, isTableLeaf, type Origin, originId, type TableLeaf } from '../../sql/lineage/origin.js';
import { MANNERS, ROLES, type Trace, type Use } from '../../sql/lineage/trace.js';

/** A note of form 1 names no form. Only one that refers to shared notes needs form 3. */
const [FORM, SHARING_FORM] = [2, 3];

export interface HistoryNote {
  readonly leaves: readonly (readonly [string, TableLeaf | null])[];
  readonly rows: readonly Use[];
  /** The last load that it takes into account. */
  readonly loadId: string | undefined;
}

/** A place in the note's `origins`, or if it is negative, in its `shares`: -1 is the first. */
const Reference = v.object({ origin: v.number() });
const Uses = v.array(v.object({ role: v.picklist(ROLES), manner: v.picklist(MANNERS), origins: v.array(Reference) }));
const Texts = v.array(v.string());
const Flag = v.optional(v.literal(true));
const place = {
  table: v.object({ dataset: v.nullable(v.string()), name: v.string(), temporary: v.boolean() }),
  path: v.string(),
};

const StoredOrigin = v.variant('kind', [
  v.object({
    kind: v.literal('loaded'),
    ...place,
    type: v.string(),
    sourceName: v.string(),
    load: v.optional(v.string()),
    exact: Flag,
    constant: Flag,
  }),
  v.object({
    kind: v.literal('derived'),
    ...place,
    type: v.string(),
    definition: v.string(),
    writes: Texts,
    format1: v.optional(v.object({ definition: v.string(), writes: Texts })),
    isEarlier: Flag,
    // A leaf is a scalar, so its trace has no parts.
    trace: v.nullable(v.object({ copies: v.array(Reference), computed: v.boolean(), uses: Uses })),
  }),
  v.object({ kind: v.literal('outline'), ...place, leaves: v.array(Reference) }),
  v.object({ kind: v.literal('treated'), leaf: Reference, treatment: v.string() }),
  v.object({ kind: v.literal('untraceable'), what: v.string() }),
]);

const noteOf = <Value extends v.GenericSchema>(value: Value) =>
  v.object({ form: v.optional(v.number(), 1), origins: v.array(StoredOrigin), shares: v.optional(Texts), value });

const StoredUses = noteOf(Uses);
const StoredLeaf = noteOf(Reference);
const StoredHistory = noteOf(
  v.object({
    leaves: v.array(v.tuple([v.string(), v.nullable(Reference)])),
    rows: Uses,
    loadId: v.optional(v.string()),
  }),
);

type Stored<Schema extends v.GenericSchema> = v.InferOutput<Schema>;

/** Gives the key of the shared note that holds a leaf. */
export type Share = (leaf: DerivedLeaf) => string;

/** Gives the leaf that a shared note holds. */
export type FindShared = (key: string) => Origin | undefined;

class Writer {
  readonly #origins: Stored<typeof StoredOrigin>[] = [];
  readonly #shares: string[] = [];
  readonly #positions = new Map<string, number>();
  readonly #share: Share | undefined;

  constructor(share?: Share) {
    this.#share = share;
  }

  readonly refer = (origin: Origin): Stored<typeof Reference> => {
    const id = originId(origin);
    const position =
      this.#positions.get(id) ??
      (this.#share && origin.kind === 'derived' ? -this.#shares.push(this.#share(origin)) : this.add(origin));
    this.#positions.set(id, position);
    return { origin: position };
  };

  add(origin: Origin): number {
    return this.#origins.push(this.#stored(origin)) - 1;
  }

  note<Value>(value: Value) {
    const origins = this.#origins;
    return this.#share ? { form: SHARING_FORM, value, origins, shares: this.#shares } : { form: FORM, value, origins };
  }

  uses(uses: readonly Use[]): Stored<typeof Uses> {
    return uses.map(({ role, manner, origins }) => ({ role, manner, origins: origins.map(this.refer) }));
  }

  #stored(origin: Origin): Stored<typeof StoredOrigin> {
    switch (origin.kind) {
      case 'loaded': {
        const { kind, table, path, type, sourceName, load, exact, wasConstant } = origin;
        return { kind, table, path, type, sourceName, load, exact, constant: wasConstant };
      }
      case 'derived': {
        const { kind, table, path, type, definition, isEarlier, trace } = origin;
        const format1 = origin.format1();
        return {
          ...{ kind, table, path, type, definition, writes: [...origin.writes], isEarlier },
          format1: format1 && { definition: format1.definition, writes: [...format1.writes] },
          trace: trace && {
            copies: trace.copies.map(this.refer),
            computed: trace.computed,
            uses: this.uses(trace.uses),
          },
        };
      }
      case 'outline':
        return { kind: 'outline', table: origin.table, path: origin.path, leaves: origin.leaves.map(this.refer) };
      case 'transformed':
        return { kind: 'treated', leaf: this.refer(origin.leaf), treatment: origin.transform };
      case 'untraceable':
        return { kind: 'untraceable', what: origin.what };
    }
  }
}

const damaged = (): DuckblindError =>
  new DuckblindError('DAMAGED', 'What the database notes about the sources of a table or view is damaged', {
    hint: 'Make it again.',
  });

const soleUsesOf = oncePer((_: Origin): Use[] => []);

/** Each table of a chain repeats the uses of the one before. As the same objects, they are quick to tell apart. */
function sameAsBefore(use: Use): Use {
  const [origin] = use.origins;
  if (!origin || use.origins.length > 1) return use;
  const known = soleUsesOf(origin);
  const same = known.find(({ role, manner }) => role === use.role && manner === use.manner);
  if (!same) known.push(use);
  return same ?? use;
}

class Reader {
  readonly #origins: Origin[] = [];
  readonly #shared: readonly (Origin | undefined)[];

  constructor({ form, origins, shares = [] }: Omit<Stored<typeof StoredUses>, 'value'>, findShared?: FindShared) {
    this.#shared = shares.map((key) => findShared?.(key));
    for (const origin of origins) this.#origins.push(this.#read(origin, form));
  }

  readonly origin = ({ origin }: Stored<typeof Reference>): Origin => {
    const found = origin < 0 ? this.#shared[-origin - 1] : this.#origins[origin];
    if (!found) throw damaged();
    return found;
  };

  leaf(reference: Stored<typeof Reference>): TableLeaf {
    const origin = this.origin(reference);
    if (!isTableLeaf(origin)) throw damaged();
    return origin;
  }

  uses(uses: Stored<typeof Uses>): Use[] {
    return uses.map((use) => sameAsBefore({ ...use, origins: use.origins.map(this.origin) }));
  }

  #read(stored: Stored<typeof StoredOrigin>, form: number): Origin {
    switch (stored.kind) {
      case 'loaded': {
        const { constant, ...leaf } = stored;
        return { ...leaf, wasConstant: constant };
      }
      case 'derived': {
        const { definition, writes } = stored;
        const format1 = form === 1 ? { definition, writes } : stored.format1;
        const trace: Trace | null = stored.trace && {
          copies: stored.trace.copies.map(this.origin),
          computed: stored.trace.computed,
          uses: this.uses(stored.trace.uses),
          parts: [],
        };
        return { ...stored, format1: () => format1, isFormat1: format1?.definition === definition || undefined, trace };
      }
      case 'outline':
        return { ...stored, leaves: stored.leaves.map(this.origin) };
      case 'treated':
        return { kind: 'transformed', leaf: this.leaf(stored.leaf), transform: stored.treatment };
      case 'untraceable':
        return stored;
    }
  }
}

function checked<Schema extends v.GenericSchema>(schema: Schema, note: unknown): Stored<Schema> {
  checkFormatVersion('A note in the database', Number(Object(note).form), SHARING_FORM);
  const { success, output } = v.safeParse(schema, note);
  if (!success) throw damaged();
  return output;
}

export function storedUses(uses: readonly Use[]): Stored<typeof StoredUses> {
  const writer = new Writer();
  return writer.note(writer.uses(uses));
}

export function readUses(note: unknown): Use[] {
  const stored = checked(StoredUses, note);
  return new Reader(stored).uses(stored.value);
}

export function storedLeaf(leaf: DerivedLeaf, share: Share): Stored<typeof StoredLeaf> {
  const writer = new Writer(share);
  return writer.note({ origin: writer.add(leaf) });
}

export function readLeaf(note: unknown, findShared: FindShared): TableLeaf {
  const stored = checked(StoredLeaf, note);
  return new Reader(stored, findShared).leaf(stored.value);
}

export function storedHistory({ leaves, rows, loadId }: HistoryNote, share?: Share): Stored<typeof StoredHistory> {
  const writer = new Writer(share);
  const stored = leaves.map(([path, leaf]): [string, Stored<typeof Reference> | null] => [
    path,
    leaf && writer.refer(leaf),
  ]);
  return writer.note({ leaves: stored, rows: writer.uses(rows), loadId });
}

export function readHistory(note: unknown, findShared: FindShared): HistoryNote {
  const stored = checked(StoredHistory, note);
  const reader = new Reader(stored, findShared);
  const { leaves, rows, loadId } = stored.value;
  return { leaves: leaves.map(([path, leaf]) => [path, leaf && reader.leaf(leaf)]), rows: reader.uses(rows), loadId };
}
