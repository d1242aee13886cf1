import { Store } from '../catalog/store.js';
import { dieOf } from '../system/signals.js';
import { CliContext } from './context.js';
import { runProgram } from './program.js';

// DuckDB creates its files with the default mode, which lets others read them.
process.umask(0o077);

const UNWINDING_MS = 700;

const context = new CliContext(process);
let impatience: NodeJS.Timeout | undefined;
let stoppedBy: NodeJS.Signals | undefined;

function dieAtOnce(signal: NodeJS.Signals): void {
  context.say('Cancelled');
  dieOf(signal);
  process.kill(process.pid, 'SIGKILL');
}

function stop(signal: NodeJS.Signals): void {
  if (signal === 'SIGINT' && context.handlesCtrlC) return;
  // Without a listener the signal has its usual effect, so a second one ends a clean-up that is stuck.
  process.off(signal, stop);
  stoppedBy = signal;
  context.cancel();
  // The engine hears no interrupt while it plans, and a write waits for as long as nobody reads it.
  impatience ??= setInterval(() => Store.abandonAll(() => dieAtOnce(signal)), UNWINDING_MS);
}

// Exiting during a query hangs, and would leave spill files behind: so the work is cancelled, and unwinds.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);

runProgram(context, process.argv.slice(2)).then((exitCode) => {
  clearInterval(impatience);
  process.exitCode = exitCode;
  // A command that the signal came too late for has done its work, and whoever thought otherwise would repeat it.
  if (stoppedBy && exitCode !== 0) dieOf(stoppedBy);
});

// Once all is written, taking the heap apart would only cost time.
process.once('beforeExit', () => process.exit());
