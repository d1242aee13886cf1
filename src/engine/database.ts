// This imports the bare binding alone, so that DuckDB can start before any other code is evaluated.
import duckdb from '@duckdb/node-bindings';

const SETTINGS = {
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
  allow_community_extensions: 'false',
  errors_as_json: 'true',
  ieee_floating_point_ops: 'false',
  max_expression_depth: '10000',
  // Correlated subqueries that become CTEs take twice as long to plan with each one.
  delim_join_as_cte: 'false',
  // The search for common subexpressions lifts them out of TRY, and takes minutes over a few thousand columns.
  disabled_optimizers: 'common_subexpressions',
  // Left alone, it would spill into the current folder.
  temp_directory: '',
};

let spare: Promise<duckdb.Database> | undefined;

function open(): Promise<duckdb.Database> {
  const config = duckdb.create_config();
  for (const [name, value] of Object.entries(SETTINGS)) duckdb.set_config(config, name, value);
  return duckdb.open(':memory:', config);
}

/** Starts the database that the next engine will get. That happens on another thread. */
export function openDatabaseAhead(): void {
  spare = open();
  // Whoever takes it hears of a failure.
  spare.catch(() => {});
}

/** An empty database in memory, which can neither install nor load an extension. */
export function takeDatabase(): Promise<duckdb.Database> {
  const database = spare ?? open();
  spare = undefined;
  return database;
}
