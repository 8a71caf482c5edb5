import { describe, expect, it } from "vitest";
import { compiled, oneStep, pay } from "../document/flows.js";

const messagesOf = (fields) =>
  compiled(oneStep({ tx: { intents: [pay(fields)] } })).diagnostics.map(({ message }) => message);
const bytes = (count) => "58".repeat(count);

describe("a datum's bytes", () => {
  it.each([`5841${bytes(65)}`, `d8799f01590041${bytes(65)}ff`])(
    "are refused by size in one piece over 64 %#",
    (cbor) => {
      expect(messagesOf({ datum_hex: cbor })).toEqual([
        expect.stringContaining("datum_hex holds a string of 65 bytes, and the ledger takes at most 64 in one piece"),
      ]);
    },
  );

  it.each([
    { datum_hex: `5840${bytes(64)}` },
    { datum_hex: `5f5840${bytes(64)}5840${bytes(64)}ff` },
    { datum_hex: `821958585840${bytes(64)}` },
    { datum: { bytes: bytes(200) } },
  ])("are taken up to 64, in chunks, or in an object %#", (fields) => {
    expect(messagesOf(fields)).toEqual([]);
  });
});
