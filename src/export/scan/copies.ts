// A kept field that repeats a protected one lets the same secret out.
import type { Store } from '../../catalog/store.js';
import { optionsFor, type Transform } from '../../core/approval.js';
import { type RowSource, TableRows } from '../../core/duck/row-source.js';
import { type Obstacle, present } from '../../core/errors.js';
import { type Leaf, leavesOf } from '../../core/field-path.js';
import { isNumeric } from '../../core/types.js';
import { detectLeaves } from '../../pii/detect.js';
import type { CustomKind } from '../../pii/kinds.js';
import { isInArray, isText, narrowedSql, textSql } from '../../pii/leaf-values.js';
import { COPY, directKinds } from '../../policy/direct-data.js';
import { KEEP } from '../../transforms/transform.js';
import type { PlannedLeaf } from '../plan.js';
import { approving } from './leaving-values.js';
import { valuesSql } from './source-names.js';

export interface CopyCheck {
  readonly rows: RowSource;
  /** The kept leaves to check, each with what its obstacle should call it. */
  readonly kept: readonly (Pick<PlannedLeaf, 'path' | 'sources' | 'isCopy'> & { readonly name: string })[];
  /** By path, how the leaves leave. One that is not in it stays behind. */
  readonly transforms: ReadonlyMap<string, Transform>;
  readonly kinds: readonly CustomKind[];
}

/** For each sampled row, a leaf's values there, in lower case. */
type Column = readonly (readonly string[])[];

const SAMPLE_ROWS = 400;
const VECTOR_ROWS = 2048;
/** DuckDB can skip whole vectors of rows, so a few are drawn first. */
const DRAWN_ROWS = 16 * VECTOR_ROWS;
/** A copy in most rows is all but sure to show in this many. */
const ROWS_TO_RULE_OUT = 24;
/** A value this short can agree by chance, so several different ones have to. */
const SHORT = { length: 3, equal: 2, contained: 5 };

/** About `SAMPLE_ROWS` of `count` rows, the same each time. */
function drawnSql(rows: RowSource, leaves: readonly Leaf[], count: number): string {
  const [sql, share] = [narrowedSql(rows, leaves), Math.min(1, DRAWN_ROWS / count)];
  if (count <= SAMPLE_ROWS) return sql;
  // A filter on the scan decodes only the values that pass it.
  if (rows instanceof TableRows && rows.hasRowIds) {
    const picks = (number: string, fraction: number): string => `hash(${number}) / 2 ** 64 <= ${fraction}`;
    return `${sql} WHERE ${picks(`rowid // ${VECTOR_ROWS}`, share)} AND ${picks('rowid', SAMPLE_ROWS / (count * share))}`;
  }
  const vectors = `FROM (${sql})${share < 1 ? ` USING SAMPLE ${100 * share} PERCENT (system, 1)` : ''}`;
  return `FROM (${vectors}) USING SAMPLE ${SAMPLE_ROWS} ROWS (reservoir, 1)`;
}

async function sample({ engine }: Store, rows: RowSource, leaves: readonly Leaf[]): Promise<Column[]> {
  const lists = leaves.map((leaf) => {
    const values = valuesSql('', leaf.steps);
    return isInArray(leaf)
      ? `list_transform(${values}, lambda item: lower(${textSql(leaf.type, 'item')}))`
      : `[lower(${textSql(leaf.type, values)})]`;
  });
  const drawn = drawnSql(rows, leaves, await engine.count(narrowedSql(rows, [])));
  // Shuffled, so that the first few can stand for all. Equal lines are numbered, or they would stay together.
  const found = await engine.rows<{ line: string }>(
    `FROM (SELECT CAST(to_json([${lists.join(', ')}]) AS VARCHAR) AS line FROM (${drawn}))
     ORDER BY hash(line, row_number() OVER (PARTITION BY line))`,
  );
  const parsed = found.map(({ line }): ((string | null)[] | null)[] => JSON.parse(line));
  return leaves.map((_, index) =>
    parsed.map((row) => row[index]?.filter((text): text is string => Boolean(text)) ?? []),
  );
}

const kindOfCharacter = (character = ' '): string =>
  /\d/.test(character) ? 'digit' : /[a-z]/.test(character) ? 'letter' : '';

/** Whether the secret stands in the text as a whole word or number. Zeros may pad it. */
function standsIn(text: string, secret: string): boolean {
  const runsOn = (outer: string | undefined, inner: string | undefined): boolean =>
    kindOfCharacter(outer) !== '' && kindOfCharacter(outer) === kindOfCharacter(inner);
  for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
    let start = at;
    while (text[start - 1] === '0') start--;
    if (!runsOn(text[start - 1], secret[0]) && !runsOn(text[at + secret.length], secret.at(-1))) return true;
  }
  return false;
}

/** How a column repeats another in most of the rows that have both, if it does. */
function repeats(kept: Column, secret: Column, mayContain: boolean): 'equals' | 'contains' | undefined {
  const tally = { rows: 0, equal: 0, contained: 0 };
  const matched = new Set<string>();
  for (const [row, secrets] of secret.entries()) {
    const texts = present(kept[row]);
    if (texts.length === 0 || secrets.length === 0) continue;
    if (++tally.rows > ROWS_TO_RULE_OUT && matched.size === 0) return undefined;
    const equal = secrets.find((each) => texts.includes(each));
    const found =
      equal ?? (mayContain ? secrets.find((each) => texts.some((text) => standsIn(text, each))) : undefined);
    if (found === undefined) continue;
    tally[equal === undefined ? 'contained' : 'equal']++;
    matched.add(found);
  }
  if (2 * (tally.equal + tally.contained) <= tally.rows) return undefined;
  const isEqual = tally.equal >= tally.contained;
  const isTelling = [...matched].some(({ length }) => length > SHORT.length);
  return isTelling || matched.size >= (isEqual ? SHORT.equal : SHORT.contained)
    ? isEqual
      ? 'equals'
      : 'contains'
    : undefined;
}

const canBeKey = ({ type }: Leaf): boolean => type.kind === 'STRING' || isNumeric(type);

export async function copyObstacles(store: Store, { rows, kept, transforms, kinds }: CopyCheck): Promise<Obstacle[]> {
  const all = leavesOf(rows.fields);
  const unallowed = new Map(
    kept.filter(({ sources }) => sources.some(({ allow }) => !allow.includes(COPY))).map((each) => [each.path, each]),
  );
  const suspects = all.filter((leaf) => unallowed.has(leaf.path) && (canBeKey(leaf) || isText(leaf.type)));
  const actionOf = ({ path }: Leaf) => transforms.get(path)?.action ?? 'deny';
  const secrets = all.filter((leaf) => canBeKey(leaf) && !['keep', 'redact'].includes(actionOf(leaf)));
  if (suspects.length === 0 || secrets.length === 0) return [];
  const columns = await sample(store, rows, [...suspects, ...secrets]);
  const pairs = suspects.flatMap((leaf, index) =>
    secrets.flatMap((secret, position) => {
      const how = repeats(present(columns[index]), present(columns[suspects.length + position]), isText(leaf.type));
      return how ? [{ leaf, secret, how }] : [];
    }),
  );
  const unsure = [
    ...new Set(pairs.filter(({ secret }) => actionOf(secret) !== 'pseudonymize').map(({ secret }) => secret.path)),
  ];
  const detections =
    unsure.length > 0 ? await detectLeaves(store.engine, rows, { leaves: unsure, customKinds: kinds }) : [];
  const harmless = new Set(detections.filter((each) => directKinds(each).length === 0).map(({ path }) => path));
  const firsts = new Map(
    pairs
      .filter(({ secret }) => !harmless.has(secret.path))
      .reverse()
      .map((pair) => [pair.leaf, pair]),
  );
  return [...firsts.values()].reverse().map(({ leaf, secret, how }) => {
    const { name, sources, isCopy } = present(unallowed.get(leaf.path));
    const isPseudonymized = actionOf(secret) === 'pseudonymize';
    const alike: Transform =
      isPseudonymized && how === 'equals' ? present(transforms.get(secret.path)) : { action: 'pseudonymize' };
    const keeping = sources.filter(({ transform }) => transform.action === 'keep');
    return {
      field: name,
      reason: `is kept, but in most rows it ${how} ${secret.path}, which ${isPseudonymized ? 'is pseudonymized' : 'points to a person and is not kept'}`,
      approvals: isCopy ? keeping.map((source) => approving(source, optionsFor(alike))) : [],
      alternatives: [
        {
          text: 'Allow the copy on purpose:',
          approvals: keeping.map((source) => approving(source, { ...optionsFor(KEEP), allow: [COPY] })),
        },
      ],
    };
  });
}
