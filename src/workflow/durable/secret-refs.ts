import type { WorkflowNode } from "../definition/definition.js";
import { show } from "../definition/show.js";
import { EvaluationError } from "../expression/expression.js";
import { type Readable, rootsOf } from "../machine/context.js";

/** By parameter, the references by which hosts give a child's sensitive values. Text says why there are none to give. */
export function secretRefsOf({ settings }: WorkflowNode, head: Readable): Map<string, string> | string | undefined {
  if (!settings.secureBindingRefs?.size) return undefined;
  const refs = new Map<string, string>();
  for (const [name, expression] of settings.secureBindingRefs) {
    try {
      const ref = expression.evaluate(rootsOf(head));
      if (typeof ref !== "string") return `The reference for ${name} must be text, but is ${show(ref)}`;
      refs.set(name, ref);
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      return `The reference for ${name} cannot be evaluated: ${error.reason}`;
    }
  }
  return refs;
}
