import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { builder, decoded, planOf, Workbench } from "./workbench.js";

const labels = (text) => ({ type: "metadata", metadata: { labels: parseJson(text) } });
const raw = (cbor) => ({ type: "metadata", metadata: { cbor } });
const faultsOf = (...intents) => builder.check(planOf(intents), "preprod");

describe("metadata", () => {
  it("lands with every kind of value, merged from several intents", async () => {
    const written = `{"674": {"msg": ["${"é".repeat(32)}"], "0x01": "0xCAFE", "n": [-5, 2.0, 9007199254740993]}}`;
    const { metadata, summary } = await new Workbench(10).run(planOf([labels(written), raw("a1016568656c6c6f")]));
    expect(metadata).toEqual({ 674: { msg: ["é".repeat(32)], "01": "cafe", n: [-5, 2, 2n ** 53n + 1n] }, 1: "hello" });
    expect(summary).toContain("Attach metadata under label 674, 1");
  });

  // Scalus cannot read these, though the ledger's format allows them.
  it("writes integers of the full 64 bits, of either sign", async () => {
    const intents = [labels('{"1": [18446744073709551615, -18446744073709551615]}'), raw("a1023bfffffffffffffffe")];
    const { unsignedCbor } = await new Workbench(10).built(planOf(intents));
    expect(decoded(unsignedCbor)[3]).toEqual({ 1: [2n ** 64n - 1n, 1n - 2n ** 64n], 2: 1n - 2n ** 64n });
  });

  it.each([
    [`{"1": {"a": [{"b": "${"é".repeat(33)}"}]}}`, "the string at 1.a[0].b is 66 bytes, and the limit is 64"],
    [`{"1": ["0x${"00".repeat(65)}"]}`, "the string at 1[0] is 65 bytes"],
    [`{"1": {"${"k".repeat(65)}": 1}}`, "the string in a key of 1 is 65 bytes"],
    ['{"1": "0xZZ"}', "is not whole bytes in hex"],
    ['{"1": true}', "the value at 1 is a boolean"],
    ['{"1": [1.5]}', "the value at 1[0] is a number"],
    ['{"1": null}', "the value at 1 is null"],
    ['{"1": 18446744073709551616}', "does not fit in 64 bits"],
    ['{"memo": 1}', 'label "memo" is not an integer'],
    ["[1]", "must map labels to values"],
  ])("refuses case %#", async (text, expected) => {
    expect(await faultsOf(labels(text))).toEqual([expect.stringContaining(expected)]);
  });

  it("refuses a long string inside CBOR too", async () => {
    for (const head of ["78", "58"]) {
      expect(await faultsOf(raw(`a10181a100${head}41${"61".repeat(65)}`))).toEqual([expect.stringMatching(/65.*64/)]);
    }
  });

  it("refuses a label that two intents write, rather than drop one", async () => {
    expect(await faultsOf(labels('{"1": 1}'), raw("a10102"))).toEqual(["metadata 2: label 1 is written twice"]);
  });
});
