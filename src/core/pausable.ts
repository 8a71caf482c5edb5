/**
 * A long computation that says where it may be paused: it yields after each small piece of its work. It stays pure, and
 * gives the same result wherever it is paused. A sidecar runs it through the `Pacer`.
 */
export type Pausable<Result> = Generator<undefined, Result, undefined>;

/** Runs it to its end, for a caller that keeps nobody waiting or whose input is known to be small. */
export function atOnce<Result>(computation: Pausable<Result>): Result {
  for (;;) {
    const next = computation.next();
    if (next.done) return next.value;
  }
}

/** Like `Array.map`, with a pause after each item. */
export function* mapPausing<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item, index: number) => Result,
): Pausable<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(convert(item, results.length));
    yield;
  }
  return results;
}
