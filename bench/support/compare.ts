import { median, summary } from "./report.js";

export interface Comparison {
  /** The median of `other` over the median of `baseline`. */
  readonly ratio: number;
  readonly note: string;
}

/** Samples two cases in turn, so that a busy moment falls on both alike. */
export async function compare(
  what: string,
  rounds: number,
  sample: { baseline(): Promise<number>; other(): Promise<number> },
): Promise<Comparison> {
  const baseline: number[] = [];
  const other: number[] = [];
  for (let round = 0; round < rounds; round++) {
    baseline.push(await sample.baseline());
    other.push(await sample.other());
  }
  return comparisonOf(what, baseline, other);
}

export function comparisonOf(what: string, baseline: readonly number[], other: readonly number[]): Comparison {
  return { ratio: median(other) / median(baseline), note: `${what}: ${summary(other)} against ${summary(baseline)}` };
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}
