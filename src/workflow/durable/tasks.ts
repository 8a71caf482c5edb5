/** What a durable run adds to a human task: claims, reminders and a check of the answer. */
import type { Diagnostic } from "../../core/diagnostic.js";
import { Refusal } from "../../core/errors.js";
import { isArray, isObject, type Json, type JsonObject, jsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import type { Declaration, HumanTaskNode } from "../definition/definition.js";
import { show } from "../definition/show.js";
import type { Branch } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { dueMs } from "../machine/time.js";
import type { Ignored } from "./contract.js";
import { changeWatch, reviseWatch } from "./watch.js";

/** Goes by the type as written. An output with no type, or with one of the host's own, takes any value. */
const TYPE_CHECKS = new Map<Json | undefined, (value: Json) => boolean>([
  ["string", (value) => typeof value === "string"],
  ["number", (value) => typeof value === "number" || typeof value === "bigint"],
  ["boolean", (value) => typeof value === "boolean"],
  ["object", (value) => isObject(value) || isArray(value)],
]);

export function refuseBadAnswer(node: HumanTaskNode, answer: JsonObject | null): void {
  const diagnostics = node.outputs.flatMap((declaration): Diagnostic[] => {
    const fault = answerFault(declaration, answer?.get(declaration.name) ?? null);
    return fault ? [{ ...fault, severity: "error", path: `$.${declaration.name}`, nodeId: node.id }] : [];
  });
  if (diagnostics.length === 0) return;
  const message = `Task ${node.id} is still open: ${diagnostics.map((fault) => fault.message).join("; ")}`;
  throw new Refusal("invalid", "INVALID_TASK_ANSWER", message, diagnostics);
}

export function claim(step: Step, branch: Branch, claimant: string): Ignored | undefined {
  if (claimant.trim() === "") throw new Refusal("invalid", "MISSING_CLAIMANT", "A claim needs the claimant's name");
  if (holderOf(step, branch, claimant) === claimant) return "unchanged";
  step.emitAt(reviseWatch(step, branch, { claimedBy: claimant }), "TASK_CLAIMED", jsonObject({ claimant }));
  return undefined;
}

export function release(step: Step, branch: Branch, claimant: string | undefined): Ignored | undefined {
  const holder = holderOf(step, branch, claimant);
  if (holder === undefined) return "unchanged";
  step.emitAt(reviseWatch(step, branch, { claimedBy: undefined }), "TASK_RELEASED", jsonObject({ claimant: holder }));
  return undefined;
}

/** Keeps to the task's rhythm, skipping the reminders that an outage has already passed. */
export function remind(step: Step, branch: Branch, wasDueMs: number): void {
  const everyMs = dueMs(0, step.node(branch.nodeId).settings.remindEveryNs ?? 1n);
  const periods = Math.floor(Math.max(0, step.turn.nowMs - wasDueMs) / everyMs) + 1;
  changeWatch(step, branch, { reminderMs: Math.min(wasDueMs + periods * everyMs, Number.MAX_SAFE_INTEGER) });
  step.emitAt(branch, "TASK_REMINDER", jsonObject({ claimedBy: branch.visit?.watch?.claimedBy }));
}

/** Refuses a claimant who is not the holder. */
function holderOf(step: Step, { nodeId, visit }: Branch, claimant: string | undefined): string | undefined {
  if (step.node(nodeId).type !== "human-task") {
    throw new Refusal("invalid", "NOT_A_TASK", `Node ${nodeId} is not a human task`);
  }
  const holder = visit?.watch?.claimedBy;
  if (holder === undefined || claimant === undefined || holder === claimant) return holder;
  throw new Refusal("conflict", "TASK_ALREADY_CLAIMED", `Task ${nodeId} is claimed by ${holder}`);
}

function answerFault(declaration: Declaration, value: Json): Pick<Diagnostic, "code" | "message"> | undefined {
  const { name, type, required, widget, options, source } = declaration;
  if (value === null)
    return required ? { code: "MISSING_OUTPUT", message: `Missing required output: ${name}` } : undefined;
  if (TYPE_CHECKS.get(source.get("type"))?.(value) === false) {
    return { code: "OUTPUT_TYPE_MISMATCH", message: `${name} must be of type ${type}, but is ${show(value)}` };
  }
  const choices = widget === "select" ? (options ?? []).map((option) => option.value) : [];
  if (choices.length === 0 || choices.includes(typeof value === "string" ? value : writeJson(value))) return undefined;
  const message = `${name} must be one of ${choices.map(show).join(", ")}, but is ${show(value)}`;
  return { code: "OUTPUT_NOT_AN_OPTION", message };
}
