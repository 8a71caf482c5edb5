/** Sums a wallet's movements by the hour or the day, in UTC. Only ada is counted. */

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export interface Period {
  readonly stepMs: number;
  readonly steps: number;
}

export interface Flow {
  readonly inLovelace: bigint;
  /** It is positive, and leaves the fees out. */
  readonly outLovelace: bigint;
  readonly feeLovelace: bigint;
}

export interface Line {
  readonly timeMs: number;
  /** Negative for what left. */
  readonly lovelace: bigint;
  readonly feeLovelace: bigint;
}

/** The last step is the one under way. */
export function startOf({ stepMs, steps }: Period, nowMs: number): number {
  return (Math.floor(nowMs / stepMs) - steps + 1) * stepMs;
}

export function flowOf(lines: readonly Line[]): Flow {
  const sum = (of: (line: Line) => bigint): bigint => lines.reduce((total, line) => total + of(line), 0n);
  return {
    inLovelace: sum(({ lovelace }) => (lovelace > 0n ? lovelace : 0n)),
    outLovelace: sum(({ lovelace }) => (lovelace < 0n ? -lovelace : 0n)),
    feeLovelace: sum(({ feeLovelace }) => feeLovelace),
  };
}

/** A block's time can be a little ahead of the clock, and such a line goes into the last step. */
export function flowsBySteps(lines: readonly Line[], { stepMs, steps }: Period, startMs: number): Flow[] {
  const stepOf = ({ timeMs }: Line): number => Math.min(steps - 1, Math.floor((timeMs - startMs) / stepMs));
  return Array.from({ length: steps }, (_, step) => flowOf(lines.filter((line) => stepOf(line) === step)));
}

/** The least amount of ada with one significant digit, from 1 ada up, that is no less than `lovelace`. */
export function roundedUp(lovelace: bigint): bigint {
  const power = 10n ** BigInt(Math.max(6, String(lovelace).length - 1));
  return lovelace > 0n ? ((lovelace + power - 1n) / power) * power : power;
}
