import { literalSql } from '../../../core/duck/literal.js';
import type { TemplateArgument, TemplateContext } from '../../ir/overload.js';
import { type FunctionFamily, scalar } from '../define.js';
import { sqlOf } from '../fragments.js';
import { type Comparison, comparisonSql, hasPlainEquality, inArraySql } from './equality.js';
import { fuseTupleList } from './tuple-list.js';

const PAIR = '(left T, right T) -> BOOL';

const isNumber = ({ type, constant }: TemplateArgument): boolean =>
  type.kind === 'FLOAT64' && typeof constant === 'number' && !Number.isNaN(constant);

const compare =
  (operator: Comparison) =>
  ({ arg }: TemplateContext): string => {
    const [left, right] = [arg(0), arg(1)];
    const [lesser, greater] = operator.startsWith('>') ? [right, left] : [left, right];
    if (isNumber(greater) || (operator === '=' && isNumber(lesser))) return `(${left.sql} ${operator} ${right.sql})`;
    // Negated, a NaN is on the lesser side, and is computed once. A column stays bare, so that blocks can be skipped.
    if (isNumber(lesser) && !greater.isColumn)
      return `(${greater.sql} * -1 ${operator.replace('>', '<')} ${literalSql(lesser.type, -Number(lesser.constant))})`;
    return comparisonSql(left.type, left.sql, operator, right.sql);
  };

const ordering = (operator: Comparison) =>
  scalar(PAIR, compare(operator), { requires: 'ordering', repeatsArguments: true });

function inList({ arg, args, freshName }: TemplateContext): string {
  const { type, sql } = arg(0);
  const items = sqlOf(args.slice(1));
  return hasPlainEquality(type) || args.slice(1).every(isNumber)
    ? `${sql} IN (${items.join(', ')})`
    : inArraySql(type, sql, `[${items.join(', ')}]`, freshName());
}

function between({ arg }: TemplateContext): string {
  const { type, sql } = arg(0);
  if (hasPlainEquality(type) || isNumber(arg(2))) return `${sql} BETWEEN ${arg(1).sql} AND ${arg(2).sql}`;
  return `${comparisonSql(type, arg(1).sql, '<=', sql)} AND ${comparisonSql(type, sql, '<=', arg(2).sql)}`;
}

function inArray({ arg, freshName }: TemplateContext): string {
  const [{ type, sql }, array] = [arg(0), arg(1)];
  if (!hasPlainEquality(type) || !Array.isArray(array.constant) || array.constant.length === 0)
    return inArraySql(type, sql, array.sql, freshName());
  return `${sql} IN (${array.constant.map((item) => literalSql(type, item)).join(', ')})`;
}

const connective = (word: 'AND' | 'OR') =>
  scalar('(first BOOL, ...others BOOL) -> BOOL', ({ args }) => sqlOf(args).join(` ${word} `));

export const comparisonFunctions: FunctionFamily = {
  'operator =': scalar(PAIR, compare('='), { requires: 'equality', repeatsArguments: true }),
  'operator !=': scalar(PAIR, (context) => `NOT ${compare('=')(context)}`, { requires: 'equality' }),
  'operator <': ordering('<'),
  'operator <=': ordering('<='),
  'operator >': ordering('>'),
  'operator >=': ordering('>='),
  'operator BETWEEN': scalar('(value T, low T, high T) -> BOOL', between, { requires: 'ordering' }),
  'operator IN': scalar('(value T, ...items T) -> BOOL', inList, { requires: 'equality', fuse: fuseTupleList }),
  'operator IN UNNEST': scalar('(value T, array ARRAY<T>) -> BOOL', inArray, { requires: 'equality' }),
  'operator IS DISTINCT FROM': scalar(PAIR, '{left} IS DISTINCT FROM {right}', { requires: 'grouping' }),
  'operator IS NULL': scalar('(value ANY) -> BOOL', '{value} IS NULL'),
  'operator IS UNKNOWN': scalar('(value BOOL) -> BOOL', '{value} IS NULL'),
  'operator IS TRUE': scalar('(value BOOL) -> BOOL', '{value} IS TRUE'),
  'operator IS FALSE': scalar('(value BOOL) -> BOOL', '{value} IS FALSE'),
  'operator NOT': scalar('(value BOOL) -> BOOL', 'NOT {value}'),
  'operator AND': connective('AND'),
  'operator OR': connective('OR'),
};
