/** Answers "what became of this body?" for its run, from the follower's facts. */
import type { StoredBody } from "../core/chain/body.js";
import type { BlockRef, Hex } from "../core/chain/values.js";

export type Sighting = { readonly txHash: Hex } & (
  | /** With `valid` false, a script failed and it spent only its collateral. */
  { readonly kind: "inBlock"; readonly block: BlockRef; readonly valid: boolean }
  /** `isAbsent` is the backend's word, if that is authoritative, that neither its chain nor its mempool has it. */
  | { readonly kind: "missing"; readonly isAbsent: boolean }
  /** A block at the settlement depth proves that it will never land. */
  | { readonly kind: "lost"; readonly settlement: "EXPIRED" | "CONFLICTED" }
);

/** How far the follower has read. */
export interface Reach {
  readonly tipHeight: number;
  /** There are more blocks to read, and one of them may hold the body. */
  readonly isPartial: boolean;
}

/** Gives nothing if the blocks prove nothing yet. */
export function sightingOf(body: StoredBody, { tipHeight, isPartial }: Reach): Sighting | undefined {
  const { hash: txHash, fate, settlementDepth } = body;
  if (fate?.kind === "included")
    return fate.valid === undefined ? undefined : { kind: "inBlock", txHash, block: fate.block, valid: fate.valid };
  if (fate && tipHeight - fate.height >= settlementDepth)
    return { kind: "lost", txHash, settlement: fate.kind === "expired" ? "EXPIRED" : "CONFLICTED" };
  return isPartial ? undefined : { kind: "missing", txHash, isAbsent: false };
}

/** Whether a body that was settled as paid has left the chain, or one that was settled as unpaid has landed. */
export function isContradicted({ settlement, fate }: StoredBody): boolean {
  const isOnChain = fate?.kind === "included" && fate.valid !== false;
  return settlement !== undefined && (settlement === "INCLUDED") !== isOnChain;
}
