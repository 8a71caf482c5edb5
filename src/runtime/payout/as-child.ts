/** Payouts as the children of workflows. A payout is there before its action, which takes it on by executing it. */
import { Refusal } from "../../core/errors.js";
import type { RunStore } from "../../core/ports/store.js";
import { belongsTo, type PayoutCommand } from "../../payout/commands.js";
import type { Parent, Payout } from "../../payout/payout.js";
import { reportOf } from "../../payout/summary.js";
import type { Child } from "../children.js";
import type { ChildJob } from "../workflow/children.js";

const PAGE = 100;

export function payoutChild(
  store: RunStore,
  id: string,
  job: ChildJob,
  identitiesOf: () => Promise<readonly string[]>,
): Child {
  const { key, askId, bindings } = job.effect;
  const parent = { id: job.run.record.id, key, askId };
  return {
    id,
    isFor: ({ record, head }) => record.kind === "payout" && belongsTo(head as Payout, parent),
    async ask(): Promise<PayoutCommand> {
      const digest = bindings.get("digest");
      if (bindings.get("payoutId") !== id || typeof digest !== "string")
        throw new Refusal(
          "invalid",
          "PAYOUT_REQUEST_INVALID",
          "The action needs the inputs payoutId and digest, as text",
        );
      await requireNoOtherPaid(store, id, parent);
      return { kind: "ask", parent, digest, spendingIdentities: await identitiesOf() };
    },
  };
}

/** Until its visit completes, an action may turn to another payout only if the earlier ones have paid nothing. */
async function requireNoOtherPaid(store: RunStore, wantedId: string, parent: Parent): Promise<void> {
  for (const { id } of await store.listRuns({ kind: "payout", parentId: parent.id }, Number.MAX_SAFE_INTEGER, PAGE)) {
    const earlier = id === wantedId ? undefined : ((await store.run(id))?.head as Payout | undefined);
    if (!earlier || !belongsTo(earlier, parent) || !reportOf(earlier).mayHavePaid) continue;
    throw new Refusal(
      "conflict",
      "PAYOUT_CHILD_CONFLICT",
      `This action began with payout ${id}, which has paid or may still pay`,
    );
  }
}
