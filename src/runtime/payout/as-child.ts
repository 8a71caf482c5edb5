/** Payouts as the children of workflows. A payout is there before its action, which takes it on by executing it. */

import type { RunStore } from "../../core/ports/store.js";
import { approvedDigest, requireUnpaid } from "../../payout/adoption.js";
import { belongsTo, type PayoutCommand } from "../../payout/commands.js";
import type { Approval } from "../../payout/machine.js";
import type { Payout } from "../../payout/payout.js";
import type { Child } from "../children.js";
import type { ChildJob } from "../workflow/children.js";

const PAGE = 100;

/** On what terms a payout may be executed. */
export type Leave = Pick<Approval, "spendingIdentities" | "authority" | "isOneRound">;

export function payoutChild(store: RunStore, id: string, job: ChildJob, leaveFor: () => Promise<Leave>): Child {
  const { key, askId, bindings } = job.effect;
  const parent = { id: job.run.record.id, key, askId };
  return {
    id,
    isFor: ({ record, head }) => record.kind === "payout" && belongsTo(head as Payout, parent),
    async ask(): Promise<PayoutCommand> {
      const digest = approvedDigest(id, bindings);
      const siblings = await store.listRuns({ kind: "payout", parentId: parent.id }, Number.MAX_SAFE_INTEGER, PAGE);
      for (const sibling of siblings) {
        const stored = sibling.id === id ? undefined : await store.run(sibling.id);
        if (stored) requireUnpaid(stored.head as Payout, parent);
      }
      return { kind: "ask", parent, digest, ...(await leaveFor()) };
    },
  };
}
