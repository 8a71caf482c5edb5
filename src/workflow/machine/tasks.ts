/** What a person is shown for a human task. */
import type { JsonObject } from "../../core/json/value.js";
import type { Declaration, HumanTaskNode } from "../definition/definition.js";
import { unlessFailing } from "./errors.js";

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

export function taskTitle({ title, name }: HumanTaskNode, context: JsonObject): string | null {
  const text = title && unlessFailing(() => title.evaluateText({ context }));
  return text?.trim() ? text : name;
}

/** Null if the task has no body. The description stands in for one that is malformed. */
export function taskBody({ body, description }: HumanTaskNode, context: JsonObject): string | null {
  if (!body) return null;
  return body.malformed ? description : body.render({ context });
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
