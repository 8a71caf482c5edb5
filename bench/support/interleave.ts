/**
 * A machine's speed drifts by a third within a minute. So cases that are compared stay running side by side and take
 * short turns, and each ratio is taken within one round.
 */
import type { Timing } from "./measure.js";
import { median, type Plan } from "./report.js";

/** `loadMs` is one turn. */
export function turnsOf({ isTiny }: Plan): Timing {
  if (isTiny) return { rounds: 1, warmUpMs: 0, loadMs: 100, idleMs: 0 };
  return { rounds: 9, warmUpMs: 10_000, loadMs: 1_500, idleMs: 2_000 };
}

/** Gives each case's samples, round by round. Each round begins with another case, so none is always first. */
export async function interleave<Name extends string, Sample>(
  rounds: number,
  cases: Readonly<Record<Name, () => Promise<Sample>>>,
): Promise<Record<Name, Sample[]>> {
  const names = Object.keys(cases) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Name, Sample[]>;
  for (let round = 0; round < rounds; round++) {
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) samples[name].push(await cases[name]());
  }
  return samples;
}

/** The median of the rounds' ratios. It is not a number if either case did not run. */
export function ratioByRound(figures: readonly number[], baseline: readonly number[]): number {
  return median(baseline.map((figure, round) => (figures[round] ?? Number.NaN) / figure));
}
