import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { quoteString } from '../core/duck/quote.js';
import { cancelled, DuckblindError, present } from '../core/errors.js';
import { type HostFunction, TAKE_TURN } from '../core/host-function.js';
import type { SqlType } from '../core/types.js';
import type { Value } from '../core/values.js';
import { type ColumnReading, columnReading } from './column-types.js';
import { fromBinding } from './convert.js';
import { takeDatabase } from './database.js';
import { translateEngineError } from './errors.js';
import { containerSettings } from './memory-limit.js';
import { scalarFunction } from './scalar-function.js';
import { TextStream } from './text-stream.js';

// These cannot be given to a database as it opens. A stream's reader waits until the buffer is full again, so only
// with a small one do DuckDB and JavaScript work at the same time.
const CONNECTION_SETTINGS = `
  SET GLOBAL TimeZone = 'UTC';
  SET GLOBAL Calendar = 'gregorian';
  SET max_streaming_buffer_size = '32KB';
`;

const INTERRUPT_RETRY_MS = 10;

const nothing = (): void => {};

/** DuckDB's first list of tables makes it define all its own views, which another connection can get on with. */
async function warmListing(instance: DuckDBInstance): Promise<void> {
  const connection = await instance.connect();
  await connection.run('SELECT sql FROM duckdb_tables()').finally(() => connection.closeSync());
}

/** One in-memory DuckDB with one connection, on which statements take turns. Every error that it throws is a `DuckblindError`. */
export class Engine {
  readonly #instance: DuckDBInstance;
  readonly #connection: DuckDBConnection;
  readonly #registered = new Set<string>();
  /** By name, the statement that set each. */
  readonly #variables = new Map<string, string>();
  #stream: TextStream | undefined;
  #transactionOpen = false;
  #interrupted = false;
  #shields = 0;
  #running = 0;
  #warming: Promise<void> | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #signal: AbortSignal | undefined;

  private constructor(instance: DuckDBInstance, connection: DuckDBConnection) {
    this.#instance = instance;
    this.#connection = connection;
  }

  static async open({ willListTables = false } = {}): Promise<Engine> {
    const instance = new DuckDBInstance(await takeDatabase());
    const engine = new Engine(instance, await instance.connect());
    if (willListTables) engine.#warming = warmListing(instance).catch(() => {});
    await engine.run(`${CONNECTION_SETTINGS} ${containerSettings()}`);
    return engine;
  }

  /** Names the folder for what does not fit in memory. */
  async spillTo(directory: string): Promise<void> {
    await this.run(`SET temp_directory = ${quoteString(directory)}`);
  }

  /** Runs statements, and returns how many rows the last one changed. */
  run(sql: string): Promise<number> {
    return this.#attempt(async () => (await this.#connection.run(sql)).rowsChanged);
  }

  /** `values` are SQL, by name. */
  async setVariables(values: ReadonlyMap<string, string>): Promise<void> {
    const statements = [...values].map(([name, sql]) => [name, `SET VARIABLE ${name} = ${sql};`] as const);
    await this.run(statements.map(([, statement]) => statement).join(''));
    for (const [name, statement] of statements) this.#variables.set(name, statement);
  }

  /**
   * Runs a statement on a second connection while `work` uses this one, and stops it if that fails. The statement sees
   * the variables, but no temporary table and nothing that is yet to be committed.
   */
  async runBeside<T>(sql: string, work: () => Promise<T>): Promise<[changed: number, result: T]> {
    const other = new Engine(this.#instance, await this.#instance.connect());
    const ending = new AbortController();
    const release = other.obey(AbortSignal.any([ending.signal, ...(this.#signal ? [this.#signal] : [])]));
    const ready = this.#variables.size > 0 ? other.run([...this.#variables.values()].join('')) : undefined;
    const changed = Promise.resolve(ready).then(() => other.run(sql));
    const settled = Promise.allSettled([changed]);
    try {
      const result = await work();
      return [await changed, result];
    } finally {
      ending.abort();
      await settled;
      release();
      other.#connection.closeSync();
    }
  }

  /** For a statement that, if it were stopped halfway, could fail and yet take effect. */
  async runToEnd(sql: string): Promise<void> {
    await this.#stream?.buffer();
    this.throwIfInterrupted();
    await this.uninterrupted(() => this.run(sql));
  }

  /** Rows as objects, for our own bookkeeping queries. A BIGINT is a bigint and an INTEGER a number. */
  rows<Row>(sql: string): Promise<Row[]> {
    return this.#attempt(async () => (await this.#connection.runAndReadAll(sql)).getRowObjectsJS() as Row[]);
  }

  /** How many rows a query gives. */
  async count(sql: string): Promise<number> {
    const [row] = await this.rows<{ count: bigint }>(`SELECT count(*) AS count FROM (${sql})`);
    return Number(present(row).count);
  }

  /** Rows of exact values, from a query whose columns have the storage form of `types`. */
  values(sql: string, types: readonly SqlType[]): Promise<Value[][]> {
    return this.#attempt(async () => {
      const rows = (await this.#connection.runAndReadAll(sql)).getRows();
      return rows.map((row) => types.map((type, index) => fromBinding(type, row[index] ?? null)));
    });
  }

  /**
   * Starts a query of one VARCHAR column. If another statement comes before it is read, the rest is kept in memory.
   * Give the column a name: to make one up, DuckDB first builds a table of its keywords.
   */
  stream(sql: string): Promise<TextStream> {
    return this.#attempt(async () => {
      // A stream is prepared first, and then planned again. As a parameter, the query is planned only once.
      const result = await this.#connection.stream('FROM query($1)', [sql]);
      this.#stream = new TextStream(result, () => this.stopStatement());
      return this.#stream;
    });
  }

  /** The streamed result that has yet to be read to its end, if any. */
  get openStream(): TextStream | undefined {
    return this.#stream?.isOpen ? this.#stream : undefined;
  }

  async abandonStream(): Promise<void> {
    await this.#stream?.discard(new DuckblindError('USAGE', 'The workspace was closed before this result was read'));
  }

  /** The columns of a query, which is not run. */
  columns(sql: string): Promise<(ColumnReading & { name: string })[]> {
    return this.#attempt(async () => {
      const statement = await this.#connection.prepare(sql);
      const columns = Array.from({ length: statement.columnCount }, (_, index) => ({
        name: statement.columnName(index),
        ...columnReading(statement.columnType(index)),
      }));
      statement.destroySync();
      return columns;
    });
  }

  async register(functions: Iterable<HostFunction>): Promise<void> {
    const given = [...functions];
    for (const hostFunction of given.length > 0 ? [TAKE_TURN, ...given] : []) {
      if (this.#registered.has(hostFunction.name)) continue;
      await this.#attempt(async () => this.#connection.registerScalarFunction(scalarFunction(hostFunction)));
      this.#registered.add(hostFunction.name);
    }
  }

  get inTransaction(): boolean {
    return this.#transactionOpen;
  }

  async begin(): Promise<void> {
    await this.runToEnd('BEGIN');
    this.#transactionOpen = true;
  }

  async commit(): Promise<void> {
    await this.runToEnd('COMMIT');
    this.#transactionOpen = false;
  }

  async rollback(): Promise<void> {
    this.#transactionOpen = false;
    await this.#stream?.buffer();
    // A failed COMMIT has ended the transaction already.
    await this.uninterrupted(() => this.run('ROLLBACK')).catch(() => {});
    // Functions registered inside the transaction go with it.
    this.#registered.clear();
  }

  /** For good, takes away every file but these, and the means to change that. */
  async lockDown(files: readonly string[], directories: readonly string[]): Promise<void> {
    await this.run(`
      SET allowed_paths = [${files.map(quoteString).join(', ')}];
      SET allowed_directories = [${directories.map(quoteString).join(', ')}];
      SET enable_external_access = false;
      SET allowed_configs = ['memory_limit', 'max_memory', 'threads', 'worker_threads'];
      SET lock_configuration = true;
    `);
  }

  /** Once `signal` is aborted, stops the running statement and fails those that follow. It returns how to end that. */
  obey(signal: AbortSignal | undefined): () => void {
    let retry: NodeJS.Timeout | undefined;
    const interrupt = (): void => {
      this.#interrupted = true;
      if (!this.isUninterruptible) this.#connection.interrupt();
      void this.openStream?.discard(cancelled());
      // DuckDB forgets an interrupt that comes while a statement is still on its way to a thread.
      if (this.#running > 0 || this.openStream) retry = setTimeout(interrupt, INTERRUPT_RETRY_MS);
    };
    this.#interrupted = signal?.aborted ?? false;
    this.#signal = signal;
    signal?.addEventListener('abort', interrupt);
    return () => {
      if (this.#signal === signal) this.#signal = undefined;
      signal?.removeEventListener('abort', interrupt);
      clearTimeout(retry);
    };
  }

  /** Stops the running statement, and only that. */
  stopStatement(): void {
    this.#connection.interrupt();
  }

  /** Long work in JavaScript calls this now and then, so that it too can be cancelled. */
  throwIfInterrupted(): void {
    if (this.#interrupted && !this.isUninterruptible) throw cancelled();
  }

  /** Whether a commit or a clean-up is under way, which no interrupt stops. */
  get isUninterruptible(): boolean {
    return this.#shields > 0;
  }

  /** Runs clean-up that has to happen, whether an interrupt came before it or comes during it. */
  async uninterrupted<T>(work: () => Promise<T>): Promise<T> {
    this.#shields++;
    try {
      return await work();
    } finally {
      this.#shields--;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#warming, this.#lastTurn]);
    this.#connection.closeSync();
    this.#instance.closeSync();
  }

  #attempt<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#lastTurn.then(() => this.#perform(work));
    // It must not keep the result alive.
    this.#lastTurn = result.then(nothing, nothing);
    return result;
  }

  async #perform<T>(work: () => Promise<T>): Promise<T> {
    await this.#stream?.buffer();
    this.throwIfInterrupted();
    this.#running++;
    try {
      return await work();
    } catch (error) {
      throw translateEngineError(error);
    } finally {
      this.#running--;
    }
  }
}
