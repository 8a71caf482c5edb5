/** What a restore means for a step that is about to be built. */
import type { FoundTransaction } from "../../core/chain/restore.js";
import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import type { Address } from "../../core/chain/values.js";
import { markOf, matchAmong, rootLineage, withMark } from "../../ledger/marks.js";
import { uncertainty } from "../../txflow/execution/errors.js";
import type { Step } from "../../txflow/execution/execution.js";
import type { BuildOutcome } from "../../txflow/execution/input.js";
import type { ExecutionRun } from "../execution/context.js";
import type { Reconciler } from "./reconciler.js";

export type StepClearance =
  /** The plan has its mark now. */
  | { readonly kind: "clear"; readonly plan: TransactionPlan }
  | { readonly kind: "paid"; readonly found: FoundTransaction }
  | BuildOutcome;

export async function clearStep(
  reconciler: Reconciler,
  { record, state: { request } }: ExecutionRun,
  step: Step,
  { plan, fundingAddresses }: { readonly plan: TransactionPlan; readonly fundingAddresses: readonly Address[] },
): Promise<StepClearance> {
  const { lineage = rootLineage(record), items, payments } = request;
  const subject = { lineage, stepId: step.id, items, payments };
  const briefing = await reconciler.brief(fundingAddresses, subject);
  if (!briefing) return { kind: "catchingUp" };
  const mark = markOf(briefing.secret, subject, plan);
  const match = matchAmong(briefing.found, { mark, plan, fundingAddresses });
  if (match.kind === "certain") return { kind: "paid", found: match.found };
  if (match.kind === "doubtful") {
    const message = `Transaction ${match.found.transaction.hash} was made for this step before a restore, but is not what the step would build now. So it is not built again. Compare the two, and pay any difference under a new key`;
    return { kind: "failed", error: uncertainty(message) };
  }
  // Two of a wallet's batches can have one payment: one that the store had kept, and one that it made to adopt.
  const twin = payments && (await reconciler.adoptedElsewhere(payments, record.id));
  if (twin) {
    const message = `Transaction ${twin} was made before a restore for payments of this batch, and another batch has adopted it`;
    return { kind: "failed", error: uncertainty(message) };
  }
  if (briefing.held) return { kind: "held", cause: briefing.held };
  return { kind: "clear", plan: reconciler.hasMarks ? withMark(plan, mark) : plan };
}
