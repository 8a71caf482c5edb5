import { describe, expect, it } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { blake2b256 } from "../../../src/cardano/blake2b.js";
import { fromHex } from "../../../src/cardano/raw-cbor.js";
import { accountAddress, accountKeyHash } from "../../../src/devnet/accounts.js";
import {
  ADA,
  alice,
  bob,
  carol,
  cbor,
  collect,
  dave,
  lovelaceOf,
  pay,
  planOf,
  read,
  signer,
  token,
  WINDOW_SLOTS,
  Workbench,
} from "./workbench.js";

const GOLD = token("gold");

describe("payments", () => {
  it("pays the outputs in order and unmerged, with the change last", async () => {
    const bench = new Workbench(100);
    const { outputs, feeLovelace } = await bench.run(planOf([pay(bob, 3n * ADA), pay(carol, 2n * ADA), pay(bob, ADA)]));
    expect(outputs.map((output) => [output.address, lovelaceOf(output)])).toEqual([
      [bob, 3n * ADA],
      [carol, 2n * ADA],
      [bob, ADA],
      [alice, 94n * ADA - feeLovelace],
    ]);
  });

  it("pays within a few bytes of the least fee", async () => {
    const { feeLovelace, signedCbor } = await new Workbench(100).run(planOf([pay(bob, ADA)]));
    expect(feeLovelace - (155_381n + 44n * BigInt(signedCbor.length / 2))).toBeLessThanOrEqual(44n * 2n);
  });

  it("keeps a quantity above 2^53 exact", async () => {
    const bench = new Workbench(100);
    bench.devnet.fund(alice, 2n * ADA, { [GOLD]: 2n ** 62n + 3n });
    await bench.run(planOf([pay(bob, 2n * ADA, { [GOLD]: 2n ** 53n + 1n })]));
    expect(bench.balance(bob, GOLD)).toBe(2n ** 53n + 1n);
    expect(bench.balance(alice, GOLD)).toBe(2n ** 62n - 2n ** 53n + 2n);
  });

  it("sends change to the change address, with its datum", async () => {
    const bench = new Workbench(50, 50);
    const inline = await bench.run(
      planOf([pay(bob, ADA)], { changeAddress: carol, changeDatum: { inline: cbor("182a") } }),
    );
    expect(inline.outputs[1]).toMatchObject({ address: carol, inlineDatum: "182a" });
    const hash = "cd".repeat(32);
    const hashed = await bench.run(planOf([pay(bob, ADA)], { changeAddress: carol, changeDatum: { hash } }));
    expect(hashed.outputs[1]).toMatchObject({ address: carol, datumHash: hash });
  });

  it("builds the same bytes whatever the order of the backend's outputs", async () => {
    const bench = new Workbench(5, 5, 5, 5, 5);
    const plan = planOf([pay(bob, 12n * ADA)]);
    const reversed = { available: async () => bench.coins.toReversed() };
    expect(await bench.built(plan, { ledger: reversed })).toEqual(await bench.built(plan));
  });

  it("hashes the body's own bytes, and always sets an expiry", async () => {
    const bench = new Workbench(100);
    bench.passSlots(500);
    const { hash, bodyCbor, signedCbor, validToSlot, body } = await bench.run(planOf([pay(bob, ADA)]));
    expect(hash).toBe(blake2b256(fromHex(bodyCbor)));
    expect(signedCbor.startsWith(`84${bodyCbor}`)).toBe(true);
    expect([validToSlot, body[3]]).toEqual([500 + WINDOW_SLOTS, 500 + WINDOW_SLOTS]);
  });

  it("fits 248 payments in one transaction, and calls 300 too large", async () => {
    const bench = new Workbench(1_000);
    const payments = Array.from({ length: 300 }, (_, index) =>
      pay(addressFromBytes(fromHex(`00${String(index).padStart(112, "0")}`)), 2n * ADA),
    );
    expect(await bench.failure(planOf(payments))).toMatch(/^tooLarge: .*outputs: 300.* limit is 16384/);
    expect((await bench.run(planOf(payments.slice(0, 248)))).outputs).toHaveLength(249);
  });

  it("summarises the transaction for its signer", async () => {
    const bench = new Workbench(100);
    const { summary, feeLovelace } = await bench.built(planOf([pay(bob, 3n * ADA)]));
    expect(summary.split("\n")).toEqual([
      `Spend 100000000 lovelace from ${alice} (${bench.coins[0].txHash}#0)`,
      `Pay 3000000 lovelace to ${bob}`,
      `Return change of ${97n * ADA - feeLovelace} lovelace to ${alice}`,
      `Pay a fee of ${feeLovelace} lovelace`,
      `Expires at slot ${WINDOW_SLOTS}`,
    ]);
  });

  it("refuses a plan with no sender, even if it has a fee payer", async () => {
    const plan = planOf([pay(bob, ADA)], { sender: undefined, feePayer: { address: alice } });
    expect(await new Workbench(100).failure(plan)).toMatch(/^invalid: The transaction has no sender/);
  });

  it("lets a backend's error through", async () => {
    const error = new Error("no answer");
    const ledger = { available: () => Promise.reject(error) };
    await expect(new Workbench().build(planOf([pay(bob, ADA)]), { ledger })).rejects.toBe(error);
  });
});

describe("a separate fee payer", () => {
  const sponsored = { feePayer: { ref: "account://sponsor" }, signers: [signer("alice"), signer("sponsor")] };

  it("pays the fee and no more, and each side gets its own change", async () => {
    const bench = new Workbench(100);
    const before = bench.balance(accountAddress("sponsor"));
    const { feeLovelace } = await bench.run(planOf([pay(bob, 30n * ADA)], sponsored));
    expect(bench.balance(alice)).toBe(70n * ADA);
    expect(bench.balance(accountAddress("sponsor"))).toBe(before - feeLovelace);
  });

  it("lets a collected output be passed on whole, with nothing else of the sender's", async () => {
    const bench = new Workbench(100, 10);
    bench.flowOutputs.set("fund.pot", bench.coins[1]);
    const intents = [{ type: "collect_from", refs: [{ step: "fund", output: "pot" }] }, pay(bob, 10n * ADA)];
    const { inputs, outputs } = await bench.run(planOf(intents, sponsored));
    expect(inputs.filter(({ address }) => address === alice)).toEqual([bench.coins[1]]);
    expect(outputs.map(({ address }) => address)).toEqual([bob, accountAddress("sponsor")]);
  });

  it("never takes the sender's leftover, however small", async () => {
    expect(await new Workbench(10.5).failure(planOf([pay(bob, 10n * ADA)], sponsored))).toBe(
      `insufficientFunds: The sender ${alice} lacks 349070 lovelace to give its change the minimum ada`,
    );
  });

  it("must sign, and must have the money", async () => {
    const bench = new Workbench(100);
    expect(await bench.failure(planOf([pay(bob, ADA)], { feePayer: sponsored.feePayer }))).toMatch(
      new RegExp(
        `^missingSigner: Key ${accountKeyHash("sponsor", "payment")} .*add {ref: account://sponsor, scope: payment}`,
      ),
    );
    expect(await bench.failure(planOf([pay(bob, ADA)], { feePayer: { address: dave } }))).toContain(
      `insufficientFunds: The fee payer ${dave} lacks`,
    );
  });

  it("keeps the change of its own outputs when a rebuild must spend them", async () => {
    const bench = new Workbench(100, 7);
    const [, small] = [bench.devnet.fund(dave, 50n * ADA), bench.devnet.fund(dave, 5n * ADA)];
    const plan = planOf([pay(bob, 2n * ADA)], {
      feePayer: { address: dave },
      signers: [signer("alice"), signer("dave")],
    });
    const { inputs, feeLovelace } = await bench.run(plan, { mustSpend: [small, bench.coins[1]] });
    expect(new Set(inputs)).toEqual(new Set([small, bench.coins[1]]));
    expect([bench.balance(alice), bench.balance(dave)]).toEqual([105n * ADA, 55n * ADA - feeLovelace]);
  });
});

describe("named inputs", () => {
  it("spends what is collected, and tops it up from the sender", async () => {
    const bench = new Workbench(100, 3);
    const { inputs } = await bench.run(planOf([collect(bench.coins[1]), pay(bob, 5n * ADA)]));
    expect(inputs).toHaveLength(2);
  });

  it("spends an output once when it is both collected and forced", async () => {
    const bench = new Workbench(100, 30);
    const [, coin] = bench.coins;
    expect((await bench.run(planOf([collect(coin), pay(bob, ADA)]), { mustSpend: [coin] })).inputs).toEqual([coin]);
  });

  it("names an output that is not there, collected twice, or both spent and read", async () => {
    const bench = new Workbench(100);
    const [coin] = bench.coins;
    expect(await bench.failure(planOf([collect({ ...coin, outputIndex: 9 })]))).toContain(
      `missingInput: Output ${coin.txHash}#9 does not exist`,
    );
    expect(await bench.failure(planOf([collect(coin), collect(coin)]))).toContain("is collected twice");
    expect(await bench.failure(planOf([collect(coin), read(coin)]))).toContain("both spent and a reference input");
  });

  it("fails rather than leave out an output that it must spend", async () => {
    const bench = new Workbench(100, 20);
    const [coin] = bench.coins;
    expect(await bench.failure(planOf([read(coin)]), { mustSpend: [coin] })).toContain(
      "both spent and a reference input",
    );
  });

  it("does not select a coin that the transaction reads", async () => {
    const bench = new Workbench(100, 20);
    const reading = read(bench.coins[0]);
    const { inputs, referenceInputs } = await bench.run(planOf([reading, pay(bob, ADA)]));
    expect([inputs, referenceInputs]).toEqual([[bench.coins[1]], reading.refs]);
  });
});
