import { expect, test } from "vitest";
import { ADA, flow, openWorld, payment, STAGING, step, TREASURY } from "./world.js";

const outputs = { pot: { select: { output_index: 0 }, expect: "exactly_one" } };
const STAGE = step("stage", TREASURY, { intents: [payment("staging", 20 * ADA)] }, { outputs });

/** Resumes a flow whose second step expired, after another store had spent what the first step paid to a wallet. */
async function resumeAfterStranger(second) {
  const world = await openWorld();
  const { devnet } = world;
  devnet.spenderOf = async () => undefined;
  world.attach(STAGING, { sign: () => new Promise(() => {}) });
  const id = await world.start(flow([STAGE, second]));
  await world.untilEvent(id, "STEP_COMPLETED", "stage");
  await world.engine.cancel(id);
  const stranger = await openWorld({ chain: devnet });
  await world.tick(5);
  // It takes the wallet's opening balance too, so that the spent output is the largest coin that a build could pick.
  const inputs = [{ type: "collect_from", refs: [{ tx_hash: world.paymentsTo("staging").at(-1), output_index: 0 }] }];
  await stranger.start(flow([step("take", STAGING, { inputs, intents: [payment("stranger", 1_000_010 * ADA)] })]));
  await world.settleAll();
  expect(world.paymentsTo("stranger")).toHaveLength(1);
  world.attach(STAGING);
  await world.engine.resume(id);
  return world.finish(id);
}

test("a step whose funding is spent pays from other coins, on a backend that names no spenders", async () => {
  const second = step("pay", STAGING, { intents: [payment("supplier", 5 * ADA)] }, { funding_from: ["stage"] });
  expect((await resumeAfterStranger(second)).state).toBe("COMPLETED");
});

test("a step whose named output is spent fails, on a backend that names no spenders", async () => {
  const inputs = [{ type: "collect_from", refs: [{ flow_output: { step: "stage", output: "pot" } }] }];
  const { error } = await resumeAfterStranger(
    step("pay", STAGING, { inputs, intents: [payment("supplier", 5 * ADA)] }),
  );
  expect(error).toMatchObject({ category: "BUILD", message: expect.stringContaining("does not list output") });
});
