import { expect, test } from "vitest";
import { accountAddress, accountKeyHash } from "../../../src/devnet/accounts.js";
import { rewardAddress } from "../../cardano/builder/workbench.js";
import { flow, openWorld, step, TREASURY } from "./world.js";

const account = { kind: "key", hash: accountKeyHash(TREASURY, "stake") };
const signers = ["payment", "stake"].map((scope) => ({ ref: TREASURY, scope }));

/** Runs one step for each list of intents. */
async function run(world, ...steps) {
  const id = await world.start(
    flow(steps.map((intents, at) => step(`s${at}`, TREASURY, { intents }, {}, { signers }))),
  );
  return world.finish(id);
}

test("a withdrawal that the ledger refuses says to delegate the votes, which mends it", async () => {
  const world = await openWorld();
  world.devnet.seed.stakeAccount(account, { rewardsLovelace: 5n });
  const withdrawal = { type: "stake_withdrawal", reward_address: rewardAddress(account), amount: 5 };
  expect((await run(world, [withdrawal])).error.message).toContain(
    "Add an earlier step with a voting_delegation for it; drep_type abstain",
  );
  await world.settleAll();
  const delegation = { type: "voting_delegation", address: accountAddress(TREASURY), drep_type: "abstain" };
  expect((await run(world, [delegation], [withdrawal])).state).toBe("COMPLETED");
});

test("a proposal that the ledger refuses says to register its return address, which mends it", async () => {
  const world = await openWorld();
  const proposal = {
    type: "governance_proposal",
    gov_action_hex: "8106",
    return_address: rewardAddress(account),
    anchor_url: "https://gov.example/a.json",
    anchor_hash: "ab".repeat(32),
  };
  expect((await run(world, [proposal])).error.message).toContain("Add a stake_registration for it");
  await world.settleAll();
  const registration = { type: "stake_registration", stake_address: rewardAddress(account) };
  expect((await run(world, [registration, proposal])).state).toBe("COMPLETED");
});
