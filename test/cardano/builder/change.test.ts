import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scriptHash } from "../../../src/cardano/output-cbor.js";
import { describeAccount } from "../../../src/devnet/accounts.js";
import { PASSES } from "../../support/script-spend.js";
import {
  ADA,
  alice,
  attach,
  bob,
  collect,
  int,
  pay,
  planOf,
  refOf,
  scriptAddress,
  token,
  Workbench,
} from "./workbench.js";

const MOST = 2n ** 63n - 1n;
const [SPAM, OTHER] = [token("spam"), token("other", "cd")];
const quantitiesOf = (outputs, unit) =>
  outputs.flatMap(({ amounts }) => amounts.filter((amount) => amount.unit === unit).map(({ quantity }) => quantity));

function spammed(count, ada) {
  const bench = new Workbench();
  for (let made = 0; made < count; made++) bench.devnet.fund(alice, ada * ADA, { [SPAM]: MOST });
  return bench;
}

describe("a token whose sum passes 64 bits", () => {
  it.each([2, 3, 5])("is split in the change of %i outputs, which can be spent again", async (count) => {
    const bench = spammed(count, 10n);
    const { outputs } = await bench.run(planOf([pay(bob, BigInt(count) * 8n * ADA - ADA)]));
    expect(quantitiesOf(outputs, SPAM)).toEqual(Array(count).fill(MOST));
    await bench.run(planOf([pay(bob, ADA)]));
    expect(bench.balance(alice, SPAM)).toBe(BigInt(count) * MOST);
  });

  it("is kept whole, in the fewest outputs, whatever is paid of it", async () => {
    const quantity = fc.oneof(fc.constant(MOST), fc.bigInt({ min: 1n, max: MOST }));
    const coins = fc.array(fc.tuple(quantity, quantity), { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(coins, async (held) => {
        const bench = new Workbench(50);
        const utxos = held.map(([spam, other]) => bench.devnet.fund(alice, 2n * ADA, { [SPAM]: spam, [OTHER]: other }));
        const before = [SPAM, OTHER].map((unit) => bench.balance(alice, unit));
        const { outputs } = await bench.run(planOf([collect(...utxos), pay(bob, 2n * ADA, { [SPAM]: held[0][0] })]));
        const kept = [SPAM, OTHER].map((unit) => bench.balance(alice, unit));
        expect(kept).toEqual([before[0] - held[0][0], before[1]]);
        expect(outputs.length - 1).toBe(Math.max(...kept.map((sum) => Number((sum + MOST - 1n) / MOST))));
      }),
      { numRuns: 20 },
    );
  });

  it("is never put in one collateral return", async () => {
    const script = PASSES.plutusV3;
    const bench = new Workbench();
    for (let made = 0; made < 3; made++) bench.devnet.fund(alice, 1_100_000n, { [SPAM]: MOST });
    const locked = bench.seed({ address: scriptAddress(scriptHash(script)), lovelace: 20n * ADA, inlineDatum: "00" });
    const unlock = { type: "script_collect_from", source: { refs: [refOf(locked)] }, redeemer: int(0) };
    const plan = planOf([unlock, attach({ script })]);
    expect(await bench.failure(plan)).toMatch(/^insufficientFunds: The collateral payer/);
    bench.devnet.fund(alice, ADA);
    await bench.run(plan);
  });

  it("is refused by name where one payment or one transaction's mints add up to it", async () => {
    const { builder } = new Workbench();
    const payment = { ...pay(bob, ADA), amounts: Array(3).fill({ unit: SPAM, quantity: MOST }) };
    const policy = { script: describeAccount("policy://spam").script };
    const mint = { type: "minting", policy, assets: [{ assetName: "", quantity: MOST }] };
    expect(await builder.check(planOf([payment, mint, mint]), "preprod")).toEqual([
      expect.stringMatching(/^payment 1: the amounts of \w+ add up to more than/),
      expect.stringMatching(/^minting 2: the values of \w+ add up to more than/),
    ]);
  });
});
