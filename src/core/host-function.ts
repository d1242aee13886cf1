import { BOOL, type SqlType } from './types.js';
import type { Value } from './values.js';

/** A function written in JavaScript that emitted SQL calls by name. The engine registers it on first use. */
export interface HostFunction {
  /** A DuckDB identifier that needs no quotes. Two functions with one name must behave alike. */
  readonly name: string;
  readonly parameters: readonly SqlType[];
  readonly result: SqlType;
  /** Set if two calls with the same arguments may differ. */
  readonly volatile?: boolean;
  /** One result for each row of arguments, NULLs included. A `DuckblindError` thrown here fails the query. */
  run(rows: readonly (readonly Value[])[]): readonly Value[];
}

/** The engine registers it along with any other. */
export const TAKE_TURN: HostFunction = {
  name: 'duckblind_take_turn',
  parameters: [BOOL],
  result: BOOL,
  run: (rows) => rows.map(() => true),
};

/**
 * While DuckDB's threads keep calling one function, Node serves up to 1,000 calls in a row, and hears no timer or signal.
 * A call of a second function in between ends that run. `argument` is no constant, so that it is made for each chunk.
 */
export const inTurnSql = (argument: string, call: string): string =>
  `CASE WHEN ${TAKE_TURN.name}(${argument} IS NULL) THEN ${call} END`;
