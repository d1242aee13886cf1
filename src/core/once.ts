/** Does the work when it is first asked for, and remembers the answer. */
export function once<T>(work: () => T): () => T {
  let done: { readonly value: T } | undefined;
  return () => {
    done ??= { value: work() };
    return done.value;
  };
}

/** Computes the result for each object once, and keeps it no longer than the object. `rest` counts only the first time. */
export function oncePer<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const results = new WeakMap<Key, Result>();
  return (key, ...rest) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key, ...rest);
      results.set(key, result);
    }
    return result;
  };
}
