/** Plants bugs in the builder, to show that the second judge is listening and finds what the devnet does not. */
import { afterEach, expect, test, vi } from "vitest";
import { csl } from "../../../src/cardano/builder/csl.js";
import { accountKeyHash } from "../../../src/devnet/accounts.js";
import { ADA, bob, pay, planOf, rewardAddress, signer, Workbench } from "../../cardano/builder/workbench.js";
import { disagree, verdicts } from "./judges.js";

const account = { kind: "key", hash: accountKeyHash("alice", "stake") };
const pool = accountKeyHash("alice", "payment");
const anchor = { url: "https://gov.example/a.json", hash: "99".repeat(32) };

/** From now on, the builder passes other arguments to this function of CSL. */
function plant(owner, method, change) {
  const original = owner[method];
  vi.spyOn(owner, method).mockImplementation((...given) => original(...change(...given)));
}

async function verdictsOn(intent) {
  const bench = new Workbench(200_000);
  bench.devnet.seed.stakeAccount(account);
  bench.devnet.seed.pool(pool);
  await bench.built(planOf([intent], { signers: [signer("alice")] }));
  return verdicts();
}

afterEach(() => vi.restoreAllMocks());

test.each([
  {
    bug: "gives a proposal's return account the wrong network",
    intent: { type: "governance_proposal", action: "8106", returnAddress: rewardAddress(account), anchor },
    planting: () =>
      plant(csl.VotingProposal, "new", (action, anchor, to, deposit) => [
        action,
        anchor,
        csl.RewardAddress.new(1, to.payment_cred()),
        deposit,
      ]),
    refusal: /network/i,
  },
  {
    bug: "retires a pool a hundred epochs late",
    intent: { type: "pool_retirement", poolId: pool, epoch: 1 },
    planting: () => plant(csl.PoolRetirement, "new", (operator, epoch) => [operator, epoch + 100]),
    refusal: /epoch/i,
  },
])("only gouroboros catches a builder that $bug", async ({ intent, planting, refusal }) => {
  expect(await verdictsOn(intent)).toMatchObject(Array(2).fill({ devnet: "", gouroboros: "" }));
  planting();
  expect((await verdictsOn(intent)).filter(disagree)).toMatchObject(
    Array(2).fill({ devnet: "", gouroboros: expect.stringMatching(refusal) }),
  );
});

test("both catch a builder that takes a lovelace off the fee that it writes", async () => {
  plant(csl.TransactionBody, "new_tx_body", (inputs, outputs, fee) => [
    inputs,
    outputs,
    fee.clamped_sub(csl.BigNum.one()),
  ]);
  const unbalanced = expect.stringMatching(/conserved/i);
  expect(await verdictsOn(pay(bob, ADA))).toMatchObject(Array(2).fill({ devnet: unbalanced, gouroboros: unbalanced }));
});
