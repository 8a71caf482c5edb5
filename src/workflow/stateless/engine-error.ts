import type { WorkflowError } from "../../core/action.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { Refusal, type Thrown } from "../../core/errors.js";

export type Raised =
  /** Warnings are among the problems. */
  | { readonly kind: "validation"; readonly problems: readonly Diagnostic[] }
  | { readonly kind: "argument" | "state"; readonly code: string }
  | { readonly kind: "evaluation"; readonly expression: string; readonly reason: string }
  | { readonly kind: "workflowError"; readonly error: WorkflowError }
  | { readonly kind: "fatal"; readonly thrown: Thrown };

/** A stateless call that gives no instance. */
export class EngineError extends Error {
  override readonly name = "EngineError";

  constructor(
    message: string,
    readonly raised: Raised,
  ) {
    super(message);
  }
}

/** Runs part of an operation, giving the machine's refusals the kinds that the workflow format knows. It knows no limits. */
export function raising<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (caught) {
    if (!(caught instanceof Refusal) || caught.kind === "exhausted") throw caught;
    throw new EngineError(caught.message, {
      kind: caught.kind === "invalid" ? "argument" : "state",
      code: caught.code,
    });
  }
}
