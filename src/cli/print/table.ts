import Table from 'cli-table3';
import { isNumeric, type SqlType } from '../../core/types.js';
import { formatCount } from '../../core/wording.js';
import { escapeControls } from './escape.js';
import type { Screen, Style } from './screen.js';
import { clip, pad, widthOf } from './width.js';

export interface TableColumn {
  readonly title: string;
  /** A fainter second line of the heading, such as the type. */
  readonly subtitle?: string | undefined;
  /** A column on the right holds numbers, which are never clipped: part of one would read as another. */
  readonly align?: 'left' | 'right' | undefined;
  /** Set for text that is not to be clipped either. */
  readonly whole?: boolean | undefined;
}

/** Plain text, which is escaped here. Null is shown as NULL. */
export type TableCell = string | null | { readonly text: string; readonly style?: Style | undefined };

export interface DrawnTable {
  /** They can be read once. Together they may be more than a string can hold. */
  readonly lines: Iterable<string>;
  /** How many columns, counted from the right, found no room. */
  readonly columnsCut: number;
}

interface StyledText {
  readonly text: string;
  readonly width: number;
  readonly style?: Style | undefined;
}

/** A border and a space on each side. */
const COLUMN_OVERHEAD = 3;
/** Text is clipped down to this width before a column is left out. A timestamp just fits. */
const READABLE_WIDTH = 20;
/** The last column of a table that lost some. */
const MORE = '…';
const MORE_WIDTH = MORE.length + COLUMN_OVERHEAD;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

const measured = (text: string, style?: Style): StyledText => ({ text, width: widthOf(text), style });

function styled(cell: TableCell | undefined, room: number): StyledText {
  if (cell === null) return measured('NULL', 'dim');
  const { text = '', style } = typeof cell === 'object' ? cell : { text: cell, style: undefined };
  return measured(escapeControls(clip(text, room)), style);
}

interface Need {
  /** The width that clips nothing, and the narrowest one that is worth showing. */
  readonly full: number;
  readonly least: number;
}

function measure(
  { title, subtitle = '', align, whole }: TableColumn,
  cells: readonly (StyledText | undefined)[],
): Need {
  const content = cells.reduce((widest, cell) => Math.max(widest, cell?.width ?? 0), 1);
  const full = Math.max(content, widthOf(escapeControls(title)), Math.min(subtitle.length, READABLE_WIDTH));
  return { full, least: Math.max(Math.min(full, READABLE_WIDTH), whole || align === 'right' ? content : 0) };
}

/** The widths of as many columns as fit, and at least one. Spare room is shared evenly among those that are clipped. */
function fitWidths(needs: readonly Need[], room: number): number[] {
  const spaceFor = (count: number): number =>
    room - count * COLUMN_OVERHEAD - 1 - (count < needs.length ? MORE_WIDTH : 0);
  const cappedAt = (count: number, cap: number): number[] =>
    needs.slice(0, count).map(({ full, least }) => Math.max(least, Math.min(full, cap)));
  const fits = (count: number, cap: number): boolean => sum(cappedAt(count, cap)) <= spaceFor(count);
  if (fits(needs.length, Infinity)) return cappedAt(needs.length, Infinity);
  let count = Math.min(needs.length, room);
  while (count > 1 && !fits(count, 0)) count--;
  let cap = 0;
  while (cap < room && fits(count, cap + 1)) cap++;
  return cappedAt(count, cap).map((width) => Math.max(1, Math.min(width, spaceFor(count))));
}

/** cli-table3 takes time quadratic in its rows, and in the length of a cell that is not ASCII. So it is given none. */
function rulesOf(widths: readonly number[]): { top: string; middle: string; bottom: string } {
  const blanks = widths.map(() => '');
  const colWidths = widths.map((width) => width + COLUMN_OVERHEAD - 1);
  const frame = new Table({ head: blanks, colWidths, style: { head: [], border: [] } });
  frame.push(blanks);
  const [top = '', , middle = '', , bottom = ''] = frame.toString().split('\n');
  return { top, middle, bottom };
}

/** A table that fits the screen. */
export function drawTable(
  columns: readonly TableColumn[],
  rows: readonly (readonly TableCell[])[],
  { width: room, paint }: Screen,
): DrawnTable {
  const cells = rows.map((row) => columns.map((_, index) => styled(row[index], room)));
  const cellsOf = (index: number) => cells.map((row) => row[index]);
  const needs = columns.map((column, index) => measure(column, cellsOf(index)));
  const widths = fitWidths(needs, room);
  const shown = columns.slice(0, widths.length);
  const hasMore = shown.length < columns.length;
  const fit = (cell: StyledText, index: number): string => {
    const width = widths[index] ?? 0;
    const fitting = cell.width > width ? measured(clip(cell.text, width)) : cell;
    const text = pad(fitting.text, width, columns[index]?.align, fitting.width);
    return cell.style ? paint(cell.style, text) : text;
  };
  const line = (row: readonly StyledText[], more = paint('dim', MORE)): string =>
    `│ ${[...row.slice(0, shown.length).map(fit), ...(hasMore ? [more] : [])].join(' │ ')} │`;
  function* lines(): Generator<string> {
    const { top, middle, bottom } = rulesOf(hasMore ? [...widths, MORE.length] : widths);
    yield top;
    yield line(shown.map(({ title }) => measured(escapeControls(title), 'bold')));
    if (shown.some(({ subtitle }) => subtitle !== undefined)) {
      const subtitles = shown.map(({ subtitle = '' }) => measured(escapeControls(subtitle), 'dim'));
      yield line(subtitles, ' ');
    }
    if (cells.length > 0) yield middle;
    for (const row of cells) yield line(row);
    yield bottom;
  }
  return { lines: lines(), columnsCut: columns.length - shown.length };
}

/** The same as one text, for a table that is known to be small. */
export const tableText = (...table: Parameters<typeof drawTable>): string => [...drawTable(...table).lines].join('\n');

/** A plain list of things, with a column for each of `types`. */
export function recordTable(
  types: Readonly<Record<string, SqlType>>,
  records: readonly Readonly<Record<string, unknown>>[],
  screen: Screen,
): string {
  const columns = Object.entries(types).map(
    ([title, type]): TableColumn => ({ title, align: isNumeric(type) ? 'right' : 'left' }),
  );
  const cell = (value: unknown): string => (typeof value === 'number' ? formatCount(value) : String(value ?? ''));
  const rows = records.map((record) => columns.map(({ title }) => cell(record[title])));
  return tableText(columns, rows, screen);
}
