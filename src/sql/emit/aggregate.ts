import { present, unsupported } from '../../core/errors.js';
import { sqlOf } from '../functions/fragments.js';
import { orderClauseSql } from '../functions/ordering.js';
import { type AggregateCall, isConstant, type SortKey } from '../ir/expression.js';
import type { AggregateContext, AggregateOptions, AggregateOverload } from '../ir/overload.js';
import type { Grouping } from '../ir/relation.js';
import { templateContext, withRejections } from './call.js';
import { columnName, type Emitter } from './emitter.js';
import { EngineCalls } from './engine-calls.js';
import type { Rows } from './rows.js';
import { groupBySql, partitionBySql, sortTerms } from './sort.js';
import { TopValues } from './top-values.js';

interface Placement {
  readonly filters?: readonly string[];
  /** The whole OVER clause. */
  readonly over?: string;
  readonly topValues?: TopValues;
  readonly avoidsFilter?: boolean;
}

/** For each FILTER DuckDB makes room for the arguments of every aggregate, which in a wide PIVOT takes gigabytes. */
const MOST_FILTERED_AGGREGATES = 30;

/** DuckDB's functions of one value that pass over a NULL. */
const SKIPS_NULLS = new Set(['any_value', 'avg', 'bool_and', 'bool_or', 'count', 'max', 'min', 'sum']);

/** ANY_VALUE gets its HAVING MAX or MIN as an order, and finds the row without a window function. */
const ranksItself = ({ name, having, distinct }: AggregateCall): boolean =>
  name === 'ANY_VALUE' && having !== null && having.value.type.kind !== 'FLOAT64' && !distinct;

const extremeFirst = ({ value, extreme }: NonNullable<AggregateCall['having']>): SortKey => ({
  value,
  descending: extreme === 'MAX',
  nullsFirst: false,
});

/** Fills in the call's template, for whatever rows `apply` covers. */
export function aggregateSql(
  emitter: Emitter,
  call: AggregateCall,
  context: Pick<AggregateContext, 'args' | 'order' | 'apply' | 'top'>,
): string {
  const overload = call.overload as AggregateOverload;
  const { template } = overload;
  const { args, apply } = context;
  const body =
    typeof template === 'string'
      ? apply(template, sqlOf(args))
      : template({ ...templateContext(emitter, args, call.type), ...context, call });
  const result = withRejections(body, overload, args);
  return call.safe ? `TRY(${result})` : result;
}

/** The call's result, in terms of the columns that it adds to `engineCalls`. */
export function emitAggregateCall(
  rows: Rows,
  call: AggregateCall,
  engineCalls: EngineCalls,
  { filters = [], over = '', topValues, avoidsFilter }: Placement,
): string {
  const args = call.args.map((arg) => rows.argument(arg));
  const order = sortTerms(rows, ranksItself(call) ? [extremeFirst(present(call.having))] : call.orderBy);
  const conditions = call.filter ? [...filters, rows.columnOf(call.filter)] : filters;

  function apply(name: string, values: readonly string[], options: AggregateOptions = {}): string {
    const { distinct = call.distinct, orderBy = order, filter, ignoreNulls } = options;
    const nulls = ignoreNulls ? 'IGNORE NULLS' : '';
    const where = [...conditions, ...(filter ? [`(${filter})`] : [])].join(' AND ');
    const hidesValue = avoidsFilter && where !== '' && SKIPS_NULLS.has(name.toLowerCase()) && values.length <= 1;
    const given = hidesValue ? `CASE WHEN ${where} THEN ${values[0] ?? 1} END` : values.join(', ');
    const inner = [distinct ? 'DISTINCT' : '', given, orderClauseSql(orderBy), nulls].filter(Boolean).join(' ');
    const filterClause = where && !hidesValue ? `FILTER (WHERE ${where})` : '';
    return engineCalls.add([`${name}(${inner})`, filterClause, over].filter(Boolean).join(' '));
  }

  const top: AggregateContext['top'] = (value, count, measure) =>
    present(topValues).add({ value, count, measure: measure(apply), rowCount: apply('count', ['1']) });
  return aggregateSql(rows.emitter, call, { args, order, apply, top });
}

/** `HAVING MAX x` keeps the rows where x is at its group's maximum, which a window function finds beforehand. */
function havingFilters(rows: Rows, { aggregates, sets }: Grouping, keys: readonly string[]): (string | undefined)[] {
  const partition = partitionBySql(keys);
  const windows = new EngineCalls(rows.emitter);
  const filters = aggregates.map(({ value: call }) => {
    const { having, filter } = call;
    if (!having || ranksItself(call)) return undefined;
    if (sets) throw unsupported('HAVING MAX or HAVING MIN with grouping sets');
    const value = rows.columnOf(having.value);
    const among = filter ? `FILTER (WHERE ${rows.columnOf(filter)})` : '';
    const extreme = (name: string): string => windows.add(`${name}(${value}) ${among} OVER (${partition})`);
    // A NaN is both extremes of its group, and equals nothing.
    const noNan = having.value.type.kind === 'FLOAT64' ? ` AND NOT isnan(${extreme('MAX')})` : '';
    return `${value} = ${extreme(having.extreme)}${noNan}`;
  });
  for (const layer of windows.layers) rows.extend(layer);
  return filters;
}

export function applyGrouping(rows: Rows, grouping: Grouping): void {
  const { sets, aggregates, indicators } = grouping;
  // Two constant keys can be equal and yet belong to different grouping sets.
  const keys = grouping.keys.map(({ value }) =>
    isConstant(value) ? rows.separateColumn(value) : rows.columnOf(value),
  );
  const filters = havingFilters(rows, grouping, keys);
  const engineCalls = new EngineCalls(rows.emitter);
  const topValues = new TopValues(rows);
  const avoidsFilter = aggregates.length > MOST_FILTERED_AGGREGATES;
  const results = aggregates.map(({ column, value }, index) => {
    const filter = filters[index];
    const sql = emitAggregateCall(rows, value, engineCalls, {
      filters: filter ? [filter] : [],
      topValues,
      avoidsFilter,
    });
    return `${sql} AS ${columnName(column)}`;
  });
  const items = [
    ...grouping.keys.map(({ column }, index) => `${keys[index]} AS ${columnName(column)}`),
    ...indicators.map(({ column, value }) => `CAST(GROUPING(${keys[value]}) AS BIGINT) AS ${columnName(column)}`),
    ...engineCalls.layers.flat(),
  ];
  const columns = [...grouping.keys, ...indicators].map(({ column }) => column);
  if (topValues.isEmpty) rows.become(items.length > 0 ? items : ['count(*)'], columns, groupBySql(keys, sets));
  else topValues.group({ keys, sets, items, columns, calls: engineCalls.names });
  rows.extend(
    results,
    aggregates.map(({ column }) => column),
  );
}
