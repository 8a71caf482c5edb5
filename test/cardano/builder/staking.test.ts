import { bech32 } from "bech32";
import { describe, expect, it } from "vitest";
import { fromHex } from "../../../src/cardano/raw-cbor.js";
import { accountAddress, accountKeyHash } from "../../../src/devnet/accounts.js";
import { expectsRedeemer } from "../../support/validators.js";
import {
  ADA,
  alice,
  attach,
  bob,
  builder,
  carol,
  collect,
  dave,
  int,
  lovelaceOf,
  pay,
  planOf,
  rewardAddress,
  signer,
  Workbench,
} from "./workbench.js";

const credential = { kind: "key", hash: accountKeyHash("alice", "stake") };
const stakeAddress = rewardAddress(credential);
const signers = [signer("alice"), signer("alice", "stake")];
const register = { type: "stake_registration", stakeAddress };
const deregister = { type: "stake_deregistration", stakeAddress };
const withdraw = (lovelace, fields) => ({ type: "stake_withdrawal", rewardAddress: stakeAddress, lovelace, ...fields });
const OPERATOR = accountKeyHash("operator", "payment");

function withAccount(rewardsLovelace, ...ada) {
  const bench = new Workbench(...ada);
  bench.devnet.seed.stakeAccount(credential, { rewardsLovelace, drep: "abstain" });
  return bench;
}

describe("stake accounts", () => {
  it("registers by a base address, delegates, and deregisters", async () => {
    const bench = new Workbench(100);
    bench.devnet.seed.pool(OPERATOR);
    const registered = await bench.run(planOf([{ ...register, stakeAddress: accountAddress("alice") }]));
    expect(bench.balance(alice)).toBe(98n * ADA - registered.feeLovelace);

    const delegate = {
      type: "stake_delegation",
      stakeAddress,
      poolId: bech32.encode("pool", bech32.toWords(fromHex(OPERATOR))),
    };
    expect(await bench.failure(planOf([delegate]))).toContain(
      "for certificate 0 (stake_delegation); add {ref: account://alice, scope: stake}",
    );
    expect((await bench.run(planOf([delegate], { signers }))).body[4]).toEqual([[2, [0, credential.hash], OPERATOR]]);
    expect(bench.devnet.truth.stakeAccount(credential).pool).toBe(OPERATOR);

    await bench.run(planOf([{ ...deregister, refundAddress: bob }], { signers }));
    expect([bench.devnet.truth.stakeAccount(credential), bench.balance(bob)]).toEqual([undefined, 2n * ADA]);
  });

  it("states the deposit when it deregisters, and when it registers an account whose key signs", async () => {
    const bench = new Workbench(100);
    const certified = async (intent, fields) => {
      const { body, requiredKeyHashes } = await bench.run(planOf([intent], fields));
      return [body[4], requiredKeyHashes.includes(credential.hash)];
    };
    const account = [0, credential.hash];
    expect(await certified(register, { signers })).toEqual([[[7, account, 2e6]], true]);
    expect(await certified(deregister, { signers })).toEqual([[[8, account, 2e6]], true]);
    expect(await certified(register)).toEqual([[[0, account]], false]);
  });

  it("registers a script's account without running the script", async () => {
    const { hash } = expectsRedeemer(1);
    const intent = { ...register, stakeAddress: rewardAddress({ kind: "script", hash }) };
    expect((await new Workbench(100).run(planOf([intent], { signers }))).body[4]).toEqual([[0, [1, hash]]]);
  });

  it.each([
    ["registers and deregisters", false],
    ["deregisters and registers", true],
  ])("balances a transaction that %s one account", async (_, isRegistered) => {
    for (const refundAddress of [bob, undefined]) {
      const bench = isRegistered ? withAccount(0n, 100) : new Workbench(100);
      const intents = [register, { ...deregister, refundAddress }];
      const { feeLovelace } = await bench.run(planOf(isRegistered ? intents.toReversed() : intents, { signers }));
      const refunded = refundAddress ? 2n * ADA : 0n;
      expect([bench.balance(alice), bench.balance(bob)]).toEqual([100n * ADA - refunded - feeLovelace, refunded]);
      expect(bench.devnet.truth.stakeAccount(credential) !== undefined).toBe(isRegistered);
    }
  });

  it("withdraws the last rewards and deregisters in one transaction, which only the second judge can take", async () => {
    const plan = planOf([withdraw(7n * ADA), deregister], { signers });
    const { outputs, feeLovelace } = await withAccount(7n * ADA, 100).built(plan);
    expect(outputs.map(lovelaceOf)).toEqual([109n * ADA - feeLovelace]);
  });

  it("refunds the sender by default, even when change goes elsewhere", async () => {
    const { outputs } = await withAccount(0n, 100).run(planOf([deregister], { signers, changeAddress: carol }));
    expect(outputs.map(({ address }) => address)).toEqual([carol, alice]);
    expect(lovelaceOf(outputs[1])).toBe(2n * ADA);
  });

  it("puts a refund after the change, and a withdrawal's output in its intent's place", async () => {
    const intents = [{ ...deregister, refundAddress: carol }, pay(bob, 3n * ADA)];
    const refunded = await withAccount(0n, 100).run(planOf(intents, { signers }));
    expect(refunded.outputs.map(({ address }) => address)).toEqual([bob, alice, carol]);
    const withdrawing = [withdraw(7n * ADA, { receiver: carol }), pay(bob, 3n * ADA)];
    const withdrawn = await withAccount(7n * ADA, 100).run(planOf(withdrawing, { signers }));
    expect(withdrawn.outputs.map(({ address }) => address)).toEqual([carol, bob, alice]);
  });

  it("refuses to send a receiver rewards that are below the minimum ada", async () => {
    const plan = planOf([withdraw(4_000n, { receiver: bob })], { signers });
    expect(await withAccount(4_000n, 100).failure(plan)).toContain(`pays 4000 lovelace to ${bob}, which is below`);
  });

  it("cannot lose a deposit that the backend overstates, since the ledger refuses the balance", async () => {
    const bench = new Workbench(1_000);
    const plan = planOf([register]);
    const parameters = { ...(await bench.devnet.parameters()), keyDepositLovelace: 200n * ADA };
    const signedCbor = await bench.sign(plan, await bench.built(plan, { parameters }));
    expect(await bench.devnet.submit(signedCbor)).toMatchObject({ kind: "rejected" });
  });

  it("withdraws to a receiver", async () => {
    const bench = withAccount(7n * ADA, 100);
    const { body } = await bench.run(planOf([withdraw(7n * ADA, { receiver: bob })], { signers }));
    expect(body[5]).toEqual({ [`e0${credential.hash}`]: 7e6 });
    expect([bench.balance(bob), bench.devnet.truth.stakeAccount(credential).rewardsLovelace]).toEqual([7n * ADA, 0n]);
  });

  it("spends an input even when rewards pay for everything", async () => {
    const plan = planOf([withdraw(50n * ADA)], { signers });
    expect(await withAccount(50n * ADA).failure(plan)).toMatch(
      /^insufficientFunds: .*every transaction must spend one/,
    );
    const bench = withAccount(50n * ADA, 3);
    const { inputs, feeLovelace } = await bench.run(plan);
    expect([inputs, bench.balance(alice)]).toEqual([bench.coins, 53n * ADA - feeLovelace]);
  });

  it("runs the scripts of withdrawals and certificates, beside keys", async () => {
    const bench = withAccount(ADA, 100);
    const scripts = [1, 2].map((expected) => ({ ...expectsRedeemer(expected), redeemer: int(expected) }));
    const accounts = scripts.map(({ hash, redeemer }) => {
      bench.devnet.seed.stakeAccount({ kind: "script", hash });
      return { address: rewardAddress({ kind: "script", hash }), redeemer };
    });
    const withdrawals = accounts.map(({ address, redeemer }) =>
      withdraw(0n, { rewardAddress: address, redeemer, receiver: bob }),
    );
    const { outputs } = await bench.run(planOf([withdraw(ADA), ...withdrawals, ...scripts.map(attach)], { signers }));
    expect(outputs).toHaveLength(1);
    const certificates = accounts.map(({ address, redeemer }) => ({ ...deregister, stakeAddress: address, redeemer }));
    await bench.run(planOf([deregister, ...certificates, ...scripts.map(attach)], { signers }));
    expect(bench.devnet.truth.stakeAccount({ kind: "script", hash: scripts[1].hash })).toBeUndefined();
  });

  it("refuses the same certificate or withdrawal twice", async () => {
    expect(await builder.check(planOf([register, register, withdraw(1n), withdraw(1n)]), "preprod")).toEqual([
      "stake_registration 2: an earlier intent makes the same certificate",
      `stake_withdrawal 2: an earlier intent already withdraws from ${stakeAddress}`,
    ]);
  });
});

describe("deposits", () => {
  const ada = (utxos) =>
    utxos.map((utxo) => Math.ceil(Number(lovelaceOf(utxo)) / 1e6)).sort((left, right) => left - right);

  it.each([
    // The sender collects `collected` ada, pays 10 to itself, and holds one more output of 50.
    ["AUTO", 20, [20], [8, 10]],
    ["AUTO", 12, [12, 50], [10, 50]],
    ["CHANGE_OUTPUT", 20, [20], [8, 10]],
    ["ANY_OUTPUT", 20, [20], [8, 10]],
    ["ANY_OUTPUT", 12, [12], [2, 8]],
    ["NEW_UTXO_SELECTION", 20, [20, 50], [10, 58]],
  ])("under %s with %i ada collected, spends %j and makes %j", async (depositMode, collected, spent, made) => {
    const bench = new Workbench(collected, 50);
    const { inputs, outputs } = await bench.run(
      planOf([collect(bench.coins[0]), pay(alice, 10n * ADA), register], { depositMode }),
    );
    expect([ada(inputs), ada(outputs)]).toEqual([spent, made]);
  });

  it("takes no new input under CHANGE_OUTPUT", async () => {
    const bench = new Workbench(12, 50);
    const plan = planOf([collect(bench.coins[0]), pay(alice, 10n * ADA), register], { depositMode: "CHANGE_OUTPUT" });
    expect(await bench.failure(plan)).toMatch(
      /^insufficientFunds: .*Deposits take 2000000 lovelace, under deposit_mode CHANGE_OUTPUT$/,
    );
  });

  it("charges a deposit payer the deposit and no more", async () => {
    const bench = new Workbench(100);
    bench.devnet.fund(dave, 10n * ADA);
    const { feeLovelace } = await bench.run(
      planOf([register], { depositPayer: dave, signers: [signer("alice"), signer("dave")] }),
    );
    expect([bench.balance(dave), bench.balance(alice)]).toEqual([8n * ADA, 100n * ADA - feeLovelace]);
  });

  it("charges a fee payer both, when it is the deposit payer too", async () => {
    const bench = new Workbench(100);
    bench.devnet.fund(dave, 10n * ADA);
    const plan = planOf([register], {
      feePayer: { address: dave },
      depositPayer: dave,
      depositMode: "CHANGE_OUTPUT",
      signers: [signer("dave")],
    });
    const { feeLovelace } = await bench.run(plan);
    expect([bench.balance(dave), bench.balance(alice)]).toEqual([8n * ADA - feeLovelace, 100n * ADA]);
  });

  it("takes it from the sender's change when that goes to the deposit payer", async () => {
    const bench = new Workbench(100);
    const { feeLovelace } = await bench.run(
      planOf([register], { changeAddress: dave, depositPayer: dave, depositMode: "CHANGE_OUTPUT" }),
    );
    expect(bench.balance(dave)).toBe(98n * ADA - feeLovelace);
  });

  it("falls back under AUTO to an output to a deposit payer that has no coins", async () => {
    const bench = new Workbench(100);
    const planFor = (lovelace) => planOf([pay(dave, lovelace), register], { depositPayer: dave });
    expect(await bench.failure(planFor(2n * ADA))).toContain(`The deposit payer ${dave} lacks 2000000 lovelace`);
    await bench.run(planFor(5n * ADA));
    expect(bench.balance(dave)).toBe(3n * ADA);
  });
});

describe("pools", () => {
  const pool = {
    operator: OPERATOR,
    vrfKeyHash: "77".repeat(32),
    rewardAccount: `e0${credential.hash}`,
    owners: [credential.hash],
    pledgeLovelace: 1_000n * ADA,
    costLovelace: 340n * ADA,
    margin: { numerator: 1n, denominator: 50n },
    metadataUrl: "https://pool.example/p.json",
    metadataHash: "88".repeat(32),
    relays: [
      { kind: "address", port: 3001, ipv4: "192.0.2.1", ipv6: "2001:db8::1" },
      { kind: "hostName", port: 3002, dnsName: "relay.example" },
      { kind: "multiHostName", dnsName: "relays.example" },
    ],
  };
  const fields = { signers: [...signers, signer("operator")] };

  it("registers with a deposit, updates without one, and retires", async () => {
    const bench = new Workbench(1_000);
    const registration = { type: "pool_registration", pool };
    expect(await bench.failure(planOf([registration], { signers }))).toContain(`Key ${OPERATOR} must sign`);
    const registered = await bench.run(planOf([registration], fields));
    expect(bench.balance(alice)).toBe(500n * ADA - registered.feeLovelace);
    const relays = [
      [0, 3001, "c0000201", "b80d0120000000000000000001000000"],
      [1, 3002, "relay.example"],
      [2, "relays.example"],
    ];
    expect(registered.body[4]).toEqual([
      [
        3,
        OPERATOR,
        pool.vrfKeyHash,
        1e9,
        340e6,
        [1, 50],
        pool.rewardAccount,
        pool.owners,
        relays,
        [pool.metadataUrl, pool.metadataHash],
      ],
    ]);

    const updated = await bench.run(
      planOf([{ type: "pool_update", pool: { ...pool, costLovelace: 400n * ADA } }], fields),
    );
    expect(lovelaceOf(updated.outputs[0])).toBe(lovelaceOf(updated.inputs[0]) - updated.feeLovelace);
    expect(updated.body[4][0].slice(0, 5)).toEqual([3, OPERATOR, pool.vrfKeyHash, 1e9, 400e6]);

    const retired = await bench.run(planOf([{ type: "pool_retirement", poolId: OPERATOR, epoch: 3 }], fields));
    expect([retired.body[4], bench.devnet.truth.pool(OPERATOR).retiringEpoch]).toEqual([[[4, OPERATOR, 3]], 3]);
  });

  it.each([
    [{ vrfKeyHash: undefined }, "vrfKeyHash is missing"],
    [{ metadataHash: undefined }, "poolMetadataHash is missing"],
    [{ margin: { numerator: 2n, denominator: 1n } }, "margin 2/1 is not between 0 and 1"],
    [{ rewardAccount: `e1${OPERATOR}` }, "is for mainnet"],
    [{ rewardAccount: `60${OPERATOR}` }, "is not a reward address"],
    [{ blsKey: {} }, "blsKey is not supported"],
    [{ relays: [{ kind: "address", ipv4: "300.1.1.1" }] }, "is not an IPv4 address"],
    [{ relays: [{ kind: "hostName", port: 70_000, dnsName: "a" }] }, "relay port 70000"],
  ])("refuses parameters in case %#", async (changes, expected) => {
    const plan = planOf([{ type: "pool_registration", pool: { ...pool, ...changes } }]);
    expect(await builder.check(plan, "preprod")).toEqual([expect.stringContaining(expected)]);
  });
});
