import { expect, test } from "vitest";
import { Random } from "../../sim/world/random.js";
import { quantityOf } from "../../src/core/chain/amounts.js";
import { movementsOf } from "../../src/ledger/movements.js";

const output =
  (txHash) =>
  ([address, lovelace, gold = 0], outputIndex) => ({
    ...{ txHash, outputIndex, address },
    amounts: [
      { unit: "lovelace", quantity: BigInt(lovelace) },
      ...(gold ? [{ unit: "gold", quantity: BigInt(gold) }] : []),
    ],
  });

function movements(inputs, outputs, { isValid = true, fee = 1 } = {}) {
  const spent = inputs.map(output("earlier"));
  const unspentCollateral = output("other")(["us", 999], 0);
  const transaction = { isValid, spent, made: outputs.map(output("this")), feeLovelace: BigInt(fee) };
  return movementsOf("us", transaction, [...spent, unspentCollateral]);
}

const brief = ({ counterparty = "-", amounts, feeLovelace }) =>
  [counterparty, ...amounts.map(({ unit, quantity }) => `${quantity} ${unit}`), `fee ${feeLovelace}`].join(", ");

test.each([
  [
    "payments",
    [["us", 20, 5]],
    [
      ["a", 3],
      ["b", 4, 2],
      ["us", 12, 3],
    ],
    {},
    ["a, -3 lovelace, fee 1", "b, -4 lovelace, -2 gold, fee 0"],
  ],
  [
    "money that comes in",
    [["a", 20]],
    [
      ["us", 3],
      ["us", 4],
      ["a", 12],
    ],
    {},
    ["a, 3 lovelace, fee 0", "a, 4 lovelace, fee 0"],
  ],
  ["a fee alone", [["us", 20]], [["us", 19]], {}, ["-, fee 1"]],
  ["a stake deposit and a mint", [["us", 20]], [["us", 17, 9]], {}, ["-, -2 lovelace, 9 gold, fee 1"]],
  [
    "two payers",
    [
      ["us", 20],
      ["a", 9],
    ],
    [
      ["a", 8],
      ["b", 5],
      ["us", 15],
    ],
    {},
    ["b, -5 lovelace, fee 0"],
  ],
  ["a failed script", [["us", 20]], [["us", 15]], { isValid: false }, ["-, fee 5"]],
  ["none of our business", [["a", 20]], [["b", 19]], {}, []],
])("%s", (_, inputs, outputs, options, expected) => {
  expect(movements(inputs, outputs, options).map(brief)).toEqual(expected);
});

test("the amounts, less the fees, always add up to the change in the balance", () => {
  const random = new Random(1);
  const some = () =>
    Array.from({ length: random.between(1, 3) }, () => [
      random.pick(["us", "us", "a"]),
      random.between(1, 50),
      random.between(0, 2),
    ]);
  for (let round = 0; round < 500; round++) {
    const [inputs, outputs] = [some(), some()];
    const found = movements(inputs, outputs, { isValid: random.chance(0.8), fee: random.between(1, 5) });
    const held = (rows, column) => BigInt(rows.reduce((sum, row) => sum + (row[0] === "us" ? row[column] : 0), 0));
    const amounts = found.flatMap((movement) => [
      ...movement.amounts,
      { unit: "lovelace", quantity: -movement.feeLovelace },
    ]);
    expect(["lovelace", "gold"].map((unit) => quantityOf(amounts, unit))).toEqual(
      [1, 2].map((column) => held(outputs, column) - held(inputs, column)),
    );
  }
});
