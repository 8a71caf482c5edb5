/** What a strict evaluation refuses, because the ordinary rules would turn a mistake into a plausible value. */
import { nearest } from "../../core/nearest.js";
import type { Budget } from "./budget.js";
import { Fault, quote } from "./fault.js";
import { SURCHARGES } from "./limits.js";
import { textForm } from "./text-form.js";
import { describe, isValueArray, isValueObject, type Value } from "./value.js";

const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const DIGITS_AND_SIGNS = /^[\d.][\d.eE+\-/]*$/;
/** A larger object is a table of data, in which the nearest key is no hint. */
const MAX_COMPARED_KEYS = 10_000;

/** Says that `base` has nothing under `key`, and what it has instead. */
export function missingKey(base: Value, key: Value, budget: Budget): Fault {
  const name = textForm(key, budget);
  const advice = "test a key that may be absent with empty or == null";
  if (isValueArray(base)) return new Fault(`There is no item ${name} in an array of ${base.length} item(s)`);
  if (!isValueObject(base)) return new Fault(`${quote(name)} cannot be read from ${describe(base)}; ${advice}`);
  const mayCompare = base.size <= MAX_COMPARED_KEYS;
  if (mayCompare) budget.surcharge(base.size * SURCHARGES.keyComparison);
  const meant = mayCompare ? nearest(name, Array.from(base.keys(), String)) : undefined;
  const hint = meant === undefined ? "" : `; the nearest is ${quote(meant)}`;
  return new Fault(`There is no key ${quote(name)}${hint}. Correct it, or ${advice}`);
}

/** `verb` completes "Null cannot be …". */
export function refuseNull(value: Value, verb: string, budget: Budget): void {
  if (budget.isStrict && value === null) throw new Fault(`Null cannot be ${verb}; test for it first with == null`);
}

export function refuseNonBoolean(value: Value, budget: Budget): void {
  if (budget.isStrict && typeof value !== "boolean") {
    throw new Fault(`A condition must be true or false, but is ${describe(value)}; compare it with ==, or use empty`);
  }
}

/** Gives `fitted`, which is what is left of `exact` in so many bits. */
export function refuseOverflow(exact: bigint | number, fitted: bigint, bits: number, budget: Budget): bigint {
  const isKept = exact >= fitted && exact <= fitted;
  if (budget.isStrict && !isKept) throw new Fault(`The integer ${quote(String(exact))} overflows ${bits} bits`);
  return fitted;
}

/** Advice for an expression that is surely meant as text, such as `2030-01-01`, which would give 2028. */
export function quotingAdvice(expression: string): string | undefined {
  const text = expression.trim();
  if (!DIGITS_AND_SIGNS.test(text) || PLAIN_NUMBER.test(text)) return undefined;
  const quoted = quote(`'${text}'`);
  return `${quote(text)} would be computed into a number. If it is text, quote it as ${quoted}; if not, write the number`;
}
