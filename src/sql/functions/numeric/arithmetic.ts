import { bignumericOfScaled, scaledOfBignumeric } from '../../../core/duck/storage.js';
import { NUMERIC } from '../../../core/types.js';
import { MIN_INT64 } from '../../../core/values.js';
import type { Call, Expr } from '../../ir/expression.js';
import type { Overload, OverloadOptions, TemplateContext } from '../../ir/overload.js';
import {
  checkedDecimal,
  checkedDivisor,
  type DecimalKind,
  divideDecimals,
  multiplyDecimals,
  ONE,
} from '../../values/decimal.js';
import { abs } from '../../values/rounding.js';
import { nullOnFailure, overflowOf } from '../../values/runtime-error.js';
import { type FunctionFamily, fusedCall, host, hostFunction, scalar } from '../define.js';
import { asDouble, asNumeric, noneIsNullSql, sqlOf } from '../fragments.js';
import { divisorSql, floatOperation, type Mode } from './float-formula.js';
import { largeProductSql, narrowed, quickProductSql, quickQuotientSql, smallMultipleSql } from './numeric-sql.js';
import { decimalOverloads } from './overloads.js';

const binary = (type: string): string => `(x ${type}, y ${type}) -> ${type}`;
const tried = (mode: Mode, sql: string): string => (mode === 'safe' ? `TRY(${sql})` : sql);

function decimalOperation(
  kind: DecimalKind,
  mode: Mode,
  compute: (x: bigint, y: bigint) => bigint,
  { signature = binary(kind), ...options }: OverloadOptions & { readonly signature?: string } = {},
): Overload {
  const checked = (x: bigint, y: bigint): bigint => checkedDecimal(kind, compute(x, y));
  return host(signature, mode === 'safe' ? nullOnFailure(checked) : checked, options);
}

/** A zero divisor is common, and is told apart before JavaScript would be asked. */
function numericDivision(mode: Mode): Overload {
  const exact = hostFunction('numeric_quotient', [NUMERIC, NUMERIC], NUMERIC, (x: bigint, y: bigint) =>
    divideDecimals('NUMERIC', x, y),
  );
  const rest = ({ arg, callHost }: TemplateContext): string => {
    const operands = [arg(0).sql, asNumeric(divisorSql(mode, arg(1).sql))];
    return `CASE WHEN ${noneIsNullSql(operands)} THEN ${tried(mode, callHost(exact, operands))} END`;
  };
  const shortcut = (context: TemplateContext): string => quickQuotientSql(context, context.arg(0), context.arg(1));
  const byWhole = scalar('(x NUMERIC, y INT64) -> NUMERIC', rest, { shortcut });
  // An INT64 becomes a float much sooner than it does by way of NUMERIC.
  const fuse = (call: Call): Expr | undefined => {
    const [, divisor] = call.args;
    if (divisor?.kind !== 'cast' || divisor.operand.type.kind !== 'INT64') return undefined;
    return { ...call, overload: byWhole, args: call.args.with(1, divisor.operand) };
  };
  return scalar(binary('NUMERIC'), rest, { shortcut, fuse });
}

/** DuckDB adds these exactly, but knows no limit. */
function bignumericSumSql({ args, bind }: TemplateContext, operator: '+' | '-'): string {
  const [least, most] = ['-', ''].map((sign) => `CAST('${sign}${10n ** 76n}' AS BIGNUM)`);
  return bind(
    sqlOf(args).map(scaledOfBignumeric).join(` ${operator} `),
    (sum) => `CASE WHEN ${sum} > ${least} AND ${sum} < ${most} THEN ${bignumericOfScaled(sum)} END`,
  );
}

const additive = (operator: '+' | '-', mode: Mode): Overload[] => [
  ...['INT64', 'NUMERIC'].map((type) => scalar(binary(type), tried(mode, `{x} ${operator} {y}`))),
  floatOperation(operator, mode),
  decimalOperation('BIGNUMERIC', mode, (x, y) => (operator === '+' ? x + y : x - y), {
    shortcut: (context) => bignumericSumSql(context, operator),
  }),
];

const numericProduct = (x: bigint, y: bigint): bigint => multiplyDecimals('NUMERIC', x, y);

const EXACT_PRODUCT = hostFunction('numeric_product', [NUMERIC, NUMERIC], NUMERIC, (x: bigint, y: bigint) =>
  checkedDecimal('NUMERIC', numericProduct(x, y)),
);

function multipleOfProductSql(context: TemplateContext): string {
  const factors = sqlOf(context.args.slice(0, 2));
  const exact = `CASE WHEN ${noneIsNullSql(factors)} THEN ${context.callHost(EXACT_PRODUCT, factors)} END`;
  const times = context.arg(2).sql;
  // DuckDB refuses a lambda over a function of a constant NULL.
  if (context.args.some(({ constant }) => constant === null)) return `${exact} * ${times}`;
  return `coalesce(${smallMultipleSql(context)}, coalesce(${largeProductSql(context)}, ${exact}) * ${times})`;
}

/** As in `price * rate * quantity`, where widening the first product only to multiply it again would cost a quarter more. */
function fuseMultiple({ args, safe }: Call): Expr | undefined {
  const [product, times] = args[0]?.type.kind === 'INT64' ? args.toReversed() : args;
  if (safe || !times || product?.kind !== 'call' || product.name !== 'operator *') return undefined;
  if (product.args.some(({ type }) => type.kind !== 'NUMERIC')) return undefined;
  return fusedCall(NUMERIC, [...product.args, times], multipleOfProductSql);
}

const multiplication = (mode: Mode): Overload[] => [
  scalar(binary('INT64'), tried(mode, '{x} * {y}')),
  floatOperation('*', mode),
  decimalOperation('NUMERIC', mode, numericProduct, { shortcut: quickProductSql }),
  // With a whole factor, DuckDB's own product is exact.
  ...['(x NUMERIC, y INT64) -> NUMERIC', '(x INT64, y NUMERIC) -> NUMERIC'].map((signature) =>
    scalar(signature, tried(mode, '{x} * {y}'), mode === 'strict' ? { fuse: fuseMultiple } : {}),
  ),
  decimalOperation('BIGNUMERIC', mode, (x, y) => multiplyDecimals('BIGNUMERIC', x, y)),
];

const division = (mode: Mode): Overload[] => [
  scalar('(x INT64, y INT64) -> FLOAT64', `${asDouble('{x}')} / ${asDouble(divisorSql(mode, '{y}'))}`),
  floatOperation('/', mode),
  numericDivision(mode),
  decimalOperation('BIGNUMERIC', mode, (x, y) => divideDecimals('BIGNUMERIC', x, y)),
];

/** What is left without the remainder is a multiple of `y`, so a float that is near enough tells which. */
function wholeQuotientSql({ arg, bind }: TemplateContext): string {
  const [x, y] = [narrowed(arg(0).sql), `nullif(${narrowed(arg(1).sql)}, 0)`];
  return bind(
    `${asDouble(`${x} - ${x} % ${y}`)} / ${asDouble(y)}`,
    (estimate) => `CASE WHEN abs(${estimate}) < 1e14 THEN ${asNumeric(`CAST(${estimate} AS BIGINT)`)} END`,
  );
}

const negation = (mode: Mode): Overload[] => [
  scalar('(x INT64) -> INT64', tried(mode, '0 - {x}')),
  scalar('(x FLOAT64) -> FLOAT64', '-{x}'),
  scalar('(x NUMERIC) -> NUMERIC', '-{x}'),
  decimalOperation('BIGNUMERIC', mode, (x) => -x, { signature: '(x BIGNUMERIC) -> BIGNUMERIC' }),
];

export const arithmeticFunctions: FunctionFamily = {
  'operator +': additive('+', 'strict'),
  'operator -': additive('-', 'strict'),
  'operator *': multiplication('strict'),
  'operator /': division('strict'),
  'operator unary -': negation('strict'),
  'operator unary +': ['INT64', 'FLOAT64', 'NUMERIC', 'BIGNUMERIC'].map((type) =>
    scalar(`(x ${type}) -> ${type}`, '{x}'),
  ),
  SAFE_ADD: additive('+', 'safe'),
  SAFE_SUBTRACT: additive('-', 'safe'),
  SAFE_MULTIPLY: multiplication('safe'),
  SAFE_DIVIDE: division('safe'),
  SAFE_NEGATE: negation('safe'),
  IEEE_DIVIDE: scalar(
    binary('FLOAT64'),
    "CASE WHEN {y} = 0 THEN {x} * CAST(CASE WHEN signbit({y}) THEN '-inf' ELSE 'inf' END AS DOUBLE) ELSE {x} / {y} END",
  ),
  DIV: [
    scalar(binary('INT64'), '{x} // {y}', { rejects: { [`{x} = ${MIN_INT64} AND {y} = -1`]: overflowOf('INT64') } }),
    ...decimalOverloads(
      ['x', 'y'],
      (kind, x, y) => checkedDecimal(kind, (x / checkedDivisor(y)) * ONE[kind]),
      wholeQuotientSql,
    ),
  ],
  MOD: [
    // DuckDB overflows on the lowest INT64 modulo -1.
    scalar(binary('INT64'), '{x} % CASE WHEN {y} = -1 THEN 1 ELSE {y} END'),
    scalar(binary('NUMERIC'), '{x} % {y}'),
    host(binary('BIGNUMERIC'), (x: bigint, y: bigint) => x % checkedDivisor(y)),
  ],
  ABS: [
    scalar('(x INT64) -> INT64', 'abs({x})', { rejects: { [`{x} = ${MIN_INT64}`]: overflowOf('INT64') } }),
    ...['FLOAT64', 'NUMERIC'].map((type) => scalar(`(x ${type}) -> ${type}`, 'abs({x})')),
    host('(x BIGNUMERIC) -> BIGNUMERIC', (x: bigint) => checkedDecimal('BIGNUMERIC', abs(x))),
  ],
  SIGN: [
    scalar('(x INT64) -> INT64', 'CAST(sign({x}) AS BIGINT)'),
    scalar('(x FLOAT64) -> FLOAT64', `CASE WHEN isnan({x}) THEN {x} ELSE ${asDouble('sign({x})')} END`),
    scalar('(x NUMERIC) -> NUMERIC', asNumeric('sign({x})')),
    host('(x BIGNUMERIC) -> BIGNUMERIC', (x: bigint) => BigInt(Math.sign(Number(x))) * ONE.BIGNUMERIC),
  ],
  IS_NAN: scalar('(x FLOAT64) -> BOOL', 'isnan({x})'),
  IS_INF: scalar('(x FLOAT64) -> BOOL', 'isinf({x})'),
  RAND: scalar('() -> FLOAT64', 'random()', { volatile: true }),
};
