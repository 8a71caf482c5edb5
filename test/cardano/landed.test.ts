import { encode, Tagged } from "cborg";
import { expect, test } from "vitest";
import { readLanded } from "../../src/cardano/landed.js";
import { toHex } from "../../src/cardano/raw-cbor.js";

const map = (...entries) => new Map(entries);
const ADDRESS = Uint8Array.of(0x60, ...new Uint8Array(28));
const read = (auxiliary, outputs = [[ADDRESS, 5]]) =>
  readLanded(toHex(encode([map([1, outputs]), map(), true, auxiliary])));
const note = (value) => map([674, value]);

test.each([
  [note({ msg: ["a", "b"] }), ["a", "b"]],
  [[note({ msg: "bare" }), []], ["bare"]],
  [new Tagged(259, map([0, note({ msg: ["tagged"] })])), ["tagged"]],
  [note({ msg: ["a", 7] }), []],
  [note("no map"), []],
  [map([1, { msg: ["another label"] }]), []],
  [null, []],
])("reads a message in each form that the ledger takes, and takes nonsense for none (%#)", (auxiliary, message) => {
  expect(read(auxiliary).message).toEqual(message);
});

test("a stranger's odd address, datum or script does not hide the other outputs", () => {
  const odd = map([0, Uint8Array.of(0x40, ...new Uint8Array(400))], [1, 2], [2, [9, 9]], [3, "from a later era"]);
  expect(read(null, [odd, [ADDRESS, 5]]).made.map(({ amounts }) => amounts[0].quantity)).toEqual([2n, 5n]);
});

test("bytes that are no transaction are the backend's fault", () => {
  expect(() => readLanded("80")).toThrow(expect.objectContaining({ name: "ChainError" }));
});
