import type { Budget } from "./budget.js";
import { toDecimal, toFloat, toInteger, toIntegerBeside } from "./convert.js";
import { checkDigits, Decimal } from "./decimal.js";
import { Fault } from "./fault.js";
import { STEP_COSTS } from "./limits.js";
import { refuseOverflow } from "./strict.js";
import { BigInteger, isBig, type Numeric, type Value } from "./value.js";

interface Operation {
  integer(left: bigint, right: bigint): bigint;
  float(left: number, right: number): number;
  /** Without it, the operation is done in floats. */
  decimal?(left: Decimal, right: Decimal): Decimal;
}

export const add = operator({ integer: (a, b) => a + b, float: (a, b) => a + b, decimal: (a, b) => a.plus(b) });

export const subtract = operator({
  integer: (a, b) => a - b,
  float: (a, b) => a - b,
  decimal: (a, b) => a.plus(b.negated()),
});

export const multiply = operator({ integer: (a, b) => a * b, float: (a, b) => a * b, decimal: (a, b) => a.times(b) });

export const remainder = operator({
  integer(a, b) {
    if (b === 0n) throw new Fault("Division by zero");
    return a % b;
  },
  float: (a, b) => a % b,
});

export function divide(left: Value, right: Value, budget: Budget): Numeric {
  if (left === null && right === null) return toInteger(null, budget);
  if (isExact(left) || isExact(right)) return toDecimal(left, budget).dividedBy(toDecimal(right, budget));
  return toFloat(left, budget) / toFloat(right, budget);
}

export function negate(value: Value, budget: Budget): Numeric {
  if (value instanceof Decimal) return value.negated();
  if (isFloating(value, budget)) return -toFloat(value, budget);
  const negated = -toInteger(value, budget);
  return isBig(value) ? new BigInteger(negated) : wrap(negated, 64, budget);
}

/** Keeps the low bits, as Java does. */
export function wrap(integer: bigint, bits: number, budget: Budget): bigint {
  return refuseOverflow(integer, BigInt.asIntN(bits, integer), bits, budget);
}

function operator({ integer, float, decimal }: Operation): (left: Value, right: Value, budget: Budget) => Numeric {
  return (left, right, budget) => {
    if (left === null && right === null) return toInteger(null, budget);
    const hasDecimal = left instanceof Decimal || right instanceof Decimal;
    if (hasDecimal && decimal) return decimal(toDecimal(left, budget), toDecimal(right, budget));
    const hasBig = isBig(left) || isBig(right);
    if (hasDecimal || isFloating(left, budget) || isFloating(right, budget)) {
      if (hasBig && decimal) return decimal(exactly(left, budget), exactly(right, budget));
      return float(toFloat(left, budget), toFloat(right, budget));
    }
    const result = integer(toIntegerBeside(left, right, budget), toIntegerBeside(right, left, budget));
    if (!hasBig) return wrap(result, 64, budget);
    budget.spend(STEP_COSTS.exactOperation);
    return new BigInteger(checkDigits(result));
  };
}

function isFloating(value: Value, budget: Budget): boolean {
  if (typeof value !== "string") return typeof value === "number";
  budget.scan(value.length);
  return /[.eE]/.test(value);
}

function isExact(value: Value): boolean {
  return value instanceof Decimal || isBig(value);
}

/** Beside a big integer, a string is read as a float first, with that float's rounding. */
function exactly(value: Value, budget: Budget): Decimal {
  return toDecimal(typeof value === "string" ? toFloat(value, budget) : value, budget);
}
