// While JavaScript computes it hears no signal. The command line has a way to break in, which costs a little each time.
type Guard = <Result>(work: () => Result) => Result;

const QUICK_MS = 50;

let guard: Guard | undefined;

export function guardLongWork(given: Guard): void {
  guard = given;
}

/**
 * For a function that may be cut off at any point. Its calls are guarded until one is quick, and never after that:
 * Node drops a signal that came during an unguarded call if a guarded one starts before it has been handled.
 */
export function breakable<Input, Result>(work: (input: Input) => Result): (input: Input) => Result {
  let wasQuick = false;
  return (input) => {
    if (!guard || wasQuick) return work(input);
    const start = Date.now();
    const result = guard(() => work(input));
    wasQuick = Date.now() - start < QUICK_MS;
    return result;
  };
}
