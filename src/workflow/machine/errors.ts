import type { WorkflowError } from "../../core/action.js";
import type { Thrown } from "../../core/errors.js";
import type { SharedBudget } from "../expression/budget.js";
import { EvaluationError } from "../expression/expression.js";

const EXCERPT_LENGTH = 500;

/** A value, or the error that stood in its way. */
export type Checked<Value> = { readonly value: Value; readonly error?: undefined } | { readonly error: WorkflowError };

type Identity = Omit<WorkflowError, "message" | "cause">;

export function causedBy(cause: Thrown, identity: Identity): WorkflowError {
  return { ...identity, message: cause.message || cause.type, cause };
}

/** Turns a failed evaluation into an error of the workflow. Anything else is a bug, and is thrown on. */
export function evaluationFailure(caught: unknown, identity: Identity): WorkflowError {
  if (!(caught instanceof EvaluationError)) throw caught;
  const { name, message, reason } = caught;
  return causedBy({ type: name, message, cause: { type: "ExpressionFault", message: reason } }, identity);
}

/** For the places where an expression that fails simply has no value. A spent budget is no fault of that expression. */
export function unlessFailing<Value>(evaluate: () => Value, budget?: SharedBudget): Value | null {
  try {
    return evaluate();
  } catch (caught) {
    if (caught instanceof EvaluationError && !budget?.isSpent) return null;
    throw caught;
  }
}

/** The text that goes into `failureReason`. */
export function describeError(error: WorkflowError): string {
  const identities = { node: error.nodeId, edge: error.edgeId, field: error.field, expression: error.expression };
  let text: string = error.phase;
  for (const [label, value] of Object.entries(identities)) if (value !== undefined) text += ` ${label}=${value}`;
  text += `: ${error.message}`;
  for (let cause = error.cause; cause; cause = cause.cause) {
    const addsMessage = cause.message !== "" && cause.message !== error.message;
    text += `; cause: ${cause.type}${addsMessage ? `: ${cause.message}` : ""}`;
  }
  return error.suppressed ? `${text}; while handling: ${describeError(error.suppressed)}` : text;
}

/** Text that quotes host data can be megabytes long. The default length suits a run event. */
export function excerpt(text: string, length = EXCERPT_LENGTH): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
