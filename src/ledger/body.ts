/** Our own transactions, as the rules of the ledger see them. */
import type { StoredBody } from "../core/chain/body.js";
import type { Hex } from "../core/chain/values.js";
import type { BuiltTransaction } from "../core/ports/builder.js";

export type Transaction = Pick<BuiltTransaction, "hash" | "inputs" | "collateral" | "outputs" | "validToSlot">;

export interface Body extends StoredBody {
  readonly transaction: Transaction;
}

/** By hash. With each live body, it also has that body's parents. */
export type Bodies = ReadonlyMap<Hex, Body>;

export function isLive({ settlement }: StoredBody): boolean {
  return settlement === undefined;
}

/**
 * Gives a test of whether a body's outputs may be spent. They may if it is in a block, or if a node has taken it and the
 * same holds for each of its parents. A parent that retention has deleted is taken to have landed long ago.
 */
export function soundnessIn(bodies: Bodies): (hash: Hex) => boolean {
  const known = new Map<Hex, boolean>();
  return function isSound(hash: Hex): boolean {
    const body = bodies.get(hash);
    if (body?.standing !== "submitted") return body?.standing === "inBlock";
    if (!known.has(hash))
      known.set(
        hash,
        body.parents.every((parent) => !bodies.has(parent) || isSound(parent)),
      );
    return known.get(hash) === true;
  };
}
