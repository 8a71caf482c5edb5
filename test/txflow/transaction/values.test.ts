import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { HASH, KEY_HASH, pay } from "../document/flows.js";
import { intentFaultOf, intentOf } from "./transactions.js";

describe("Plutus data", () => {
  it("nests, keeps large integers and drops comments", () => {
    const entry = { "@name": "entry", k: { bytes: "AB" }, v: { list: [{ int: "-36893488147419103232" }] } };
    const datum = { "@name": "Order", constructor: 0, fields: [{ map: [entry] }] };
    const value = { kind: "list", items: [{ kind: "int", value: -(2n ** 65n) }] };
    expect(intentOf(pay({ datum })).datum.inline).toEqual({
      kind: "constructor",
      index: 0n,
      fields: [{ kind: "map", entries: [[{ kind: "bytes", bytes: "ab" }, value]] }],
    });
  });

  it.each([
    [{}],
    [5],
    [{ int: 1, bytes: "" }],
    [{ int: 1.5 }],
    [{ bytes: "xyz" }],
    [{ constructor: 0 }],
    [{ constructor: -1, fields: [] }],
    [{ int: 1, fields: [] }],
    [{ map: [{ k: { int: 1 } }] }],
  ])("refuses %j", (datum) => {
    expect(intentFaultOf(pay({ datum }))).toMatch("TRANSACTION_INVALID intent.datum");
  });
});

describe("metadata", () => {
  const labels = parseJson('{"674": {"msg": ["0x41", 18446744073709551615, 2]}}');

  it.each([
    ["JSON", ' {"674": {"msg": ["0x41", 18446744073709551615, 2.0]}} '],
    ["YAML", "  674:\n    msg: [0x41, 18446744073709551615, 2]"],
  ])("is read from %s exactly", (_, metadata) => {
    expect(intentOf({ type: "metadata", metadata }).metadata).toEqual({ labels });
  });

  it("may be an object in place of the string", () => {
    expect(intentOf({ type: "metadata", metadata: { 1: 'a "b"' } }).metadata.labels).toEqual(new Map([["1", 'a "b"']]));
  });

  it.each([
    '{"1": {"a": [true]}}',
    "1: null",
    "1: 1.5",
    '{"name": 1}',
    "-1: a",
    "01: a",
    "18446744073709551616: a",
    "{1: a}",
    "a1016161",
    "a1016161fff",
    "",
  ])("refuses %j", (metadata) => {
    expect(intentFaultOf({ type: "metadata", metadata })).toBe("TRANSACTION_INVALID intent");
  });
});

describe("a UTxO filter", () => {
  const collecting = (utxo_filter) => ({ type: "script_collect_from", address: "a", utxo_filter });
  const filterOf = (written) => intentOf(collecting(written)).source.filter;
  const text = (field, is, value) => ({ kind: "text", field, is, value });
  const number = (field, is, value) => ({ kind: "number", field, is, value });
  const token = { unit: `${KEY_HASH}41` };

  it.each([
    [{ address: "addr" }, text("address", "eq", "addr")],
    [{ dataHash: null }, text("dataHash", "eq", null)],
    [{ inlineDatum: { ne: null } }, text("inlineDatum", "ne", null)],
    [{ referenceScriptHash: { eq: "AB" } }, text("referenceScriptHash", "eq", "ab")],
    [{ lovelace: { gte: "5" } }, number({ unit: "lovelace" }, "gte", 5n)],
    [{ amount: { ...token, gt: 0 } }, number(token, "gt", 0n)],
    [{ amount: { policyId: KEY_HASH, assetName: "A", quantity: { lt: 3 } } }, number(token, "lt", 3n)],
    [{ amount: { ...token, quantity: 1 } }, number(token, "eq", 1n)],
    [
      { txHash: HASH, outputIndex: 0 },
      { kind: "and", tests: [text("txHash", "eq", HASH), number("outputIndex", "eq", 0n)] },
    ],
    [
      { or: [{ not: { and: [{ outputIndex: 1 }] } }] },
      { kind: "or", tests: [{ kind: "not", test: { kind: "and", tests: [number("outputIndex", "eq", 1n)] } }] },
    ],
  ])("reads %j", (written, test) => {
    expect(filterOf(written)).toEqual({ test, order: [] });
  });

  it("reads a selection", () => {
    expect(
      filterOf({ selection: { order: ["lovelace desc", `amount.unit(${token.unit}) asc`, "txHash"], limit: 2 } }),
    ).toMatchObject({
      order: [
        { field: { unit: "lovelace" }, descending: true },
        { field: token, descending: false },
        { field: "txHash", descending: false },
      ],
      limit: 2,
    });
    expect(filterOf({ selection: { limit: "all" } }).limit).toBeUndefined();
  });

  it.each([
    [{ and: [] }],
    [{ lovelace: { gt: 1, lt: 5 } }],
    [{ lovelace: null }],
    [{ address: {} }],
    [{ amount: { gt: 1 } }],
    [{ amount: token }],
    [{ amount: { policyId: KEY_HASH, gt: 1 } }],
    [{ selection: { order: ["age desc"] } }],
    [{ selection: { limit: 0 } }],
  ])("refuses %j", (written) => {
    expect(intentFaultOf(collecting(written))).toBe("TRANSACTION_INVALID intent");
  });

  it("takes a selection only at its top", () => {
    expect(intentFaultOf(collecting({ not: { selection: {} } }))).toBe(
      "TRANSACTION_FIELD_UNKNOWN intent.utxo_filter.not.selection",
    );
  });
});
