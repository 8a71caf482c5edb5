import type { Hex, Utxo } from "../../src/core/chain/values.js";
import { TAILER } from "../callers/consumers.js";
import { lovelaceOf } from "../chain/model-builder.js";
import type { Fact } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { Prospects } from "./prospects.js";

const DAY_MS = 24 * 3_600_000;

/**
 * No chain that is still possible takes more from the capped wallet in 24 hours of true time than its cap, and a payout
 * that has begun never runs out of room. It counts the bodies that signers were shown, and that the store has not forgotten.
 */
export const caps: Checker = (demand) => {
  const prospects = new Prospects();
  /** By transaction: the lovelace that it takes from the wallet. */
  const outflows = new Map<Hex, bigint>();
  /** For those that are in a block: which, and since when. */
  let landings = new Map<Hex, { readonly height: number; readonly atMs: number }>();
  /** The payouts that still have the share that they first reserved. */
  const reserving = new Set<string>();
  let cap: Fact<"capped"> | undefined;
  let isRestored = false;

  function outflowOf({ spent, outputs }: Fact<"body">): bigint {
    const sum = (utxos: readonly Utxo[]): bigint =>
      utxos.reduce((total, utxo) => total + (utxo.address === cap?.address ? lovelaceOf(utxo) : 0n), 0n);
    return sum(spent) > sum(outputs) ? sum(spent) - sum(outputs) : 0n;
  }

  /** Any of the bodies that are out could land now, beside what has landed in the last day. The newest are tried first. */
  function checkDay(nowMs: number): void {
    const together: Hex[] = [];
    for (const hash of [...outflows.keys()].reverse()) {
      const isRecent = (landings.get(hash)?.atMs ?? nowMs) > nowMs - DAY_MS;
      if (isRecent && prospects.canAllLand([...together, hash])) together.push(hash);
    }
    const total = together.reduce((sum, hash) => sum + (outflows.get(hash) ?? 0n), 0n);
    demand(
      total <= (cap?.lovelace ?? 0n),
      () => `${together.join(" and ")} take ${total} in a day, against a cap of ${cap?.lovelace}`,
    );
  }

  /** An adopted transaction takes room that nobody has reserved. */
  function checkEvent({ event: { runId, type, details } }: Fact<"event">): void {
    if (type === "PAYOUT_STARTED") reserving.add(runId);
    else if (type === "PAYOUT_RESUMED" || type === "ITEMS_RETRIED") reserving.delete(runId);
    const lacksRoom = type === "BATCH_UNPAID" && String(details?.get("message")).includes("maxPerDay");
    demand(
      !lacksRoom || isRestored || !reserving.has(runId),
      () => `${runId} had begun, and a batch of it found no room`,
    );
  }

  return (fact, nowMs) => {
    if (fact.kind === "capped") cap = fact;
    if (!cap) return;
    prospects.see(fact);
    if (fact.kind === "restore") isRestored = true;
    else if (fact.kind === "event" && fact.consumer === TAILER) checkEvent(fact);
    else if (fact.kind === "body" && fact.step) {
      outflows.set(fact.hash, outflowOf(fact));
      checkDay(nowMs);
    } else if (fact.kind === "chain") {
      const landingOf = (hash: Hex, height: number) =>
        landings.get(hash)?.height === height ? landings.get(hash) : undefined;
      landings = new Map(
        fact.transactions.map(({ hash, height }) => [hash, landingOf(hash, height) ?? { height, atMs: nowMs }]),
      );
      checkDay(nowMs);
    }
  };
};
