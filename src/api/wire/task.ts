import type { MessageInitShape } from "@bufbuild/protobuf";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { type ClosedTaskSchema, TaskOutcome, type TaskSchema } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { writeJson } from "../../core/json/write.js";
import type { Showing } from "../../payout/showing.js";
import type { ClosedTask } from "../../workflow/durable/closed-task.js";
import type { OpenTask } from "../../workflow/durable/views.js";
import { taskInfoMessage, timestampMessage } from "./common.js";

type TaskMessage = MessageInitShape<typeof TaskSchema>;

export function taskMessage(runId: string, workflow: string, task: OpenTask, showing?: Showing): TaskMessage {
  const { visitId, claimedBy, enteredMs, deadlineMs, approvals } = task;
  return {
    runId,
    workflow,
    visitId,
    claimedBy,
    info: taskInfoMessage(task),
    openedAt: timestampMessage(enteredMs),
    dueAt: timestampMessage(deadlineMs),
    approvals: approvals && {
      required: approvals.required,
      missing: approvals.missing,
      output: approvals.output,
      from: [...(approvals.from ?? [])],
      startedBy: [...approvals.startedBy],
      given: approvals.approvers.map(({ name, atMs }) => ({ name, time: timestampMessage(atMs) })),
    },
    shows: showing && showsMessage(showing),
  };
}

export function closedTaskMessage(task: ClosedTask): MessageInitShape<typeof ClosedTaskSchema> {
  return {
    title: task.title,
    outcome: TaskOutcome[task.outcome],
    closedAt: timestampMessage(task.closedMs),
    outputJson: task.output && writeJson(task.output),
    answers: task.answers.map(({ timeMs, ...answer }) => ({ time: timestampMessage(timeMs), ...answer })),
  };
}

function showsMessage(showing: Showing): TaskMessage["shows"] {
  if (showing.kind === "payment") {
    const { kind, amounts = [], ...payment } = showing;
    return { case: kind, value: { ...payment, amounts: [...amounts] } };
  }
  const { kind, state, totals = [], ...payout } = showing;
  return { case: kind, value: { ...payout, state: state && RunState[state], totals: [...totals] } };
}
