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

export function isSent({ standing }: StoredBody): boolean {
  return standing === "submitted" || standing === "inBlock";
}

/** Whether its step counts on it, and it is being signed with the other bodies of this round. */
export function waitsIn(round: string | undefined, body: StoredBody): boolean {
  return round !== undefined && body.round === round && body.standing === "reserved" && body.isCurrent;
}

/**
 * Gives a test of whether a body's outputs may be spent. They may if it is in a block, or if a node has taken it and the
 * same holds for each of its parents. A parent that retention has deleted is taken to have landed long ago. To a builder
 * in a `round`, a body that waits in the same round is as good as one that a node has taken.
 */
export function soundnessIn(bodies: Bodies, round?: string): (hash: Hex) => boolean {
  const known = new Map<Hex, boolean>();
  return function isSound(hash: Hex): boolean {
    const body = bodies.get(hash);
    if (!body || (body.standing !== "submitted" && !waitsIn(round, body))) return body?.standing === "inBlock";
    if (!known.has(hash))
      known.set(
        hash,
        body.parents.every((parent) => !bodies.has(parent) || isSound(parent)),
      );
    return known.get(hash) === true;
  };
}
