/** The commands that an operator can send. Each can be aimed at any run, and one of the wrong kind has to refuse it. */
import type { AttemptKey } from "../../src/txflow/execution/input.js";
import type { CancelChoice, Command } from "../../src/workflow/durable/contract.js";
import type { Request } from "./client.js";

export function cancel(runId: string, choice?: CancelChoice): Request {
  return {
    name: choice ?? "cancel",
    runId,
    send: (engine, caller) => engine.cancel(runId, caller, choice),
    onRepeat: (reply) => (reply === "REQUESTED" ? reply : undefined),
  };
}

export function resume(runId: string): Request {
  return { name: "resume", runId, send: (engine, caller) => engine.resume(runId, caller).then(() => "done") };
}

export function dismiss(runId: string): Request {
  return {
    name: "dismiss",
    runId,
    send: ({ runtime }, caller) => runtime.commands.dismiss(runId, caller).then(() => "done"),
  };
}

export function recover(runId: string, attempt?: AttemptKey): Request {
  const choice = { executionId: runId, stepId: attempt?.stepId, attemptNumber: attempt?.attemptNumber };
  return {
    name: "recover",
    runId,
    send: async ({ executions }, caller) => (await executions.recover(choice, caller)).state,
    onRepeat: (reply) => reply,
  };
}

export function retryItems(runId: string, itemIds: readonly string[] = ["item-0"]): Request {
  return {
    name: "retry items",
    runId,
    send: ({ payouts }, caller) => payouts.retry(runId, itemIds, caller).then(() => "done"),
    onRepeat: (reply) => reply,
  };
}

export function toWorkflow(runId: string, command: Command = { kind: "retry" }): Request {
  return {
    name: command.kind,
    runId,
    send: ({ workflows }, caller) => workflows.command(runId, command, caller),
    onRepeat: (reply) => (reply === "applied" ? reply : undefined),
  };
}

export function everyCommand(runId: string): Request[] {
  return [cancel(runId), resume(runId), dismiss(runId), recover(runId), retryItems(runId), toWorkflow(runId)];
}
