// Notes that other notes refer to, so that what many of them would repeat is stored once. Each is named by a digest of
// its body, and never changes. Stored and temporary objects each have their own, since either can outlast the other.
import type { ObjectName } from '../core/names.js';
import type { Catalog } from './catalog.js';

/** The body of any note that refers to shared ones lists their keys. */
export interface Sharing {
  readonly shares?: readonly string[] | undefined;
}

/** No table's name can hold a dot. */
const HOLDER = 'duckblind.shared';

export const sharedNotesName = (temporary: boolean): ObjectName => ({ dataset: null, name: HOLDER, temporary });

export const keysSharedBy = (body: unknown): readonly string[] => (body as Sharing | null | undefined)?.shares ?? [];

/** Removes those that no object's notes lead to any more. */
export async function removeUnusedSharedNotes(catalog: Catalog, temporary: boolean): Promise<void> {
  const holder = sharedNotesName(temporary);
  const notes = catalog.allNotes().filter(({ name }) => name.temporary === temporary);
  const used = new Set(notes.flatMap(({ name, body }) => (name.name === HOLDER ? [] : keysSharedBy(body))));
  for (const key of used) for (const inner of keysSharedBy(catalog.note(holder, key))) used.add(inner);
  const unused = notes.filter(({ name, topic }) => name.name === HOLDER && !used.has(topic));
  await catalog.removeNotes(
    holder,
    unused.map(({ topic }) => topic),
  );
}
