import { expect, test } from "vitest";
import { accountAddress, devnetSigner } from "../../../src/devnet/accounts.js";
import { ADA, flow, oneStep, openWorld, payment, SETTLEMENT_DEPTH, step, TREASURY } from "../execution/world.js";

test("back-to-back payments spend no output twice, though the index lags past the settlement depth", async () => {
  const world = await openWorld();
  world.devnet.lagIndex(SETTLEMENT_DEPTH + 10);
  for (let number = 0; number < 20; number++) {
    const { state, attempts } = await world.finish(await world.start(oneStep({}, (5 + number) * ADA)));
    expect([state, attempts.length]).toEqual(["COMPLETED", 1]);
  }
  expect(world.paymentsTo("supplier")).toHaveLength(20);
});

test.each([
  ["leaves a stranger's new deposit alone while settled coins are enough", 0.5, 1, false],
  ["takes that deposit if nothing else is enough", 1.5, 1, true],
  ["takes it like any other once it has settled", 0.5, SETTLEMENT_DEPTH + 1, true],
])("a build %s", async (_, share, blocks, isSpent) => {
  const world = await openWorld();
  const settled = await world.devnet.utxosAt(accountAddress("shop"));
  const balance = settled.reduce((sum, { amounts }) => sum + Number(amounts[0].quantity), 0);
  world.devnet.fund(accountAddress("treasury"), BigInt(3 * balance));
  // Another sidecar's payment, so that this store knows nothing of it.
  const stranger = await openWorld({ chain: world.devnet });
  await stranger.start(flow([step("pay", TREASURY, { intents: [payment("shop", 2 * balance)] })]));
  await world.tick(blocks);
  world.attach("account://shop", devnetSigner);
  const id = await world.start(
    flow([step("pay", "account://shop", { intents: [payment("supplier", share * balance)] })]),
  );
  const { state, attempts } = await world.finish(id);
  const [deposit] = world.paymentsTo("shop");
  expect([state, attempts[0].inputs.some(({ txHash }) => txHash === deposit)]).toEqual(["COMPLETED", isSpent]);
});
