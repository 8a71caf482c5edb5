/** The checks of a flow that need no bound values. */
import { isArray, type Json } from "../../core/json/value.js";
import { type Finding, stepPath } from "../document/findings.js";
import type { Flow, Step } from "../document/flow.js";
import { show } from "../document/show.js";
import { valueAt } from "../document/tree.js";
import { membersOf } from "./members.js";

export function checkFlowOutputs(steps: readonly Step[]): Finding[] {
  const indexes = new Map(steps.map(({ id }, index) => [id, index]));
  const breachOf = (target: Json, consumer: number): Pick<Finding, "code" | "message"> | undefined => {
    const step = nameAt(target, "step");
    const output = nameAt(target, "output");
    if (!step || !output) return { code: "TXFLOW_FLOW_OUTPUT_INVALID", message: "flow_output needs step and output" };
    const producer = isLiteral(step) ? indexes.get(step) : undefined;
    if (producer === undefined)
      return { code: "TXFLOW_FLOW_OUTPUT_STEP_MISSING", message: `There is no step ${show(step)}` };
    if (producer >= consumer) {
      return { code: "TXFLOW_FLOW_OUTPUT_NOT_PRIOR", message: `Step ${show(step)} does not come before this one` };
    }
    if (isLiteral(output) && steps[producer]?.outputs.has(output)) return undefined;
    const message = `Step ${show(step)} does not publish ${show(output)} under its outputs`;
    return { code: "TXFLOW_FLOW_OUTPUT_BINDING_MISSING", message };
  };
  return steps.flatMap(({ transaction }, index) =>
    membersOf(transaction, (key) => key === "flow_output").flatMap(({ path, value }) => {
      const breach = breachOf(value, index);
      return breach ? [{ ...breach, path: stepPath(index, "transaction", ...path) }] : [];
    }),
  );
}

/** An expression names nothing: which step feeds which must not depend on the bindings. */
function isLiteral(name: string): boolean {
  return !name.includes("${{");
}

function nameAt(target: Json, key: string): string | undefined {
  const value = valueAt(target, [key]);
  const name = typeof value === "string" || typeof value === "bigint" ? String(value) : "";
  return name.trim() === "" ? undefined : name;
}

export function checkNoWallet(steps: readonly Step[]): Finding[] {
  return steps.flatMap(({ transaction }, index) => {
    if (valueAt(transaction, ["tx", "from_wallet"]) === undefined) return [];
    const path = stepPath(index, "transaction", "tx", "from_wallet");
    const message = "from_wallet is not supported; name the wallet with from_ref";
    return [{ code: "TXFLOW_TRANSACTION_FROM_WALLET_UNSUPPORTED", path, message }];
  });
}

export function checkPortability({ nonPortable }: Flow): Finding[] {
  return nonPortable.map(({ code, path, message }) => ({
    code,
    path,
    message: `${message}; convert the document first`,
  }));
}

/** Sideflow has no extension installed, and a document cannot install one. */
export function checkExtensions({ extensions, steps }: Flow): Finding[] {
  if (extensions.size === 0) return [];
  const used = new Set(steps.flatMap(namespacesUsedBy));
  const namespaces = new Map<Json | undefined, string>();
  const findings: Finding[] = [];
  for (const [namespace, declaration] of extensions) {
    const id = declaration.get("extension") ?? null;
    const fail = (code: string, problem: string): void => {
      findings.push({ code, path: ["spec", "extensions", namespace], message: `The extension ${show(id)} ${problem}` });
    };
    fail("TXFLOW_EXTENSION_UNREGISTERED", "is not installed; Sideflow has none");
    if (!used.has(namespace))
      fail("TXFLOW_EXTENSION_BINDING_UNUSED", `is declared, but no intent's type starts with ${namespace}:`);
    if (namespaces.has(id)) fail("TXFLOW_EXTENSION_BINDING_CONFLICT", `is already declared as ${namespaces.get(id)}`);
    else namespaces.set(id, namespace);
  }
  return findings;
}

function namespacesUsedBy({ transaction }: Step): string[] {
  const intents = valueAt(transaction, ["tx", "intents"]);
  return (isArray(intents) ? intents : []).flatMap((intent) => {
    const type = valueAt(intent, ["type"]);
    return typeof type === "string" && type.includes(":") ? type.split(":", 1) : [];
  });
}
