import { encode } from "cborg";
import { describe, expect, it } from "vitest";
import { blake2b256 } from "../../../src/cardano/blake2b.js";
import { fromHex, toHex } from "../../../src/cardano/raw-cbor.js";
import { expectsRedeemer, expectsUnit, redeemerEqualsDatum } from "../../support/validators.js";
import {
  ADA,
  alice,
  attach,
  bob,
  cbor,
  collect,
  dave,
  int,
  lovelaceOf,
  pay,
  planOf,
  read,
  refOf,
  signer,
  token,
  Workbench,
} from "./workbench.js";

const answer = expectsRedeemer(42);
const GOLD = token("gold");
const unlock = (utxos, redeemer, datum) => ({
  type: "script_collect_from",
  source: { refs: utxos.map(refOf) },
  redeemer,
  datum,
});
const lock = (bench, { address }, fields = { inlineDatum: "00" }) =>
  bench.seed({ address, lovelace: 20n * ADA, ...fields });
const unlockAnswer = (bench, fields) => planOf([unlock([lock(bench, answer)], int(42)), attach(answer)], fields);

describe("spending from a script", () => {
  it.each(["plutusV1", "plutusV2", "plutusV3"])("locks under a datum's hash and unlocks, with %s", async (language) => {
    const bench = new Workbench(100);
    const { address, envelope } = redeemerEqualsDatum(language);
    // No encoder would choose these bytes, so any re-encoding changes the hash.
    const datum = "d879821800bf0102ff";
    const hash = blake2b256(fromHex(datum));
    const { outputs } = await bench.run(planOf([pay(address, 20n * ADA, {}, { datum: { hash } })]));
    const validator = attach({ script: { language, cbor: envelope } });
    const attempt = (redeemer, given) =>
      planOf([unlock([outputs[0]], redeemer, given), pay(bob, 20n * ADA), validator]);

    expect(await bench.failure(attempt(int(1), cbor(datum)))).toMatch(/^scriptFailed: /);
    expect(await bench.failure(attempt(cbor(datum)))).toContain(`The datum with hash ${hash} is needed`);
    expect(await bench.failure(attempt(cbor(datum), int(1)))).toContain(`not ${hash}`);
    await bench.run(attempt(cbor(datum), cbor(datum)));
    expect([bench.balance(address), bench.balance(bob)]).toEqual([0n, 20n * ADA]);
  });

  it("keeps an inline datum's bytes, and does not attach it again", async () => {
    const bench = new Workbench(100);
    const validator = redeemerEqualsDatum("plutusV2");
    const datum = cbor("d879811800");
    const { outputs } = await bench.run(planOf([pay(validator.address, 5n * ADA, {}, { datum: { inline: datum } })]));
    expect(outputs[0].inlineDatum).toBe(datum.cbor);
    const structured = { kind: "constructor", index: 0n, fields: [int(0)] };
    const { witnesses } = await bench.run(planOf([unlock([outputs[0]], structured, datum), attach(validator)]));
    expect(witnesses[4]).toBeUndefined();
  });

  it("attaches two encodings of one datum, for scripts of three versions", async () => {
    const bench = new Workbench(100);
    const datums = { plutusV1: "8101", plutusV2: "9f01ff", plutusV3: "8101" };
    const intents = Object.entries(datums).flatMap(([language, datum]) => {
      const validator = redeemerEqualsDatum(language);
      const utxo = lock(bench, validator, { datumHash: blake2b256(fromHex(datum)) });
      return [unlock([utxo], cbor(datum), cbor(datum)), attach(validator)];
    });
    expect((await bench.run(planOf(intents))).witnesses[4]).toHaveLength(2);
  });

  it("points each redeemer at its own input, whatever coins join them", async () => {
    const bench = new Workbench(4, 4, 4, 4, 4, 4);
    const validators = [1, 2, 3].map((expected) => expectsRedeemer(expected));
    const intents = validators.flatMap((validator, index) => [
      unlock([lock(bench, validator)], int(index + 1)),
      attach(validator),
    ]);
    const { inputs } = await bench.run(planOf([...intents, attach(answer), pay(bob, 78n * ADA)]));
    expect(inputs).toHaveLength(8);
  });

  it("lets the fee payer stand in for a sender that is not written", async () => {
    const bench = new Workbench(100);
    const { feeLovelace } = await bench.run(unlockAnswer(bench, { sender: undefined, feePayer: { address: alice } }));
    expect(bench.balance(alice)).toBe(120n * ADA - feeLovelace);
  });

  it("names a missing script, a missing redeemer and a redeemer that nothing takes", async () => {
    const bench = new Workbench(100);
    const utxo = lock(bench, answer);
    expect(await bench.failure(planOf([unlock([utxo], int(42))]))).toContain(
      `Script ${answer.hash} is needed for spending`,
    );
    expect(await bench.failure(planOf([collect(utxo), attach(answer)]))).toContain("needs a redeemer for spending");
    expect(await bench.failure(planOf([unlock(bench.coins, int(42))]))).toContain("but a key guards that");
  });
});

describe("evaluation", () => {
  const costing = (memoryOf) => {
    let calls = 0;
    const evaluate = async () => ({
      kind: "evaluated",
      costs: [{ purpose: "spend", index: 0, units: { memory: memoryOf(++calls), steps: 1n } }],
    });
    return { ledger: { evaluate } };
  };

  it("evaluates again until the budget covers the final bytes", async () => {
    const bench = new Workbench(100);
    const { summary, unsignedCbor } = await bench.built(
      unlockAnswer(bench),
      costing((call) => (call < 2 ? 0x1000n : 0x2345n)),
    );
    expect(unsignedCbor).toContain("8219234501");
    expect(summary).toContain("as collateral");
  });

  it("gives up on costs that keep rising, are over the limit, or are left out", async () => {
    const bench = new Workbench(100);
    const plan = unlockAnswer(bench);
    expect(await bench.failure(plan, costing(BigInt))).toMatch(/^scriptFailed: .*still rising/);
    expect(
      await bench.failure(
        plan,
        costing(() => 10n ** 9n),
      ),
    ).toMatch(/^tooLarge: The scripts use 1000000000 memory units/);
    const evaluate = async () => ({ kind: "evaluated", costs: [] });
    expect(await bench.failure(plan, { ledger: { evaluate } })).toContain("gave no cost for spending");
  });
});

describe("the safe zone", () => {
  const farAhead = { defaultValidToSlot: 1_000_000 };

  it.each([
    [{ network: "preprod" }, 129_600],
    [{ network: "preview" }, 25_920],
    [{ network: "testnet-42", safeZoneSlots: 300 }, 300],
  ])("of %j lowers a default expiry to %i slots after the tip", async (request, slots) => {
    const bench = new Workbench(100);
    bench.passSlots(50);
    expect((await bench.run(unlockAnswer(bench), { ...farAhead, ...request })).validToSlot).toBe(50 + slots);
  });

  it("refuses a written slot beyond it, by name", async () => {
    const bench = new Workbench(100);
    expect(await bench.failure(unlockAnswer(bench, { validToSlot: 129_601 }))).toMatch(
      /^invalid: valid_to_slot 129601 is too far ahead.* by slot 129600, the end of the safe zone/,
    );
    expect(await bench.failure(unlockAnswer(bench, { validFromSlot: 129_600 }), farAhead)).toMatch(
      /^invalid: valid_from_slot 129600 is too far ahead/,
    );
    await bench.run(unlockAnswer(bench, { validToSlot: 129_600 }));
  });

  it("does not bind a transaction that runs no Plutus script", async () => {
    expect((await new Workbench(100).run(planOf([pay(bob, ADA)]), farAhead)).validToSlot).toBe(1_000_000);
  });

  it("is enforced by the devnet", async () => {
    const bench = new Workbench(100);
    const plan = unlockAnswer(bench);
    const signedCbor = await bench.sign(plan, await bench.built(plan, { ...farAhead, safeZoneSlots: 129_601 }));
    expect((await bench.devnet.submit(signedCbor)).reason).toMatch(/^TimeTranslationPastHorizon/);
  });
});

describe("Plutus minting", () => {
  const assets = [{ assetName: "6869", quantity: 7n }];

  it("mints under several policies, each with its redeemer, to a receiver with a datum", async () => {
    const bench = new Workbench(100);
    const policies = [1, 2, 3].map((expected) => expectsRedeemer(expected));
    const intents = policies.flatMap((policy, index) => [
      {
        type: "script_minting",
        policyId: policy.hash,
        assets,
        redeemer: int(index + 1),
        receiver: bob,
        datum: int(index),
      },
      attach(policy),
    ]);
    const { outputs } = await bench.run(planOf(intents));
    expect(outputs.map(({ inlineDatum }) => inlineDatum)).toEqual(["00", "01", "02", undefined]);
    for (const { hash } of policies) expect(bench.balance(bob, `${hash}6869`)).toBe(7n);
    expect(await bench.failure(planOf([intents[0], { ...intents[0], redeemer: int(9) }]))).toContain(
      "is given two redeemers",
    );
  });

  it.each(["plutusV1", "plutusV2"])("gives a %s policy in a minting intent the unit redeemer", async (language) => {
    const bench = new Workbench(100);
    const { script, hash } = expectsUnit(language);
    await bench.run(planOf([{ type: "minting", policy: { script }, assets }]));
    expect(bench.balance(alice, `${hash}6869`)).toBe(7n);
  });
});

describe("collateral", () => {
  it("returns its tokens, and states the total", async () => {
    const bench = new Workbench();
    const coin = bench.devnet.fund(alice, 10n * ADA, { [GOLD]: 5n });
    const { body, collateral, feeLovelace } = await bench.run(unlockAnswer(bench));
    const total = Math.ceil(Number(feeLovelace) * 1.5);
    expect([collateral, body[17]]).toEqual([[coin], total]);
    expect(body[16][1]).toEqual([10_000_000 - total, { [GOLD.slice(0, 56)]: { [GOLD.slice(56)]: 5 } }]);
  });

  it("takes several outputs when one cannot pay for its tokens' return", async () => {
    const bench = new Workbench();
    for (const _ of [1, 2]) bench.devnet.fund(alice, 1_100_000n, { [GOLD]: 1n });
    expect((await bench.run(unlockAnswer(bench))).collateral).toHaveLength(2);
  });

  it("puts up the whole of an output whose rest is too little to return", async () => {
    const bench = new Workbench(1);
    const { body } = await bench.run(unlockAnswer(bench));
    expect([body[16], body[17]]).toEqual([undefined, 1_000_000]);
  });

  it("comes from the collateral payer, who must sign, and never from an output with a datum or script", async () => {
    const bench = new Workbench(100);
    bench.seed({ address: dave, lovelace: 50n * ADA, inlineDatum: "01" });
    bench.seed({ address: dave, lovelace: 50n * ADA, referenceScript: answer.script });
    const plan = unlockAnswer(bench, {
      collateralPayer: { address: dave },
      signers: [signer("alice"), signer("dave")],
    });
    expect(await bench.failure(plan)).toContain(`insufficientFunds: The collateral payer ${dave} lacks`);
    const coin = bench.devnet.fund(dave, 5n * ADA);
    expect(await bench.failure({ ...plan, signers: [signer("alice")] })).toContain(
      `must sign for collateral from ${dave}`,
    );
    expect(await bench.failure({ ...plan, collateralPayer: { address: answer.address } })).toContain(
      "must come from a key's address",
    );
    expect((await bench.run(plan)).collateral).toEqual([coin]);
    expect(bench.balance(dave)).toBe(105n * ADA);
  });
});

describe("reference scripts", () => {
  it("publishes a script, and then runs it from there", async () => {
    const bench = new Workbench(100);
    const referenceScript = toHex(encode([3, fromHex(answer.script.cbor)]));
    const { outputs } = await bench.run(planOf([pay(bob, 0n, {}, { referenceScript })]));
    expect(outputs[0].referenceScriptHash).toBe(answer.hash);
    const { witnesses } = await bench.run(
      planOf([unlock([lock(bench, answer)], int(42)), read(outputs[0]), attach(answer)]),
    );
    expect(Object.keys(witnesses)).toEqual(["0", "5"]);
  });

  it("pays in tiers for every script that is read or spent, used or not", async () => {
    const bench = new Workbench();
    const { script } = expectsRedeemer(0, 14_000);
    const carriers = bench.devnet.seed.outputs(
      Array(15).fill({ address: alice, lovelace: 100n * ADA, referenceScript: script }),
    );
    expect(await bench.failure(planOf([read(...carriers)]))).toMatch(
      /^tooLarge: .* reference scripts, and the limit is 204800/,
    );
    const { feeLovelace, signedCbor, outputs } = await bench.run(
      planOf([collect(carriers[0]), read(...carriers.slice(1, 4))]),
    );
    const scriptFee = 25_600 * 15 + 25_600 * 18 + Math.floor((script.cbor.length * 2 - 51_200) * 21.6);
    expect(Number(feeLovelace)).toBe(155_381 + 44 * (signedCbor.length / 2 + 2) + scriptFee);
    expect(lovelaceOf(outputs[0])).toBe(100n * ADA - feeLovelace);
  });
});

describe("a UTxO filter", () => {
  it("spends the best matches up to its limit, and on a rebuild the earlier choice", async () => {
    const bench = new Workbench(100);
    const [, small, medium, large] = [2n, 5n, 7n, 9n].map((ada) => lock(bench, answer, { lovelace: ada * ADA }));
    const field = { unit: "lovelace" };
    const planFor = (value) => {
      const filter = {
        test: { kind: "number", field, is: "gt", value },
        order: [{ field, descending: true }],
        limit: 2,
      };
      return planOf([
        { type: "script_collect_from", source: { address: answer.address, filter }, redeemer: int(42) },
        attach(answer),
      ]);
    };
    expect(await bench.failure(planFor(9n * ADA))).toBe(
      `missingInput: No unspent output at ${answer.address} matches utxo_filter`,
    );
    expect(new Set((await bench.built(planFor(2n * ADA), { mustSpend: [small] })).inputs)).toEqual(
      new Set([small, large]),
    );
    expect(new Set((await bench.run(planFor(2n * ADA))).inputs)).toEqual(new Set([medium, large]));
  });
});
