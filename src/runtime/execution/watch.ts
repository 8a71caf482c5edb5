import type { WatchEffect } from "../../txflow/execution/effects.js";
import { currentAttempt, type Execution, liveAttempts } from "../../txflow/execution/execution.js";
import { confirmationDeadlineMs } from "../../txflow/execution/schedule.js";
import type { Wait } from "../run-type.js";
import type { Context, ExecutionPerformer } from "./context.js";
import { Observer } from "./observer.js";

export function watchPerformer(context: Context): ExecutionPerformer<WatchEffect> {
  const observer = new Observer(context);
  return {
    concurrency: Number.POSITIVE_INFINITY,
    perform: (job) => observer.watch(job),
    describe(_, { state }) {
      const wait = waitOnChain(state);
      const fault = observer.faultFor(state);
      return wait && fault ? { ...wait, description: `${wait.description} (the last poll failed: ${fault})` } : wait;
    },
  };
}

/** Gives nothing while the execution is busy with other work, which has an effect of its own to describe it. */
function waitOnChain(execution: Execution): Wait | undefined {
  const { work, steps, request } = execution;
  if (!work) {
    const live = liveAttempts(execution);
    const description = `${live.length === 1 ? "1 attempt" : `${live.length} attempts`} to settle`;
    return { kind: "SETTLEMENT", description, transactionHash: live.at(-1)?.txHash };
  }
  if (work.kind === "look") return { kind: "CHAIN", description: "a fresh look at the chain" };
  const step = "step" in work ? steps.find(({ index }) => index === work.step) : undefined;
  if (work.kind === "build" && work.blocker?.kind === "earlierAttempt") {
    const description = "an earlier attempt to settle, because no new body could exclude it";
    return { kind: "SETTLEMENT", description, stepId: step?.id };
  }
  if (work.kind !== "confirm" || !step) return undefined;
  const { confirmation } = request.settings;
  const attempt = currentAttempt(step);
  const description =
    attempt?.block && confirmation.kind === "depth"
      ? `depth ${confirmation.minConfirmations}, and is at ${attempt.depth}`
      : `a block to include the transaction${attempt?.inclusions.length ? " again" : ""}`;
  const dueMs = confirmationDeadlineMs(execution);
  return { kind: "CONFIRMATION", description, stepId: step.id, transactionHash: work.txHash, dueMs };
}
