import type { Budget } from "./budget.js";
import { Decimal } from "./decimal.js";
import { checkLimit, Fault } from "./fault.js";
import { STEP_COSTS, SURCHARGES } from "./limits.js";
import { BigInteger, describe, isBig, isKey, isValueArray, isValueObject, type Value, ValueSet } from "./value.js";

/** Writes a value as Java's `toString` does. A string costs nothing here: whoever reads the result pays for that. */
export function textForm(value: Value, budget: Budget): string {
  if (typeof value === "number") {
    budget.surcharge(SURCHARGES.floatText);
    return floatText(value);
  }
  if (value instanceof Decimal || isBig(value)) {
    budget.spend(STEP_COSTS.exactOperation);
    const digits = String(value instanceof BigInteger ? value.integer : value);
    budget.surcharge(digits.length * SURCHARGES.slowCharacter);
    return digits;
  }
  if (isKey(value)) return String(value);
  const write = (part: Value): string => textForm(part, budget);
  if (isValueArray(value)) return `[${list(value, write, budget)}]`;
  if (value instanceof ValueSet) return `[${list(value.members.values(), write, budget)}]`;
  if (isValueObject(value)) return `{${list(value, ([key, member]) => `${write(key)}=${write(member)}`, budget)}}`;
  throw new Fault(`There is no text form for ${describe(value)}`);
}

export function joinTexts(left: string, right: string): string {
  checkLimit("stringLength", left.length + right.length);
  return left + right;
}

function list<T>(items: Iterable<T>, write: (item: T) => string, budget: Budget): string {
  let text = "";
  let separator = "";
  for (const item of items) {
    budget.enter();
    text = joinTexts(text, separator + write(item));
    budget.leave();
    separator = ", ";
  }
  return text;
}

export function floatText(float: number): string {
  if (!Number.isFinite(float)) return String(float);
  if (Object.is(float, -0)) return "-0.0";
  const size = Math.abs(float);
  if (size === 0 || (size >= 1e-3 && size < 1e7)) return withFraction(String(float));
  const [digits = "", exponent] = float.toExponential().split("e");
  return `${withFraction(digits)}E${Number(exponent)}`;
}

function withFraction(digits: string): string {
  return digits.includes(".") ? digits : `${digits}.0`;
}
