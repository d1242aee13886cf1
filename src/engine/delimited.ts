// CSV and TSV. NULL is an empty cell, the empty string is `""`, and a formula gets a ' in front.
// DuckDB joins the cells as they are. One pass over its bytes finds the few that need more, which is quicker
// than a regular expression for each cell.
import { type Field, isNumeric, type SqlType, STRING } from '../core/types.js';
import type { Block } from './blocks.js';
import { cellSql, type FieldSql } from './encode.js';
import { spacedLinesSql } from './long-rows.js';

const SEPARATORS = { csv: ',', tsv: '\t' };

export type DelimitedFormat = keyof typeof SEPARATORS;

/** Japanese spreadsheets take the full-width signs too. A lone sign or a plain negative number computes nothing. */
const FORMULA = /^(?![-+]$|-\d+(?:\.\d+)?$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** A spreadsheet set to another separator would split an unquoted cell, and could find a formula in the pieces. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$|^$/;

/** Whether a cell of this type can be written as it is. */
const isPlain = (type: SqlType): boolean =>
  isNumeric(type) || ['BOOL', 'DATE', 'TIME', 'DATETIME', 'TIMESTAMP'].includes(type.kind);

/** In DuckDB's lines, what follows each cell, and what starts one that is in hex since it could be misread. */
const [CELL_END, IN_HEX] = [0x1f, 0x1e];
const LINE_FEED = 0x0a;

const byteTable = (holds: (character: string, byte: number) => boolean): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(holds(String.fromCharCode(byte), byte)));

const STOPS = byteTable((character, byte) => byte === CELL_END || NEEDS_QUOTES.test(`a${character}a`));

/** Past ASCII a byte is only part of a character, so its cell has to be decoded. */
const AT_START = byteTable((character, byte) => byte > 0x7f || byte <= 0x20 || FORMULA.test(`${character}a`));
const AT_END = byteTable((_, byte) => byte > 0x7f || byte <= 0x20);

/** Puts the separators and line feeds in, and returns the start and end of each cell that may need quotes or a '. */
function doubtfulCells(bytes: Uint8Array, isPlain: readonly boolean[], separator: number): [number, number][] {
  const stops = STOPS;
  const { length } = bytes;
  const bounds: [number, number][] = [];
  let column = 0;
  for (let start = 0; start < length; ) {
    let end = start;
    while (stops[bytes[end] as number] === 0) end++;
    const needsQuotes = bytes[end] !== CELL_END;
    if (needsQuotes) end = bytes.indexOf(CELL_END, end);
    if (
      end > start &&
      !isPlain[column] &&
      (needsQuotes || AT_START[bytes[start] as number] || AT_END[bytes[end - 1] as number])
    )
      bounds.push([start, end]);
    if (++column === isPlain.length) column = 0;
    bytes[end] = column === 0 ? LINE_FEED : separator;
    start = end + 1;
  }
  return bounds;
}

export class DelimitedWriter {
  /** How many cells so far have been given a ' in front. */
  formulas = 0;
  readonly #names: readonly string[];
  readonly #separator: string;
  readonly #isPlain: readonly boolean[];

  constructor(format: DelimitedFormat, fields: readonly Field[]) {
    this.#names = fields.map(({ name }) => name);
    this.#separator = SEPARATORS[format];
    this.#isPlain = fields.map(({ type }) => isPlain(type));
  }

  heading(): string {
    return this.#names.map((name) => this.#cell(name)).join(this.#separator);
  }

  line(cells: readonly (string | null)[]): string {
    const written = cells.map((cell, column) => (cell === null ? '' : this.#isPlain[column] ? cell : this.#cell(cell)));
    return written.join(this.#separator);
  }

  /** The text of a block of `joinedCellsSql`'s lines. It changes the block. */
  text({ bytes, ends }: Block): Buffer {
    for (const end of ends) bytes[end] = CELL_END;
    const bounds = doubtfulCells(bytes, this.#isPlain, this.#separator.charCodeAt(0));
    if (bounds.length === 0) return bytes;
    // A cell can at most double, and gain three marks.
    const output = Buffer.allocUnsafe(2 * bytes.length + 3 * bounds.length);
    let [size, copied] = [0, 0];
    for (const [start, end] of bounds) {
      const isHex = bytes[start] === IN_HEX;
      const value = isHex
        ? String(Buffer.from(bytes.toString('latin1', start + 1, end), 'hex'))
        : bytes.toString('utf8', start, end);
      const cell = this.#cell(value);
      if (cell === value && !isHex) continue;
      size += bytes.copy(output, size, copied, start);
      size += output.write(cell, size);
      copied = end;
    }
    return output.subarray(0, size + bytes.copy(output, size, copied));
  }

  #cell(value: string): string {
    const isFormula = FORMULA.test(value);
    if (isFormula) this.formulas++;
    const text = isFormula ? `'${value}` : value;
    return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
}

/** A query with a line for each row of `from`, for `DelimitedWriter.text`. Each field is a column of it. */
export function joinedCellsSql(fields: readonly FieldSql[], from: string): string {
  const texts = fields.map(({ type, sql }) => `${cellSql(type, sql)} AS ${sql}`);
  const cells = fields.map(({ type, sql }) =>
    isPlain(type)
      ? sql
      : `CASE WHEN ${sql} < ' ' OR contains(${sql}, chr(${CELL_END})) THEN chr(${IN_HEX}) || hex(${sql}) ELSE ${sql} END`,
  );
  const unbounded = fields.filter(({ type }) => !isPlain(type)).map((field) => ({ ...field, type: STRING }));
  const line = `concat(${cells.join(`, chr(${CELL_END}), `)})`;
  return spacedLinesSql(line, unbounded, `(SELECT ${texts.join(', ')} FROM ${from})`);
}
