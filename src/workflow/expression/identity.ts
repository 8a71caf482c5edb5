import { sha256 } from "../../core/digest.js";
import type { Budget } from "./budget.js";
import { checkLimit, Fault } from "./fault.js";
import { EXPRESSION_LIMITS, SURCHARGES } from "./limits.js";
import { textForm } from "./text-form.js";
import {
  BigInteger,
  describe,
  isKey,
  isNumeric,
  isValueArray,
  isValueObject,
  type Value,
  type ValueObject,
  ValueSet,
} from "./value.js";

/** Sameness with no conversion, as collections use it: `1`, `1.0` and `'1'` are three values. */
export function isSame(left: Value, right: Value, budget: Budget): boolean {
  budget.enter();
  const same = hasSameContent(left, right, budget);
  budget.leave();
  return same;
}

function hasSameContent(left: Value, right: Value, budget: Budget): boolean {
  if (typeof left === "string" && typeof right === "string") budget.scan(left.length + right.length);
  if (Object.is(left, right)) return true;
  if (isKey(left) && isKey(right)) return false;
  if (isNumeric(left) && isNumeric(right)) return fingerprint(left, budget) === fingerprint(right, budget);
  if (isValueArray(left) && isValueArray(right)) {
    return left.length === right.length && left.every((item, index) => isSame(item, right[index] ?? null, budget));
  }
  if (isValueObject(left) && isValueObject(right)) return hasSameMembers(left, right, budget);
  return left instanceof ValueSet && right instanceof ValueSet && hasSameMembers(left.members, right.members, budget);
}

function hasSameMembers(left: ValueObject, right: ValueObject, budget: Budget): boolean {
  if (left.size !== right.size) return false;
  for (const [key, member] of left) {
    const other = memberOf(right, key, budget);
    if (other === undefined || !isSame(member, other, budget)) return false;
  }
  return true;
}

/** The object's own member under `key`, which is not converted. */
export function memberOf(object: ValueObject, key: Value, budget: Budget): Value | undefined {
  if (typeof key === "string") budget.scan(key.length);
  return isKey(key) ? object.get(key) : undefined;
}

export function setOf(items: Iterable<Value>, budget: Budget): ValueSet {
  const members = new Map<string, Value>();
  for (const item of items) members.set(fingerprint(item, budget), item);
  checkLimit("collectionSize", members.size);
  return new ValueSet(members);
}

/** A bounded text that two values share exactly when `isSame` holds, so that repeats are found in linear time. */
export function fingerprint(value: Value, budget: Budget): string {
  budget.enter();
  const text = spell(value, budget);
  budget.leave();
  budget.scan(text.length);
  budget.surcharge(SURCHARGES.allocation);
  return text.length > EXPRESSION_LIMITS.keyLength ? `#${sha256(text)}` : text;
}

function spell(value: Value, budget: Budget): string {
  const print = (part: Value): string => fingerprint(part, budget);
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint" || value instanceof BigInteger) return textForm(value, budget);
  if (isKey(value) || isNumeric(value)) return `${describe(value)} ${textForm(value, budget)}`;
  if (isValueArray(value)) return `[${Array.from(value, print)}]`;
  if (isValueObject(value)) return `{${Array.from(value, ([key, member]) => `${print(key)}:${print(member)}`).sort()}}`;
  if (value instanceof ValueSet) return `<${Array.from(value.members.values(), print).sort()}>`;
  throw new Fault(`Repeats cannot be found for ${describe(value)}`);
}
