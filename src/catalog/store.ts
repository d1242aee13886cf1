import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { quoteString, STORE_ALIAS } from '../core/duck/quote.js';
import { DuckblindError, present } from '../core/errors.js';
import { inOurWords } from '../core/system-errors.js';
import { Engine } from '../engine/engine.js';
import { canReplaceOpenFile, isOpenElsewhere } from '../system/files.js';
import { ifAllowed } from '../system/permissions.js';
import { Catalog } from './catalog.js';
import { exclusively, inUse } from './locks.js';
import {
  ensurePrivateFolder,
  removePrivateFolderIfUnused,
  revisionOfFile,
  type WorkspacePaths,
  withLogs,
} from './paths.js';
import { type EraseReceipt, replaceDatabase, rewriteDatabase, rewritePath } from './rewrite.js';
import { createScratch, removeScratch } from './scratch.js';

export type Access = 'read' | 'write';

const LOCK_PATIENCE_MS = 1500;
const LOCK_RETRY_MS = 50;

/** File locks do not tell two workspaces of one process apart, so those on one file take turns. */
const turns = new Map<string | Store, Promise<unknown>>();
const holders = new Map<string, Store>();
const openStores = new Set<Store>();

/** A second write within one tick of a file system's clock leaves a file's times as they were. That of FAT is 2 s. */
const tickOf = (mtimeMs: number): number => (mtimeMs % 1000 === 0 ? 2000 : 100);

/** Changes whenever the database does. Undefined while it was written too lately to be sure of that. */
function settledStamp(file: string): string | undefined {
  const stats = withLogs(file).flatMap((name) => fs.statSync(name, { throwIfNoEntry: false }) ?? []);
  if (stats.some(({ mtimeMs }) => Date.now() - mtimeMs < tickOf(mtimeMs))) return undefined;
  return stats.map(({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs]).join(' ');
}

/**
 * An engine and the workspace's database. The file is attached, and so locked, only while an operation runs.
 * Temporary tables live in the engine and outlast that.
 */
export class Store {
  readonly engine: Engine;
  readonly catalog: Catalog;
  /** Undefined for a workspace in memory. */
  readonly paths: WorkspacePaths | undefined;
  /** A private folder that is removed on close. */
  readonly scratch: string;
  /** Told of what went wrong after an operation took effect, which therefore does not fail. */
  readonly warn: (message: string) => void;
  readonly #readableFiles: string[] = [];
  #attached: Access | undefined;
  #createdDatabase = false;
  #createdFolder: boolean;
  #lockedDown = false;
  #closed = false;
  #ignoreSignal = (): void => {};

  private constructor(
    engine: Engine,
    paths: WorkspacePaths | undefined,
    scratch: string,
    createdFolder: boolean,
    warn: Store['warn'],
  ) {
    this.engine = engine;
    this.catalog = new Catalog(engine);
    this.paths = paths;
    this.scratch = scratch;
    this.warn = warn;
    this.#createdFolder = createdFolder;
    openStores.add(this);
  }

  /** `firstAccess` is what the first operation needs: one that writes keeps its spill files inside the workspace. */
  static async open(
    paths: WorkspacePaths | undefined,
    firstAccess: Access = 'read',
    warn: Store['warn'] = () => {},
  ): Promise<Store> {
    const createdFolder = paths !== undefined && firstAccess === 'write' && ensurePrivateFolder(paths);
    const engine = await Engine.open({ willListTables: paths && fs.existsSync(paths.database) });
    try {
      const scratch = await createScratch(engine, paths, firstAccess === 'write');
      await engine.spillTo(path.join(scratch, 'spill'));
      return new Store(engine, paths, scratch, createdFolder, warn);
    } catch (error) {
      await engine.close();
      if (paths && createdFolder) removePrivateFolderIfUnused(paths);
      throw error;
    }
  }

  /** Runs `work` on an engine of its own, which `signal` interrupts. The database is not opened. */
  static async briefly<T>(
    paths: WorkspacePaths | undefined,
    signal: AbortSignal,
    work: (store: Store) => Promise<T>,
  ): Promise<T> {
    const store = await Store.open(paths);
    const release = store.engine.obey(signal);
    try {
      return await work(store);
    } finally {
      release();
      await store.close();
    }
  }

  /**
   * For a process that will not wait for its work to unwind: removes all scratch files, and calls `die`. It does nothing
   * during a commit, since nobody could then tell whether the work was done.
   */
  static abandonAll(die: () => void): void {
    if ([...openStores].some(({ engine }) => engine.isUninterruptible)) return;
    try {
      for (const store of openStores) store.#removeFiles();
    } finally {
      die();
    }
  }

  /** Runs one operation. They run one at a time, and must not nest. */
  use<T>(access: Access, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.#inTurn(async () => {
      if (this.#closed) throw new DuckblindError('USAGE', 'The workspace is closed');
      // An earlier result that is still being read answers to its own signal no longer.
      this.#ignoreSignal();
      this.#ignoreSignal = this.engine.obey(signal);
      try {
        this.engine.throwIfInterrupted();
        await (access === 'write' ? this.ensureWritable() : this.#attachForReading());
        return await work();
      } finally {
        await this.#releaseWhenIdle();
      }
    });
  }

  /** Within an operation, makes the database writable, creating it if need be. The catalog may change. */
  async ensureWritable(): Promise<void> {
    if (this.#attached === 'write') return;
    await this.#detach();
    if (this.paths && path.dirname(this.paths.database) === this.paths.privateFolder) {
      this.#createdFolder = ensurePrivateFolder(this.paths) || this.#createdFolder;
    }
    await this.#attach('write');
  }

  /** Within an operation that writes, replaces the file by one that holds only what is live. */
  async rewrite(): Promise<EraseReceipt> {
    if (!this.paths || this.#createdDatabase) return { bytesBefore: 0, bytesAfter: 0 };
    const { database } = this.paths;
    return this.#apartFromRewrites(() => rewriteDatabase(this.engine, database, () => this.#detach()));
  }

  /** Within an operation that writes, takes another file for the database, unless that has changed since `revision`. */
  async adopt(file: string, revision: string, before: () => Promise<void>): Promise<void> {
    const { database } = present(this.paths);
    if (!this.#createdDatabase && revisionOfFile(database) !== revision) {
      throw new DuckblindError('LOCKED', 'Another process wrote to the database meanwhile, so nothing was changed', {
        hint: 'Try again when it has finished.',
      });
    }
    if (!fs.existsSync(file)) return before();
    // A new file's header must not be written over the one that replaces it.
    if (this.#createdDatabase) await this.#detach();
    await this.#apartFromRewrites(() => replaceDatabase(database, file, () => this.#detach(), before));
  }

  /** Lends an engine that can take and test locks, which ours cannot once it is locked down, or in a transaction. */
  async withLocks<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
    if (!this.#lockedDown && !this.engine.inTransaction && !this.engine.openStream) return work(this.engine);
    const engine = await Engine.open();
    return work(engine).finally(() => engine.close());
  }

  /** For files that a temporary table still reads. */
  keepReadable(...files: string[]): void {
    this.#readableFiles.push(...files);
  }

  /** For good, leaves the engine no file but its own and those that were kept readable. */
  async lockDown(): Promise<void> {
    if (this.#lockedDown) return;
    const database = this.paths?.database;
    const own = database ? [database, rewritePath(database)].flatMap(withLogs) : [];
    await this.engine.lockDown([...own, ...this.#readableFiles], [this.scratch]);
    this.#lockedDown = true;
  }

  close(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#closed) return;
      this.#closed = true;
      this.#ignoreSignal();
      try {
        await this.engine.abandonStream();
        if (this.engine.inTransaction) await this.catalog.rollback();
        await this.#release();
      } finally {
        await this.engine.close();
        this.#removeFiles();
      }
    });
  }

  #removeFiles(): void {
    openStores.delete(this);
    removeScratch(this.scratch);
    if (this.paths && this.#createdFolder) removePrivateFolderIfUnused(this.paths);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const key = this.paths?.database ?? this;
    const result = (turns.get(key) ?? Promise.resolve()).then(work);
    const done = (): void => void (turns.get(key) === turn && turns.delete(key));
    const turn: Promise<void> = result.then(done, done);
    turns.set(key, turn);
    return result;
  }

  async #attachForReading(): Promise<void> {
    if (this.#attached || !this.paths) return;
    this.catalog.unavailable = undefined;
    if (!fs.existsSync(this.paths.database)) return this.catalog.forgetStored();
    try {
      await this.#attach('read');
    } catch (error) {
      if (!(error instanceof DuckblindError) || error.code === 'CANCELLED') throw error;
      this.catalog.forgetStored();
      this.catalog.unavailable = error;
    }
  }

  async #attach(access: Access): Promise<void> {
    const file = this.paths?.database;
    const isNew = file !== undefined && !fs.existsSync(file);
    if (file !== undefined) await this.#takeOver(file);
    // Without a storage version, DuckDB 1.5 could not open the file.
    const options = access === 'read' ? ', READ_ONLY' : isNew ? ", STORAGE_VERSION 'v1.5.0'" : '';
    const attach = () => this.#attachCurrentFile(file, options);
    await this.#waitingForLock(access === 'write' ? () => this.#apartFromRewrites(attach) : attach);
    this.#attached = access;
    this.#createdDatabase = isNew;
    this.catalog.unavailable = undefined;
    if (file !== undefined) holders.set(file, this);
    if (isNew) ifAllowed(() => fs.chmodSync(file, 0o600));
    try {
      const stamp = file !== undefined && access === 'read' ? settledStamp(file) : undefined;
      if (file === undefined || isNew) this.catalog.forgetStored();
      else if (stamp === undefined || stamp !== this.catalog.stamp) await this.catalog.refresh();
      this.catalog.stamp = stamp;
    } catch (error) {
      await this.#detach();
      throw error;
    }
  }

  /** A rewrite may replace the file between our opening and locking it, and writes to the old one would be lost. */
  async #attachCurrentFile(file: string | undefined, options: string): Promise<void> {
    const inode = () => (file === undefined ? undefined : fs.statSync(file, { throwIfNoEntry: false })?.ino);
    const opened = inode();
    await this.engine
      .runToEnd(`ATTACH ${quoteString(file ?? ':memory:')} AS ${STORE_ALIAS} (TYPE duckdb${options})`)
      .catch((error) => {
        throw error.code === 'IO' && file && isOpenElsewhere(file) ? inUse('the database') : error;
      });
    if (opened === undefined || opened === inode()) return;
    await this.engine.uninterrupted(() => this.engine.run(`DETACH ${STORE_ALIAS}`));
    await this.#attachCurrentFile(file, options);
  }

  /** Where a file must be closed to be replaced, its own lock cannot keep a writer from getting in between. */
  #apartFromRewrites<T>(work: () => Promise<T>): Promise<T> {
    const database = this.paths?.database;
    if (database === undefined || canReplaceOpenFile()) return work();
    return this.withLocks((engine) => exclusively(engine, database, 'the database', work));
  }

  async #takeOver(file: string): Promise<void> {
    const holder = holders.get(file);
    if (holder?.engine.inTransaction) {
      throw new DuckblindError('LOCKED', `The database is in use by a transaction in this process (${process.pid})`);
    }
    if (holder) await holder.#release();
  }

  async #waitingForLock(attempt: () => Promise<unknown>): Promise<void> {
    for (let waited = 0; ; waited += LOCK_RETRY_MS) {
      try {
        return void (await attempt());
      } catch (error) {
        if (!(error instanceof DuckblindError) || error.code !== 'LOCKED' || waited >= LOCK_PATIENCE_MS) throw error;
        await sleep(LOCK_RETRY_MS);
      }
    }
  }

  /** A result that is still streaming keeps the file until it has been read. */
  async #releaseWhenIdle(): Promise<void> {
    const streaming = this.engine.openStream;
    if (!streaming) {
      this.#ignoreSignal();
      return this.#release();
    }
    // If this fails, the next operation or `close` tries again and has a caller to tell.
    streaming.finished.then(() => this.#inTurn(() => this.#releaseWhenIdle())).catch(() => {});
  }

  async #release(): Promise<void> {
    if (!this.paths || !this.#attached || this.engine.inTransaction) return;
    const unused = this.#createdDatabase && !this.catalog.hasStoredObjects();
    // What was committed is safe in the log, which the next write folds in.
    await this.#detach().catch((error) =>
      this.warn(`${inOurWords(error).summary}, so the database is not yet compacted`),
    );
    if (unused) fs.rmSync(this.paths.database, { force: true });
  }

  async #detach(): Promise<void> {
    if (!this.#attached) return;
    this.#attached = undefined;
    if (this.paths) holders.delete(this.paths.database);
    await this.engine.uninterrupted(() => this.engine.run(`DETACH ${STORE_ALIAS}`));
  }
}
