import { expect, test } from "vitest";
import { decide, MAX_CREDITED_AMOUNTS, start } from "../../src/deposit/machine.js";
import { readTerms } from "../../src/deposit/terms.js";
import { json } from "../support/json.js";
import { plainAddress } from "../support/raw-transaction.js";

const [address, unit] = [plainAddress("shop"), "ab".repeat(29)];
const read = (inputs) => readTerms(json({ address, lovelace: 5, ...inputs }));

test("case and the spaces around an address or a memo mean nothing", () => {
  const written = { address: ` ${address.toUpperCase()}\n`, memo: " A 1 ", tokens: { [unit.toUpperCase()]: 2 } };
  const amounts = [
    { unit: "lovelace", quantity: 5n },
    { unit, quantity: 2n },
  ];
  expect(read(written)).toEqual({ address, memo: "A 1", amounts });
});

test.each([
  [{ address: null }, "address is null"],
  [{ address: "stake_test1uqehkck0lajq8gr28t9uxnuvgcqrc6070x3k9r8048z8y5gssrtvn" }, "is not a payment address"],
  [{ lovelace: 1.5 }, "lovelace is a number, but must be an integer"],
  [{ lovelace: -1 }, "lovelace is -1"],
  [{ lovelace: 0, tokens: { [unit]: 0 } }, "no tokens to wait for"],
  [{ tokens: { GOLD: 1 } }, 'the token "GOLD" is not a policy id'],
  [{ tokens: { [unit]: 1, [unit.toUpperCase()]: 1 } }, "is written twice"],
  [{ memo: 7 }, "memo is an integer"],
  [{ memo: " " }, "memo is blank"],
])("refuses %j", (inputs, message) => {
  expect(() => read(inputs)).toThrow(message);
});

test("a deposit that is paid in dust fails before its output outgrows a context", () => {
  const turn = { nowMs: 0 };
  const { state } = start("id", 0, "ask", read({ lovelace: 10 ** 12 }), turn);
  const arrivals = Array.from({ length: MAX_CREDITED_AMOUNTS + 9 }, (_, outputIndex) => ({
    ...{ txHash: "aa", outputIndex, address, amounts: [{ unit: "lovelace", quantity: 1n }] },
    ...{ transaction: { message: [] }, block: { hash: "b", height: 1, slot: 1, timeMs: 1 } },
  }));
  const { credits, error } = decide({ ...state, phase: "watching" }, { kind: "offered", arrivals }, turn).state;
  expect([credits.length, error.code]).toEqual([MAX_CREDITED_AMOUNTS, "DEPOSIT_TOO_MANY_OUTPUTS"]);
});
