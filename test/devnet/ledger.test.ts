import { Tagged } from "cborg";
import { beforeEach, describe, expect, it } from "vitest";
import { fromHex } from "../../src/cardano/raw-cbor.js";
import { accountAddress, accountKeyHash } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { FakeClock } from "../support/fake-clock.js";
import { ADA, inputOf, rawTransaction } from "../support/raw-transaction.js";

const key = (scope) => ({ kind: "key", hash: accountKeyHash("alice", scope) });
const [stake, drep, poolId] = [key("stake"), key("drep"), key("payment").hash];
const [STAKE, DREP, POOL] = [[0, fromHex(stake.hash)], [0, fromHex(drep.hash)], fromHex(poolId)];
const REWARD_ACCOUNT = fromHex(`e0${stake.hash}`);
const ANCHOR = ["https://example.com", new Uint8Array(32)];

let devnet = null;
beforeEach(() => {
  devnet = new Devnet({ clock: new FakeClock() });
});

/** Submits and mines one transaction. Returns "accepted", or the reason why it was not. */
async function send(body, depositLovelace = 0n) {
  const inputs = devnet.truth.utxosAt(accountAddress("alice"));
  const tx = rawTransaction({ inputs, body, depositLovelace, scopes: ["payment", "stake", "drep"] });
  const outcome = await devnet.submit(tx.cbor);
  devnet.makeBlocks();
  return outcome.kind === "rejected" ? outcome.reason : outcome.kind;
}
const certify = (certificate, depositLovelace) => send({ 4: [certificate] }, depositLovelace);
const withdraw = (lovelace) => send({ 5: new Map([[REWARD_ACCOUNT, lovelace]]) }, -lovelace);

describe("stake accounts", () => {
  it("registers once, and refunds the deposit on leaving", async () => {
    expect(await certify([7, STAKE, 2n * ADA], 2n * ADA)).toBe("accepted");
    expect(devnet.truth.stakeAccount(stake)).toEqual({ rewardsLovelace: 0n });
    expect(await certify([0, STAKE], 2n * ADA)).toMatch(/registered/i);
    expect(await certify([8, STAKE, 2n * ADA], -2n * ADA)).toBe("accepted");
    expect(devnet.truth.stakeAccount(stake)).toBeUndefined();
  });

  it("empties the rewards with a withdrawal, after which the account may leave", async () => {
    devnet.seed.stakeAccount(stake, { rewardsLovelace: 7n * ADA, drep: "abstain" });
    expect(await certify([1, STAKE], -2n * ADA)).toMatch(/reward/i);
    expect(await withdraw(3n * ADA)).toMatch(/reward/i);
    expect(await withdraw(7n * ADA)).toBe("accepted");
    expect(await withdraw(7n * ADA)).toMatch(/reward/i);
    expect(await certify([1, STAKE], -2n * ADA)).toBe("accepted");
  });

  it("lets a key withdraw only while an earlier transaction's delegation of its votes stands", async () => {
    devnet.seed.stakeAccount(stake);
    devnet.seed.drep(drep);
    const refusal = /^ConwayWdrlNotDelegatedToDRep: .* must delegate its votes, in an earlier transaction/;
    expect(await withdraw(0n)).toMatch(refusal);
    expect(await send({ 4: [[9, STAKE, DREP]], 5: new Map([[REWARD_ACCOUNT, 0n]]) })).toMatch(refusal);
    expect(await certify([9, STAKE, DREP])).toBe("accepted");
    expect(await withdraw(0n)).toBe("accepted");
    expect(await certify([17, DREP, 500n * ADA], -500n * ADA)).toBe("accepted");
    expect(await withdraw(0n)).toMatch(refusal);
  });

  it("delegates only to a pool or DRep that exists", async () => {
    devnet.seed.stakeAccount(stake);
    expect(await certify([2, STAKE, POOL])).toMatch(/DelegateeStakePoolNotRegistered/);
    expect(await certify([9, STAKE, DREP])).toMatch(/DelegateeDRepNotRegistered/);
    expect(await certify([9, STAKE, [2]])).toBe("accepted");
    devnet.seed.pool(poolId);
    devnet.seed.drep(drep);
    expect(await certify([10, STAKE, POOL, DREP])).toBe("accepted");
    expect(devnet.truth.stakeAccount(stake)).toEqual({ rewardsLovelace: 0n, pool: poolId, drep: `key:${drep.hash}` });
  });

  it("has its rewards back after a rollback", async () => {
    devnet.seed.stakeAccount(stake, { rewardsLovelace: 7n * ADA, drep: "abstain" });
    expect(await withdraw(7n * ADA)).toBe("accepted");
    devnet.rollback(1, "drop");
    expect(devnet.truth.stakeAccount(stake).rewardsLovelace).toBe(7n * ADA);
  });
});

describe("pools", () => {
  const registration = (pledge) => [
    3,
    POOL,
    new Uint8Array(32),
    pledge,
    340n * ADA,
    new Tagged(30, [1, 10]),
    REWARD_ACCOUNT,
    [],
    [],
    null,
  ];

  it("takes a deposit for the registration, none for an update, and refunds none with the retirement", async () => {
    expect(await certify([4, POOL, 2])).toMatch(/registered/i);
    expect(await certify(registration(1))).toMatch(/conserved/i);
    expect(await certify(registration(1), 500n * ADA)).toBe("accepted");
    expect(await certify(registration(2), 500n * ADA)).toMatch(/conserved/i);
    expect(await certify(registration(2))).toBe("accepted");
    expect(await certify([4, POOL, 2], -500n * ADA)).toMatch(/conserved/i);
    expect(await certify([4, POOL, 2])).toBe("accepted");
    expect(devnet.truth.pool(poolId).retiringEpoch).toBe(2);
  });
});

describe("governance", () => {
  it("registers, updates and refunds a DRep, each only in its turn", async () => {
    expect(await certify([18, DREP, null])).toMatch(/DRepNotRegistered/);
    expect(await certify([16, DREP, 500n * ADA, null], 500n * ADA)).toBe("accepted");
    expect(await certify([16, DREP, 500n * ADA, null], 500n * ADA)).toMatch(/DRepAlreadyRegistered/);
    expect(await certify([18, DREP, ANCHOR])).toBe("accepted");
    expect(await certify([17, DREP, 500n * ADA], -1_000n * ADA)).toMatch(/conserved/i);
    expect(await certify([17, DREP, 500n * ADA], -500n * ADA)).toBe("accepted");
    expect(devnet.truth.drep(drep)).toBeUndefined();
  });

  it("takes a proposal only if the accounts that it names are registered, at the latest beside it", async () => {
    const DEPOSIT = 100_000n * ADA;
    const proposing = (action) => ({ 20: [[DEPOSIT, REWARD_ACCOUNT, action, ANCHOR]] });
    expect(await send(proposing([6]), DEPOSIT)).toMatch(/^ProposalReturnAccountDoesNotExist: register key:/);
    expect(await send({ 4: [[0, STAKE]], ...proposing([6]) }, DEPOSIT + 2n * ADA)).toBe("accepted");
    const paying = (account) => send(proposing([2, new Map([[account, 1]]), null]), DEPOSIT);
    expect(await paying(fromHex(`e0${drep.hash}`))).toMatch(/^TreasuryWithdrawalReturnAccountsDoNotExist/);
    expect(await paying(REWARD_ACCOUNT)).toBe("accepted");
  });

  it("takes votes only from a known voter on a proposal that paid its deposit", async () => {
    devnet.seed.stakeAccount(stake);
    const propose = (lovelace) => send({ 20: [[lovelace, REWARD_ACCOUNT, [6], ANCHOR]] }, lovelace);
    const vote = (txHash) =>
      send({ 19: new Map([[[2, DREP[1]], new Map([[inputOf({ txHash, outputIndex: 0 }), [1, null]]])]]) });
    expect(await propose(5n * ADA)).not.toBe("accepted");
    expect(await propose(100_000n * ADA)).toBe("accepted");
    const [{ hash }] = devnet.truth.transactions();
    expect(await vote(hash)).toMatch(/VotersDoNotExist/);
    devnet.seed.drep(drep);
    expect(await vote("ab".repeat(32))).toMatch(/GovActionsDoNotExist/);
    expect(await vote(hash)).toBe("accepted");
  });
});
