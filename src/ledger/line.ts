/**
 * The ledger lets an output be spent once. So two transactions that spend one output can never both land, and neither
 * can their descendants. A body's *line* is the body together with the live bodies of ours that it descends from.
 */
import { formatOutputRef, type Hex, type OutputRef } from "../core/chain/values.js";
import { type Bodies, isLive } from "./body.js";

export interface Member {
  readonly hash: Hex;
  readonly inputs: readonly OutputRef[];
}

/** For each output that a line spends, the member that spends it. */
export type Spends = ReadonlyMap<string, Hex>;

/** Those of these bodies, and of their ancestors, that are live. */
export function lineOf(bodies: Bodies, hashes: Iterable<Hex>): Member[] {
  const members: Member[] = [];
  const toVisit = new Set(hashes);
  // A set's iterator goes on to the entries that are added meanwhile.
  for (const hash of toVisit) {
    const body = bodies.get(hash);
    if (!body || !isLive(body)) continue;
    members.push(body.transaction);
    for (const parent of body.parents) toVisit.add(parent);
  }
  return members;
}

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

/** Whether the two lines spend one output through different transactions. */
export function conflicts(one: Spends, other: Spends): boolean {
  for (const [input, spender] of one) if ((other.get(input) ?? spender) !== spender) return true;
  return false;
}
