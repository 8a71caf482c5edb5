import { describe, expect, test } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { fromHex } from "../../../src/cardano/raw-cbor.js";
import { ChainError } from "../../../src/core/ports/chain.js";
import { accountKeyHash, describeAccount } from "../../../src/devnet/accounts.js";
import { admitPayer } from "../../../src/txflow/compile/batch.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { ADA, flow, oneStep, openWorld, payment, SETTLEMENT_DEPTH, step, TREASURY } from "../execution/world.js";

describe("the settlement depth", () => {
  test.each([
    ["mainnet", undefined, 30],
    ["preprod", undefined, 10],
    ["mainnet", 12, 12],
  ])("on %s, set to %s, is %i, though the backend is silent at the start", async (network, settlementDepth, depth) => {
    const world = await openWorld({ settlementDepth });
    const { devnet } = world;
    const info = await devnet.info();
    devnet.info = () => Promise.reject(new ChainError("network", "Not up yet"));
    await world.restart();
    await world.wait(10_000);
    devnet.info = async () => ({ ...info, network });

    // The devnet holds no mainnet coins, so one is made up, and the execution is read before anything is signed.
    const address = addressFromBytes(
      fromHex(`6${Number(network === "mainnet")}${accountKeyHash(TREASURY, "payment")}`),
    );
    const amounts = [{ unit: "lovelace", quantity: BigInt(100 * ADA) }];
    devnet.utxosAt = async () => [{ txHash: "ab".repeat(32), outputIndex: 0, address, amounts }];
    world.attach(TREASURY, {
      describe: async () => ({ kind: "described", resource: { ...describeAccount(TREASURY), address } }),
      sign: () => new Promise(() => {}),
    });
    await world.start(flow([step("pay", TREASURY, { intents: [{ ...payment("supplier", 5 * ADA), address }] })]));
    const [body] = await world.process.store.bodies(world.signed.map(({ txHash }) => txHash));
    expect(body.settlementDepth).toBe(depth);

    const { settings } = admitPayer(TREASURY, network, { policy: DEFAULT_POLICY, settlementDepth });
    expect(settings.confirmation.minConfirmations).toBe(depth);
  });
});

test("a payment that the deepest rollback takes away needs attention", async () => {
  const world = await openWorld();
  const { devnet } = world;
  devnet.makeBlocks(50);
  const id = await world.start(oneStep());
  await world.tick(3 * SETTLEMENT_DEPTH);
  const [{ height }] = devnet.truth.transactions();
  // The follower is idle by now, and looks only every ten minutes.
  while (devnet.blocks.height < height + 2_159) {
    devnet.makeBlocks(Math.min(300, height + 2_159 - devnet.blocks.height));
    await world.wait(600_000);
  }
  expect((await world.record(id)).attention).toBeUndefined();

  devnet.rollback(2_160, "drop");
  expect(devnet.truth.transactions()).toEqual([]);
  devnet.makeBlocks(2_161);
  await world.wait(600_000);
  const { state, attention } = await world.record(id);
  expect([state, attention?.own?.code]).toEqual(["COMPLETED", "TXFLOW_ROLLED_BACK"]);
});
