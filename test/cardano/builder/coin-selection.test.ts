import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ADA, alice, bob, collect, dave, lovelaceOf, pay, planOf, signer, token, Workbench } from "./workbench.js";

const GOLD = token("gold");
const SCRIPT = { language: "native", cbor: "820180" };
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const manyTokens = (count) =>
  Object.fromEntries(times(count, (index) => [token(`token-${index}`.padEnd(32, "."), `a${index % 7}`), 2n ** 40n]));

describe("coin selection", () => {
  it("pays from a wallet of 5,000 outputs and 500 tokens", async () => {
    const bench = new Workbench();
    const units = Object.keys(manyTokens(500));
    bench.devnet.seed.outputs(
      times(5_000, (index) => ({ address: alice, lovelace: 2n * ADA, tokens: { [units[index % 500]]: 10n } })),
    );
    const { inputs } = await bench.run(planOf([pay(bob, 50n * ADA, { [units[7]]: 35n })]));
    expect(inputs.length).toBeLessThan(40);
    expect([bench.balance(bob), bench.balance(bob, units[7])]).toEqual([50n * ADA, 35n]);
  });

  it("splits change that is over the size limit of a value, and funds each part", async () => {
    const bench = new Workbench();
    const tokens = Object.entries(manyTokens(300));
    const coins = bench.devnet.seed.outputs(
      times(3, (part) => ({
        address: alice,
        lovelace: 25n * ADA,
        tokens: Object.fromEntries(tokens.slice(part * 100, part * 100 + 100)),
      })),
    );
    const { outputs } = await bench.run(planOf([collect(...coins), pay(bob, 5n * ADA)]));
    expect(outputs.map(({ address }) => address)).toEqual([bob, alice, alice, alice]);
    for (const [unit, quantity] of tokens) expect(bench.balance(alice, unit)).toBe(quantity);
  });

  it("pays 4,000 ada from 40 large outputs among 4,000 tiny ones", async () => {
    const bench = new Workbench();
    bench.devnet.seed.outputs(
      times(4_040, (index) => ({ address: alice, lovelace: index % 101 === 0 ? 150n * ADA : ADA })),
    );
    const { inputs } = await bench.run(planOf([pay(bob, 4_000n * ADA)]));
    expect(inputs.map(lovelaceOf)).toEqual(times(27, () => 150n * ADA));
  });

  it("leaves tokens where they are when plain ada will do", async () => {
    const bench = new Workbench(6, 6);
    bench.devnet.fund(alice, 500n * ADA, manyTokens(50));
    expect((await bench.run(planOf([pay(bob, 8n * ADA)]))).inputs).toHaveLength(2);
  });

  it("spends an output with a datum or a reference script only when told to", async () => {
    const bench = new Workbench(5);
    const kept = [{ inlineDatum: "01" }, { datumHash: "cd".repeat(32) }, { referenceScript: SCRIPT }].map((extra) =>
      bench.seed({ address: alice, lovelace: 100n * ADA, ...extra }),
    );
    expect(await bench.failure(planOf([pay(bob, 50n * ADA)]))).toMatch(
      /^insufficientFunds: .*datum or reference script: 3$/,
    );
    await bench.run(planOf([collect(...kept), pay(bob, 250n * ADA)]));
  });

  it("says how much of which asset is missing", async () => {
    const bench = new Workbench(8);
    bench.devnet.fund(alice, 2n * ADA, { [GOLD]: 4n });
    bench.devnet.fund(dave, 10n * ADA);
    const sponsored = { feePayer: { address: dave }, signers: [signer("alice"), signer("dave")] };
    expect(await bench.failure(planOf([pay(bob, 25n * ADA, { [GOLD]: 7n })], sponsored))).toBe(
      `insufficientFunds: The sender ${alice} lacks 15000000 lovelace (it needs 25000000, and can spend 10000000)` +
        ` and 3 ${GOLD} (it needs 7, and can spend 4)`,
    );
    expect(await bench.failure(planOf([pay(bob, 25n * ADA)]))).toMatch(
      /lacks 1516\d{4} lovelace .* with the least possible fee/,
    );
  });

  it("calls a transaction too large when it needs too many inputs, or an output too many tokens", async () => {
    const bench = new Workbench();
    bench.devnet.seed.outputs(times(600, () => ({ address: alice, lovelace: ADA })));
    expect(await bench.failure(planOf([pay(bob, 550n * ADA)]))).toMatch(/^tooLarge: .*inputs: 55\d/);
    expect(await bench.failure(planOf([pay(bob, ADA, manyTokens(150))]))).toMatch(
      /^tooLarge: The tokens of output 0 .* 5000/,
    );
  });

  it("adds a coin rather than lose a small leftover", async () => {
    const { feeLovelace, inputs } = await new Workbench(10.5, 2).run(planOf([pay(bob, 10n * ADA)]));
    expect([inputs.length, feeLovelace < 200_000n]).toEqual([2, true]);
  });

  it("gives up a leftover only if it is dust and no coin is left, and says so", async () => {
    const { feeLovelace, outputs, summary } = await new Workbench(10.5).run(planOf([pay(bob, 10n * ADA)]));
    expect([feeLovelace, outputs.length]).toEqual([500_000n, 1]);
    expect(summary).toMatch(/The fee includes 33\d{4} lovelace that is too little to return/);
  });

  it("gives up neither tokens nor the ada that a large change datum would need", async () => {
    const bench = new Workbench(12);
    const changeDatum = { inline: { kind: "cbor", cbor: `98c8${"1864".repeat(200)}` } };
    expect(await bench.failure(planOf([pay(bob, 10n * ADA)], { changeAddress: alice, changeDatum }))).toContain(
      "minimum ada",
    );
    bench.devnet.fund(alice, 2n * ADA, { [GOLD]: 1n });
    expect(await bench.failure(planOf([pay(bob, 13n * ADA)]))).toContain("to give its change the minimum ada");
  });

  it("lands any affordable payment, and charges each payer only its part", async () => {
    const coin = fc.record({ lovelace: fc.bigInt(1_200_000n, 6n * ADA), gold: fc.bigInt(0n, 3n) });
    const scenario = fc.record({
      coins: fc.array(coin, { minLength: 1, maxLength: 5 }),
      lovelace: fc.bigInt(1_200_000n, 9n * ADA),
      gold: fc.bigInt(0n, 2n),
      isSponsored: fc.boolean(),
    });
    const holds = fc.asyncProperty(scenario, async ({ coins, lovelace, gold, isSponsored }) => {
      const bench = new Workbench();
      for (const each of coins) bench.devnet.fund(alice, each.lovelace, each.gold ? { [GOLD]: each.gold } : {});
      const [heldLovelace, heldGold] = [bench.balance(alice), bench.balance(alice, GOLD)];
      const sponsor = { feePayer: { ref: "account://sponsor" }, signers: [signer("alice"), signer("sponsor")] };
      const plan = planOf([pay(bob, lovelace, { [GOLD]: gold })], isSponsored ? sponsor : {});
      const outcome = await bench.build(plan);
      if (outcome.kind === "failed") {
        expect([outcome.cause, gold > heldGold || lovelace + 1_300_000n > heldLovelace]).toEqual([
          "insufficientFunds",
          true,
        ]);
        return;
      }
      const { feeLovelace } = await bench.run(plan);
      expect(feeLovelace).toBeLessThan(1_050_000n);
      expect(bench.balance(alice)).toBe(heldLovelace - lovelace - (isSponsored ? 0n : feeLovelace));
      expect([bench.balance(bob), bench.balance(alice, GOLD)]).toEqual([lovelace, heldGold - gold]);
    });
    await fc.assert(holds, { seed: 4, numRuns: 80 });
  });
});
