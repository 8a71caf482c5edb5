/** Which events a `receive-event` node accepts. An expression that fails here is never an error: it does not match. */
import { EMPTY_OBJECT, type JsonObject } from "../../core/json/value.js";
import type { CorrelationKey, ReceiveEventNode } from "../definition/definition.js";
import { EvaluationError, type Expression, type Roots } from "../expression/expression.js";
import { floatText } from "../expression/text-form.js";
import { type Readable, rootsOf } from "./context.js";
import { unlessFailing } from "./errors.js";

/** Throws `EvaluationError` only if the budget is spent. */
export function subscriptionKeyOf({ correlationKey }: ReceiveEventNode, head: Readable): string | null {
  return correlationKey && keyOf(correlationKey.subscriptionKey, rootsOf(head));
}

/** The expression sees no context, so one event has the same key for every instance. */
export function keyOfEvent(eventKey: Expression, event: JsonObject): string | null {
  return keyOf(eventKey, { context: EMPTY_OBJECT, event });
}

/** A whole number has two text forms, such as `123` and `123.0`. Gives the other, if the key is one of them. */
export function otherSpelling(key: string): string | undefined {
  const number = Number(key);
  if (!Number.isInteger(number)) return undefined;
  // Adding zero turns -0 into 0, and so keeps "-0.0" apart from "0", as `==` does.
  const [asInteger, asFloat] = [String(BigInt(number)), floatText(number + 0)];
  if (key === asInteger) return asFloat;
  return key === asFloat ? asInteger : undefined;
}

export function acceptsEvent(node: ReceiveEventNode, head: Readable, event: JsonObject): boolean {
  return judgeEvent(node, head, event) === true;
}

/** Whether the receiver accepts the event. Gives the error if a `match` fails on an event of its own type and key. */
export function judgeEvent(node: ReceiveEventNode, head: Readable, event: JsonObject): boolean | EvaluationError {
  try {
    return isAddressedTo(node, head, event) && node.match.every((condition) => condition.holds(rootsOf(head, event)));
  } catch (error) {
    if (error instanceof EvaluationError) return error;
    throw error;
  }
}

function isAddressedTo({ eventType, correlationKey }: ReceiveEventNode, head: Readable, event: JsonObject): boolean {
  if (eventType === null || event.get("type") !== eventType) return false;
  return !correlationKey || correlates(correlationKey, head, event);
}

/** Keys are equal as text, or one is a float with the other's value. So the texts "1" and "1.0" are two keys. */
function correlates({ subscriptionKey, eventKey }: CorrelationKey, head: Readable, event: JsonObject): boolean {
  const ours = rootsOf(head);
  const theirs = { ...ours, context: EMPTY_OBJECT, event };
  const [wanted, given] = [keyOf(subscriptionKey, ours), keyOf(eventKey, theirs)];
  if (wanted === null || given === null) return false;
  if (wanted === given) return true;
  return otherSpelling(given) === wanted && (givesFloat(subscriptionKey, ours) || givesFloat(eventKey, theirs));
}

function keyOf(expression: Expression, roots: Roots): string | null {
  return unlessFailing(() => expression.evaluateText(roots), roots.budget);
}

function givesFloat(expression: Expression, roots: Roots): boolean {
  return typeof unlessFailing(() => expression.evaluate(roots), roots.budget) === "number";
}
