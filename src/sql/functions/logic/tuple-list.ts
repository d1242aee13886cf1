// `(a, b) IN ((1, 'x'), …)`. Only a NULL field makes it differ from DuckDB's own IN, which is ten times as fast as a search.
import { literalSql } from '../../../core/duck/literal.js';
import { fieldSql, structSql } from '../../../core/duck/storage.js';
import { arrayOf, BOOL, type SqlType } from '../../../core/types.js';
import type { Value } from '../../../core/values.js';
import { type Call, type Expr, isConstant } from '../../ir/expression.js';
import { fusedCall } from '../define.js';
import { noneIsNullSql, sqlOf } from '../fragments.js';
import { hasPlainEquality, inArraySql } from './equality.js';

/** The ends of a RANGE are fields that can be NULL. */
const isSimple = (type: SqlType): boolean => hasPlainEquality(type) && type.kind !== 'RANGE';

/** Undefined unless every field is a constant other than NULL. */
function wholeTuple(item: Expr): Value | undefined {
  const fields = item.kind === 'struct' && item.fields.every(isConstant) && item.fields.map(({ value }) => value);
  const tuple = isConstant(item) ? item.value : fields;
  return Array.isArray(tuple) && !tuple.includes(null) ? tuple : undefined;
}

export function fuseTupleList({ args: [value, ...items] }: Call): Expr | undefined {
  if (value?.type.kind !== 'STRUCT') return undefined;
  const { type } = value;
  const tuples = items.map(wholeTuple);
  if (type.fields.length === 0 || !type.fields.every((field) => isSimple(field.type))) return undefined;
  if (!tuples.every((tuple) => tuple !== undefined)) return undefined;
  // Columns need no lambda to name them, and inside one DuckDB would not hash the list.
  return fusedCall(BOOL, value.kind === 'struct' ? value.fields : [value], ({ arg, args, freshName }) => {
    const row = value.kind === 'struct' ? structSql(type, sqlOf(args)) : arg(0).sql;
    const fields = type.fields.map((_, index) => fieldSql(row, type, index));
    return `CASE WHEN ${noneIsNullSql(fields)} THEN ${row} IN (${tuples.map((tuple) => literalSql(type, tuple)).join(', ')})
      ELSE ${inArraySql(type, row, literalSql(arrayOf(type), tuples), freshName())} END`;
  });
}
