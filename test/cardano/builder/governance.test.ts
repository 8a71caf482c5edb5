import { describe, expect, it } from "vitest";
import { accountKeyHash } from "../../../src/devnet/accounts.js";
import { expectsRedeemer } from "../../support/validators.js";
import { ADA, alice, attach, bob, builder, int, planOf, rewardAddress, signer, Workbench } from "./workbench.js";

const drep = { kind: "key", hash: accountKeyHash("alice", "drep") };
const account = { kind: "key", hash: accountKeyHash("alice", "stake") };
const anchor = { url: "https://gov.example/a.json", hash: "99".repeat(32) };
const ANCHOR = [anchor.url, anchor.hash];
const ACTION = { txHash: "aa".repeat(32), outputIndex: 1 };
const signers = ["payment", "stake", "drep", "committeeHot"].map((scope) => signer("alice", scope));
const propose = (action, fields) => ({
  type: "governance_proposal",
  action,
  returnAddress: rewardAddress(account),
  anchor,
  ...fields,
});
const vote = (tag, hash, choice, fields) => ({
  type: "voting",
  voter: `820${tag}581c${hash}`,
  actionTxHash: ACTION.txHash,
  actionIndex: ACTION.outputIndex,
  vote: choice,
  ...fields,
});

function governed() {
  const bench = new Workbench(200_000);
  bench.devnet.seed.stakeAccount(account);
  bench.devnet.seed.proposal(ACTION);
  return bench;
}

describe("DReps", () => {
  it("registers with a deposit, updates, and deregisters with a refund", async () => {
    const bench = new Workbench(1_000);
    const registered = await bench.run(planOf([{ type: "drep_registration", credential: drep, anchor }], { signers }));
    expect(registered.body[4]).toEqual([[16, [0, drep.hash], 500e6, ANCHOR]]);
    expect(bench.balance(alice)).toBe(500n * ADA - registered.feeLovelace);

    const updated = await bench.run(planOf([{ type: "drep_update", credential: drep }], { signers }));
    expect(updated.body[4]).toEqual([[18, [0, drep.hash], null]]);

    const left = await bench.run(
      planOf([{ type: "drep_deregistration", credential: drep, refundAddress: bob }], { signers }),
    );
    expect(left.body[4]).toEqual([[17, [0, drep.hash], 500e6]]);
    expect([bench.balance(bob), bench.devnet.truth.drep(drep)]).toEqual([500n * ADA, undefined]);
  });

  it("balances with a written deposit and refund", async () => {
    const intents = [
      { type: "drep_registration", credential: drep, depositLovelace: 30n * ADA },
      { type: "drep_deregistration", credential: drep, refundLovelace: 7n * ADA },
    ];
    const { outputs, feeLovelace } = await new Workbench(100).built(planOf(intents, { signers }));
    expect(outputs[0].amounts[0].quantity).toBe(77n * ADA - feeLovelace);
  });

  it("registers and deregisters in one transaction", async () => {
    const bench = new Workbench(1_000);
    const intents = [
      { type: "drep_registration", credential: drep },
      { type: "drep_deregistration", credential: drep, refundAddress: bob },
    ];
    const { feeLovelace } = await bench.run(planOf(intents, { signers }));
    expect([bench.balance(alice), bench.balance(bob)]).toEqual([500n * ADA - feeLovelace, 500n * ADA]);
  });

  it("registers a script as a DRep", async () => {
    const bench = new Workbench(1_000);
    const script = expectsRedeemer(5);
    const credential = { kind: "script", hash: script.hash };
    await bench.run(planOf([{ type: "drep_registration", credential, redeemer: int(5) }, attach(script)]));
    expect(bench.devnet.truth.drep(credential)).toEqual({ depositLovelace: 500n * ADA });
  });

  it.each([
    ["abstain", [2], "abstain"],
    ["noConfidence", [3], "noConfidence"],
    [drep, [0, drep.hash], `key:${drep.hash}`],
    [{ kind: "script", hash: drep.hash }, [1, drep.hash], `script:${drep.hash}`],
    [{ cbor: `8200581c${drep.hash}` }, [0, drep.hash], `key:${drep.hash}`],
  ])("delegates votes in case %#", async (choice, encoded, expected) => {
    const bench = governed();
    for (const kind of ["key", "script"]) bench.devnet.seed.drep({ kind, hash: drep.hash });
    const { body } = await bench.run(
      planOf([{ type: "voting_delegation", address: rewardAddress(account), drep: choice }], { signers }),
    );
    expect(body[4]).toEqual([[9, [0, account.hash], encoded]]);
    expect(bench.devnet.truth.stakeAccount(account).drep).toBe(expected);
  });
});

describe("proposals, votes and donations", () => {
  it("proposes with the deposit", async () => {
    const bench = governed();
    const { body, feeLovelace } = await bench.run(planOf([propose("8106")]));
    expect(body[20]).toEqual([[100_000e6, `e0${account.hash}`, [6], ANCHOR]]);
    expect(bench.balance(alice)).toBe(100_000n * ADA - feeLovelace);
  });

  it("runs the guardrail script of a treasury withdrawal", async () => {
    const guardrail = expectsRedeemer(5);
    const action = `8302a1581de0${account.hash}01581c${guardrail.hash}`;
    const planFor = (redeemer) => planOf([propose(action, { redeemer }), attach(guardrail)]);
    expect(await governed().failure(planFor(int(6)))).toMatch(/^scriptFailed/);
    expect((await governed().run(planFor(int(5)))).body[20][0][2]).toEqual([
      2,
      { [`e0${account.hash}`]: 1 },
      guardrail.hash,
    ]);
  });

  it("votes as a committee member, as key and script DReps, and as a pool", async () => {
    const bench = governed();
    const script = expectsRedeemer(5);
    const [member, pool] = ["committeeHot", "payment"].map((scope) => accountKeyHash("alice", scope));
    bench.devnet.seed.pool(pool);
    for (const credential of [drep, { kind: "script", hash: script.hash }]) bench.devnet.seed.drep(credential);
    const intents = [
      vote(4, pool, "abstain"),
      vote(2, drep.hash, "yes", { anchor }),
      vote(3, script.hash, "no", { redeemer: int(5) }),
      vote(0, member, "no"),
      attach(script),
    ];
    const { body } = await bench.run(planOf(intents, { signers }));
    const on = (procedure) => ({ [`${ACTION.txHash},1`]: procedure });
    expect(body[19]).toEqual({
      [`0,${member}`]: on([0, null]),
      [`2,${drep.hash}`]: on([1, ANCHOR]),
      [`3,${script.hash}`]: on([0, null]),
      [`4,${pool}`]: on([2, null]),
    });
    expect(await bench.failure(planOf([intents[1]]))).toContain(`must sign for the vote of DRep ${drep.hash}`);
  });

  it("donates to the treasury", async () => {
    const bench = new Workbench(100);
    const donation = { type: "donation", currentTreasuryLovelace: 123n, donationLovelace: 5n * ADA };
    const { body, feeLovelace } = await bench.run(planOf([donation]));
    expect([body[21], body[22], bench.balance(alice)]).toEqual([123, 5e6, 95n * ADA - feeLovelace]);
    expect(await bench.failure(planOf([donation, donation]))).toContain("only one donation");
  });

  it.each([
    [[propose("8106", { anchor: undefined })], "takes no proposal without them"],
    [[propose("8106", { anchor: { url: anchor.url } })], "anchor_url needs anchor_hash"],
    [[propose("8106", { anchor: { ...anchor, url: "u".repeat(129) } })], "128"],
    [[propose("8109")], "gov_action_hex is not valid"],
    [[propose("8106", { redeemer: int(1) })], "names no guardrail script"],
    [[propose("8106"), propose("8106")], "makes the same proposal"],
    [[vote(9, drep.hash, "yes")], "voter_hex is not valid"],
    [[vote(2, drep.hash, "yes"), vote(2, drep.hash, "no")], "already votes on"],
  ])("refuses case %#", async (intents, expected) => {
    expect(await builder.check(planOf(intents), "preprod")).toEqual([expect.stringContaining(expected)]);
  });
});
