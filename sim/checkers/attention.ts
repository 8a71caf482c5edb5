import { hasEnded } from "../../src/core/run.js";
import type { View } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { compensationStatusOf } from "./history.js";
import { isHold } from "./holds.js";

/** Money never moves, or fails to, in silence: the run and all its ancestors need attention, until it is dismissed. */
export const attention: Checker = (demand) => {
  /** By run: when it was last dismissed. */
  const dismissedMs = new Map<string, number>();
  /** By call: the run of a dismissal that has had no answer. A restored store may have it all the same. */
  const unanswered = new Map<string, string>();
  /** By transaction: when it first entered a block, and when it first left one. */
  const landedMs = new Map<string, number>();
  const rolledBackMs = new Map<string, number>();
  let standing = new Set<string>();

  function noteChain(hashes: readonly string[], nowMs: number): void {
    const before = standing;
    standing = new Set(hashes);
    for (const hash of standing) if (!landedMs.has(hash)) landedMs.set(hash, nowMs);
    for (const hash of before) if (!standing.has(hash) && !rolledBackMs.has(hash)) rolledBackMs.set(hash, nowMs);
  }

  /** What a person must hear of, each with the earliest time at which it can have arisen. */
  function causesIn(view: View, parent: View | undefined): [string, number | undefined][] {
    const { record, result } = view;
    const { kind, state } = record;
    if (kind === "payout") return state === "COMPLETED" || state === "CANCELLED" ? [] : [["has unpaid items", 0]];
    // A sub-workflow's failure is an error of its parent's node.
    const isDealtWith = record.parentId !== undefined || compensationStatusOf(view) === "compensated";
    if (kind === "workflow") return state === "FAILED" && !isDealtWith ? [["has failed", 0]] : [];
    if (kind === "payment") return state === "FAILED" && !record.parentId ? [["has failed", 0]] : [];
    // A payout or a queue answers for its batches, through the receipts.
    if (!result || !hasEnded(state) || parent?.record.kind === "payout" || parent?.record.kind === "queue") return [];
    const completed = result.steps.filter(({ status }) => status === "COMPLETED");
    const unreported = result.attempts.filter(
      ({ stepId, transactionHash }) =>
        standing.has(transactionHash) && !completed.some((step) => step.stepId === stepId),
    );
    const unpaid = completed.filter(
      (step) =>
        !result.attempts.some(({ stepId, transactionHash }) => stepId === step.stepId && standing.has(transactionHash)),
    );
    return [
      ...unreported.map(({ stepId, transactionHash }): [string, number | undefined] => [
        `is ${state} although ${stepId} is paid`,
        landedMs.get(transactionHash),
      ]),
      ...unpaid.map(({ stepId, transactionHash = "" }): [string, number | undefined] => [
        `reports ${stepId} as completed although it is unpaid`,
        rolledBackMs.get(transactionHash),
      ]),
    ];
  }

  function checkRun(view: View, views: ReadonlyMap<string, View>): void {
    const { id, parentId, needsAttention, attention } = view.record;
    const parent = views.get(parentId ?? "");
    const lastDismissalMs = (run?: View): number =>
      run ? Math.max(dismissedMs.get(run.record.id) ?? -1, lastDismissalMs(views.get(run.record.parentId ?? ""))) : -1;
    for (const [cause, sinceMs = 0] of causesIn(view, parent))
      demand(needsAttention || lastDismissalMs(view) >= sinceMs, () => `${id} ${cause}, and nobody is told`);
    demand(!attention?.missingHosts, () => `${id} is at rest, and is still said to lack a host`);
    const isPassedOn = !needsAttention || !parent || parent.record.needsAttention;
    demand(isPassedOn, () => `${id} needs attention, and its parent does not`);
    const source = attention?.inherited?.runId;
    demand(
      !source || views.get(source)?.record.needsAttention,
      () => `${id} needs attention for ${source}, which does not`,
    );
  }

  return (fact, nowMs) => {
    if (fact.kind === "chain")
      noteChain(
        fact.transactions.map(({ hash }) => hash),
        nowMs,
      );
    else if (fact.kind === "asked" && fact.name === "dismiss") unanswered.set(fact.id, fact.runId ?? "");
    else if (fact.kind === "refused") unanswered.delete(fact.id);
    else if (fact.kind === "answered" && fact.name === "dismiss") {
      unanswered.delete(fact.id);
      dismissedMs.set(fact.runId ?? "", nowMs);
    } else if (fact.kind === "restore") for (const runId of unanswered.values()) dismissedMs.set(runId, nowMs);
    else if (fact.kind === "viewed" && fact.waits.some(isHold))
      demand(fact.record.attention?.own, () => `${fact.record.id} is held, and nobody is told`);
    else if (fact.kind === "viewed" && ["held", "stuck"].includes(compensationStatusOf(fact) ?? ""))
      demand(fact.record.attention?.own, () => `${fact.record.id} cannot compensate, and nobody is told`);
    else if (fact.kind === "end") for (const view of fact.views.values()) checkRun(view, fact.views);
  };
};
