import { add, divide, multiply, negate, remainder, subtract } from "./arithmetic.js";
import type { Budget } from "./budget.js";
import { areEqual, compare } from "./compare.js";
import { toCondition, toIndex } from "./convert.js";
import { Fault, quote } from "./fault.js";
import { memberOf } from "./identity.js";
import type { InfixOperator, PrefixOperator } from "./syntax.js";
import { joinTexts, textForm } from "./text-form.js";
import { describe, isNumeric, isValueArray, isValueObject, SplitParts, type Value, ValueSet } from "./value.js";

export const PREFIX_OPERATORS: Record<PrefixOperator, (operand: Value, budget: Budget) => Value> = {
  "-": negate,
  "!": (operand, budget) => !toCondition(operand, budget),
  empty: isEmpty,
};

/** Each may assume that `shortCircuit` had no answer. */
export const INFIX_OPERATORS: Record<InfixOperator, (left: Value, right: Value, budget: Budget) => Value> = {
  ";": (_, right) => right,
  "||": (_, right, budget) => toCondition(right, budget),
  "&&": (_, right, budget) => toCondition(right, budget),
  "==": areEqual,
  "!=": (left, right, budget) => !areEqual(left, right, budget),
  "<": ordering((order) => order < 0),
  ">": ordering((order) => order > 0),
  "<=": ordering((order) => order <= 0),
  ">=": ordering((order) => order >= 0),
  "+=": concatenate,
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "%": remainder,
};

/** The result, if the left side alone decides it. The right side is then not evaluated. */
export function shortCircuit(operator: InfixOperator, left: Value, budget: Budget): boolean | undefined {
  if (operator === "||") return toCondition(left, budget) ? true : undefined;
  if (operator === "&&") return toCondition(left, budget) ? undefined : false;
  return left === null && !budget.isStrict && (operator === "<" || operator === ">") ? false : undefined;
}

/** `base.key` and `base[key]`, or undefined if there is no such key. */
export function readProperty(base: Value, key: Value, budget: Budget): Value | undefined {
  if (key === null) return undefined;
  if (isValueObject(base)) return memberOf(base, key, budget);
  if (base instanceof SplitParts && key === "length") return BigInt(base.length);
  if (isValueArray(base) && (isNumeric(key) || typeof key === "string")) return base[toIndex(key, budget)];
  const shown = typeof key === "string" ? `The property ${quote(key)}` : `A key that is ${describe(key)}`;
  throw new Fault(`${shown} cannot be read from ${describe(base)}`);
}

/** Null is level with null, and neither above nor below anything else. A strict `compare` refuses it. */
function ordering(holds: (order: number) => boolean): (left: Value, right: Value, budget: Budget) => boolean {
  return (left, right, budget) =>
    (left === null || right === null) && !budget.isStrict
      ? left === right && holds(0)
      : holds(compare(left, right, budget));
}

function isEmpty(value: Value): boolean {
  if (typeof value === "string" || isValueArray(value)) return value.length === 0;
  if (value instanceof ValueSet) return value.members.size === 0;
  return isValueObject(value) ? value.size === 0 : value === null;
}

function concatenate(left: Value, right: Value, budget: Budget): string {
  if (left === null || right === null) throw new Fault(`The ${left === null ? "left" : "right"} side of += is null`);
  return joinTexts(textForm(left, budget), textForm(right, budget));
}
