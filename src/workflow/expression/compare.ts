import type { Budget } from "./budget.js";
import { emptyAsNull, spellsNumber, toBoolean, toDecimal, toFloat, toIntegerBeside } from "./convert.js";
import { Decimal } from "./decimal.js";
import { Fault, quote } from "./fault.js";
import { isSame } from "./identity.js";
import { refuseNull } from "./strict.js";
import { textForm } from "./text-form.js";
import { describe, isNumeric, type Value } from "./value.js";

/** A number as people write it, with groups of three digits or a decimal comma. */
const WRITTEN_NUMBER = /^[+-]?\d{1,40}(?:[,._' ]\d{3}){0,12}(?:[.,]\d+)?$/;

/** The `==` operator, which converts one side to the type of the other. */
export function areEqual(left: Value, right: Value, budget: Budget): boolean {
  if (left === null || right === null) return left === right;
  if (isNumeric(left) || isNumeric(right)) return compareNumbers(left, right, budget) === 0;
  if (typeof left === "boolean" || typeof right === "boolean") return toBoolean(left) === toBoolean(right);
  if (typeof left === "string" || typeof right === "string") return compareTexts(left, right, budget) === 0;
  return isSame(left, right, budget);
}

/** Negative, zero or positive as `left` is below, level with or above `right`. Null counts as 0 or as empty text. */
export function compare(left: Value, right: Value, budget: Budget): number {
  if (budget.isStrict) refuseToOrder(left, right, budget);
  if (isNumeric(left) || isNumeric(right)) return compareNumbers(left, right, budget);
  if (areEqual(left, right, budget)) return 0;
  if (typeof left === "string" || typeof right === "string") return compareTexts(left ?? "", right ?? "", budget);
  if (typeof left === "boolean") return left || right === null ? 1 : -1;
  throw new Fault(`There is no order between ${describe(left)} and ${describe(right)}`);
}

function refuseToOrder(left: Value, right: Value, budget: Budget): void {
  refuseNull(left, "ordered", budget);
  refuseNull(right, "ordered", budget);
  if (!looksLikeNumber(left, budget) || !looksLikeNumber(right, budget)) return;
  const both = `${quote(String(left))} and ${quote(String(right))}`;
  throw new Fault(`${both} are both text, in which "10" is below "9". Pass numbers, or use Long.parseLong`);
}

function looksLikeNumber(value: Value, budget: Budget): boolean {
  return spellsNumber(value, budget) || (typeof value === "string" && WRITTEN_NUMBER.test(value.trim()));
}

function compareNumbers(left: Value, right: Value, budget: Budget): number {
  const a = emptyAsNull(left);
  const b = emptyAsNull(right);
  if (a instanceof Decimal || b instanceof Decimal) return toDecimal(a, budget).compare(toDecimal(b, budget));
  if (typeof a === "number" || typeof b === "number") return compareFloats(toFloat(a, budget), toFloat(b, budget));
  return order(toIntegerBeside(a, b, budget), toIntegerBeside(b, a, budget));
}

/** A total order: NaN is above everything else, and -0.0 is below 0.0. */
function compareFloats(left: number, right: number): number {
  if (Object.is(left, right)) return 0;
  return left < right || Number.isNaN(right) || (left === right && Object.is(left, -0)) ? -1 : 1;
}

function compareTexts(left: Value, right: Value, budget: Budget): number {
  const a = textForm(left, budget);
  const b = textForm(right, budget);
  budget.scan(a.length + b.length);
  return order(a, b);
}

function order<T extends bigint | string>(left: T, right: T): number {
  if (left === right) return 0;
  return left < right ? -1 : 1;
}
