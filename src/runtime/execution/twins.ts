import type { Hex } from "../../core/chain/values.js";
import type { Coins } from "./coins.js";
import type { Context } from "./context.js";

/** No transaction is built, signed, included and settled in less time. */
const QUICKEST_SETTLEMENT_MS = 1_000;
const PAGE = 1_000;

/** Gives the run that has a body with this hash, if there is one. */
export type FindTwin = (txHash: Hex) => Promise<string | undefined>;

/**
 * Call it before `coins` is read. The store refuses a twin only of a live attempt, and one may settle while a build waits
 * for the backend, whose answer then still lists the inputs.
 */
export async function watchForTwins({ runtime, records }: Context, coins: Coins): Promise<FindTwin> {
  const { store, clock, peers } = runtime.ports;
  const startMs = clock.nowMs();
  // Only another sidecar can make a body meanwhile, since this one has locked the funding addresses.
  const since = peers && (await store.lastEventPosition());
  return async (txHash) => {
    const known = (await records.liveAttempt(txHash))?.runId ?? coins.ownerOf(txHash);
    if (known !== undefined || Math.abs(clock.nowMs() - startMs) < QUICKEST_SETTLEMENT_MS) return known;
    for (let after = since; after !== undefined; ) {
      const events = await store.allEvents(after, PAGE);
      const twin = events.find(({ transactionHash }) => transactionHash === txHash);
      if (twin) return twin.runId;
      after = events[PAGE - 1]?.position;
    }
    return undefined;
  };
}
