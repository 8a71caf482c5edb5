/** Payouts as the children of workflows. A payout is there before its action, which takes it on by executing it. */
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import type { ChildReport } from "../../core/run.js";
import { errorOf, liveAttemptsOf, type Payout, runStateOf } from "../../payout/payout.js";
import type { Runtime } from "../runtime.js";
import type { ChildRequest, ChildRunner } from "../workflow/children.js";
import type { Payouts } from "./payouts.js";

const PAGE = 100;

export function childRunner({ ports: { store } }: Runtime, payouts: Payouts): ChildRunner {
  /** The payout with this id, if this very action has taken it on. */
  async function owned(id: string, { parentId, key }: ChildRequest): Promise<Payout | undefined> {
    const stored = await store.run(id);
    const payout = stored?.record.kind === "payout" ? (stored.head as Payout) : undefined;
    return payout?.parent?.id === parentId && payout.parent.key === key ? payout : undefined;
  }

  /** Until its visit completes, an action may turn to another payout only if the earlier ones have paid nothing. */
  async function requireNoOtherPaid(request: ChildRequest): Promise<void> {
    for (const { id } of await store.listRuns(
      { kind: "payout", parentId: request.parentId },
      Number.MAX_SAFE_INTEGER,
      PAGE,
    )) {
      const earlier = id === request.id ? undefined : await owned(id, request);
      if (!earlier || !reportOf(earlier).mayHavePaid) continue;
      const message = `This action began with payout ${id}, which has paid or may still pay`;
      throw new Refusal("conflict", "PAYOUT_CHILD_CONFLICT", message);
    }
  }

  return {
    async run(request) {
      const { id, parentId, key, requestId, bindings } = request;
      try {
        const digest = bindings.get("digest");
        if (bindings.get("payoutId") !== id || typeof digest !== "string") {
          throw new Refusal(
            "invalid",
            "PAYOUT_REQUEST_INVALID",
            "The action needs the inputs payoutId and digest, as text",
          );
        }
        await requireNoOtherPaid(request);
        await payouts.executeFor({ id: parentId, key, askId: requestId }, id, digest, request.caller);
        return undefined;
      } catch (error) {
        // A backend that is down is no fault of the request, so the parent's effect is tried again.
        if (!(error instanceof Refusal) || error.kind === "unavailable") throw error;
        return { kind: "refused", message: `${error.code}: ${error.message}` };
      }
    },
    async cancel(request) {
      if (await owned(request.id, request))
        await payouts.cancel(request.id, { ...request.caller, reason: "its parent workflow no longer wants it" });
    },
    async report(request) {
      const payout = await owned(request.id, request);
      return payout && reportOf(payout);
    },
  };
}

function reportOf(payout: Payout): ChildReport {
  const { id, tally, paid, batches } = payout;
  // A batch that has reported no attempt may have one by now, so the parent must not take the payout for settled.
  const isUnclear = batches.some(({ liveAttempts }) => liveAttempts.length === 0);
  const state = isUnclear ? "RUNNING" : runStateOf(payout);
  const error = errorOf(payout);
  const figures = { items: BigInt(paid.items), transactions: BigInt(paid.transactions), feeLovelace: paid.feeLovelace };
  return {
    state,
    liveAttempts: liveAttemptsOf(payout),
    mayHavePaid: paid.items > 0 || batches.length > 0,
    output: state === "COMPLETED" ? jsonObject({ payoutId: id, digest: tally.digest, ...figures }) : undefined,
    error: error && { ...error, category: "PAYOUT" },
  };
}
