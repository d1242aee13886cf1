import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { badOption } from '../core/errors.js';
import { formatName } from '../core/names.js';
import { inOurWords } from '../core/system-errors.js';
import { audit } from './audit.js';
import { removeRefusedRun } from './paths.js';
import type { EraseReceipt } from './rewrite.js';
import { removeAbandonedScratch } from './scratch.js';
import { removeUnusedSharedNotes } from './shared-notes.js';
import type { Store } from './store.js';

export type { EraseReceipt };

function refuseInTransaction({ engine }: Store): void {
  if (engine.inTransaction) throw badOption('Nothing can be erased inside a transaction', 'COMMIT or ROLLBACK first.');
}

/** Rewrites the database, so that nothing that was deleted is left in the file. Past SQL may quote it, and goes too. */
export async function purge(store: Store): Promise<EraseReceipt> {
  refuseInTransaction(store);
  for (const file of Object.values(store.paths?.histories ?? {})) fs.rmSync(file, { force: true });
  // A query that was killed before the workspace had a private folder left its spill files in the system's.
  const parents = [os.tmpdir(), path.dirname(store.scratch)];
  await store.withLocks(async (engine) => {
    for (const parent of new Set(parents)) await removeAbandonedScratch(engine, parent);
  });
  if (store.paths) removeRefusedRun(store.paths);
  await removeUnusedSharedNotes(store.catalog, false);
  return store.rewrite();
}

export async function eraseTable(store: Store, name: string): Promise<EraseReceipt> {
  refuseInTransaction(store);
  const { catalog } = store;
  const table = catalog.requireTable(name);
  await catalog.atomically(() => catalog.drop(table));
  audit(store, 'drop', { table: name });
  return purge(store).catch((error: unknown) => {
    throw inOurWords(error).with({
      hint: `${formatName(table.name)} is dropped, but not yet erased. Finish with: duckblind purge`,
    });
  });
}
