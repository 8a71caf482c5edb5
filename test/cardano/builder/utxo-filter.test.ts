import { describe, expect, it } from "vitest";
import { matching } from "../../../src/cardano/builder/utxo-filter.js";

const utxo = (txHash, outputIndex, lovelace, gold, fields) => ({
  txHash,
  outputIndex,
  address: "addr_test1",
  amounts: [{ unit: "lovelace", quantity: lovelace }, ...(gold ? [{ unit: "ab", quantity: gold }] : [])],
  ...fields,
});
const UTXOS = [
  utxo("bb", 10, 5n, 1n, { datumHash: "d1" }),
  utxo("bb", 2, 5n, 0n, { inlineDatum: "0a" }),
  utxo("aa", 3, 9n, 2n ** 60n, { referenceScriptHash: "5c" }),
];
const text = (field, is, value) => ({ kind: "text", field, is, value });
const number = (field, is, value) => ({ kind: "number", field, is, value });
const ALL = { kind: "and", tests: [] };
const LOVELACE = { unit: "lovelace" };
const indexes = (test, order = []) => matching(UTXOS, { test, order }).map(({ outputIndex }) => outputIndex);

describe("UTxO filters", () => {
  it.each([
    [ALL, [3, 2, 10]],
    [text("dataHash", "eq", "d1"), [10]],
    [text("inlineDatum", "eq", "0A"), [2]],
    [text("inlineDatum", "eq", null), [3, 10]],
    [text("referenceScriptHash", "ne", null), [3]],
    [text("txHash", "ne", "aa"), [2, 10]],
    [text("address", "eq", "other"), []],
    [number(LOVELACE, "eq", 5n), [2, 10]],
    [number(LOVELACE, "ne", 5n), [3]],
    [number("outputIndex", "lt", 3n), [2]],
    [number("outputIndex", "lte", 3n), [3, 2]],
    [number({ unit: "ab" }, "gte", 1n), [3, 10]],
    [number({ unit: "ab" }, "gt", 2n ** 60n - 1n), [3]],
    [{ kind: "not", test: number({ unit: "ab" }, "gt", 0n) }, [2]],
    [{ kind: "or", tests: [text("txHash", "eq", "aa"), text("dataHash", "ne", null)] }, [3, 10]],
    [{ kind: "and", tests: [text("txHash", "eq", "bb"), text("dataHash", "eq", null)] }, [2]],
  ])("matches case %#", (test, expected) => {
    expect(indexes(test)).toEqual(expected);
  });

  it("orders by each field in turn, then by hash and index", () => {
    expect(indexes(ALL, [{ field: LOVELACE, descending: false }])).toEqual([2, 10, 3]);
    expect(
      indexes(ALL, [
        { field: LOVELACE, descending: false },
        { field: { unit: "ab" }, descending: true },
      ]),
    ).toEqual([10, 2, 3]);
    expect(indexes(ALL, [{ field: "dataHash", descending: true }])).toEqual([10, 3, 2]);
  });
});
