// The two formats that are meant to be read on a screen.

import { checkRoomForRows } from '../../core/heap.js';
import { formatType, isNumeric } from '../../core/types.js';
import { counted, formatCount } from '../../core/wording.js';
import { type Cell, cellReader } from './cells.js';
import { escapeControls } from './escape.js';
import type { Layout, Rows } from './rows.js';
import { drawTable } from './table.js';
import { pad, widthOf } from './width.js';

/** Shows the first rows as soon as they are there, and only then counts the rest. Returns the row count in words. */
async function* firstRows(
  rows: Rows,
  maxRows: number,
  draw: (cells: Cell[][]) => Iterable<string>,
): AsyncGenerator<string, string> {
  const readCells = cellReader(rows.fields);
  const cells: Cell[][] = [];
  let total = 0;
  for await (const lines of rows.batches()) {
    total += lines.length;
    if (cells.length >= maxRows) continue;
    if (cells.length > 0) checkRoomForRows('Lower max-rows, or use the ndjson or csv format.');
    cells.push(...lines.slice(0, maxRows - cells.length).map(readCells));
    if (cells.length >= maxRows) yield* draw(cells);
  }
  if (cells.length < maxRows) yield* draw(cells);
  const cut = total - cells.length;
  return counted(total, 'row') + (cut > 0 ? `, ${formatCount(cut)} not shown (raise max-rows)` : '');
}

export async function* table(rows: Rows, { screen, maxRows = Infinity, notify }: Layout): AsyncGenerator<string> {
  const columns = rows.fields.map(({ name, type }) => ({
    title: name,
    subtitle: formatType(type),
    align: isNumeric(type) ? ('right' as const) : undefined,
  }));
  let cut = 0;
  const count = yield* firstRows(rows, maxRows, function* (cells) {
    const { lines, columnsCut } = drawTable(columns, cells, screen);
    cut = columnsCut;
    for (const line of lines) yield `${line}\n`;
  });
  const narrowed = `; ${counted(columns.length, 'column')}, ${formatCount(cut)} not shown (use the vertical format)`;
  notify(cut > 0 ? count + narrowed : count);
}

/** A line for each value, which is never clipped. */
export async function* vertical(rows: Rows, { screen, maxRows = Infinity, notify }: Layout): AsyncGenerator<string> {
  const { paint } = screen;
  const names = rows.fields.map(({ name }) => escapeControls(name));
  const width = Math.max(...names.map(widthOf));
  const labels = names.map((name) => paint('bold', pad(name, width, 'right')));
  const line = (cell: Cell, column: number): string =>
    `${labels[column]} │ ${cell === null ? paint('dim', 'NULL') : escapeControls(cell)}\n`;
  const record = (cells: Cell[], index: number): string =>
    `${paint('dim', `── row ${formatCount(index + 1)} ──`)}\n${cells.map(line).join('')}`;
  notify(yield* firstRows(rows, maxRows, (cells) => cells.map(record)));
}
