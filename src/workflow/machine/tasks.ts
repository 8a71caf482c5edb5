/** What a person is shown for a human task. */
import type { JsonObject } from "../../core/json/value.js";
import type { Declaration, HumanTaskNode } from "../definition/definition.js";
import { paidBytes, type Readable, rootsOf } from "./context.js";
import { type Checked, evaluationFailure, unlessFailing } from "./errors.js";
import type { Entry } from "./state.js";

export type FormField = Omit<Declaration, "source" | "storageKey">;

export interface HumanTaskInfo {
  readonly nodeId: string;
  readonly nodeName: string | null;
  readonly description: string | null;
  readonly inputs: JsonObject;
  readonly outputs: readonly FormField[];
  readonly title: string | null;
  readonly body: string | null;
}

function taskTitle({ title, name }: HumanTaskNode, head: Readable): string | null {
  const evaluate = (): string | null => title?.evaluateText(rootsOf(head)) ?? null;
  const text = head.strict ? evaluate() : unlessFailing(evaluate, head.budget);
  return text?.trim() ? text : name;
}

/** Null if the task has no body. The description stands in for one that is malformed. */
function taskBody({ body, description }: HumanTaskNode, head: Readable): string | null {
  if (!body) return null;
  return body.malformed ? description : body.render(rootsOf(head));
}

/**
 * In a strict run these can fail as inputs do, so that nobody approves a text from which the amount is missing. In any
 * run they fail if the budget is spent.
 */
export function taskTexts(node: HumanTaskNode, head: Readable): Checked<Pick<Entry, "title" | "body">> {
  const texts: { title?: string; body?: string } = {};
  for (const [field, evaluate] of [
    ["title", taskTitle],
    ["body", taskBody],
  ] as const) {
    try {
      texts[field] = evaluate(node, head) ?? undefined;
      paidBytes(field, texts[field] ?? null, head);
    } catch (caught) {
      return { error: evaluationFailure(caught, { phase: "INPUT_RESOLUTION", nodeId: node.id, field }) };
    }
  }
  return { value: texts };
}

export function describeTask(
  node: HumanTaskNode,
  shown: Pick<HumanTaskInfo, "inputs" | "title" | "body">,
): HumanTaskInfo {
  return {
    nodeId: node.id,
    nodeName: node.name,
    description: node.description,
    inputs: shown.inputs,
    outputs: node.outputs.map(({ source, storageKey, ...field }) => field),
    title: shown.title,
    body: shown.body ?? node.description,
  };
}
