/** Joins the payout machine to the runtime. */

import { Refusal } from "../../core/errors.js";
import { hasEnded } from "../../core/run.js";
import { BATCH_COMMANDS } from "../../payout/batch.js";
import { COMMANDS, itemIdsIn, obey, type PayoutCommand } from "../../payout/commands.js";
import { effectsOf } from "../../payout/effects.js";
import { errorOf, type Payout, runStateOf } from "../../payout/payout.js";
import type { PayoutPolicy } from "../../payout/policy.js";
import { attentionOf, outputOf, reportOf, waitOf } from "../../payout/summary.js";
import { identityScope, ticketsOf } from "../../txflow/execution/holds.js";
import { inheritedCause } from "../attention.js";
import type { Context } from "../execution/context.js";
import { noDefinition } from "../run-type.js";
import { batchPerformer, reopenIfRolledBack } from "./batch.js";
import { findItems, type PayoutType } from "./context.js";
import { withNewerFields } from "./older-heads.js";
import { packPerformer } from "./pack.js";

export function payoutType(context: Context, policy: PayoutPolicy): PayoutType {
  return {
    kind: "payout",
    performers: {
      caller: { place: () => ({ dueMs: null }) },
      pack: packPerformer(context),
      batch: batchPerformer(context),
    },
    readDefinition: noDefinition,
    head: { of: (payout) => payout, toState: (head) => withNewerFields(context.runtime.ports, head as Payout) },
    summarize(payout) {
      const state = runStateOf(payout);
      const error = hasEnded(state) ? errorOf(payout) : undefined;
      return {
        state,
        failure: error && { code: error.code, category: "OTHER" },
        attention: attentionOf(payout),
        releasesKey: state === "CANCELLED" && payout.phase !== "EXECUTED",
        parentId: payout.parent?.id,
        wallet: payout.terms.fromRef,
      };
    },
    effects: (_, payout) => effectsOf(payout),
    holds: (_, payout) =>
      runStateOf(payout) === "RUNNING" && payout.packing?.holdUp !== "restoreHold"
        ? ticketsOf(payout.id, payout.spendingIdentities.map(identityScope))
        : [],
    waitOf,
    commands: COMMANDS,
    async obey({ state }, command: PayoutCommand, _turn, { reason }) {
      const { store } = context.runtime.ports;
      const items = await findItems(store, state.id, itemIdsIn(command));
      const batchCause = state.batchCount > 0 ? await inheritedCause(store, state.id) : undefined;
      return obey(state, command, { policy, items, reason, batchCause });
    },
    asChild: { report: reportOf, output: ({ state }) => outputOf(state) },
    asParent: {
      permit({ record }, _childId, { kind }) {
        if (BATCH_COMMANDS.includes(kind)) return undefined;
        // A batch's items may have moved to another batch, so resuming it could pay them twice.
        throw new Refusal(
          "wrong-state",
          "PAYOUT_BATCH",
          `This execution is a batch of payout ${record.id}. Cancel or resume that payout instead`,
        );
      },
      hear: ({ state }, childId) => reopenIfRolledBack(context, state, childId),
    },
  };
}
