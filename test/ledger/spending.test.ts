import fc from "fast-check";
import { expect, test } from "vitest";
import { addressFromBytes } from "../../src/cardano/address-bytes.js";
import { quantityOf } from "../../src/core/chain/amounts.js";
import { DAY_MS, OPEN_ENDED } from "../../src/core/chain/charge.js";
import { credentialOf } from "../../src/core/chain/wallet.js";
import { breachOfCap, usageOf } from "../../src/ledger/daily-cap.js";
import { breachOfSpend, chargesFor } from "../../src/ledger/spending.js";
import { useOf, walletsIn } from "../../src/ledger/wallet-rules.js";

const addressOf = (key, stake = key) =>
  addressFromBytes(Buffer.concat([Buffer.of(0), Buffer.alloc(28, key), Buffer.alloc(28, stake)]));
const [OWN, MANGLED, FRIEND, THIEF, ALICE] = [addressOf(1), addressOf(1, 9), addressOf(2), addressOf(3), addressOf(4)];
const ada = (quantity) => [{ unit: "lovelace", quantity: BigInt(quantity) }];
const utxos = (pairs) => pairs.map(([address, quantity]) => ({ address, amounts: ada(quantity) }));
const wallet = { ref: "own", address: OWN, credential: credentialOf(OWN), lastSerial: 4, charges: [] };

function judge(rules, inputs, outputs, { signers = ["own"], scope = "payment", collateral = [], authority } = {}) {
  const transaction = {
    hash: "h",
    inputs: utxos(inputs),
    outputs: utxos(outputs),
    collateral: utxos(collateral),
    feeLovelace: 1n,
  };
  const use = useOf(
    transaction,
    signers.map((ref) => ({ ref, scope })),
  );
  const accounts = walletsIn(use, [{ ...wallet, ...rules }]);
  const spend = { transaction, use, authority, purpose: "step" };
  return (
    breachOfSpend(spend, accounts, 0)?.code ?? quantityOf(chargesFor(spend, accounts)[0]?.amounts ?? [], "lovelace")
  );
}

const [PER_PAYMENT, RECIPIENT] = ["WALLET_MAX_PER_PAYMENT", "WALLET_RECIPIENT_NOT_ALLOWED"];
const ten = { maxPerPayment: { lovelace: 10n } };
const friends = { allowedRecipients: [FRIEND] };

// biome-ignore format: a table
test.each([
  ["a payment and its fee leave, and change does not", ten, [[OWN, 100]], [[FRIEND, 10], [OWN, 89]], 11n],
  ["each output has the limit to itself", ten, [[OWN, 100]], [[FRIEND, 10], [FRIEND, 10], [OWN, 79]], 21n],
  ["an output above the limit", ten, [[OWN, 100]], [[FRIEND, 11], [OWN, 88]], PER_PAYMENT],
  ["change that is sent elsewhere", ten, [[OWN, 100]], [[FRIEND, 1], [THIEF, 98]], PER_PAYMENT],
  ["change to the wallet's key with a stranger's stake part", ten, [[OWN, 100], [MANGLED, 2]], [[MANGLED, 101]], PER_PAYMENT],
  ["inputs under another stake part are the wallet's", ten, [[MANGLED, 100]], [[THIEF, 50], [MANGLED, 49]], PER_PAYMENT],
  ["a donation or deposit is a payment too", ten, [[OWN, 100]], [[OWN, 49]], PER_PAYMENT],
  ["another payer's output is not the fee payer's", { ...ten, ...friends }, [[OWN, 100], [ALICE, 50]], [[THIEF, 50], [OWN, 99]], 1n],
  ["a stranger's change is no way out", friends, [[OWN, 100], [THIEF, 1]], [[FRIEND, 1], [THIEF, 99]], RECIPIENT],
  ["another fee payer's change is no payment", { ...ten, ...friends }, [[OWN, 100], [ALICE, 50]], [[FRIEND, 10], [FRIEND, 10], [OWN, 80], [ALICE, 49]], 20n],
  ["another fee payer adds nothing to the limit", ten, [[OWN, 100], [ALICE, 50]], [[FRIEND, 11], [OWN, 89], [ALICE, 49]], PER_PAYMENT],
  ["a listed recipient", friends, [[OWN, 100]], [[FRIEND, 99]], 100n],
  ["a donation has no listed recipient", friends, [[OWN, 100]], [[OWN, 9]], RECIPIENT],
  ["the fee counts against the day", { maxPerDay: { lovelace: 10n } }, [[OWN, 100]], [[FRIEND, 10], [OWN, 89]], "WALLET_MAX_PER_DAY"],
])("%s", (_, rules, inputs, outputs, expected) => {
  expect(judge(rules, inputs, outputs)).toBe(expected);
});

const through = { onlyThrough: ["payroll"] };
const multisig = { signers: ["alice"] };
const [ROUTE, TOKEN] = ["WALLET_ONLY_THROUGH", "WALLET_NOT_PERMITTED"];

// biome-ignore format: a table
test.each([
  ["a listed workflow's descendant", through, OWN, { authority: { workflows: ["payroll", "inner"] } }, 1n],
  ["another workflow", through, OWN, { authority: { workflows: ["other"] } }, ROUTE],
  ["no workflow, under another name", through, OWN, { signers: ["alias"] }, ROUTE],
  ["only its stake key", through, THIEF, { scope: "stake" }, ROUTE],
  ["only its collateral", through, THIEF, { signers: ["alias"], collateral: [[OWN, 5]] }, ROUTE],
  ["a token that lists the wallet", {}, OWN, { authority: { wallets: ["own"] } }, 1n],
  ["a token that lists another name for an entry", {}, OWN, { signers: ["alias"], authority: { wallets: ["alias"] } }, TOKEN],
  ["a token and a wallet with no entry", {}, ALICE, { signers: ["alice"], authority: { wallets: ["own"] } }, TOKEN],
  ["a listed wallet's signers", multisig, OWN, { signers: ["alice"], authority: { wallets: ["own"] } }, 1n],
  ["such a signer's own funds", multisig, OWN, { signers: ["alice"], collateral: [[ALICE, 5]], authority: { wallets: ["own"] } }, TOKEN],
])("spending with %s", (_, rules, payer, options, expected) => {
  expect(judge(rules, [[payer, 9]], [[payer, 8]], options)).toBe(expected);
});

const charge = (key, quantity, more) => ({ key, purpose: key, amounts: ada(quantity), untilMs: OPEN_ENDED, ...more });

test("a step counts as its largest body, and a reservation as no less than its draws", () => {
  const used = (...charges) => quantityOf(usageOf(charges), "lovelace");
  expect(used(charge("a", 5), charge("b", 6, { purpose: "a" }))).toBe(6n);
  expect(used(charge("share", 10), charge("a", 4, { under: "share" }))).toBe(10n);
  expect(used(charge("share", 10), charge("a", 7, { under: "share" }), charge("b", 7, { under: "share" }))).toBe(14n);
  expect(used(charge("a", 4, { under: "released" }))).toBe(4n);
});

test("the time that a refusal names is the first at which there is room", () => {
  const rules = { ref: "own", maxPerDay: { lovelace: 100n } };
  const past = fc.array(fc.tuple(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: DAY_MS })), {
    maxLength: 9,
  });
  const holds = (pairs, wanted) => {
    const charges = pairs.map(([quantity, untilMs], index) => charge(String(index), quantity, { untilMs }));
    const at = (nowMs) =>
      breachOfCap(
        rules,
        charges.filter(({ untilMs }) => untilMs > nowMs),
        charge("new", wanted),
        nowMs,
      );
    const total = pairs.reduce((sum, [quantity]) => sum + quantity, wanted);
    expect(at(0) === undefined).toBe(total <= 100);
    if (wanted > 100) expect(at(0).message).toContain("never");
    if (total <= 100 || wanted > 100) return;
    const roomMs = Date.parse(at(0).message.split(" ").at(-1));
    expect([at(roomMs - 1)?.code, at(roomMs)]).toEqual(["WALLET_MAX_PER_DAY", undefined]);
  };
  fc.assert(fc.property(past, fc.integer({ min: 1, max: 110 }), holds), { seed: 1, numRuns: 300 });
});
