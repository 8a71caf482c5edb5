/** What the commands that start or change a run have in common. */
import { type Run, RunKind, type Wait, WaitKind } from "../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../gen/ts/sideflow/v1/run_state_pb.js";
import { errorDetail } from "../../sdk/ts/src/client.js";
import { invariant } from "../core/errors.js";
import type { JsonArray } from "../core/json/value.js";
import { writeJson } from "../core/json/write.js";
import { hasEnded, type RunState as StateName } from "../core/run.js";
import { readPages, type Sideflow } from "./client.js";
import { EXIT, type ExitStatus, type Output } from "./io.js";
import { replyJson } from "./show/messages.js";
import { instanceOf, runJson, runLines } from "./show/run.js";

export function isOver({ state }: Run): boolean {
  return hasEnded(RunState[state] as StateName);
}

/** A run that is still under way has not failed. */
export function statusOf(run: Run): ExitStatus {
  return isOver(run) && run.state !== RunState.COMPLETED ? EXIT.failure : EXIT.success;
}

export function present(run: Run | undefined): Run {
  invariant(run, "the sidecar's reply has no run");
  return run;
}

/** A child stands for what it waits for itself, and so do a payment's queue and its batch. */
export async function deepestWaitsOf(sideflow: Sideflow, run: Run): Promise<Wait[]> {
  const nested = run.waitingFor.map(async (wait) => {
    if (wait.kind !== WaitKind.CHILD && run.kind !== RunKind.PAYMENT) return [wait];
    const asked = sideflow.runs.getRun({ runId: wait.subject, omitHistory: true });
    const other = await asked.then((reply) => reply.run, notStartedYet);
    // An idle queue has yet to notice the payment.
    const isIdle =
      other?.state === RunState.COMPLETED || (other?.kind === RunKind.QUEUE && other.state === RunState.WAITING);
    return other && !isIdle && other.waitingFor.length > 0 ? deepestWaitsOf(sideflow, other) : [wait];
  });
  return (await Promise.all(nested)).flat();
}

function notStartedYet(error: unknown): undefined {
  if (errorDetail(error)?.code === "RUN_NOT_FOUND") return undefined;
  throw error;
}

/** Prints the run of a reply as `get` does. */
export async function printRun(sideflow: Sideflow, output: Output, run: Run): Promise<void> {
  output.result(output.isJson ? runJson(await withWholeHistory(sideflow, run)) : null, runLines(run));
}

/** A reply holds only the end of a long history. */
export async function withWholeHistory({ workflows }: Sideflow, run: Run): Promise<Run> {
  if (run.detail.case !== "workflow" || run.detail.value.historyOffset === 0n) return run;
  const detail = run.detail.value;
  const earlier = await readPages(Number(detail.historyOffset), async (page) => {
    const { visits, nextPageToken } = await workflows.listHistory({ runId: run.id, ...page });
    return [visits.map(({ entryJson }) => replyJson(entryJson)), nextPageToken];
  });
  const instance = instanceOf(detail);
  const whole = new Map(instance).set("history", earlier.concat(instance.get("history") as JsonArray));
  return {
    ...run,
    detail: { case: "workflow", value: { ...detail, instanceJson: writeJson(whole), historyOffset: 0n } },
  };
}
