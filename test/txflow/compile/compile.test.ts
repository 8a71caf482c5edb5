import { describe, expect, it } from "vitest";
import { bindStep } from "../../../src/txflow/compile/compile.js";
import { requestFingerprint } from "../../../src/txflow/compile/fingerprint.js";
import { writeFlow } from "../../../src/txflow/document/write.js";
import {
  compiled,
  found,
  HASH,
  keyedDigest,
  oneStep,
  parsed,
  pay,
  planned,
  portable,
  step,
  TRANSACTION,
} from "../document/flows.js";

const at = (output_index) => ({ select: { output_index }, expect: "exactly_one" });
const output = (name) => ({ flow_output: { step: "a", output: name } });
const producer = step("a", { outputs: { pot: at(0), locked: at(1), oracle: at(2) } });
const consuming = (id, inputs, fields) => step(id, { transaction: { tx: { inputs } }, ...fields });

describe("compiling", () => {
  it("tells each step what it publishes, spends and reads", () => {
    const inputs = [
      { type: "collect_from", refs: [output("pot"), { tx_hash: HASH, output_index: 0 }] },
      { type: "script_collect_from", utxo_refs: [output("locked")] },
      { type: "reference_input", refs: [output("oracle")] },
    ];
    const plan = planned(portable({ steps: [producer, consuming("b", inputs, { funding_from: ["a"] })] }));
    expect(plan.name).toBe("test");
    expect(plan.steps).toMatchObject([
      { id: "a", outputs: new Map(Object.entries({ pot: 0, locked: 1, oracle: 2 })), spends: [], reads: [] },
      {
        id: "b",
        needs: [],
        fundingFrom: ["a"],
        spends: [output("pot").flow_output, output("locked").flow_output],
        reads: [output("oracle").flow_output],
      },
    ]);
  });

  it.each([
    [{ step: "a" }, "INVALID"],
    ["a.pot", "INVALID"],
    [{ step: "x", output: "pot" }, "STEP_MISSING"],
    [{ step: "${{ inputs.x }}", output: "pot" }, "STEP_MISSING"],
    [{ step: "b", output: "pot" }, "NOT_PRIOR"],
    [{ step: "c", output: "pot" }, "NOT_PRIOR"],
    [{ step: "a", output: "x" }, "BINDING_MISSING"],
  ])("refuses the flow output %j", (flow_output, code) => {
    const steps = [producer, consuming("b", [{ type: "collect_from", refs: [{ flow_output }] }]), step("c")];
    expect(found(compiled(portable({ steps })))).toEqual([
      `FLOW_OUTPUT_${code} $.spec.steps[1].transaction.tx.inputs[0].refs[0].flow_output`,
    ]);
  });

  it("points into the original text, at the very field, and names the step", () => {
    const text = `api_version: txflow.cardano-client.dev/v1
kind: TxFlow
metadata: {name: n}
spec:
  steps:
    - id: send
      transaction:
        tx:
          intents:
            - type: payment
              address: a
              amounts: [{unit: lovelace, quantity: 1.5}]`;
    expect(compiled(text)).toEqual({
      diagnostics: [
        {
          code: "TXFLOW_TRANSACTION_INVALID",
          severity: "error",
          message:
            "tx.intents[0].amounts[0].quantity must be an integer, but is the float 1.5; write a whole number, with no decimal point or exponent",
          path: `${TRANSACTION}.tx.intents[0]`,
          line: 12,
          column: 42,
          stepId: "send",
        },
      ],
    });
  });

  it("reports every fault of the flow as a whole, and then stops", () => {
    const tx = { from_wallet: "w", from: "${{ inputs.x }}", inputs: [{ refs: [{ flow_output: {} }] }] };
    expect(found(compiled(oneStep({ tx }), { policy: { allowedModes: [] }, bindings: { y: 1 } }))).toEqual([
      "POLICY_MODE $.spec.execution.mode",
      `FLOW_OUTPUT_INVALID ${TRANSACTION}.tx.inputs[0].refs[0].flow_output`,
      `TRANSACTION_FROM_WALLET_UNSUPPORTED ${TRANSACTION}.tx.from_wallet`,
      "UNKNOWN_BINDING $.bindings.y",
    ]);
  });

  it("checks expressions, slots and resources in every step, and transactions only until the first error", () => {
    const faulty = {
      tx: { from_ref: "account://a", change_address: "${{ inputs.x }}", typo: 1 },
      context: { valid_from_slot: 2, valid_to_slot: 1 },
    };
    const transactions = [{ tx: { one: 1, two: 2 } }, faulty, { tx: { three: 3 } }];
    const steps = transactions.map((transaction, index) => step(`s${index}`, { transaction }));
    expect(found(compiled(portable({ steps }), { catalog: [] }))).toEqual([
      `TRANSACTION_FIELD_UNKNOWN ${TRANSACTION}.tx.one`,
      "UNBOUND_INPUT $.spec.steps[1].transaction.tx.change_address",
      "VALIDITY_INTERVAL_INVALID $.spec.steps[1].transaction.context",
      "RESOURCE_MISSING $.spec.steps[1].transaction.tx.from_ref",
    ]);
  });

  it("refuses every extension by name", () => {
    const declaration = { extension: "dex", schema_version: "1" };
    const text = oneStep({ tx: { intents: [{ type: "a:swap" }] } }, { extensions: { a: declaration, b: declaration } });
    expect(found(compiled(text))).toEqual([
      "EXTENSION_UNREGISTERED $.spec.extensions.a",
      "EXTENSION_UNREGISTERED $.spec.extensions.b",
      "EXTENSION_BINDING_UNUSED $.spec.extensions.b",
      "EXTENSION_BINDING_CONFLICT $.spec.extensions.b",
    ]);
  });
});

const paying = (parameter = {}, spec = {}) =>
  oneStep(
    { tx: { from_ref: "account://a", intents: [pay({ address: "${{ inputs.to }}" })] } },
    { parameters: { to: { type: "address", ...parameter } }, ...spec },
  );

describe("binding one step again", () => {
  it("gives what compiling gave", () => {
    const flow = parsed(paying({ default: "addr" }));
    const plan = planned(flow);
    expect(bindStep(flow, 0, new Map(plan.bindings.map(({ name, value }) => [name, value])))).toEqual(plan.steps[0]);
  });

  it("stops rather than go on without a value", () => {
    expect(() => bindStep(parsed(paying()), 0, new Map())).toThrow(/step a does not compile/);
  });
});

describe("the definition fingerprint", () => {
  const print = (text, to, key) => planned(text, { bindings: { to }, key }).fingerprint;

  it("is the same for JSON and YAML, for either version name, and in any key order", () => {
    const reordered = paying().replace(/("unit": "lovelace"),\s*("quantity": \d+)/, "$2, $1");
    const variants = [writeFlow(parsed(paying())), paying().replace("/v1", "/v1alpha1"), reordered];
    expect(variants).not.toContain(paying());
    expect(variants.map((text) => print(text, "x"))).toEqual(Array(3).fill(print(paying(), "x")));
    expect(print(paying(), "x")).toMatch(/^[0-9a-f]{64}$/);
  });

  it("changes with a value, the metadata, a declaration, a step or a setting", () => {
    const polling = { min_confirmations: 0, check_interval: "2s", timeout: "1m" };
    const prints = [
      print(paying(), "x"),
      print(paying(), "y"),
      print(paying().replace('"test"', '"other"'), "x"),
      print(paying().replace("2000000", "2000001"), "x"),
      print(paying({ max_length: 9 }), "x"),
      print(paying({}, { execution: { mode: "BATCH" } }), "x"),
      print(paying({}, { execution: { confirmation: polling } }), "x"),
      print(paying({}, { execution: { validity: { window: "1m" } } }), "x"),
      print(paying({ sensitive: true }), "x"),
      print(paying({ sensitive: true }), "y"),
    ];
    expect(new Set(prints).size).toBe(prints.length);
  });

  it("cannot be recomputed from a guess at a sensitive value without the key", () => {
    expect(print(paying({ sensitive: true }), "x", "one")).not.toBe(print(paying({ sensitive: true }), "x", "two"));
    expect(print(paying(), "x", "one")).toBe(print(paying(), "x", "two"));
  });
});

describe("the request fingerprint", () => {
  const catalog = [{ ref: "account://a", capabilities: ["SPEND"], spendingIdentity: "own" }];
  const print = (request, to = "x") =>
    requestFingerprint(
      planned(paying(), { bindings: { to }, catalog }),
      { spendingIdentities: [], allowConcurrentSpending: false, secureReferences: new Map(), ...request },
      keyedDigest("key"),
    );

  it("changes with each part of the request", () => {
    const prints = [
      print({}),
      print({}, "y"),
      print({ spendingIdentities: ["more"] }),
      print({ allowConcurrentSpending: true }),
      print({ secureReferences: new Map([["to", "vault://1"]]) }),
    ];
    expect(new Set(prints).size).toBe(prints.length);
  });

  it("ignores order and repeats", () => {
    const one = { spendingIdentities: ["a", "b"], secureReferences: new Map(Object.entries({ p: "1", q: "2" })) };
    const other = {
      spendingIdentities: ["own", "b", "a"],
      secureReferences: new Map([...one.secureReferences].reverse()),
    };
    expect(print(one)).toBe(print(other));
  });
});
