import type { Budget } from "../budget.js";
import { Fault, quote } from "../fault.js";
import { textForm } from "../text-form.js";
import {
  describe,
  isNumeric,
  isValueArray,
  isValueObject,
  Optional,
  Stream,
  type Value,
  type ValueArray,
  ValueSet,
} from "../value.js";
import { ARRAY_METHODS, OBJECT_METHODS, SET_METHODS } from "./collections.js";
import { Call, type Methods } from "./method.js";
import { NUMBER_METHODS, STATIC_METHODS } from "./numbers.js";
import { OPTIONAL_METHODS, STREAM_METHODS } from "./streams.js";
import { STRING_METHODS } from "./strings.js";

const COMMON_METHODS: Methods<Value> = new Map([["toString", [[0], (value, call) => textForm(value, call.budget)]]]);
const CLASS_NAMES = new Set(Array.from(STATIC_METHODS.keys(), (name) => name.split(".")[0]));

export function callMethod(receiver: Value, name: string, args: ValueArray, budget: Budget): Value {
  budget.scan(name.length);
  const call = new Call(name, args, budget);
  if (COMMON_METHODS.has(name)) return dispatch(COMMON_METHODS, receiver, call);
  if (typeof receiver === "string") {
    if (name !== "length" && name !== "isEmpty") budget.scan(receiver.length);
    return dispatch(STRING_METHODS, receiver, call);
  }
  if (isNumeric(receiver)) return dispatch(NUMBER_METHODS, receiver, call);
  if (isValueArray(receiver)) return dispatch(ARRAY_METHODS, receiver, call);
  if (isValueObject(receiver)) return dispatch(OBJECT_METHODS, receiver, call);
  if (receiver instanceof ValueSet) return dispatch(SET_METHODS, receiver, call);
  if (receiver instanceof Stream) return dispatch(STREAM_METHODS, receiver, call);
  if (receiver instanceof Optional) return dispatch(OPTIONAL_METHODS, receiver, call);
  return dispatch(COMMON_METHODS, receiver, call);
}

export function isClassName(name: string): boolean {
  return CLASS_NAMES.has(name);
}

/** @param name With its class, as in `Math.max`. */
export function callStatic(name: string, args: ValueArray, budget: Budget): Value {
  return dispatch(STATIC_METHODS, null, new Call(name, args, budget));
}

function dispatch<Receiver extends Value>(table: Methods<Receiver>, receiver: Receiver, call: Call): Value {
  const method = table.get(call.name);
  if (!method) {
    throw new Fault(
      `The method ${quote(call.name)} is not supported${receiver === null ? "" : ` on ${describe(receiver)}`}`,
    );
  }
  const [argumentCounts, run] = method;
  if (!argumentCounts.includes(call.args.length)) {
    throw new Fault(`${call.name} takes ${argumentCounts.join(" or ")} argument(s) but was given ${call.args.length}`);
  }
  return run(receiver, call);
}
