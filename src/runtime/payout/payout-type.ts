/** Joins the payout machine to the runtime. */

import type { Hold } from "../../core/run.js";
import { hasEnded } from "../../core/run.js";
import { type CallerEffect, effectsOf } from "../../payout/effects.js";
import { errorOf, type Payout, runStateOf } from "../../payout/payout.js";
import { identityScope, ticketsOf } from "../../txflow/execution/holds.js";
import type { Context, PayoutPerformer, PayoutType } from "./context.js";
import { batchPerformer } from "./follow.js";
import { packPerformer } from "./pack.js";

const callerPerformer: PayoutPerformer<CallerEffect> = {
  place: () => ({ dueMs: null }),
  describe: (_, { state }) => ({
    kind: "OPERATOR",
    description:
      state.phase === "DRAFT" ? "a caller to add its items and seal it" : "a caller to execute it by its digest",
  }),
};

export function payoutType(context: Context): PayoutType {
  return {
    kind: "payout",
    performers: { caller: callerPerformer, pack: packPerformer(context), batch: batchPerformer(context) },
    readDefinition: () => null,
    summarize(payout) {
      const state = runStateOf(payout);
      const error = hasEnded(state) ? errorOf(payout) : undefined;
      return {
        state,
        failure: error && { code: error.code, category: "OTHER" },
        attention: state === "CANCELLED" ? undefined : error,
        releasesKey: state === "CANCELLED" && payout.phase !== "EXECUTED",
        parentId: payout.parent?.id,
      };
    },
    effects: (_, payout) => effectsOf(payout),
    holds: (_, payout) => holdsOf(payout),
  };
}

function holdsOf(payout: Payout): Hold[] {
  return runStateOf(payout) === "RUNNING" ? ticketsOf(payout.id, payout.spendingIdentities.map(identityScope)) : [];
}
