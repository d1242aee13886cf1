import { expect, test } from 'vitest';
import { detectLeaves } from '../../src/pii/detect.js';
import { scattered, sharedEngine, times } from './rows.js';
import { VALUE_CASES } from './value-cases.js';

const duck = sharedEngine();
const list = (values) => (typeof values === 'string' ? values.split('|') : values);

/** The kinds found in the last column. */
async function kindsIn(columns) {
  const rows = await duck.columns(Object.fromEntries(Object.entries(columns).map(([name, all]) => [name, list(all)])));
  return (await detectLeaves(duck.engine, rows)).at(-1).detected.map(({ kind }) => kind);
}

test.each(Object.entries(VALUE_CASES))('counts every value that holds %s', async (kind, { holds }) => {
  const [{ detected }] = await detectLeaves(
    duck.engine,
    await duck.columns({ c: [...holds, ...holds.map(() => '-')] }),
  );
  expect(detected).toContainEqual({ kind, share: 0.5, basis: 'values' });
});

test.each([
  ['person_name', 'Emma Wilson|Omar J. Haddad|Luis de la Cruz|Ingrid Quillfeather'],
  ['person_name', 'WILSON, EMMA|HADDAD, OMAR|LUND, INGRID'],
  ['person_name', 'Emma|Omar|Ingrid|Zqx'],
  ['person_name', "Wilson|O'Brien|Kowalski|Tanaka"],
  ['person_name', '山田 太郎|佐藤花子|林　美咲|御手洗 潔'],
  ['person_name', 'ヤマダ タロウ|ｻﾄｳ ﾊﾅｺ|すずきいちろう'],
  ['person_name', '柿沼俊介|海老原千恵子|桑島光博'],
  ['person_name', 'カキヌマシュンスケ|エビハラマホ|クワジマミツヒロ'],
  ['username', 'emmaw|omar_h|ingrid92|jsmith|Luis.Cruz|noah.b|olivia7|kwilson'],
  ['account_number', `0x${'5a'.repeat(20)}`],
  ['street_address', times(12, (index) => `${101 + index * 37} Zq${'abcdefghijkl'[index]} Meadows`)],
  ['phone', times(30, (index) => `0${11 + index}${scattered(index, 7)}`)],
  ['person_name', 'All fine today|Spoke with Emma about the renewal|Parcel was late'],
  ['person_name', '特になし|山田様より返品のご連絡|配送遅延'],
  ['street_address', '12 Maple St|Lindenstraße 4|8, rue des Lilas|Calle Mayor 3'],
  ['street_address', '東京都港区芝公園４－２－８|大阪市北区梅田1丁目2番3号'],
  ['street_address', '東京都港区芝公園|千葉県船橋市本町'],
  ['phone', '63-(975)555-0143|7-(495)555-0100'],
  ['phone', times(30, (index) => Number(`${[70, 80, 90][index % 3]}${scattered(index, 8)}`))],
  ['phone', times(30, (index) => Number(`${[202, 312, 415, 617][index % 4]}555${scattered(index, 4)}`))],
  ['card', [4111111111111111, 5555555555554444, 378282246310005]],
  ['my_number', '123456789018|987654321093'],
  ['passport', 'Checked at the desk, passport no. TK1234567|fine'],
  ['street_address', '12 elm st|480 old mill rd'],
  ['government_id', times(10, (index) => `QQ${scattered(index, 6)}C`)],
  ['person_name', '完了しました|福田課長に確認しました'],
  ['account_number', 'みどり銀行 本店 普通 1234567|みどり銀行 本店 当座 7654321'],
  ['postcode', '100-0001|530-0001'],
  ['city', 'Austin|Boston|Chicago'],
  ['city', '横浜市|港区|軽井沢町'],
  ['coordinates', '35.6812, 139.7671|34.7025, 135.4959'],
  ['belief', 'Roman Catholic|Muslim|None|Hindu|Other'],
  ['belief', 'evangelisch|katholisch|keine'],
  ['belief', '仏教|無宗教|その他'],
  ['belief', 'Heterosexual|Gay|Bisexual|Prefer not to say'],
  ['gender', 'M|F'],
  ['gender', '男性|女性|不明'],
  ['marital_status', 'Single|Married|Divorced'],
  ['ethnicity', 'White|Black|Asian|Hispanic'],
  ['birth_date', times(12, (index) => `${1950 + 4 * index}-03-14`)],
])('values alone show %s: %s', async (kind, values) => {
  expect(await kindsIn({ customer_id: [1], c: values })).toEqual([kind]);
});

test.each([
  ['colours', 'Amber|Ruby|Olive|Green|Brown|Black'],
  ['months', 'April|May|June|July|August|March'],
  ['products', 'Oak Table|Rose Garden Candle|Steel Bottle|Red Mug'],
  ['companies', 'Wilson & Sons|Taylor Inc|Miller Group|Clark LLC'],
  ['countries', 'Jordan|Georgia|Chad|India|Israel'],
  ['Japanese shops', '中野店|川崎店|大森店|石川店'],
  ['prefectures', '山口県|千葉県|宮崎県|石川県'],
  ['places of origin', '山口|千葉|宮崎|石川'],
  ['teams', 'Dallas Mavericks|Houston Rockets|Orlando Magic'],
  ['sizes', 'S|M|L'],
  ['genres', 'Christian Rock|Christian Pop|Jazz|Blues'],
  ['measurements', '300 400 1200|450 600 1800|600 900 2100'],
  ['timestamps', times(40, (index) => 1_700_000_000 + index * 86_400)],
  ['serial numbers', times(40, (index) => 9_012_345_000 + index)],
  ['random ids', times(60, (index) => scattered(index, 10))],
  ['recent dates', times(12, (index) => `${2010 + index}-03-14`)],
])('%s are nothing', async (_, values) => expect(await kindsIn({ customer_id: [1], c: values })).toEqual([]));

test.each([
  [{ first_name: 'Zqx|Vrr' }, ['person_name']],
  [{ password: 'tiger|lily' }, ['credential']],
  [{ phone: [2025550143] }, ['phone']],
  [{ mobile: [true, false] }, []],
  [{ email: 'yes|no' }, []],
  [{ phone: 'iPhone 15|Pixel 8' }, []],
  [{ last_login: '2024-01-15 10:00|2024-02-01 09:30' }, []],
  [{ token: 'the|of|and' }, []],
  [{ token: 'f3a9c1d27b64|9be04c7a11d8' }, ['credential']],
  [{ name: 'Zqxa Vrr|Qqo Xul' }, []],
  [{ age: [31, 45], name: 'Zqxa Vrr|Qqo Xul' }, ['person_name']],
  [{ email: 'a@example.com', name: 'Zqx Trading Ltd|Vrr Inc' }, []],
  [{ brand_name: 'Emma Wilson|Omar Taylor|Ingrid Clark|Northwind Tools' }, []],
  [{ c1: 'Emma|Omar|Ingrid', c2: 'Wilson|Zqxa|Vrro' }, ['person_name']],
  [{ author: times(10, (index) => `zq${'abcdefghij'[index]}_9`) }, ['username']],
  [{ runways: [2], city: 'Austin' }, []],
  [{ patient_id: [2], city: 'Austin' }, ['city']],
  [{ customer_id: [2], store_city: 'Austin' }, []],
  [{ symptoms: 'Cough, says Dr. Okonkwo, since last week|Fever' }, ['health', 'person_name']],
  [{ member_no: 'M-004211|M-019377' }, ['account_number']],
  [{ member_no: [1, 2, 3] }, []],
  [{ plate: 'ABC-1234|AB12 CDE|7XYZ123' }, ['device_id']],
  [{ plate: '品川 300 あ 12-34|横浜500さ5678' }, ['device_id']],
  [{ plate: 'PLATE 12|P001|Pasta' }, []],
  [{ median_age: [38] }, []],
  [{ payload: '{"user": {"lastName": "Zqx"}, "plan": "pro"}' }, ['person_name']],
  [{ payload: '{"item": {"name": "Mug"}, "plan": "pro"}' }, []],
])('names and values together: %j', async (columns, kinds) => expect(await kindsIn(columns)).toEqual(kinds));

test('finds one email in a million rows of JSON held as text', async () => {
  const note = "CASE WHEN range = 654321 THEN 'ann@example.com' ELSE 'ticket ' || range END";
  const rows = await duck.query(`SELECT '{"note":"' || ${note} || '"}' AS body FROM range(1000000)`);
  expect(await detectLeaves(duck.engine, rows)).toEqual([
    {
      path: 'body',
      sensitivity: 'direct',
      isFreeText: true,
      isNamedAfterPerson: false,
      detected: [{ kind: 'email', share: 1e-6, basis: 'values' }],
    },
  ]);
});

test('looks only at the leaves asked for, and judges an empty table by its names', async () => {
  const rows = await duck.query("SELECT 'x' AS email, 1::BIGINT AS age, 'x' AS diagnosis, 'x' AS plan WHERE false");
  const found = await detectLeaves(duck.engine, rows, { leaves: ['email', 'diagnosis', 'plan'] });
  expect(found.map(({ sensitivity }) => sensitivity)).toEqual(['direct', 'special', 'none']);
  expect(await detectLeaves(duck.engine, rows, { leaves: [] })).toEqual([]);
});

test('an email hides nothing else in the same value', async () => {
  expect(await kindsIn({ c: ['to ann@example.com', 'bo@example.com or 202-555-0143'] })).toEqual(['email', 'phone']);
});

test('a custom kind is direct', async () => {
  const customKinds = [{ name: 'staff_id', pattern: 'EMP-\\d+' }];
  expect(await detectLeaves(duck.engine, await duck.columns({ c: ['EMP-1', 'x'] }), { customKinds })).toEqual([
    {
      path: 'c',
      sensitivity: 'direct',
      isFreeText: false,
      isNamedAfterPerson: false,
      detected: [{ kind: 'staff_id', share: 0.5, basis: 'values' }],
    },
  ]);
});
