// Exact NUMERIC arithmetic in DuckDB, whose own product overflows early and whose own quotient is a float.
// Dividing 128-bit integers costs fifty times as much as multiplying them, so ordinary amounts avoid it.
import { NUMERIC } from '../../../core/types.js';
import { formatScaled, NUMERIC_SCALE } from '../../../core/values.js';
import type { TemplateArgument, TemplateContext } from '../../ir/overload.js';
import { asDouble, asNumeric } from '../fragments.js';

/** A NUMERIC or an INT64. */
type Operand = Pick<TemplateArgument, 'sql' | 'type'>;

/** A NUMERIC in 64 bits, or NULL if it is a billion or more. */
export const narrowed = (sql: string): string => `TRY_CAST(${sql} AS DECIMAL(18,${NUMERIC_SCALE}))`;

/** A bound on the relative error of a float that a few steps of arithmetic have made. */
const ARITHMETIC_ERROR = 1e-15;

/** Makes a NUMERIC of a BIGINT that counts billionths, and has at most 18 digits. */
const ofBillionths = (count: string): string => asNumeric(`CAST(${count} AS DECIMAL(18,0)) * 0.000000001`);

/** Whether the number that a float is near to must round to the same whole number. */
const roundsAlikeSql = (float: string, error: number, floor = 0): string =>
  `abs(${float} - round(${float})) + abs(${float}) * ${error.toExponential()} < ${(0.5 - floor).toExponential()}`;

/** The NUMERIC nearest to a number, given a float near that. NULL if its error could reach the ninth decimal place. */
export const nearestNumericSql = ({ bind }: TemplateContext, estimate: string, error = ARITHMETIC_ERROR, floor = 0) =>
  bind(
    `${estimate} * 1e9`,
    (scaled) =>
      `CASE WHEN ${roundsAlikeSql(scaled, error, floor)} THEN ${ofBillionths(`CAST(${scaled} AS BIGINT)`)} END`,
  );

function placesOf({ constant }: TemplateArgument): number | undefined {
  return typeof constant === 'bigint' ? (formatScaled(constant, NUMERIC_SCALE).split('.')[1] ?? '').length : undefined;
}

/** Factors with nine decimal places between them have a product that needs no rounding. NULL for other factors. */
function shortProductSql({ arg, bind }: TemplateContext): string {
  const xPlaces = placesOf(arg(0)) ?? NUMERIC_SCALE - (placesOf(arg(1)) ?? 4);
  const shortened = ({ sql }: TemplateArgument, places: number): string =>
    bind(narrowed(sql), (narrow) =>
      bind(
        `CAST(${narrow} AS DECIMAL(18,${places}))`,
        (short) => `CASE WHEN ${narrowed(short)} = ${narrow} THEN ${short} END`,
      ),
    );
  return `CAST(${shortened(arg(0), xPlaces)} AS DECIMAL(38,${xPlaces})) * ${shortened(arg(1), NUMERIC_SCALE - xPlaces)}`;
}

const productEstimateSql = ({ arg }: TemplateContext): string => `${asDouble(arg(0).sql)} * ${asDouble(arg(1).sql)}`;

/** For a product that a float cannot settle. NULL if it is near the limit. */
export const largeProductSql = (context: TemplateContext): string =>
  `coalesce(${shortProductSql(context)},
    CASE WHEN abs(${productEstimateSql(context)}) < 9e19 THEN ${asNumeric(`${context.arg(0).sql} * ${context.arg(1).sql}`)} END)`;

export const quickProductSql = (context: TemplateContext): string =>
  `coalesce(${nearestNumericSql(context, productEstimateSql(context))}, ${largeProductSql(context)})`;

/** The rounded product of two arguments, times the third, an INT64. NULL unless that can all be done in 64 bits. */
export function smallMultipleSql(context: TemplateContext): string {
  const times = context.arg(2).sql;
  return context.bind(
    `${productEstimateSql(context)} * 1e9`,
    (scaled) => `CASE WHEN ${roundsAlikeSql(scaled, ARITHMETIC_ERROR)} AND abs(round(${scaled}) * ${times}) < 9e17
      THEN ${ofBillionths(`CAST(${scaled} AS BIGINT) * ${times}`)} END`,
  );
}

/** Estimates the quotient in floats, refines it once, and keeps it if the exact remainder proves it the nearest. */
function provenQuotientSql({ bind }: TemplateContext, x: string, y: string): string {
  const estimate = (dividend: string): string => asNumeric(`${asDouble(dividend)} / ${asDouble(y)}`);
  const remainder = (quotient: string): string => `(${x} - ${quotient} * ${y})`;
  const refined = bind(estimate(x), (first) => `${first} + ${estimate(remainder(first))}`);
  const proven = bind(refined, (quotient) =>
    bind(remainder(quotient), (rest) => {
      const [twice, unit] = [`abs(${rest}) * 2`, `abs(${y}) * 0.000000001`];
      // A half goes away from zero.
      const outward = `CASE WHEN sign(${rest}) = sign(${x}) THEN sign(${x}) * sign(${y}) * 0.000000001 ELSE 0 END`;
      return `CASE WHEN ${twice} < ${unit} THEN ${quotient} WHEN ${twice} = ${unit} THEN ${quotient} + ${outward} END`;
    }),
  );
  const isModest = (sql: string): string => `abs(${sql}) < 1000000000000000000`;
  return `CASE WHEN ${isModest(x)} AND ${isModest(y)} AND ${y} <> 0 THEN ${proven} END`;
}

export function quickQuotientSql(context: TemplateContext, x: Operand, y: Operand): string {
  const exact = ({ sql, type }: Operand): string => (type.kind === NUMERIC.kind ? sql : asNumeric(sql));
  const estimate = `${asDouble(x.sql)} / nullif(${asDouble(y.sql)}, 0)`;
  return `coalesce(${nearestNumericSql(context, estimate)}, ${provenQuotientSql(context, exact(x), exact(y))})`;
}
