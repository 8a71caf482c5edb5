import type { Budget } from "./budget.js";
import { Decimal } from "./decimal.js";
import { checkLimit, Fault, quote } from "./fault.js";
import { EXPRESSION_LIMITS, STEP_COSTS, SURCHARGES } from "./limits.js";
import { refuseNonBoolean, refuseNull } from "./strict.js";
import { BigInteger, describe, isBig, type Value } from "./value.js";

const INTEGER = /^[+-]?\d+$/;
const FLOAT = /^[+-]?(?:NaN|Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?[fFdD]?)$/;

export function toBoolean(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "string") return value.length === "true".length && value.toLowerCase() === "true";
  if (value === null) return false;
  throw new Fault(`Expected a boolean but found ${describe(value)}`);
}

/** An operand of `!`, `&&`, `||` or `?`. */
export function toCondition(value: Value, budget: Budget): boolean {
  refuseNonBoolean(value, budget);
  return toBoolean(value);
}

/** Whether text would be parsed beside a number. */
export function spellsNumber(value: Value, budget: Budget): boolean {
  if (typeof value !== "string") return false;
  budget.scan(value.length);
  return FLOAT.test(value.trim());
}

/** Null is 0, and a string is parsed. */
export function toFloat(value: Value, budget: Budget): number {
  if (typeof value === "number") return value;
  if (typeof value === "string") return parseFloatText(value, budget);
  if (!(value instanceof Decimal)) return Number(toInteger(value, budget));
  budget.spend(STEP_COSTS.exactOperation);
  budget.surcharge(EXPRESSION_LIMITS.numberDigits * SURCHARGES.slowCharacter);
  return value.toFloat();
}

/** Null is 0, and a string is parsed if it fits in `bits`. Callers deal with floats and decimals first. */
export function toInteger(value: Value, budget: Budget, bits = 64): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value === "string") return parseIntegerText(value, budget, bits);
  if (value instanceof BigInteger) return value.integer;
  refuseNull(value, "taken for a number, and nor can empty text", budget);
  if (value === null) return 0n;
  throw new Fault(`Expected a number but found ${describe(value)}`);
}

/** Converts one of two integer operands. A string may be as large as it likes when the other is big. */
export function toIntegerBeside(value: Value, other: Value, budget: Budget): bigint {
  return toInteger(value, budget, typeof value === "string" && isBig(other) ? Infinity : 64);
}

export function toDecimal(value: Value, budget: Budget): Decimal {
  budget.spend(STEP_COSTS.exactOperation);
  if (value instanceof Decimal) return value;
  if (typeof value === "number") return Decimal.ofFloat(value);
  return typeof value === "string" ? Decimal.parse(value) : new Decimal(toInteger(value, budget), 0);
}

/** A position or a count. A fraction is dropped, and a huge value stays huge instead of wrapping into range. */
export function toIndex(value: Value, budget: Budget): number {
  const float = typeof value === "string" ? Number(toInteger(value, budget)) : toFloat(value, budget);
  return Math.trunc(float) || 0;
}

/** Comparisons and method arguments read the empty string as 0, which arithmetic does not. */
export function emptyAsNull(value: Value): Value {
  return value === "" ? null : value;
}

function parseIntegerText(text: string, budget: Budget, bits: number): bigint {
  payForParsing(text, budget);
  if (!INTEGER.test(text)) throw new Fault(`The string ${quote(text)} is not an integer`);
  const integer = BigInt(text);
  if (bits === Infinity || BigInt.asIntN(bits, integer) === integer) return integer;
  throw new Fault(`The integer ${quote(text)} does not fit in ${bits} bits`);
}

function parseFloatText(text: string, budget: Budget): number {
  payForParsing(text, budget);
  const written = text.trim();
  if (!FLOAT.test(written)) throw new Fault(`The string ${quote(text)} is not a number`);
  return Number.parseFloat(written);
}

function payForParsing(text: string, budget: Budget): void {
  checkLimit("numberDigits", text.length);
  budget.scan(text.length);
  budget.surcharge(text.length * SURCHARGES.slowCharacter);
}
