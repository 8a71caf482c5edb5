import type { Json } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import type { Budget } from "./budget.js";
import { Decimal } from "./decimal.js";
import { checkLimit, Fault, quote } from "./fault.js";
import { SURCHARGES } from "./limits.js";
import { textForm } from "./text-form.js";
import {
  BigInteger,
  describe,
  isBig,
  isValueArray,
  isValueObject,
  type Value,
  type ValueObject,
  ValueSet,
} from "./value.js";

/** Turns a final value into JSON that can be written, stored and read back. */
export function toJson(value: Value, budget: Budget): Json {
  return new ResultWriter(budget).write(value, 1);
}

class ResultWriter {
  #size = 0;

  constructor(private readonly budget: Budget) {}

  write(value: Value, depth: number): Json {
    this.#count(typeof value === "string" ? value.length : 1);
    if (value === null || typeof value === "boolean" || typeof value === "string") return value;
    if (typeof value === "number") return finite(value);
    if (typeof value === "bigint") return this.#integer(value);
    if (value instanceof BigInteger) return this.#integer(value.integer);
    if (value instanceof Decimal) return value.scale === 0 ? this.#integer(value.digits) : this.#float(value);
    if (depth > LIMITS.nestingDepth) {
      throw new Fault(`The result is nested deeper than the limit of ${LIMITS.nestingDepth} levels`);
    }
    if (isValueObject(value)) return this.#object(value, depth);
    if (isValueArray(value)) return this.#array([...value], depth);
    if (value instanceof ValueSet) return this.#array([...value.members.values()], depth);
    throw new Fault(`The result holds ${describe(value)}, which has no JSON form`);
  }

  #array(items: readonly Value[], depth: number): Json {
    this.budget.spend(items.length);
    this.budget.surcharge(items.length * SURCHARGES.resultItem);
    return items.map((item) => this.write(item, depth + 1));
  }

  #object(members: ValueObject, depth: number): Json {
    this.budget.surcharge(SURCHARGES.allocation);
    const object = new Map<string, Json>();
    for (const [key, member] of members) {
      if (key === null) throw new Fault("The result holds a null key, which has no JSON form");
      const name = textForm(key, this.budget);
      if (object.has(name)) throw new Fault(`The result holds two keys that are both written ${quote(name)}`);
      this.budget.spend(1);
      this.#count(name.length);
      object.set(name, this.write(member, depth + 1));
    }
    return object;
  }

  #integer(integer: bigint): bigint {
    if (!isBig(integer)) return integer;
    const { length } = textForm(integer, this.budget);
    if (length > LIMITS.numberLength) {
      throw new Fault(`The result holds a number longer than the limit of ${LIMITS.numberLength} characters`);
    }
    this.#count(length);
    return integer;
  }

  /** A JSON number with a fraction is a float, so this is what any reader would make of the decimal's text. */
  #float(decimal: Decimal): number {
    return finite(Number(textForm(decimal, this.budget)));
  }

  #count(size: number): void {
    this.#size += size;
    checkLimit("resultSize", this.#size);
  }
}

function finite(float: number): number {
  if (!Number.isFinite(float)) throw new Fault(`The result holds ${float}, which has no JSON form`);
  return float;
}
