/** A run, for scripts and for people. */

import { ErrorPhase, WorkflowErrorSchema } from "../../../gen/ts/sideflow/v1/common_pb.js";
import {
  AttemptState,
  ErrorCategory,
  type ExecutionError,
  type ExecutionResult,
  ExecutionResultSchema,
  Settlement,
  StepStatus,
} from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { PayoutSchema } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { type Run, RunKind, RunSchema, type WorkflowDetail } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { EMPTY_OBJECT, isObject, type JsonObject, jsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { depositJson, depositLines } from "./deposit.js";
import { messageJson, replyJson } from "./messages.js";
import { paymentJson, paymentLines } from "./payment.js";
import { payoutLines } from "./payout.js";
import { scheduleJson, scheduleLines } from "./schedule.js";
import { tableLines } from "./table.js";

const DETAILS = ["deposit", "workflow", "execution", "payout", "payment", "schedule"];
const KIND_TEXTS: Record<RunKind, string> = {
  [RunKind.UNSPECIFIED]: "Run",
  [RunKind.WORKFLOW]: "Workflow",
  [RunKind.EXECUTION]: "TxFlow",
  [RunKind.PAYOUT]: "Payout",
  [RunKind.PAYMENT]: "Payment",
  [RunKind.QUEUE]: "Queue",
  [RunKind.DEPOSIT]: "Deposit",
  [RunKind.SCHEDULE]: "Schedule",
};

/** What a list has of a run. */
export function summaryJson(run: Run): JsonObject {
  return messageJson(RunSchema, run, [...DETAILS, "waitingFor"]);
}

export function runJson(run: Run): JsonObject {
  return new Map([...messageJson(RunSchema, run, DETAILS), ...detailJson(run)]);
}

function detailJson({ detail }: Run): JsonObject {
  if (detail.case === "execution") return jsonObject({ result: resultJson(detail.value) });
  if (detail.case === "payout") return jsonObject({ result: messageJson(PayoutSchema, detail.value) });
  if (detail.case === "payment") return jsonObject({ result: paymentJson(detail.value) });
  if (detail.case === "deposit") return jsonObject({ result: depositJson(detail.value) });
  if (detail.case === "schedule") return jsonObject({ result: scheduleJson(detail.value) });
  if (detail.case !== "workflow") return EMPTY_OBJECT;
  const { error, liveAttempts } = detail.value;
  const errorJson = error ? messageJson(WorkflowErrorSchema, error) : null;
  return jsonObject({ instance: instanceOf(detail.value), error: errorJson, liveAttempts });
}

export function instanceOf({ instanceJson }: WorkflowDetail): JsonObject {
  return replyJson(instanceJson) as JsonObject;
}

export function resultJson(result: ExecutionResult): JsonObject {
  return new Map([
    ...messageJson(ExecutionResultSchema, result),
    ["isSuccessful", result.state === RunState.COMPLETED],
  ]);
}

export function kindText({ kind }: Run): string {
  return KIND_TEXTS[kind];
}

export function runLines(run: Run): string[] {
  const { id, name, state } = run;
  const labels = Object.entries(run.labels).map(([key, value]) => `${key}=${value}`);
  const head = `${kindText(run)} ${name}, run ${id}: ${RunState[state]}`;
  return [
    head,
    ...(run.attention ? [`Needs attention: ${attentionText(run)}`] : []),
    ...(labels.length > 0 ? [`Labels: ${labels.join(", ")}`] : []),
    ...detailLines(run),
    ...run.waitingFor.map(({ description }) => `Waiting for ${description}`),
  ];
}

/** The cause, and the descendant in which it arose if that is not the run itself. */
export function attentionText({ id, attention }: Run): string {
  if (!attention) return "";
  const { code, message, runId } = attention;
  return `${message} (${code}${runId === id ? "" : `, in run ${runId}`})`;
}

function detailLines({ detail }: Run): string[] {
  if (detail.case === "payout") return payoutLines(detail.value);
  if (detail.case === "payment") return paymentLines(detail.value);
  if (detail.case === "deposit") return depositLines(detail.value);
  if (detail.case === "schedule") return scheduleLines(detail.value);
  if (detail.case === "workflow") return workflowLines(detail.value);
  return detail.case === "execution" ? executionLines(detail.value) : [];
}

function workflowLines(detail: WorkflowDetail): string[] {
  const instance = instanceOf(detail);
  const reason = instance.get("failureReason");
  const { error, liveAttempts } = detail;
  const place = error ? ` at node ${error.nodeId}, in ${ErrorPhase[error.phase]}` : "";
  return [
    `Context: ${writeJson(instance.get("context") ?? null)}`,
    ...(reason ? [`Failed${place}: ${reason}`] : []),
    ...compensationLines(instance),
    ...liveAttempts.map((txHash) => `Transaction ${txHash} may still land`),
  ];
}

function compensationLines(instance: JsonObject): string[] {
  const compensation = instance.get("compensation");
  if (!isObject(compensation)) return [];
  const [status, left] = [compensation.get("status"), compensation.get("left")];
  return [status === "compensated" ? "Compensated" : `Compensation: ${status}, with ${left} not undone`];
}

function executionLines({ steps, attempts, error }: ExecutionResult): string[] {
  const stepRows = steps.map((step) => [step.stepId, StepStatus[step.status], step.transactionHash]);
  // An attempt that simply went through says no more than its step does.
  const notable = attempts.filter(({ state }) => state !== AttemptState.CONFIRMED);
  const attemptRows = notable.map(({ stepId, attemptNumber, state, settlement, transactionHash, validToSlot }) => [
    `${stepId}, attempt ${attemptNumber}`,
    AttemptState[state],
    transactionHash,
    settlement ? `settled as ${Settlement[settlement]}` : `may land before slot ${validToSlot}`,
  ]);
  return [...tableLines([...stepRows, ...attemptRows], "  "), ...(error ? [executionErrorLine(error)] : [])];
}

export function executionErrorLine({ code, category, message, stepId }: ExecutionError): string {
  return `${ErrorCategory[category]} error ${code}${stepId && ` in step ${stepId}`}: ${message}`;
}
