import { fails, gateCases } from '../gate/fixture.js';

gateCases('errors, which show no value and no literal', [
  ['SELECT id FROM members WHERE CAST(ward AS INT64) > 0', fails(/INT64/)],
  ["SELECT id FROM members WHERE ward = 'qzv-1' AND ERROR(ward)", fails(/ERROR/)],
  ["SELECT DATE 'qzv' AS d", fails(/DATE/i)],
  ["SELECT 1 AS a 'qzv'", fails(/Syntax/)],
  ["SELECT id FROM members WHERE ward = 'qzv", fails(/Syntax/)],
  ["SELECT REGEXP_CONTAINS(tier, '(qzv') AS v FROM members", fails(/regular expression/)],
  ["SELECT PARSE_DATE('%Y', 'qzv') AS v", fails(/parse/i)],
  ["SELECT DATE(CURRENT_TIMESTAMP(), 'qzv') AS v", fails(/zone/)],
  ["SELECT JSON_VALUE('{}', 'qzv') AS v", fails(/JSON/)],
  ['RAISE USING MESSAGE = (SELECT MAX(name) FROM members)', fails(/raised/)],
  ['EXECUTE IMMEDIATE (SELECT MAX(name) FROM members)', fails(/EXECUTE IMMEDIATE/)],
  [
    "CREATE TEMP FUNCTION f(s STRING) RETURNS BOOL LANGUAGE js AS 'throw s'; SELECT id FROM members WHERE f(ward)",
    fails(/JavaScript/),
  ],
  ['DECLARE x INT64', fails(/no query/)],
]);

gateCases('what BigQuery could not load', [
  ['SELECT [id, NULL] AS l FROM members', fails(/array l has a NULL element/)],
  ['SELECT [STRUCT([IF(id = 2, NULL, STRUCT(id))] AS m)] AS l FROM members', fails(/array l\[\].m has a NULL/)],
  ["SELECT [STRUCT(['a', NULL] AS tags)] AS l", fails(/array l\[\]\.tags has a NULL element/)],
  ["SELECT [JSON 'null'] AS l", fails(/NULL element/)],
  ['SELECT id AS `a(b)` FROM members', fails(/does not allow the name/)],
  ['SELECT STRUCT(email AS b) AS a, tier AS `a.b` FROM members', fails(/does not allow the name/)],
  ['SELECT STRUCT() AS s', fails(/no fields/)],
  [`SELECT ${'STRUCT('.repeat(16)}1${')'.repeat(16)} AS s`, fails(/15 structs/)],
]);

gateCases('--min-group', [['SELECT id FROM members', fails(/quasi-identifier/)]], { minGroup: 2 });

gateCases(
  '--where',
  [
    ['SELECT id FROM members', fails(/--where goes with a table/)],
    ['sales', fails(/one condition/)],
  ],
  { where: 'TRUE; DROP TABLE sales' },
);

gateCases('--where that repeats the keyword', [['sales', fails(/without the word WHERE/)]], { where: 'WHERE TRUE' });
