/** Builds documents for the tests of parsing and compiling. */
import { createHmac } from "node:crypto";
import { expect } from "vitest";
import { toBindings } from "../../../src/txflow/compile/bindings.js";
import { compileFlow } from "../../../src/txflow/compile/compile.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { parseFlow } from "../../../src/txflow/document/parse.js";
import { json } from "../../support/json.js";

export const HASH = "ab".repeat(32);
export const KEY_HASH = "cd".repeat(28);
export const TRANSACTION = "$.spec.steps[0].transaction";

export const keyedDigest = (key) => (text) => createHmac("sha256", key).update(text).digest("hex");

export const pay = (fields = {}) => ({
  type: "payment",
  address: "addr_test1payee",
  amounts: [{ unit: "lovelace", quantity: 2_000_000 }],
  ...fields,
});

export const step = (id, fields = {}) => ({ id, transaction: { tx: {} }, ...fields });

/** A portable document as JSON text, one field a line. */
export function portable(spec = {}, root = {}) {
  const head = { api_version: "txflow.cardano-client.dev/v1", kind: "TxFlow", metadata: { name: "test" } };
  return JSON.stringify({ ...head, spec: { steps: [step("a")], ...spec }, ...root }, null, 1);
}

/** A document of one step, `a`, with this transaction. */
export const oneStep = (transaction, spec = {}) => portable({ ...spec, steps: [step("a", { transaction })] });

export function parsed(text) {
  const { flow, diagnostics } = parseFlow(text);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return flow;
}

/** Compiles text or a parsed flow. `bindings` is an ordinary object, or a map if its integers must be exact. */
export function compiled(source, { bindings = {}, policy = {}, catalog, network, key = "key" } = {}) {
  return compileFlow(
    typeof source === "string" ? parsed(source) : source,
    toBindings(bindings instanceof Map ? bindings : json(bindings)),
    { ...DEFAULT_POLICY, ...policy },
    catalog,
    { digestSecret: keyedDigest(key), network },
  );
}

export function planned(source, options) {
  const { plan, diagnostics } = compiled(source, options);
  expect(diagnostics).toEqual([]);
  return plan;
}

/** A result's diagnostics as `CODE path`, without the codes' common prefix. */
export const found = ({ diagnostics }) =>
  diagnostics.map(
    ({ code, severity, path }) => `${severity === "warning" ? "warning " : ""}${code.replace(/^TXFLOW_/, "")} ${path}`,
  );
