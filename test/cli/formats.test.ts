import fc from 'fast-check';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { cellReader } from '../../src/cli/print/cells.js';
import { formatRows, rowsOf } from '../../src/cli/print/rows.js';
import { arrayOf, FLOAT64, INT64, JSON_TYPE, NUMERIC, STRING } from '../../src/core/types.js';

async function print(rows, format, { width = Infinity, maxRows } = {}) {
  const notices = [];
  const screen = { width, isTerminal: width < Infinity, paint: (_style, text) => text };
  let text = '';
  for await (const piece of formatRows(rows, format, { screen, maxRows, notify: (notice) => notices.push(notice) })) {
    text += piece;
  }
  return { text, notices };
}

const PEOPLE = rowsOf({ id: INT64, name: STRING, tags: arrayOf(STRING) }, [
  { id: 7, name: '山田 花', tags: ['a'] },
  { id: -120, name: null, tags: [] },
]);

test.each([
  ['ndjson', ['{"id":7,"name":"山田 花","tags":["a"]}', '{"id":-120,"name":null,"tags":[]}']],
  ['json', ['[', '{"id":7,"name":"山田 花","tags":["a"]},', '{"id":-120,"name":null,"tags":[]}', ']']],
  ['csv', ['id,name,tags', '7,山田 花,"[""a""]"', '-120,,[]']],
  ['tsv', ['id\tname\ttags', '7\t山田 花\t"[""a""]"', '-120\t\t[]']],
  [
    'markdown',
    ['| id | name | tags |', '| ---: | --- | --- |', '| 7 | 山田 花 | \\["a"\\] |', '| -120 | *NULL* | \\[\\] |'],
  ],
  [
    'vertical',
    [
      '── row 1 ──',
      '  id │ 7',
      'name │ 山田 花',
      'tags │ ["a"]',
      '── row 2 ──',
      '  id │ -120',
      'name │ NULL',
      'tags │ []',
    ],
  ],
  [
    'table',
    [
      '┌───────┬─────────┬───────────────┐',
      '│    id │ name    │ tags          │',
      '│ INT64 │ STRING  │ ARRAY<STRING> │',
      '├───────┼─────────┼───────────────┤',
      '│     7 │ 山田 花 │ ["a"]         │',
      '│  -120 │ NULL    │ []            │',
      '└───────┴─────────┴───────────────┘',
    ],
  ],
])('%s', async (format, lines) => {
  expect((await print(PEOPLE, format)).text).toBe(`${lines.join('\n')}\n`);
});

test.each([
  ['ndjson', ''],
  ['json', '[]\n'],
  ['csv', 'n\n'],
  ['schema', '[\n  {\n    "name": "n",\n    "type": "INT64",\n    "mode": "NULLABLE"\n  }\n]\n'],
])('%s of no rows', async (format, text) => {
  expect((await print(rowsOf({ n: INT64 }, []), format)).text).toBe(text);
});

test.each(['ndjson', 'json', 'csv', 'tsv', 'markdown', 'vertical', 'table'])('%s keeps every digit', async (format) => {
  const fields = [{ name: 'doc', type: JSON_TYPE }];
  const rows = { fields, batches: () => [['{"doc":[12345678901234567890123]}']] };
  expect((await print(rows, format)).text).toContain('12345678901234567890123');
});

test.each([
  [STRING, '=1+1', "'=1+1"],
  [STRING, '@SUM(A1)', "'@SUM(A1)"],
  [STRING, '+81 90', "'+81 90"],
  [STRING, '-2+3', "'-2+3"],
  [STRING, '＝1+1', "'＝1+1"],
  [STRING, ' =1', "' =1"],
  [STRING, '\t1', `"'\t1"`],
  [STRING, 'a;=1', '"a;=1"'],
  [STRING, '-5', '-5'],
  [STRING, '-', '-'],
  [STRING, '', '""'],
  [STRING, 'say "hi",\nthen go', '"say ""hi"",\nthen go"'],
  [FLOAT64, -1.5e-7, '-1.5e-7'],
  [NUMERIC, '-0.25', '-0.25'],
])('in csv, the %j %j is %j', async (type, value, cell) => {
  const { text, notices } = await print(rowsOf({ x: type }, [{ x: value }]), 'csv');
  expect(text).toBe(`x\n${cell}\n`);
  expect(notices).toHaveLength(/^"?'/.test(cell) ? 1 : 0);
});

test('a csv heading is no formula either', async () => {
  expect((await print(rowsOf({ '=x': INT64 }, []), 'csv')).text).toBe("'=x\n");
});

test('a markdown cell stays text', async () => {
  const { text } = await print(rowsOf({ a_b: STRING }, [{ a_b: '<b>|_x_\n![y](z)' }]), 'markdown');
  expect(text).toBe('| a_b |\n| --- |\n| \\<b\\>\\|\\_x\\_<br>!\\[y\\](z) |\n');
});

test.each(['table', 'vertical', 'markdown', 'csv', 'ndjson'])('%s lets no value drive the terminal', async (format) => {
  const { text } = await print(rowsOf({ 'x\x07': STRING }, [{ 'x\x07': 'a\x1b[2Jb' }]), format, { width: 80 });
  expect(text).toContain('\\u001b');
  expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

describe('a table', () => {
  const numbered = (count) =>
    rowsOf(
      { n: INT64 },
      Array.from({ length: count }, (_, n) => ({ n })),
    );

  test('says how many rows were cut', async () => {
    const { text, notices } = await print(numbered(2000), 'table', { maxRows: 120 });
    expect(text.match(/│ +\d+ │/g)).toHaveLength(120);
    expect(text.match(/[┌├└]/g)).toEqual(['┌', '├', '└']);
    expect(notices).toEqual([expect.stringMatching(/^2,000 rows, 1,880 not shown/)]);
  });

  test('into a pipe, keeps whole documents whole and aligned', async () => {
    const records = [{ text: '語'.repeat(40_000) }, { text: 'ab '.repeat(30_000) }];
    const { text } = await print(rowsOf({ text: STRING }, records), 'table', { width: Infinity });
    expect(text.split('\n').slice(4, 6)).toEqual([
      `│ ${records[0].text}${' '.repeat(10_000)} │`,
      `│ ${records[1].text} │`,
    ]);
  });

  test('clips text before it cuts a column, and never clips a number', async () => {
    const record = { text: 'x'.repeat(90), n: '12345678901234567890.123456789', more: 'y'.repeat(30) };
    const { text, notices } = await print(rowsOf({ text: STRING, n: NUMERIC, more: STRING }, [record]), 'table', {
      width: 64,
    });
    expect(text).toContain(`│ ${'x'.repeat(22)}… │ ${record.n} │ … │`);
    expect(notices).toEqual([expect.stringMatching(/3 columns, 1 not shown/)]);
  });

  test('is a rectangle that fits the terminal', () => {
    const cell = fc.string({ unit: fc.constantFrom('a', ' ', '語', 'ｱ', 'é', '\n', '🦆'), maxLength: 40 });
    const records = fc.array(fc.record({ a: cell, 氏名: cell, c: cell }), { maxLength: 4 });
    const property = fc.asyncProperty(records, fc.integer({ min: 10, max: 100 }), async (rows, width) => {
      const { text } = await print(rowsOf({ a: STRING, 氏名: STRING, c: STRING }, rows), 'table', { width });
      const widths = new Set(
        text
          .trimEnd()
          .split('\n')
          .map((line) => stringWidth(line)),
      );
      expect(widths.size).toBe(1);
      expect(Math.max(...widths)).toBeLessThanOrEqual(width);
    });
    return fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test('a line is cut into the cells that JSON.parse finds', () => {
  const readCells = cellReader([
    { name: 'a"', type: STRING },
    { name: '名', type: JSON_TYPE },
    { name: 'c', type: STRING },
  ]);
  const property = fc.property(fc.string(), fc.jsonValue(), fc.option(fc.string({ unit: 'binary' })), (a, doc, c) => {
    const line = JSON.stringify({ 'a"': a, 名: doc, c });
    expect(readCells(line)).toEqual([a, doc === null ? null : JSON.stringify(doc), c]);
  });
  fc.assert(property, { seed: 1 });
});
