/**
 * The rule that keeps a step from being paid twice. A body's *line* is the body and our own live bodies that it descends
 * from. If two lines spend one output through different transactions, the ledger can never hold both.
 */
import { formatOutputRef, type Hex, type OutputRef } from "../../core/chain/values.js";

export interface Member {
  readonly hash: Hex;
  readonly inputs: readonly OutputRef[];
}

/** For each output that a line spends, the member that spends it. */
export type Spends = ReadonlyMap<string, Hex>;

/** Gives nothing for a line that spends an output twice, and so can never land. */
export function spendsOf(line: Iterable<Member>): Spends | undefined {
  const spends = new Map<string, Hex>();
  for (const { hash, inputs } of line) {
    for (const input of inputs.map(formatOutputRef)) {
      if ((spends.get(input) ?? hash) !== hash) return undefined;
      spends.set(input, hash);
    }
  }
  return spends;
}

export function conflicts(one: Spends, other: Spends): boolean {
  for (const [input, spender] of one) if ((other.get(input) ?? spender) !== spender) return true;
  return false;
}
