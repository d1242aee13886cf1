// Reads a column of strings or bytes. The binding makes a Buffer for each value, which costs ten times as much as
// decoding it, so values that lie close together in DuckDB's memory are read through one.
import duckdb from '@duckdb/node-bindings';

// A value is 4 bytes of length, and then either its own bytes or 4 of them and a pointer.
const ENTRY_SIZE = 16;
const ENTRY_WORDS = ENTRY_SIZE / 4;
const MAX_INLINED = 12;

/** Less than a page of memory, so all that lies between two values is as readable as they are. */
const MAX_GAP = 1024;

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Is given each value that is not NULL, not always in order. The next chunk reuses the memory. */
type Visitor = (row: number, memory: Buffer, start: number, end: number) => void;

export class StringColumn {
  readonly #entries: Buffer;
  readonly #words: Uint32Array;
  readonly #validity: Uint8Array | null;

  constructor(vector: duckdb.Vector, count: number) {
    this.#entries = asBuffer(duckdb.vector_get_data(vector, count * ENTRY_SIZE));
    this.#words = new Uint32Array(this.#entries.buffer, this.#entries.byteOffset, count * ENTRY_WORDS);
    this.#validity = duckdb.vector_get_validity(vector, Math.ceil(count / 64) * 8);
  }

  /** In bytes, of a value that is not NULL. */
  sizeOf(row: number): number {
    return this.#words[row * ENTRY_WORDS] as number;
  }

  /** Visits the rows from `first` up to `end`. */
  visit(first: number, end: number, visitor: Visitor): void {
    const entries = this.#entries;
    // The rows of a run, and the one whose pointer is its start. Its size is kept apart, since a pointer with a tag in
    // its top byte is too large for a number to hold exactly, and is a run of its own.
    let [run, lowest, start, size] = [[] as number[], 0, 0, 0];
    const readRun = (): void => {
      if (run.length === 0) return;
      const pointer = entries.byteOffset + lowest * ENTRY_SIZE + 8;
      const memory = asBuffer(duckdb.get_data_from_pointer(entries.buffer as ArrayBuffer, pointer, size));
      for (const row of run) {
        const offset = this.#addressOf(row) - start;
        visitor(row, memory, offset, offset + this.sizeOf(row));
      }
      run = [];
    };

    for (let row = first; row < end; row++) {
      if (this.isNull(row)) continue;
      const length = this.sizeOf(row);
      if (length <= MAX_INLINED) {
        visitor(row, entries, row * ENTRY_SIZE + 4, row * ENTRY_SIZE + 4 + length);
        continue;
      }
      const address = this.#addressOf(row);
      const offset = address - start;
      if (offset > size + MAX_GAP || offset + length < -MAX_GAP || !Number.isSafeInteger(address)) readRun();
      if (run.length === 0) [lowest, start, size] = [row, address, length];
      else if (offset < 0) [lowest, start, size] = [row, address, Math.max(size - offset, length)];
      else size = Math.max(size, offset + length);
      run.push(row);
    }
    readRun();
  }

  isNull(row: number): boolean {
    return this.#validity !== null && ((this.#validity[row >> 3] as number) & (1 << (row & 7))) === 0;
  }

  #addressOf(row: number): number {
    return (this.#words[row * ENTRY_WORDS + 2] as number) + (this.#words[row * ENTRY_WORDS + 3] as number) * 2 ** 32;
  }
}

/** `decode` must copy the bytes. */
export function readStrings<T>(
  vector: duckdb.Vector,
  count: number,
  decode: (memory: Buffer, start: number, end: number) => T,
): (T | null)[] {
  const values = new Array<T | null>(count).fill(null);
  new StringColumn(vector, count).visit(0, count, (row, memory, start, end) => {
    values[row] = decode(memory, start, end);
  });
  return values;
}

export const asText = (memory: Buffer, start: number, end: number): string => memory.toString('utf8', start, end);
