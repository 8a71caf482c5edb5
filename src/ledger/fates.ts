/**
 * Turns blocks into facts about our bodies. The follower must have read every block that could hold a body before it
 * asks for that body's loss, since "in no block" is what makes an expiry mean that nothing was paid.
 */
import type { Fate, StoredBody } from "../core/chain/body.js";
import { type Block, type BlockRef, formatOutputRef, type Hex } from "../core/chain/values.js";
import type { Bodies, Body } from "./body.js";

/**
 * The lowest block that could hold a body that is counted on or guarded against. Absent if there is no such body. One that
 * has a fate needs no more blocks read, since only a rollback can change it.
 */
export function firstHeightToRead(watched: readonly StoredBody[]): number | undefined {
  const wanted = watched.filter(
    ({ settlement, fate }) => !fate && (settlement === undefined || settlement === "INCLUDED"),
  );
  return wanted.length === 0 ? undefined : wanted.reduce((low, { fromHeight }) => Math.min(low, fromHeight), Infinity);
}

/** A block lists a transaction whose script failed like any other, so one with collateral is not yet known to be valid. */
export function inclusionsIn(bodies: Bodies, blocks: readonly Block[]): Map<Hex, Fate> {
  const fates = new Map<Hex, Fate>();
  for (const { hash, height, slot, txHashes } of blocks) {
    for (const body of txHashes.flatMap((txHash) => bodies.get(txHash) ?? [])) {
      const valid = body.transaction.collateral.length === 0 || undefined;
      fates.set(body.hash, { kind: "included", height, block: { hash, height, slot }, valid });
    }
  }
  return fates;
}

/**
 * Finds the bodies that have no fate yet and can no longer land: their time is up, another body of ours has spent one
 * of their inputs, or an ancestor is lost. Where there are several reasons, the one in the oldest block counts.
 */
export function lossesIn(bodies: Bodies, blocks: readonly BlockRef[]): Map<Hex, Fate> {
  const spentAt = heightsOfSpending(bodies);
  const losses = new Map<Hex, Fate | undefined>();

  function lossOf(body: Body | undefined): Fate | undefined {
    if (body?.fate?.kind === "included") return body.fate.valid === false ? lostAt(body.fate.height) : undefined;
    if (!body || body.fate) return body?.fate;
    if (!losses.has(body.hash)) losses.set(body.hash, firstReason(body));
    return losses.get(body.hash);
  }

  function firstReason({ transaction, parents, settlement }: Body): Fate | undefined {
    // A body that was rolled back after it settled is judged once its run has taken it up again.
    if (settlement === "INCLUDED") return undefined;
    const tooLate = blocks.find(({ slot }) => slot >= transaction.validToSlot);
    const reasons = [
      tooLate && ({ kind: "expired", height: tooLate.height } as const),
      ...transaction.inputs.map((input) => lostAt(spentAt.get(formatOutputRef(input)))),
      ...parents.map((parent) => lossOf(bodies.get(parent))),
    ];
    return reasons.flatMap((reason) => reason ?? []).sort((a, b) => a.height - b.height)[0];
  }

  for (const body of bodies.values()) lossOf(body);
  return new Map([...losses].flatMap(([hash, fate]) => (fate ? [[hash, fate]] : [])));
}

/** For each output that one of these bodies has spent on the chain, the height at which it did. */
function heightsOfSpending(bodies: Bodies): Map<string, number> {
  const heights = new Map<string, number>();
  for (const { fate, transaction } of bodies.values()) {
    if (fate?.kind !== "included" || fate.valid === undefined) continue;
    for (const spent of fate.valid ? transaction.inputs : transaction.collateral)
      heights.set(formatOutputRef(spent), fate.height);
  }
  return heights;
}

function lostAt(height: number | undefined): Fate | undefined {
  return height === undefined ? undefined : { kind: "lost", height };
}
