import type { Budget } from "../budget.js";
import { Fault, quote } from "../fault.js";
import { describe, type Value, type ValueArray } from "../value.js";

export function callMethod(receiver: Value, name: string, _args: ValueArray, _budget: Budget): Value {
  throw new Fault(`The method ${quote(name)} is not supported on ${describe(receiver)}`);
}

export function isClassName(name: string): boolean {
  return name === "Math";
}

export function callStatic(name: string, _args: ValueArray, _budget: Budget): Value {
  throw new Fault(`The method ${quote(name)} is not supported`);
}
