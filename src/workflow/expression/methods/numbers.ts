import { negate, wrap } from "../arithmetic.js";
import { compare } from "../compare.js";
import { toBoolean, toDecimal, toFloat, toInteger } from "../convert.js";
import { Decimal } from "../decimal.js";
import { refuseOverflow } from "../strict.js";
import { BigInteger, isNumeric, type Numeric, type Value } from "../value.js";
import { type Call, methods } from "./method.js";

export const NUMBER_METHODS = methods<Numeric>({
  intValue: [[0], (number, call) => narrow(number, 32, call)],
  longValue: [[0], (number, call) => narrow(number, 64, call)],
  doubleValue: [[0], (number, call) => toFloat(number, call.budget)],
});

export const STATIC_METHODS = methods<null>({
  "Math.max": [[2], (_, call) => extreme(call, 1, Math.max)],
  "Math.min": [[2], (_, call) => extreme(call, -1, Math.min)],
  "Math.abs": [[1], (_, call) => absolute(call)],
  "Math.round": [[1], (_, call) => round(call)],
  "Math.floor": [[1], (_, call) => Math.floor(call.float(0))],
  "Math.ceil": [[1], (_, call) => Math.ceil(call.float(0))],
  "Math.sqrt": [[1], (_, call) => Math.sqrt(call.float(0))],
  "Math.pow": [[2], (_, call) => call.float(0) ** call.float(1)],
  "Integer.parseInt": [[1], (_, call) => toInteger(call.text(0), call.budget, 32)],
  "Long.parseLong": [[1], (_, call) => toInteger(call.text(0), call.budget)],
  "Double.parseDouble": [[1], (_, call) => toFloat(call.text(0), call.budget)],
  "Boolean.parseBoolean": [[1], (_, call) => toBoolean(call.text(0))],
  "String.valueOf": [[1], (_, call) => textOfNonNull(call)],
});

/** Java's casts: a float stops at the ends of the range, and every other number keeps its low bits. */
function narrow(number: Numeric, bits: number, { budget }: Call): bigint {
  if (number instanceof Decimal) return wrap(toDecimal(number, budget).truncated(), bits, budget);
  if (typeof number !== "number") return wrap(toInteger(number, budget), bits, budget);
  const bound = 2n ** BigInt(bits - 1);
  const whole = Math.trunc(number);
  const nearestInRange = whole >= bound ? bound - 1n : whole < -bound ? -bound : BigInt(whole || 0);
  return refuseOverflow(whole, nearestInRange, bits, budget);
}

function numberAt(call: Call, position: number): Numeric {
  const number = call.value(position);
  if (!isNumeric(number)) throw call.wrongType(position, "a number");
  return number;
}

function extreme(call: Call, direction: 1 | -1, ofFloats: (left: number, right: number) => number): Value {
  const left = numberAt(call, 0);
  const right = numberAt(call, 1);
  if (typeof left === "number" || typeof right === "number") return ofFloats(call.float(0), call.float(1));
  return compare(left, right, call.budget) * direction >= 0 ? left : right;
}

function absolute(call: Call): Value {
  const number = numberAt(call, 0);
  return compare(number, 0n, call.budget) < 0 ? negate(number, call.budget) : number;
}

function round(call: Call): Value {
  const number = numberAt(call, 0);
  if (typeof number === "number") return narrow(Math.round(number), 64, call);
  if (!(number instanceof Decimal)) return number;
  const raised = toDecimal(number, call.budget).plus(new Decimal(5n, 1));
  const whole = raised.truncated();
  return new BigInteger(raised.compare(new Decimal(whole, 0)) < 0 ? whole - 1n : whole);
}

function textOfNonNull(call: Call): string {
  if (call.value(0) === null) throw call.wrongType(0, "a value other than null");
  return call.text(0);
}
