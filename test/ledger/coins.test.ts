import { expect, test } from "vitest";
import { coinsUpTo, freeCoins, mayBeSpentElsewhere, tiersToTry } from "../../src/ledger/coins.js";
import { nameOf, utxo } from "./bodies.js";

/** `facts` are all that is true of the wallet's one output. */
function coinsWhere(facts) {
  const ifSo = (fact, entry) => (facts.split(", ").includes(fact) ? [entry] : []);
  const set = (fact) => new Set(ifSo(fact, "coin#0"));
  const commitments = {
    spent: new Map(ifSo("spent", ["coin#0", "tx"])),
    taken: set("taken"),
    earmarked: set("earmarked"),
    contested: set("contested"),
    promised: ifSo("promised", utxo("coin")),
    made: [
      ...ifSo("made in a block", { utxo: utxo("coin"), isInBlock: true }),
      ...ifSo("made in a mempool", { utxo: utxo("coin"), isInBlock: false }),
    ],
  };
  const shallow = new Set(ifSo("shallow", "coin"));
  return freeCoins(commitments, {
    listed: ifSo("listed", utxo("coin")),
    funding: ifSo("funding", utxo("coin")),
    shallow,
  });
}

test.each([
  ["listed", "firm", false],
  ["listed, shallow", "shallow", false],
  ["listed, contested", "contested", false],
  ["listed, shallow, contested", "shallow", false],
  ["listed, made in a mempool", "firm", false],
  ["listed, made in a block", "firm", false],
  ["listed, funding", "firm", false],
  ["made in a block", "firm", true],
  ["made in a mempool", "pending", false],
  ["made in a block, contested", "contested", true],
  ["promised", "promised", false],
  ["funding", "firm", true],
  ["funding, made in a mempool", "firm", true],
])("an output that is %s is one %s coin, and the backend is asked who spent it: %s", (facts, tier, isAsked) => {
  expect(coinsWhere(facts).map((coin) => [coin.tier, mayBeSpentElsewhere(coin)])).toEqual([[tier, isAsked]]);
});

test.each(["spent", "taken", "earmarked"])("an output that is %s is no coin, whoever offers it", (bar) => {
  for (const source of ["listed", "made in a block", "made in a mempool", "promised", "funding", "listed, contested"])
    expect(coinsWhere(`${source}, ${bar}`)).toEqual([]);
});

const coinsOf = (...tiers) => tiers.map((tier) => ({ utxo: utxo(tier), tier, isListed: true }));

test("a build tries firm coins first, and then each tier that has any, from the safest", () => {
  expect(tiersToTry([])).toEqual(["firm"]);
  expect(tiersToTry(coinsOf("shallow", "pending"))).toEqual(["firm", "pending", "shallow"]);
});

test("a round tries its own change before any other coin", () => {
  expect(tiersToTry(coinsOf("firm", "promised"))).toEqual(["promised", "firm"]);
});

test.each([
  ["firm", ["firm"]],
  ["pending", ["pending", "firm"]],
  ["contested", ["contested", "pending", "firm"]],
  ["shallow", ["shallow", "contested", "pending", "firm"]],
])("a try at the tier %s has the safer coins too", (tier, names) => {
  expect(coinsUpTo(tier, coinsOf("shallow", "contested", "pending", "firm")).map(nameOf)).toEqual(names);
});
