import { describe, expect, it } from "vitest";
import { encodeData } from "../../../src/cardano/builder/plutus-data.js";
import { cbor, int } from "./workbench.js";

const bytes = (hex) => ({ kind: "bytes", bytes: hex });
const constr = (index, ...fields) => ({ kind: "constructor", index, fields });
const CHUNK = `5840${"01".repeat(64)}`;

describe("Plutus data", () => {
  it.each([
    ["a small integer", int(-1), "20"],
    ["the largest 64-bit integer", int(2n ** 64n - 1n), "1bffffffffffffffff"],
    ["the least 64-bit integer", int(-(2n ** 64n)), "3bffffffffffffffff"],
    ["a big integer", int(2n ** 64n), "c249010000000000000000"],
    ["a big negative integer", int(-(2n ** 64n) - 1n), "c349010000000000000000"],
    ["an integer of over 64 bytes", int(`0x${"01".repeat(65)}`), `c25f${CHUNK}4101ff`],
    ["no bytes", bytes(""), "40"],
    ["64 bytes", bytes("01".repeat(64)), CHUNK],
    ["130 bytes, all of them", bytes("01".repeat(130)), `5f${CHUNK}${CHUNK}420101ff`],
    ["lists", { kind: "list", items: [{ kind: "list", items: [] }] }, "9f80ff"],
    [
      "a map, in written order",
      {
        kind: "map",
        entries: [
          [int(2), int(0)],
          [int(1), int(0)],
          [int(2), int(3)],
        ],
      },
      "a3020001000203",
    ],
    ["constructor 0", constr(0n), "d87980"],
    ["constructor 7", constr(7n, int(1)), "d905009f01ff"],
    ["constructor 128", constr(128n, int(1)), "d8668218809f01ff"],
    ["CBOR, as it was given", cbor("d879821800bf0102ff"), "d879821800bf0102ff"],
  ])("encodes %s", async (_, data, expected) => {
    expect(await encodeData("datum", data)).toBe(expected);
  });

  it("refuses a negative constructor, and bytes that are not hex", async () => {
    await expect(encodeData("datum", constr(-1n))).rejects.toThrow("datum holds constructor -1");
    await expect(encodeData("datum", bytes("xy"))).rejects.toThrow("not hex");
  });
});
