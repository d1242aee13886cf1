import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { normalizeAndFold } from '../../src/sql/values/letter-case.js';
import { openWorkspace } from '../support/folder.js';
import { expressionCases, failsWith, queryCases, typed } from '../support/sql.js';

const bytes = (...values) => Buffer.from(values).toString('base64');

expressionCases('lengths and parts', [
  ["LENGTH('e\\u0301😀')", 3],
  ["CHAR_LENGTH('日本')", 2],
  ["CHARACTER_LENGTH('')", 0],
  ["BYTE_LENGTH('日本')", 6],
  ["OCTET_LENGTH(b'\\xff\\x00')", 2],
  ["SUBSTR('mallard', 0, 2)", 'ma'],
  ["SUBSTR('mallard', -3)", 'ard'],
  ["SUBSTR('mallard', -9, 3)", 'mal'],
  ["SUBSTRING('mallard', 2, 9223372036854775807)", 'allard'],
  ["SUBSTR('mallard', -9223372036854775808, 1)", 'm'],
  ["SUBSTR('mallard', 1, NULL)", null],
  ["SUBSTR('mallard', 1, -1)", failsWith(/cannot be negative/)],
  ['SUBSTR(CAST(NULL AS STRING), 1, -1)', null],
  ["SUBSTR(b'\\xff\\xfe\\xfd', -2, 1)", typed('BYTES', bytes(0xfe))],
  ["LEFT('日本語', 2)", '日本'],
  ["LEFT('duck', -1)", failsWith(/cannot be negative/)],
  ["SAFE.LEFT('duck', -1)", null],
  ["RIGHT('日本語', 9)", '日本語'],
  ["RIGHT(b'\\xff\\xfe', 0)", ''],
  ["TRIM('\\t\\u3000 teal \\r\\n')", 'teal'],
  ["LTRIM('\\u00a0teal ')", 'teal '],
  ["RTRIM(' teal\\u0085')", ' teal'],
  ["TRIM('e\\u0301', '\\u0301')", 'e'],
  ["TRIM(b'\\xc3\\xa9\\xc3', b'\\xc3')", bytes(0xa9)],
  ["SPLIT('a,,b')", ['a', '', 'b']],
  ["SPLIT('e\\u0301', '')", ['e', '\u0301']],
  ["SPLIT('')", ['']],
  ["SPLIT('a', NULL) IS NULL", true],
  ["SPLIT(b'\\xff\\x00a', b'\\x00')", [bytes(0xff), bytes(0x61)]],
]);

expressionCases('building', [
  ["CONCAT('a', 'b', 'c')", 'abc'],
  ["CONCAT('a', NULL)", null],
  ["CONCAT('n', 1, TRUE)", 'n1true'],
  ["b'\\xff' || b'\\x00'", typed('BYTES', bytes(0xff, 0))],
  ["LPAD('7', 4, 'é-')", 'é-é7'],
  ["RPAD('teal', 2)", 'te'],
  ["RPAD(b'\\xff', 2)", bytes(0xff, 0x20)],
  ["LPAD('teal', 2, '')", failsWith(/cannot be empty/)],
  ["LPAD('a', 600000, 'é')", failsWith(/1 MB/)],
  ["RPAD('a', 9223372036854775807)", failsWith(/1 MB/)],
  ["REPEAT('ab', 2)", 'abab'],
  ["REPEAT('', 9223372036854775807)", ''],
  ["REPEAT('ab', 9223372036854775807)", failsWith(/1 MB/)],
  ["REPEAT(b'a', -1)", failsWith(/cannot be negative/)],
  ["REPLACE('aaa', 'aa', 'b')", 'ba'],
  ["REPLACE('teal', '', 'x')", 'teal'],
  ["TRANSLATE('a-b.c', '-.', '→')", 'a→bc'],
  ["TRANSLATE('a', 'xx', 'yz')", failsWith(/duplicate/)],
  ["REVERSE('ae\\u0301')", '\u0301ea'],
  ["REVERSE(b'\\xc3\\xa9')", bytes(0xa9, 0xc3)],
]);

expressionCases('searching', [
  ["STARTS_WITH('teal', '')", true],
  ["ENDS_WITH(b'\\xc3\\xa9', b'\\xa9')", true],
  ["STRPOS('日本語', '語')", 3],
  ["STRPOS(b'\\xc3\\xa9x', b'x')", 3],
  ["INSTR('😀aaa', 'aa', 1, 2)", 3],
  ["INSTR('xabab', 'ab', -2)", 4],
  ["INSTR('xabab', 'ab', -1, 3)", 0],
  ["INSTR('a', 'a', 0)", failsWith(/cannot be 0/)],
  ["INSTR('a', 'a', 1, 0)", failsWith(/must be positive/)],
  ["EDIT_DISTANCE('😀a', 'éa')", 1],
  ["EDIT_DISTANCE(REPEAT('😀語', 100), REPEAT('😁語', 90))", 110],
  ["EDIT_DISTANCE('mallard', '', max_distance => 3)", 3],
  ["EDIT_DISTANCE('a', 'b', max_distance => -1)", failsWith(/cannot be negative/)],
  ["SOUNDEX('1 pintail')", 'p534'],
  ["SOUNDEX('日本')", ''],
  ["CONTAINS_SUBSTR('ＭＡＬＬＡＲＤ', 'lard')", true],
  ["CONTAINS_SUBSTR('Straße', 'SS')", true],
  ["CONTAINS_SUBSTR(STRUCT(1 AS a, [DATE '2024-05-06'] AS b), '-05-')", true],
  ["CONTAINS_SUBSTR(['a', 'b'], 'ab')", false],
  ["CONTAINS_SUBSTR((1, NULL), '2')", null],
  [`CONTAINS_SUBSTR(JSON '{"bird": "teal"}', 'bird')`, false],
  [`CONTAINS_SUBSTR(JSON '{"bird": "teal"}', 'bird', json_scope => 'JSON_KEYS')`, true],
  [`CONTAINS_SUBSTR(JSON '{"bird": [12]}', '2', json_scope => 'JSON_KEYS_AND_VALUES')`, true],
  ["CONTAINS_SUBSTR('a teal', CONCAT(' ', 'T'))", true],
  ["(SELECT CONTAINS_SUBSTR('a', s) FROM UNNEST(['a']) AS s)", failsWith(/must be a constant/)],
  ["CONTAINS_SUBSTR('a', NULL)", failsWith(/cannot be NULL/)],
]);

expressionCases('case and code points', [
  ["UPPER('straße ﬁ')", 'STRASSE FI'],
  ["LOWER('ΟΔΟΣ É')", 'οδος é'],
  ["UPPER(b'a\\xe9')", bytes(0x41, 0xe9)],
  ["LOWER(b'A\\xc9')", bytes(0x61, 0xc9)],
  ['INITCAP("o\'NEIL-ßa\\télan")', "O'neil-ßa\tÉlan"],
  ["INITCAP('a b1c', '1')", 'A b1C'],
  ["NORMALIZE('e\\u0301')", 'é'],
  ["NORMALIZE('ｶﾞ', NFKC)", 'ガ'],
  ["NORMALIZE('a', NFX)", failsWith(/must be one of/)],
  ["NORMALIZE_AND_CASEFOLD('Aẞςı')", 'assσı'],
  ["ASCII('')", 0],
  ["ASCII('é')", failsWith(/not ASCII/)],
  ["ASCII(b'\\xe9')", 233],
  ["UNICODE('😀a')", typed('INT64', 0x1f600)],
  ['CHR(0x65e5)', '日'],
  ['CHR(0xd800)', failsWith(/Invalid code point/)],
  ["TO_CODE_POINTS('a😀')", [97, 0x1f600]],
  ["TO_CODE_POINTS(b'\\xff')", [255]],
  ["TO_CODE_POINTS('')", []],
  ['CODE_POINTS_TO_STRING([97, 0x1f600])', 'a😀'],
  ['CODE_POINTS_TO_STRING([97, NULL])', null],
  ['CODE_POINTS_TO_STRING([0x110000])', failsWith(/Invalid code point/)],
  ['CODE_POINTS_TO_BYTES([0, 255])', bytes(0, 255)],
  ['CODE_POINTS_TO_BYTES([256])', failsWith(/0 to 255/)],
]);

queryCases('arguments from columns', [
  [
    "SELECT SUBSTR('teal', n), SAFE.LEFT('teal', n) FROM UNNEST([-9, -1, 0, 3, NULL]) n WITH OFFSET o ORDER BY o",
    [
      ['teal', null],
      ['l', null],
      ['teal', ''],
      ['al', 'tea'],
      [null, null],
    ],
  ],
  [
    "SELECT UPPER(s), TRIM(s) FROM UNNEST(['', 'é ', 'ß', NULL]) s WITH OFFSET o ORDER BY o",
    [
      ['', ''],
      ['É ', 'é'],
      ['SS', 'ß'],
      [null, null],
    ],
  ],
]);

test('each character normalizes and folds as it does in JavaScript', async () => {
  const result = await (await openWorkspace()).query(
    `SELECT text, NORMALIZE(text) AS composed, NORMALIZE_AND_CASEFOLD(text, NFKC) AS folded
     FROM (SELECT 'e' || CHR(code) AS text FROM UNNEST(GENERATE_ARRAY(1, 0x400) || GENERATE_ARRAY(0x3000, 0x3100)) AS code)`,
  );
  const rows = await result.rows();
  expect(rows).toEqual(
    rows.map(({ text }) => ({ text, composed: text.normalize(), folded: normalizeAndFold(text, 'NFKC') })),
  );
});

test('a function in JavaScript gets long, short, repeated and NULL texts whole', async () => {
  const result = await (await openWorkspace()).query(
    `SELECT text, SHA512(text) AS digest
     FROM (SELECT IF(MOD(n, 7) = 0, NULL, REPEAT('é', MOD(n * n, 900)) || n) AS text FROM UNNEST(GENERATE_ARRAY(1, 2500)) AS n), UNNEST([1, 2])`,
  );
  const rows = await result.rows();
  expect(rows).toEqual(rows.map(({ text }) => ({ text, digest: text && hash('sha512', text, 'base64') })));
});
