// A name can excuse a value as well as accuse it, so each leaf is inspected under its source's name and not its alias.
import { quoteIdentifier } from '../../core/duck/quote.js';
import { type RowSource, selectFrom, sourceColumnSql } from '../../core/duck/row-source.js';
import { present } from '../../core/errors.js';
import { leavesOf, type PathStep } from '../../core/field-path.js';
import { uniqueNames } from '../../core/names.js';
import { arrayOf } from '../../core/types.js';
import { isInArray } from '../../pii/leaf-values.js';
import type { ExportPlan, PlannedLeaf } from '../plan.js';

/** Rows with a column for each leaf of a plan, in order, and the path that the leaf has there. */
export interface RenamedRows {
  readonly rows: RowSource;
  readonly paths: readonly string[];
}

/** The one name that all of a leaf's sources have, if they do. */
export function sharedSourceName({ sources }: PlannedLeaf): string | undefined {
  const [first, ...others] = new Set(sources.map(({ path }) => path));
  return others.length === 0 ? first : undefined;
}

const nameToJudgeBy = (leaf: PlannedLeaf): string =>
  (leaf.sources.length === 0 ? leaf.path : (sharedSourceName(leaf) ?? 'value')).replace(/(\[\])+$/, '');

/** The value at these steps, or if they go through arrays, one list of all such values. */
export function valuesSql(sql: string, [step, ...rest]: readonly PathStep[]): string {
  if (!step) return sql;
  if (step.kind === 'field') return valuesSql(`${sql && `(${sql}).`}${quoteIdentifier(step.name)}`, rest);
  if (rest.length === 0) return sql;
  const item = `"item.${rest.length}"`;
  const list = `list_transform(${sql}, lambda ${item}: ${valuesSql(item, rest)})`;
  return rest.some(({ kind }) => kind === 'element') ? `flatten(${list})` : list;
}

export function underSourceNames(source: RowSource, plan: ExportPlan): RenamedRows {
  const names = uniqueNames(plan.leaves.map(nameToJudgeBy), 2);
  const leaves = source.fields.flatMap((field, place) => leavesOf([field]).map((leaf) => ({ leaf, place })));
  const columns = leaves.map(({ leaf, place }, index) => ({
    field: { name: present(names[index]), type: isInArray(leaf) ? arrayOf(leaf.type) : leaf.type },
    sql: valuesSql(sourceColumnSql(place), leaf.steps.slice(1)),
    reads: [place],
  }));
  const rows = selectFrom(source, columns);
  return { rows, paths: leavesOf(rows.fields).map(({ path }) => path) };
}
