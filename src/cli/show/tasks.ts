import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import type { Task } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { amountsText } from "../../core/chain/amounts.js";
import { timeText } from "./messages.js";
import { tableLines } from "./table.js";

/** What the tasks would pay comes below the table, because an address or a digest must never be cut short. */
export function taskLines(tasks: readonly Task[]): string[] {
  const counts = tasks.some(({ approvals }) => approvals);
  const header = ["RUN", "NODE", "TITLE", "OUTPUTS", ...(counts ? ["APPROVALS"] : []), "CLAIMED BY", "OPENED"];
  const payments = tasks.flatMap((task) => {
    const payment = paymentText(task);
    return payment === undefined ? [] : `${task.runId} ${task.info?.nodeId}: ${payment}`;
  });
  const table = tableLines([header, ...tasks.map((task) => rowOf(task, counts))]);
  return payments.length === 0 ? table : [...table, "", ...payments];
}

function rowOf(task: Task, counts: boolean): string[] {
  const { runId, info, claimedBy, openedAt } = task;
  const outputs = info?.outputs.map(({ name, type, required }) => `${name}${required ? "" : "?"}: ${type}`) ?? [];
  return [
    runId,
    info?.nodeId ?? "",
    info?.title ?? info?.nodeName ?? "",
    outputs.join(", "),
    ...(counts ? [approvalsText(task)] : []),
    claimedBy,
    timeText(openedAt),
  ];
}

function approvalsText({ approvals }: Task): string {
  if (!approvals) return "";
  const { given, required, missing } = approvals;
  const names = given.length > 0 ? ` (${given.map(({ name }) => name).join(", ")})` : "";
  return `${given.length} of ${required}${names}, ${missing} missing`;
}

function paymentText({ shows }: Task): string | undefined {
  if (shows.case === undefined) return undefined;
  if (shows.value.problem) return `cannot be approved. ${shows.value.problem}`;
  if (shows.case === "payment") {
    const { amounts, fromRef, address } = shows.value;
    return `pays ${amountsText(amounts)} from ${fromRef} to ${address}`;
  }
  const { totals, fromRef, itemCount, payoutId, digest, state } = shows.value;
  const items = itemCount === 1 ? "1 item" : `${itemCount} items`;
  const executed = state === RunState.WAITING ? "" : `. It has been executed already, and is ${RunState[state]}`;
  return `pays ${amountsText(totals)} from ${fromRef} in ${items}: payout ${payoutId}, digest ${digest}${executed}`;
}
