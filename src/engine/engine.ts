import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { quoteString } from '../core/duck/quote.js';
import { cancelled, DuckblindError, present } from '../core/errors.js';
import type { HostFunction } from '../core/host-function.js';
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
  SET TimeZone = 'UTC';
  SET Calendar = 'gregorian';
  SET max_streaming_buffer_size = '32KB';
`;

const INTERRUPT_RETRY_MS = 10;

/** DuckDB's first list of tables makes it define all its own views, which another connection can get on with. */
async function warmListing(instance: DuckDBInstance): Promise<void> {
  const connection = await instance.connect();
  await connection.run('SELECT sql FROM duckdb_tables()').finally(() => connection.closeSync());
}

/** One in-memory DuckDB with one connection. Every error that it throws is a `DuckblindError`. */
export class Engine {
  readonly #instance: DuckDBInstance;
  readonly #connection: DuckDBConnection;
  readonly #registered = new Set<string>();
  #stream: TextStream | undefined;
  #transactionOpen = false;
  #interrupted = false;
  #shielded = false;
  #running = 0;
  #warming: Promise<void> | undefined;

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
    for (const hostFunction of functions) {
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
      if (!this.#shielded) this.#connection.interrupt();
      void this.openStream?.discard(cancelled());
      // DuckDB forgets an interrupt that comes while a statement is still on its way to a thread.
      if (this.#running > 0 || this.openStream) retry = setTimeout(interrupt, INTERRUPT_RETRY_MS);
    };
    this.#interrupted = signal?.aborted ?? false;
    signal?.addEventListener('abort', interrupt);
    return () => {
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
    if (this.#interrupted && !this.#shielded) throw cancelled();
  }

  /** Whether a commit or a clean-up is under way, which no interrupt stops. */
  get isUninterruptible(): boolean {
    return this.#shielded;
  }

  /** Runs clean-up that has to happen, whether an interrupt came before it or comes during it. */
  async uninterrupted<T>(work: () => Promise<T>): Promise<T> {
    const wasShielded = this.#shielded;
    this.#shielded = true;
    try {
      return await work();
    } finally {
      this.#shielded = wasShielded;
    }
  }

  async close(): Promise<void> {
    await this.#warming;
    this.#connection.closeSync();
    this.#instance.closeSync();
  }

  async #attempt<T>(work: () => Promise<T>): Promise<T> {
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
