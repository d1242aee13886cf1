import type { RowSource } from '../core/duck/row-source.js';
import { badOption, locating, type Span } from '../core/errors.js';
import { checkRoomForRows } from '../core/heap.js';
import { bigQuerySchema, type TableFieldSchema } from '../core/schema.js';
import { containsKind, type Field } from '../core/types.js';
import { type Block, valuesOf } from '../engine/blocks.js';
import { type DelimitedFormat, DelimitedWriter, joinedCellsSql } from '../engine/delimited.js';
import { type FieldSql, jsonObjectSql } from '../engine/encode.js';
import type { Engine } from '../engine/engine.js';
import { spacedLinesSql } from '../engine/long-rows.js';

export type TextFormat = 'ndjson' | DelimitedFormat;

/** The encoding's lambdas have names of their own, which a column's could clash with. */
function numbered({ fields, sql }: RowSource): { columns: FieldSql[]; from: string } {
  const columns = fields.map((field, index) => ({ ...field, sql: `c${index}` }));
  return { columns, from: `(${sql}) AS result(${columns.map((column) => column.sql).join(', ')})` };
}

/** A query that gives each row as a `line` of NDJSON. The columns named in `plainTexts` hold nothing to escape. */
export function linesSql(rows: RowSource, plainTexts: readonly string[] = []): string {
  const { columns, from } = numbered(rows);
  const marked = columns.map((column) => ({ ...column, isPlainText: plainTexts.includes(column.name) }));
  return `SELECT ${jsonObjectSql(marked)} AS line FROM ${from}`;
}

/** Rows as lines of text, which can be read once. Those for CSV and TSV have yet to go through a `DelimitedWriter`. */
export interface Lines {
  readonly format: TextFormat;
  readonly blocks: AsyncIterable<Block> | Iterable<Block>;
}

export const NO_LINES: Lines = { format: 'ndjson', blocks: [] };

type PlacedRows = RowSource & { readonly span?: Span | undefined };

/** Starts reading rows. An error that comes of it points at `span`, if there is one. */
export async function startLines(engine: Engine, rows: PlacedRows, format: TextFormat = 'ndjson'): Promise<Lines> {
  const fail = (error: unknown): never =>
    locating(rows.span, () => {
      throw error;
    });
  const { columns, from } = numbered(rows);
  const sql =
    format === 'ndjson' ? spacedLinesSql(jsonObjectSql(columns), columns, from) : joinedCellsSql(columns, from);
  const stream = await engine.stream(sql).catch(fail);
  async function* blocks(): AsyncGenerator<Block> {
    try {
      yield* stream.blocks();
    } catch (error) {
      fail(error);
    }
  }
  return { format, blocks: blocks() };
}

async function* batchesOf({ blocks }: Lines): AsyncGenerator<string[]> {
  for await (const block of blocks) yield valuesOf(block);
}

/** Starts reading rows as lines of NDJSON. */
export const streamLines = async (engine: Engine, rows: PlacedRows): Promise<AsyncIterable<string[]>> =>
  batchesOf(await startLines(engine, rows));

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)/g;

const digitsOf = (number: string): string => number.replace(/e.*$|\D/gi, '').replace(/^0+|0+$/g, '');

/** A whole number past 2^53 counts too, as an INT64 does, even where a double happens to hold it. */
function isRounded(text: string): boolean {
  const number = Number(text);
  return /^-?\d+$/.test(text) ? !Number.isSafeInteger(number) : digitsOf(text) !== digitsOf(String(number));
}

const withLongNumbersQuoted = (line: string): string =>
  /\d[\d.]{15}|\de/i.test(line)
    ? line.replace(STRING_OR_NUMBER, (token, number) => (number && isRounded(number) ? `"${number}"` : token))
    : line;

/** The rows of a query. They stream from the engine, and can be read once. */
export class QueryResult {
  /** Empty if the SQL gave no rows, as after CREATE TABLE. */
  readonly fields: readonly Field[];
  /** Things that the user should know, such as what a statement changed. */
  readonly notices: readonly string[];
  readonly #lines: Lines;
  readonly #writer: DelimitedWriter | undefined;
  #isTaken = false;
  #rows: Promise<unknown[]> | undefined;

  constructor(fields: readonly Field[], lines: Lines, notices: readonly string[]) {
    this.fields = fields;
    this.#lines = lines;
    this.#writer = lines.format === 'ndjson' ? undefined : new DelimitedWriter(lines.format, fields);
    this.notices = notices;
  }

  /** What `bytes` gives. */
  get format(): TextFormat {
    return this.#lines.format;
  }

  /** In CSV and TSV, how many of the cells read so far would have been formulas, and so have a ' in front. */
  get defusedCells(): number {
    return this.#writer?.formulas ?? 0;
  }

  get schema(): TableFieldSchema[] {
    return bigQuerySchema(this.fields);
  }

  /** The whole text in UTF-8, in pieces of whole lines. It is the fastest way to a file or a socket. */
  async *bytes(): AsyncGenerator<Uint8Array> {
    const [{ blocks }, writer] = [this.#take(), this.#writer];
    // The heading waits for the first rows, so that a query that fails at once gives nothing.
    const heading = writer ? [Buffer.from(`${writer.heading()}\n`)] : [];
    for await (const block of blocks) yield* [...heading.splice(0), writer?.text(block) ?? block.bytes];
    yield* heading;
  }

  /** The same lines as `ndjson`, many at a time, which is faster. */
  async *batches(): AsyncGenerator<string[]> {
    yield* this.#jsonBatches();
  }

  /** One JSON text for each row, as BigQuery loads it. */
  async *ndjson(): AsyncGenerator<string> {
    for await (const batch of this.#jsonBatches()) yield* batch;
  }

  /** All rows, parsed, as often as they are asked for. A number that JavaScript would round is a string. */
  rows<Row = Record<string, unknown>>(): Promise<Row[]> {
    this.#rows ??= this.#parse();
    return this.#rows as Promise<Row[]>;
  }

  async #parse(): Promise<unknown[]> {
    const holdsJson = this.fields.some(({ type }) => containsKind(type, 'JSON'));
    const rows: unknown[] = [];
    for await (const batch of this.#jsonBatches()) {
      if (rows.length > 0) checkRoomForRows('Read them with ndjson(), batches() or bytes().');
      for (const line of batch) rows.push(JSON.parse(holdsJson ? withLongNumbersQuoted(line) : line));
    }
    return rows;
  }

  #jsonBatches(): AsyncIterable<string[]> {
    if (this.format !== 'ndjson')
      throw badOption(`This result is ${this.format.toUpperCase()}`, 'Read it with bytes().');
    return batchesOf(this.#take());
  }

  #take(): Lines {
    if (this.#isTaken)
      throw badOption('The rows of this result have been read', 'Use rows(), which can be called again.');
    this.#isTaken = true;
    return this.#lines;
  }
}
