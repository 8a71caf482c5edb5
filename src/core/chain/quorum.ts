/** Whose signatures are enough for a transaction. It is what remains of its native scripts once its slots are fixed. */
import type { Hex } from "./values.js";

/** One key, by its hash, or any `need` of several smaller quorums. */
export type Quorum = Hex | { readonly need: number; readonly of: readonly Quorum[] };

export function someOf(need: number, parts: readonly Quorum[]): Quorum {
  const [only] = parts;
  return only !== undefined && need === 1 && parts.length === 1 ? only : { need, of: parts };
}

export function keysIn(quorum: Quorum): Hex[] {
  return typeof quorum === "string" ? [quorum] : [...new Set(quorum.of.flatMap(keysIn))];
}

/** Picks just enough of the keys that pass the test. Gives nothing if all of them together are too few. */
export function keysMeeting(quorum: Quorum, isAtHand: (keyHash: Hex) => boolean): Hex[] | undefined {
  if (typeof quorum === "string") return isAtHand(quorum) ? [quorum] : undefined;
  const met = quorum.of.map((part) => keysMeeting(part, isAtHand)).filter((keys) => keys !== undefined);
  if (met.length < quorum.need) return undefined;
  const cheapest = met.sort((a, b) => a.length - b.length).slice(0, quorum.need);
  return [...new Set(cheapest.flat())];
}

/** The most keys that `keysMeeting` can pick, whoever signs. A fee must cover that many witnesses. */
export function mostKeysFor(quorum: Quorum): number {
  if (typeof quorum === "string") return 1;
  const dearest = quorum.of.map(mostKeysFor).sort((a, b) => b - a);
  const total = dearest.slice(0, quorum.need).reduce((sum, count) => sum + count, 0);
  return Math.min(total, keysIn(quorum).length);
}

/** Such as "2 of (ada, bob, all of (cy, di))". */
export function describeQuorum(quorum: Quorum, nameOf: (keyHash: Hex) => string): string {
  if (typeof quorum === "string") return nameOf(quorum);
  const parts = quorum.of.map((part) => describeQuorum(part, nameOf));
  return `${quorum.need === parts.length ? "all" : quorum.need} of (${parts.join(", ")})`;
}

/** The code for a body that has expired before its quorum was met. */
export const SIGNATURES_OVERDUE = "TXFLOW_SIGNATURES_OVERDUE";
