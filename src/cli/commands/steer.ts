/** Commands that give a run something from the outside. */
import { ResultStatus } from "../../../gen/ts/sideflow/v1/common_pb.js";
import { CancelOutcome, CompensationChoice } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { CompletionOutcome } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { type CallerFlags, callerOf, objectArgument } from "../arguments.js";
import { type BulkFlags, oneOrMany } from "../bulk.js";
import { type Sideflow, withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import { present, printRun, statusOf } from "../runs.js";

const CANCEL_NEWS: Partial<Record<CancelOutcome, string>> = {
  [CancelOutcome.REQUESTED]: "was asked to stop",
  [CancelOutcome.ALREADY_REQUESTED]: "had been asked to stop already",
  [CancelOutcome.ALREADY_TERMINAL]: "had ended already",
};

interface CancelFlags extends CallerFlags, BulkFlags {
  /** False with `--no-compensation`. */
  readonly compensation: boolean;
  readonly forceCompensation?: true;
}

function compensationChoiceOf({ compensation, forceCompensation }: CancelFlags): CompensationChoice {
  if (compensation) return forceCompensation ? CompensationChoice.FORCE : CompensationChoice.UNSPECIFIED;
  if (forceCompensation) throw new Misuse("give --no-compensation or --force-compensation, not both");
  return CompensationChoice.SKIP;
}

export function cancel(invocation: Invocation<CancelFlags>, id?: string): Promise<ExitStatus> {
  const compensation = compensationChoiceOf(invocation.options);
  const send = async ({ runs }: Sideflow, runId: string): Promise<CancelOutcome> =>
    (await runs.cancelRun({ runId, compensation, ...callerOf(invocation.options) })).outcome;
  async function cancelOne(runId: string): Promise<ExitStatus> {
    const outcome = await withSidecar(invocation, (sideflow) => send(sideflow, runId));
    const json = jsonObject({ id: runId, outcome: CancelOutcome[outcome] });
    invocation.output.result(json, [`Run ${runId} ${CANCEL_NEWS[outcome]}`]);
    return EXIT.success;
  }
  return oneOrMany(invocation, id, cancelOne, {
    verb: "cancel",
    done: "asked to stop",
    scope: { states: [RunState.QUEUED, RunState.RUNNING, RunState.WAITING] },
    reachesChild: () => true,
    // A schedule, or a wallet's queue, cannot be cancelled.
    harmlessCodes: ["WRONG_RUN_KIND"],
    apply: async (sideflow, run) => (await send(sideflow, run.id)) === CancelOutcome.REQUESTED,
  });
}

interface CompleteFlags extends CallerFlags {
  readonly output?: string;
  readonly visit?: string;
  readonly failed?: true;
}

export function complete(invocation: Invocation<CompleteFlags>, runId: string, nodeId: string): Promise<ExitStatus> {
  const { options, output } = invocation;
  const result = {
    status: options.failed ? ResultStatus.FAILED : ResultStatus.COMPLETED,
    outputJson: writeJson(objectArgument("--output", options.output)),
  };
  const request = { runId, nodeId, visitId: options.visit, result, ...callerOf(options) };
  return withSidecar(invocation, async (sideflow) => {
    const { outcome, run } = await sideflow.workflows.completeNode(request);
    if (outcome !== CompletionOutcome.APPLIED) {
      const reason =
        outcome === CompletionOutcome.VISIT_CLOSED ? `the visit to ${nodeId} is over` : `run ${runId} has ended`;
      throw new Refusal("wrong-state", CompletionOutcome[outcome], `The answer was not applied: ${reason}`);
    }
    await printRun(sideflow, output, present(run));
    return statusOf(present(run));
  });
}

export async function publish(
  invocation: Invocation<CallerFlags & { id?: string }>,
  json: string,
): Promise<ExitStatus> {
  const { options, output } = invocation;
  const request = { messageJson: writeJson(objectArgument("The message", json)), id: options.id, ...callerOf(options) };
  const { id, created } = await withSidecar(invocation, ({ workflows }) => workflows.publishMessage(request));
  output.result(jsonObject({ id, created }), [
    created ? `Published message ${id}` : `Message ${id} was published before`,
  ]);
  return EXIT.success;
}
