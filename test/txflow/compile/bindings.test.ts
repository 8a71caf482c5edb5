import { describe, expect, it } from "vitest";
import { Refusal } from "../../../src/core/errors.js";
import { toBindings } from "../../../src/txflow/compile/bindings.js";
import { json } from "../../support/json.js";
import { compiled, found, oneStep, parsed, pay, planned, portable, TRANSACTION } from "../document/flows.js";

describe("taking a caller's values as bindings", () => {
  it("keeps strings, booleans and the whole 64-bit range", () => {
    const values = new Map(Object.entries({ a: "x", b: false, low: -(2n ** 63n), high: 2n ** 63n - 1n }));
    expect(toBindings(values)).toEqual(values);
  });

  it.each([
    ["a", null],
    ["a", 1.5],
    ["a", 2],
    ["a", []],
    ["a", new Map()],
    ["a", 2n ** 63n],
    [" ", "x"],
  ])("refuses %j bound to %s as misuse", (name, value) => {
    expect(() => toBindings(new Map([[name, value]]))).toThrow(Refusal);
  });

  it("names a float as the cause, though it is whole, and quotes no value", () => {
    expect(() => toBindings(new Map([["lovelace", 7_000_000]]))).toThrow(
      /^The binding "lovelace" [^7]* but is a float[^7]*$/,
    );
  });
});

describe("checking bindings", () => {
  const faultsOf = (p, bindings) => found(compiled(portable({ parameters: { p } }), { bindings }));

  it.each([
    [{ type: "string", required: true }, undefined, "REQUIRED_BINDING"],
    [{ type: "integer" }, "5", "BINDING_TYPE"],
    [{ type: "address" }, 5, "BINDING_TYPE"],
    [{ type: "boolean" }, "true", "BINDING_TYPE"],
    [{ type: "integer", minimum: 5 }, 4, "BINDING_MINIMUM"],
    [{ type: "integer", maximum: 5 }, 6, "BINDING_MAXIMUM"],
    [{ type: "string", max_length: 1 }, "😀", "BINDING_MAX_LENGTH"],
    [{ type: "integer", default: 1, minimum: 5 }, undefined, "BINDING_MINIMUM"],
    [{ type: "integer", default: 1e19 }, undefined, "BINDING_TYPE"],
    [{ type: "string", default: ["a"] }, undefined, "BINDING_TYPE"],
  ])("refuses %j with the value %j", (parameter, p, code) => {
    expect(faultsOf(parameter, { p })).toEqual([`${code} $.bindings.p`]);
  });

  it.each([
    [{ type: "integer", minimum: 5, maximum: 5 }, 5],
    [{ type: "string", max_length: 2 }, "😀"],
    [{ type: "asset_unit" }, "anything"],
    [{ type: "string" }, undefined],
  ])("accepts %j with the value %j", (parameter, p) => {
    expect(faultsOf(parameter, { p })).toEqual([]);
  });

  it("refuses a name that is not declared", () => {
    expect(faultsOf({ type: "string" }, { q: "x" })).toEqual(["UNKNOWN_BINDING $.bindings.q"]);
  });

  it("lists the values in use by name, a binding before a default", () => {
    const parameters = {
      z: { type: "boolean", default: true },
      unset: { type: "string" },
      a: { type: "string", sensitive: true },
      b: { type: "string", default: "plain" },
    };
    expect(planned(portable({ parameters }), { bindings: { z: false, a: "hush" } }).bindings).toEqual([
      { name: "a", type: "string", value: "hush", sensitive: true },
      { name: "b", type: "string", value: "plain", sensitive: false },
      { name: "z", type: "boolean", value: false, sensitive: false },
    ]);
  });
});

describe("expressions", () => {
  const parameters = { text: { type: "string" }, "a.b-c": { type: "integer" }, flag: { type: "boolean" } };
  const withPayment = (fields) => oneStep({ tx: { intents: [pay(fields)] } }, { parameters });
  const paymentOf = (source, bindings) => planned(source, { bindings }).steps[0].transaction.intents[0];

  it("gives a whole expression its value exactly", () => {
    const text = withPayment({ amounts: [{ unit: "lovelace", quantity: "${{inputs.a.b-c}}" }] });
    expect(paymentOf(text, new Map([["a.b-c", 2n ** 63n - 1n]])).amounts[0].quantity).toBe(2n ** 63n - 1n);
  });

  it.each([
    ["<${{ inputs.text }}|${{inputs.text}}>", "$&", "<$&|$&>"],
    ["${{ inputs.text }}!", "${{ inputs.flag }}", "${{ inputs.flag }}!"],
    ["${{ inputs.text }}", '{"a": [1]}', '{"a": [1]}'],
    ["${{ steps.a }} ${{ inputs.9 }}", "x", "${{ steps.a }} ${{ inputs.9 }}"],
  ])("binds %s to %s once, as plain text", (address, text, expected) => {
    expect(paymentOf(withPayment({ address }), { text, flag: true }).address).toBe(expected);
  });

  it.each([
    ["${{ inputs.text }}", "UNBOUND_INPUT"],
    ["${{ inputs.undeclared }}", "UNBOUND_INPUT"],
    ["x${{ inputs.text }}", "INVALID_INTERPOLATION"],
    ["x${{ inputs.a.b-c }}", "INVALID_INTERPOLATION"],
    [" ${{ inputs.flag }}", "INVALID_INTERPOLATION"],
  ])("refuses %j", (address, code) => {
    const result = compiled(withPayment({ address }), { bindings: { "a.b-c": 1, flag: true } });
    expect(found(result)).toEqual([`${code} ${TRANSACTION}.tx.intents[0].address`]);
  });

  it("refuses one in a key", () => {
    expect(found(compiled(oneStep({ tx: { "${{ x }}": 1 } })))).toEqual([
      `EXPRESSION_IN_KEY ${TRANSACTION}.tx.\${{ x }}`,
    ]);
  });

  it("leaves the definition as it was", () => {
    const flow = parsed(withPayment({ address: "${{ inputs.text }}" }));
    expect(["one", "two"].map((text) => paymentOf(flow, { text }).address)).toEqual(["one", "two"]);
  });

  it("bounds the text that values add", () => {
    const text = withPayment({ address: "${{ inputs.text }}".repeat(1_000) });
    expect(found(compiled(text, { bindings: { text: "x".repeat(1_000_000) } }))).toEqual([
      `DOCUMENT_TOO_LARGE ${TRANSACTION}.tx.intents[0].address`,
    ]);
  });
});

describe("a sensitive value", () => {
  const P = "${{ inputs.p }}";
  const intent = (fields) => ({ tx: { intents: [fields] } });
  const filtered = (utxo_filter) => intent({ type: "script_collect_from", address: "a", utxo_filter });

  it.each([
    ["its type", { type: "integer" }, "s3cr3t", { tx: {} }],
    ["its bounds", { type: "integer", maximum: 1 }, 737373, { tx: {} }],
    ["a field", { type: "string" }, "s3cr3t", intent(pay({ datum_hex: P }))],
    ["an intent's type", { type: "string" }, "s3cr3t", intent({ type: P })],
    ["a filter's bare value", { type: "string" }, "s3cr3t", filtered({ txHash: P })],
    ["a metadata label", { type: "string" }, "s3cr3t", intent({ type: "metadata", metadata: `{"${P}": 1}` })],
    ["metadata syntax", { type: "string" }, "s3cr3t", intent({ type: "metadata", metadata: `1: *${P}` })],
    ["a metadata object", { type: "boolean" }, true, intent({ type: "metadata", metadata: { 1: [P] } })],
    ["a reference", { type: "string" }, "s3cr3t", { tx: { from_ref: `account://${P}` } }],
    ["a malformed reference", { type: "string" }, "s3cr3t", { tx: { from_ref: `://${P}` } }],
    ["a slot", { type: "integer" }, 737373, { tx: {}, context: { valid_from_slot: P, valid_to_slot: 1 } }],
  ])("is left out of a diagnostic about %s, which would otherwise quote it", (_, parameter, p, transaction) => {
    const report = (sensitive) => {
      const text = oneStep(transaction, { parameters: { p: { ...parameter, sensitive } } });
      const { diagnostics } = compiled(text, { bindings: { p }, catalog: [] });
      expect(diagnostics).toHaveLength(1);
      return JSON.stringify(diagnostics);
    };
    expect(report(false)).toContain(String(p));
    expect(report(true)).not.toContain(String(p));
  });

  it("is left out of a refusal", () => {
    expect(() => toBindings(json({ p: ["s3cr3t"] }))).toThrow(/"p" must be .* but is an array$/);
  });
});
