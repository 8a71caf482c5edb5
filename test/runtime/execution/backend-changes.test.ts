import { expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { ADA, flow, oneStep, openWorld, payment, step, TREASURY } from "./world.js";

test("a body is shown to no signer of a sidecar that restarts on another network, and the run says why", async () => {
  const world = await openWorld({ onDisk: true });
  world.devnet.info = async () => ({ network: "preprod", slotLengthMs: 1_000, authoritativeAbsence: false });
  world.attach(TREASURY, { sign: () => new Promise(() => {}) });
  const id = await world.start(oneStep());
  delete world.devnet.info;
  world.signed = [];
  await world.restart();
  const message = "It started on preprod, but the backend is now devnet";
  expect(await world.result(id)).toMatchObject({ state: "RECOVERY_REQUIRED", error: { message } });

  await world.engine.resume(id);
  await world.tick(2);
  expect(await world.waits(id)).toMatchObject([{ description: expect.stringContaining(message) }]);
  expect(world.signed).toEqual([]);
});

test("an execution says that it waits for a backend if the sidecar restarts without one", async () => {
  const world = await openWorld({ onDisk: true });
  const id = await world.start(oneStep());
  await world.restart({ chain: undefined });
  expect(await world.waits(id)).toMatchObject([{ description: "the sidecar to be started with a chain backend" }]);
});

test("a settled payment is not reported again for a second run, however far the index of outputs lags", async () => {
  const world = await openWorld();
  const unspent = await world.devnet.utxosAt(accountAddress("treasury"));
  const tx = { intents: [payment("supplier", 5 * ADA)] };
  const document = flow([step("pay", TREASURY, tx, {}, { valid_to_slot: 5_000 })]);
  await world.finish(await world.start(document));
  await world.tick(2);
  world.devnet.utxosAt = async () => unspent;
  const second = await world.finish(await world.start(document));
  const hashes = world.paymentsTo("supplier");
  expect([second.state, hashes.length, second.steps[0].transactionHash]).toEqual(["COMPLETED", 2, hashes[1]]);
});
