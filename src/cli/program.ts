import { Command, CommanderError } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { DuckblindError, type ErrorCode } from '../core/errors.js';
import { approveCommand } from './commands/approve.js';
import { batchCommand } from './commands/batch.js';
import { describeCommand } from './commands/describe.js';
import { dropCommand } from './commands/drop.js';
import { exportCommand } from './commands/export.js';
import { flattenCommand } from './commands/flatten.js';
import { loadCommand } from './commands/load.js';
import { profileCommand } from './commands/profile.js';
import { pseudonymCommand } from './commands/pseudonym.js';
import { purgeCommand } from './commands/purge.js';
import { pushCommand } from './commands/push.js';
import { queryCommand } from './commands/query.js';
import { reportCommand } from './commands/report.js';
import { reviewCommand } from './commands/review.js';
import { runCommand } from './commands/run.js';
import { shellCommand } from './commands/shell.js';
import { tablesCommand } from './commands/tables.js';
import { uiCommand } from './commands/ui.js';
import { configure } from './configure.js';
import type { CliContext } from './context.js';
import { example } from './help.js';

const COMMANDS = {
  load: loadCommand,
  tables: tablesCommand,
  describe: describeCommand,
  profile: profileCommand,
  query: queryCommand,
  shell: shellCommand,
  ui: uiCommand,
  flatten: flattenCommand,
  review: reviewCommand,
  approve: approveCommand,
  export: exportCommand,
  run: runCommand,
  report: reportCommand,
  push: pushCommand,
  pseudonym: pseudonymCommand,
  batch: batchCommand,
  drop: dropCommand,
  purge: purgeCommand,
};

const FAILED = 1;
const BAD_USAGE = 2;
const EXIT_CODES: Partial<Record<ErrorCode, number>> = { USAGE: BAD_USAGE, REFUSED: 3, CANCELLED: 130 };

function enter(directory: string): void {
  try {
    process.chdir(directory);
  } catch {
    throw new DuckblindError('NOT_FOUND', `No such folder: ${directory}`);
  }
}

/** A line that starts with a command has no use for the others. */
function createProgram(context: CliContext, firstWord: string | undefined): Command {
  const program = new Command('duckblind')
    .description(packageJson.description)
    .option('-C <dir>', 'run as if started in this folder')
    .option('--db <file>', 'use this DuckDB file (default: .duckblind/data.duckdb)')
    .version(packageJson.version, '--version', 'show the version')
    .helpCommand('help [command]', 'show the help of a command')
    .addHelpText(
      'after',
      example(
        'duckblind load customers.csv',
        'duckblind profile customers',
        'duckblind query "SELECT plan, COUNT(*) AS n FROM customers GROUP BY plan"',
        'duckblind review customers',
        'duckblind export customers --out out/customers.ndjson',
      ),
    )
    .hook('preAction', () => {
      context.options = program.opts();
      if (context.options.C !== undefined) enter(context.options.C);
    });
  const all = Object.entries(COMMANDS);
  const named = all.filter(([name]) => name === firstWord);
  for (const [, command] of named.length > 0 ? named : all) program.addCommand(command(context));
  configure(program, context);
  return program;
}

/** SQL that opens with a `--` comment would be taken for an option. */
const protectComment = (argument: string): string => (/^--(?:\s|[^=]*\n)/.test(argument) ? ` ${argument}` : argument);

/** Runs one command line, and returns its exit code. */
export async function runProgram(context: CliContext, args: readonly string[]): Promise<number> {
  try {
    await createProgram(context, args[0]).parseAsync(args.map(protectComment), { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
    if (context.readerHasLeft) return 0;
    const hint = error instanceof DuckblindError && error.code === 'CANCELLED' ? error.hint : undefined;
    // Whatever else went wrong after Ctrl-C, such as input that was cut off, went wrong because of it.
    const failure = context.signal.aborted ? new DuckblindError('CANCELLED', 'Cancelled', { hint }) : error;
    await context.report(failure);
    return (failure instanceof DuckblindError && EXIT_CODES[failure.code]) || FAILED;
  }
}
