// A history holds all its ancestors, so along a chain of tables the notes would grow with the square of its length.
// In a long history each derived leaf is therefore a shared note, which names those that it came from.
import type { Catalog } from '../../catalog/catalog.js';
import { keysSharedBy, removeUnusedSharedNotes, sharedNotesName } from '../../catalog/shared-notes.js';
import { present } from '../../core/errors.js';
import { once, oncePer } from '../../core/once.js';
import { digest } from '../../sql/lineage/digest.js';
import type { Origin } from '../../sql/lineage/origin.js';
import {
  type FindShared,
  type HistoryNote,
  readHistory,
  readLeaf,
  type Share,
  storedHistory,
  storedLeaf,
} from './stored-form.js';

const MOST_GENERATIONS = 12;

/** By the body of its note. */
const leafOfNote = new WeakMap<object, Origin>();
const keyOfLeaf = new WeakMap<Origin, string>();
const tidied = new WeakSet<Catalog>();

function parentsOf(origin: Origin): readonly Origin[] {
  if (origin.kind === 'outline') return origin.leaves;
  if (origin.kind === 'transformed') return [origin.leaf];
  if (origin.kind !== 'derived' || !origin.trace) return [];
  return [...origin.trace.copies, ...origin.trace.uses.flatMap(({ origins }) => origins)];
}

function isLong({ leaves, rows }: HistoryNote): boolean {
  let generation = [...leaves.flatMap(([, leaf]) => leaf ?? []), ...rows.flatMap(({ origins }) => origins)];
  for (let count = 0; count < MOST_GENERATIONS && generation.length > 0; count++) {
    if (generation.some((origin) => keyOfLeaf.has(origin))) return true;
    generation = [...new Set(generation.flatMap(parentsOf))];
  }
  return generation.length > 0;
}

/** The body of a history's note. It writes the shared notes that this refers to. */
export async function historyBody(catalog: Catalog, temporary: boolean, history: HistoryNote): Promise<unknown> {
  if (!isLong(history)) return storedHistory(history);
  if (!tidied.has(catalog)) await removeUnusedSharedNotes(catalog, temporary);
  tidied.add(catalog);
  const holder = sharedNotesName(temporary);
  const stored = catalog.notesAbout(holder);
  const added = new Map<string, unknown>();
  const exists = (key: string): boolean => stored.has(key) || added.has(key);
  const share: Share = (leaf) => {
    const known = keyOfLeaf.get(leaf);
    if (known !== undefined && exists(known)) return known;
    const body = storedLeaf(leaf, share);
    const key = digest(JSON.stringify(body));
    keyOfLeaf.set(leaf, key);
    if (!exists(key)) added.set(key, body);
    return key;
  };
  const body = storedHistory(history, share);
  await catalog.addNotes(holder, added);
  return body;
}

/** The shared leaves that a note names, as they are now. A chain can be longer than the stack is deep. */
function sharedLeavesOf(catalog: Catalog, temporary: boolean, note: object): FindShared {
  const stored = catalog.notesAbout(sharedNotesName(temporary));
  const bodyOf = (key: string) => stored.get(key)?.body as object | undefined;
  const find: FindShared = (key) => leafOfNote.get(bodyOf(key) ?? {});
  const entered = new Set<string>();
  for (const pending = [...keysSharedBy(note)]; pending.length > 0; ) {
    const key = present(pending.pop());
    const body = bodyOf(key);
    if (!body || leafOfNote.has(body)) continue;
    if (entered.has(key)) {
      const leaf = readLeaf(body, find);
      leafOfNote.set(body, leaf);
      keyOfLeaf.set(leaf, key);
    } else pending.push(key, ...keysSharedBy(body));
    entered.add(key);
  }
  const leaves = new Map(keysSharedBy(note).map((key) => [key, find(key)]));
  return (key) => leaves.get(key);
}

/** Reads a history's note when it is asked to, however the catalog has changed by then. */
export const historyReader = oncePer((note: object, catalog: Catalog, temporary: boolean): (() => HistoryNote) => {
  const findShared = sharedLeavesOf(catalog, temporary, note);
  return once(() => readHistory(note, findShared));
});
