import { decode, encode, Tagged } from "cborg";
import { describe, expect, it } from "vitest";
import { entriesOf, fieldsOf, fromHex, toHex } from "../../../src/cardano/raw-cbor.js";
import { accountKeyHash } from "../../../src/devnet/accounts.js";
import { expectsRedeemer } from "../../support/validators.js";
import {
  ADA,
  alice,
  attach,
  bob,
  int,
  pay,
  planOf,
  read,
  rewardAddress,
  signer,
  token,
  Workbench,
} from "./workbench.js";

const signers = [signer("alice"), signer("alice", "stake"), signer("alice", "drep")];
const stake = { kind: "key", hash: accountKeyHash("alice", "stake") };
const [script, policy] = [1, 2].map((expected) => expectsRedeemer(expected));

/** What a hardware wallet hashes: the body's content, written again in the canonical CBOR of RFC 7049. */
function canonical(bodyCbor) {
  const tags = Object.fromEntries([24, 258].map((tag) => [tag, (content) => new Tagged(tag, content())]));
  return toHex(encode(decode(fromHex(bodyCbor), { useMaps: true, tags })));
}

describe("a body is in the form that CIP-21 asks for", () => {
  it("with assets and withdrawals that were written in another order, and with its fields", async () => {
    const bench = new Workbench(100);
    // The shorter name comes first, although it is later in the alphabet.
    const tokens = { [token("aa", "cd")]: 2n, [token("aa")]: 2n, [token("b")]: 2n };
    bench.devnet.fund(alice, 5n * ADA, tokens);
    const accounts = [{ kind: "script", hash: script.hash }, stake];
    for (const account of accounts) bench.devnet.seed.stakeAccount(account, { drep: "abstain" });
    const intents = [
      pay(bob, 5n * ADA, tokens, { datum: { inline: int(1) } }),
      ...accounts.map((account) => ({
        type: "stake_withdrawal",
        rewardAddress: rewardAddress(account),
        lovelace: 0n,
        redeemer: account === stake ? undefined : int(1),
      })),
      {
        type: "script_minting",
        policyId: policy.hash,
        assets: ["6161", "62"].map((assetName) => ({ assetName, quantity: 1n })),
        redeemer: int(2),
      },
      { type: "voting_delegation", address: rewardAddress(stake), drep: "noConfidence" },
      { type: "donation", currentTreasuryLovelace: 5n, donationLovelace: 1n },
      { type: "metadata", metadata: { labels: new Map([["674", "hello"]]) } },
      read(bench.seed({ address: bob, lovelace: ADA })),
      ...[script, policy].map(attach),
    ];
    const { bodyCbor, body } = await bench.run(
      planOf(intents, { signers, validFromSlot: 0, requiredSigners: [stake.hash] }),
    );
    expect(Object.keys(body).map(Number)).toEqual([0, 1, 2, 3, 4, 5, 7, 8, 9, 11, 13, 14, 16, 17, 18, 21, 22]);
    expect(bodyCbor).toBe(canonical(bodyCbor));
  });

  it("with its voters", async () => {
    const bench = new Workbench(100);
    const action = { txHash: "aa".repeat(32), outputIndex: 0 };
    const [drep, pool] = ["drep", "payment"].map((scope) => accountKeyHash("alice", scope));
    bench.devnet.seed.proposal(action);
    bench.devnet.seed.pool(pool);
    bench.devnet.seed.drep({ kind: "key", hash: drep });
    bench.devnet.seed.drep({ kind: "script", hash: script.hash });
    const voters = [`8202581c${drep}`, `8203581c${script.hash}`, `8204581c${pool}`];
    const votes = voters.toReversed().map((voter) => ({
      type: "voting",
      voter,
      actionTxHash: action.txHash,
      actionIndex: 0,
      vote: "yes",
      redeemer: voter.endsWith(script.hash) ? int(1) : undefined,
    }));
    const { bodyCbor } = await bench.run(planOf([...votes, attach(script)], { signers }));
    expect(entriesOf(fieldsOf(fromHex(bodyCbor)).get(19)).map(([voter]) => toHex(voter))).toEqual(voters);
  });
});
