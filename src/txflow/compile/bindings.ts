import { Refusal } from "../../core/errors.js";
import { describeType, type Json, type JsonObject } from "../../core/json/value.js";
import type { Bindings, BindingValue } from "./plan.js";

/** Takes a caller's values as bindings. What no parameter could accept is misuse, and throws a `Refusal`. */
export function toBindings(values: JsonObject): Bindings {
  const bindings = new Map<string, BindingValue>();
  for (const [name, value] of values) {
    if (name.trim() === "") throw misuse("A binding's name must not be blank");
    if (!isBindingValue(value)) {
      const seen = typeof value === "bigint" ? "an integer outside that range" : describeType(value);
      throw misuse(`The binding "${name}" must be a string, a boolean or a signed 64-bit integer, but is ${seen}`);
    }
    bindings.set(name, value);
  }
  return bindings;
}

function isBindingValue(value: Json): value is BindingValue {
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value;
  return typeof value === "string" || typeof value === "boolean";
}

function misuse(message: string): Refusal {
  return new Refusal("invalid", "TXFLOW_BINDING_INVALID", message);
}
