/** What a suite measures, and how that is printed. */

export interface Target {
  readonly name: string;
  /** Null if it could not be measured, which leaves the target unmet. */
  readonly measured: number | null;
  readonly target: number;
  readonly met: boolean;
}

export interface Report {
  readonly targets: readonly Target[];
  /** The figures behind the targets, and those that have none, as lines for people. */
  readonly notes: readonly string[];
}

export interface Plan {
  /** A pass that only shows that the benchmark works. Its figures mean nothing. */
  readonly isTiny: boolean;
  /** An empty folder on the disk that is being measured. */
  newFolder(): string;
}

export type Suite = (plan: Plan) => Promise<Report>;

export function atLeast(name: string, measured: number, target: number): Target {
  return { name, measured: rounded(measured), target, met: Number.isFinite(measured) && measured >= target };
}

export function atMost(name: string, measured: number, target: number): Target {
  return { name, measured: rounded(measured), target, met: Number.isFinite(measured) && measured <= target };
}

/** NaN for no samples, so that a ratio with a system that did not run is not a number either. */
export function quantile(samples: readonly number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * fraction;
  return ((sorted[Math.floor(place)] ?? Number.NaN) + (sorted[Math.ceil(place)] ?? Number.NaN)) / 2;
}

export function median(samples: readonly number[]): number {
  return quantile(samples, 0.5);
}

/** The median, with the range in brackets. */
export function summary(samples: readonly number[]): string {
  if (samples.length === 0) return "not measured";
  return `${rounded(median(samples))} (${rounded(Math.min(...samples))} to ${rounded(Math.max(...samples))})`;
}

export function rounded(value: number): number | null {
  return Number.isFinite(value) ? Number(value.toPrecision(3)) : null;
}
