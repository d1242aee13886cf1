import type { DuckDBResult } from '@duckdb/node-api';
import { type Block, blocksOf, valuesOf } from './blocks.js';
import { translateEngineError } from './errors.js';

/** The single VARCHAR column of a running query, read once, in batches. */
export class TextStream implements AsyncIterable<string[]> {
  #result: DuckDBResult | undefined;
  #buffered: IterableIterator<Block, undefined>[] = [];
  #failure: unknown;
  #fetching: Promise<void> | undefined;
  readonly #interrupt: () => void;
  #isDiscarded = false;
  #finish = (): void => {};

  /** Resolves when the query no longer occupies the engine. */
  readonly finished = new Promise<void>((resolve) => {
    this.#finish = resolve;
  });

  constructor(result: DuckDBResult, interrupt: () => void) {
    this.#result = result;
    this.#interrupt = interrupt;
  }

  get isDiscarded(): boolean {
    return this.#isDiscarded;
  }

  get isOpen(): boolean {
    return this.#result !== undefined;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<string[]> {
    for await (const block of this.blocks()) yield valuesOf(block);
  }

  async *blocks(): AsyncGenerator<Block> {
    try {
      for (;;) {
        const block = this.#buffered[0]?.next().value;
        if (block) yield block;
        else if (this.#buffered.length > 0) this.#buffered.shift();
        else if (this.#result) await this.#fetch();
        else if (this.#failure) throw this.#failure;
        else return;
      }
    } finally {
      await this.discard();
    }
  }

  /** Reads the rest into memory, since an unread result blocks its connection. */
  async buffer(): Promise<void> {
    while (this.#result) {
      // A chunk's values may lie in the database's own memory, which the next statement can close.
      this.#buffered.push(...this.#buffered.splice(-1).map((blocks) => [...blocks].values()));
      await this.#fetch();
    }
  }

  /** Ends the query. A later read fails with `reason`, if there is one, instead of seeming complete. */
  async discard(reason?: Error): Promise<void> {
    if (!this.#result) return;
    this.#isDiscarded = true;
    this.#failure ??= reason;
    this.#buffered = [];
    // Closing a running query waits for its threads, which may be waiting for this one to run a JavaScript function.
    this.#interrupt();
    while (this.#result) await this.#fetch();
  }

  #fetch(): Promise<void> {
    this.#fetching ??= this.#fetchChunk().finally(() => {
      this.#fetching = undefined;
    });
    return this.#fetching;
  }

  async #fetchChunk(): Promise<void> {
    try {
      const chunk = await this.#result?.fetchChunk();
      if (!chunk?.rowCount) return this.#close();
      if (this.#isDiscarded) return;
      this.#buffered.push(blocksOf(chunk));
    } catch (error) {
      if (!this.#isDiscarded) this.#failure = translateEngineError(error);
      this.#close();
    }
  }

  #close(): void {
    this.#result?.closeSync();
    this.#result = undefined;
    this.#finish();
  }
}
