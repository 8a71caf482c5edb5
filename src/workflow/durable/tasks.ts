/** What a durable run adds to a human task: claims, reminders and a check of the answer. */
import type { NodeResult } from "../../core/action.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { Refusal } from "../../core/errors.js";
import { type Json, type JsonObject, jsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { didYouMean } from "../../core/nearest.js";
import { FORM_TYPES, STRICT_TYPES, type TypeChecks, typeMismatch } from "../definition/declared-type.js";
import type { Declaration, HumanTaskNode } from "../definition/definition.js";
import { show } from "../definition/show.js";
import { excerpt } from "../machine/errors.js";
import type { Branch } from "../machine/state.js";
import type { Step } from "../machine/step.js";
import { dueMs } from "../machine/time.js";
import type { Ignored } from "./contract.js";
import { changeWatch, reviseWatch } from "./watch.js";

type AnswerFault = Pick<Diagnostic, "code" | "message">;

/** An answer can have any number of keys, and each refused one costs a search for the output that was meant. */
const STRAY_KEYS_NAMED = 20;

/** A `PENDING` answer reaches the context too, so it is checked in the same way, but may leave anything out. */
export function refuseBadAnswer(step: Step, node: HumanTaskNode, result: NodeResult): void {
  if (result?.status !== "COMPLETED" && result?.status !== "PENDING") return;
  const { status, output, outputFault } = result;
  if (outputFault !== undefined) throw new Refusal("invalid", "INVALID_TASK_ANSWER", outputFault);
  const types = step.head.strict ? STRICT_TYPES : FORM_TYPES;
  const checked = node.outputs.filter(({ name }) => status === "COMPLETED" || output?.has(name));
  const faults = [
    ...checked.map(
      (declared) => [declared.name, answerFault(declared, output?.get(declared.name) ?? null, types)] as const,
    ),
    ...strayKeys(node, output),
  ];
  const diagnostics = faults.flatMap(([key, fault]): Diagnostic[] =>
    fault ? [{ ...fault, severity: "error", path: `$.${excerpt(key)}`, nodeId: node.id }] : [],
  );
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

/** A key that the task does not declare would overwrite the context, where the payee and the amount are. */
function strayKeys({ outputs }: HumanTaskNode, answer: JsonObject | null): [string, AnswerFault][] {
  const names = outputs.map(({ name }) => name);
  const declared = new Set(names);
  const stray = names.length === 0 ? [] : [...(answer?.keys() ?? [])].filter((key) => !declared.has(key));
  return stray.slice(0, STRAY_KEYS_NAMED).map((key) => {
    const message = `${show(key)} is not an output of this task, so leave it out${didYouMean(key, names)}`;
    return [key, { code: "UNDECLARED_OUTPUT", message }];
  });
}

function answerFault(declaration: Declaration, value: Json, types: TypeChecks): AnswerFault | undefined {
  const { name, required, widget, options } = declaration;
  if (value === null)
    return required ? { code: "MISSING_OUTPUT", message: `Missing required output: ${name}` } : undefined;
  const mismatch = typeMismatch(declaration, value, types);
  if (mismatch) return { code: "OUTPUT_TYPE_MISMATCH", message: mismatch };
  const choices = widget === "select" ? (options ?? []).map((option) => option.value) : [];
  if (choices.length === 0 || choices.includes(typeof value === "string" ? value : writeJson(value))) return undefined;
  const message = `${name} must be one of ${choices.map(show).join(", ")}, but is ${show(value)}`;
  return { code: "OUTPUT_NOT_AN_OPTION", message };
}
