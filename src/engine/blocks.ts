// A streamed column of text as blocks of lines, which can be written out as they are.
import type { DuckDBDataChunk } from '@duckdb/node-api';
import duckdb from '@duckdb/node-bindings';
import { StringColumn } from './strings.js';

/** A chunk of long values can be more than a string may hold, so it is handed on in parts of about this size. */
const BLOCK_BYTES = 2 ** 22;

const LINE_FEED = 0x0a;

/** Some of a stream's values. */
export interface Block {
  /** UTF-8, with a line feed after each value. */
  readonly bytes: Buffer;
  /** Where each of those line feeds is. */
  readonly ends: readonly number[];
}

export const valuesOf = ({ bytes, ends }: Block): string[] =>
  ends.map((end, index) => bytes.toString('utf8', (ends[index - 1] ?? -1) + 1, end));

/**
 * Neighbouring values mostly lie end to end. They are copied as one, and then moved apart, which needs no objects.
 * `ends` has an entry for each row from `first`, and a NULL's repeats the one before it.
 */
function copyValues(column: StringColumn, first: number, ends: readonly number[]): Buffer {
  const endOf = (row: number): number => (row < first ? -1 : (ends[row - first] as number));
  const bytes = Buffer.allocUnsafe(endOf(first + ends.length - 1) + 1);
  let source: Buffer | undefined;
  let [from, to, firstRow, lastRow] = [0, 0, 0, 0];
  const copy = (): void => {
    let at = endOf(lastRow) - (to - from);
    source?.copy(bytes, at, from, to);
    for (let row = firstRow; row < lastRow; row++) {
      const size = column.sizeOf(row);
      bytes.copyWithin(endOf(row) - size, at, at + size);
      at += size;
    }
  };
  column.visit(first, first + ends.length, (row, memory, start, end) => {
    if (memory !== source || start !== to || row !== lastRow + 1) {
      copy();
      source = memory;
      from = start;
      firstRow = row;
    }
    to = end;
    lastRow = row;
  });
  copy();
  for (const end of ends) if (end >= 0) bytes[end] = LINE_FEED;
  return bytes;
}

/** A NULL is no line. */
export function* blocksOf({ chunk, rowCount }: DuckDBDataChunk): Generator<Block, undefined> {
  const column = new StringColumn(duckdb.data_chunk_get_vector(chunk, 0), rowCount);
  for (let first = 0; first < rowCount; ) {
    const rowEnds: number[] = [];
    const ends: number[] = [];
    for (let end = -1, row = first; row < rowCount && end < BLOCK_BYTES; row++) {
      if (!column.isNull(row)) {
        end += column.sizeOf(row) + 1;
        ends.push(end);
      }
      rowEnds.push(end);
    }
    if (ends.length > 0) yield { bytes: copyValues(column, first, rowEnds), ends };
    first += rowEnds.length;
  }
  // The garbage collector does not know how much memory a chunk holds, and would be in no hurry to free it.
  duckdb.data_chunk_reset(chunk);
}
