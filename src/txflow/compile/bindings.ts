import { Refusal } from "../../core/errors.js";
import { describeType, type Json, type JsonObject } from "../../core/json/value.js";
import type { Finding } from "../document/findings.js";
import type { Flow, Parameter, ParameterType } from "../document/flow.js";
import { show, showNonInteger, showUnquoted } from "../document/show.js";
import type { Bindings, BindingValue, BoundParameter } from "./plan.js";

const VALUE_TYPES: Readonly<Record<ParameterType, string>> = {
  string: "string",
  address: "string",
  asset_unit: "string",
  integer: "bigint",
  boolean: "boolean",
};

/** Takes a caller's values as bindings. What no parameter could accept is misuse, and throws a `Refusal`. */
export function toBindings(values: JsonObject): Bindings {
  const bindings = new Map<string, BindingValue>();
  for (const [name, value] of values) {
    if (name.trim() === "") throw misuse("A binding's name must not be blank");
    if (!isBindingValue(value)) {
      const seen = describeUnfit(value);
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

/** It quotes no value, which may be sensitive. */
function describeUnfit(value: Json): string {
  if (typeof value === "bigint") return "an integer outside that range";
  if (typeof value !== "number") return describeType(value);
  return (
    "a float. Give a whole number with no decimal point, such as 2000000 and not 2000000.0. " +
    "In a workflow, a division always gives a float, which Math.round turns into an integer"
  );
}

function misuse(message: string): Refusal {
  return new Refusal("invalid", "TXFLOW_BINDING_INVALID", message);
}

/** Gives each parameter its binding, or else its default, and checks that value. */
export function resolveBindings(
  parameters: Flow["parameters"],
  bindings: Bindings,
): { readonly bound: readonly BoundParameter[]; readonly findings: readonly Finding[] } {
  const bound: BoundParameter[] = [];
  const findings: Finding[] = [];
  const fail = (name: string, { code, message }: Breach): void => {
    findings.push({
      code,
      path: ["bindings", name],
      at: ["spec", "parameters", name],
      message: `${show(name)} ${message}`,
    });
  };
  for (const name of bindings.keys()) {
    if (!parameters.has(name))
      fail(name, { code: "TXFLOW_UNKNOWN_BINDING", message: "is not a parameter of this flow" });
  }
  for (const [name, parameter] of parameters) {
    const value = bindings.get(name) ?? parameter.default;
    const breach = breachOf(parameter, value);
    if (breach) fail(name, breach);
    else if (value !== undefined && isBindingValue(value)) {
      bound.push({ name, type: parameter.type, value, sensitive: parameter.sensitive });
    }
  }
  return { bound: bound.sort((a, b) => (a.name < b.name ? -1 : 1)), findings };
}

type Breach = Pick<Finding, "code" | "message">;

function breachOf(parameter: Parameter, value: Json | undefined): Breach | undefined {
  const { type, required, minimum, maximum, maxLength, sensitive } = parameter;
  if (value === undefined) return required ? { code: "TXFLOW_REQUIRED_BINDING", message: "needs a value" } : undefined;
  const breach = (code: string, rule: string, seen = show(value)): Breach => ({
    code,
    message: sensitive ? rule : `${rule}, but is ${seen}`,
  });
  if (typeof value !== VALUE_TYPES[type] || !isBindingValue(value)) {
    if (type === "integer")
      return breach("TXFLOW_BINDING_TYPE", "must be of type integer (64-bit)", showNonInteger(value));
    return breach(
      "TXFLOW_BINDING_TYPE",
      `must be of type ${type}`,
      type === "boolean" ? show(value) : showUnquoted(value),
    );
  }
  if (typeof value === "bigint") {
    if (minimum !== undefined && value < minimum)
      return breach("TXFLOW_BINDING_MINIMUM", `must be at least ${minimum}`);
    if (maximum !== undefined && value > maximum) return breach("TXFLOW_BINDING_MAXIMUM", `must be at most ${maximum}`);
  }
  if (typeof value === "string" && maxLength !== undefined && value.length > maxLength) {
    return breach("TXFLOW_BINDING_MAX_LENGTH", `must be at most ${maxLength} characters long`, String(value.length));
  }
  return undefined;
}
