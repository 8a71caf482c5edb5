import type { Budget } from "../budget.js";
import { emptyAsNull, toFloat, toIndex } from "../convert.js";
import { Fault } from "../fault.js";
import { refuseNull } from "../strict.js";
import { textForm } from "../text-form.js";
import { describe, Lambda, type Value, type ValueArray } from "../value.js";

/** The arguments of one method call, converted as Java's parameter types would convert them. */
export class Call {
  constructor(
    readonly name: string,
    readonly args: ValueArray,
    readonly budget: Budget,
  ) {}

  has(position: number): boolean {
    return position < this.args.length;
  }

  value(position: number): Value {
    return this.args[position] ?? null;
  }

  /** The text form of any value, and empty text for null. */
  text(position: number): string {
    refuseNull(this.value(position), "taken for text", this.budget);
    const text = textForm(this.value(position) ?? "", this.budget);
    this.budget.scan(text.length);
    return text;
  }

  /** A string, and nothing else. */
  string(position: number): string {
    if (typeof this.value(position) !== "string") throw this.wrongType(position, "a string");
    return this.text(position);
  }

  index(position: number): number {
    return toIndex(emptyAsNull(this.value(position)), this.budget);
  }

  float(position: number): number {
    return toFloat(emptyAsNull(this.value(position)), this.budget);
  }

  lambda(position: number): Lambda {
    const lambda = this.value(position);
    if (!(lambda instanceof Lambda)) throw this.wrongType(position, "a lambda");
    return lambda;
  }

  wrongType(position: number, expected: string): Fault {
    const found = describe(this.value(position));
    return new Fault(`Argument ${position + 1} of ${this.name} must be ${expected}, but is ${found}`);
  }
}

export type Method<Receiver> = readonly [
  argumentCounts: readonly number[],
  run: (receiver: Receiver, call: Call) => Value,
];

/** A `Map`, so that no name can reach an inherited JavaScript member. */
export type Methods<Receiver> = ReadonlyMap<string, Method<Receiver>>;

export function methods<Receiver>(byName: Record<string, Method<Receiver>>): Methods<Receiver> {
  return new Map(Object.entries(byName));
}
