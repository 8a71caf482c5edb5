import { json } from "../support/json.js";

export function commitOf(id, revision, record = {}, fields = {}) {
  const identity = { id, kind: "workflow", name: "w", definitionDigest: "d", requestDigest: "" };
  const progress = { state: "WAITING", needsAttention: false, revision, lastSequence: 0, historyLength: 0 };
  const lists = ["events", "history", "openedEffects", "closedEffectIds", "takenHolds", "releasedHolds", "wakeKeys"];
  return {
    record: { ...identity, ...progress, createdMs: 1, updatedMs: 2, ...record },
    head: {},
    ...Object.fromEntries(lists.map((name) => [name, []])),
    ...fields,
  };
}

export const eventsOf = (runId, first, last) =>
  Array.from({ length: last - first + 1 }, (_, offset) => ({
    runId,
    sequence: first + offset,
    timeMs: 3,
    type: "TICK",
    actor: "ann",
    details: json({ offset }),
  }));

export const messageOf = (id, receivedMs = 1) => ({
  id,
  eventType: "paid",
  body: json({ type: "paid", id }),
  receivedMs,
  caller: { actor: "bank" },
});

/** Each item is `[id, address, txHash]`, and is unpaid if it has no hash. */
export function payoutOf(id, revision, items, { fromRef = "payer", ...record } = {}) {
  const history = items.map(([key, address, txHash], index) => ({
    index,
    key,
    entry: { id: key, address, proof: txHash && { txHash } },
  }));
  return commitOf(id, revision, { kind: "payout", ...record }, { head: { terms: { fromRef } }, history });
}
