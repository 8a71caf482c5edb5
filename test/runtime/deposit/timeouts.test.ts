import { expect, test } from "vitest";
import { depositWorkflow, openDepositWorld } from "./world.js";

const timed = (sideflow, rest) => ({
  document: depositWorkflow({ sideflow: { timeout: "PT30S", ...sideflow }, ...rest }),
});

test("the way of onTimeout can read a part payment, under the names that the node declares", async () => {
  const world = await openDepositWorld();
  const outputs = [{ name: "receivedLovelace", type: "number", contextKey: "paid" }];
  await world.watch("order", 10, timed({ onTimeout: "end" }, { outputs }));
  const { hash } = await world.customerPays(4);
  expect(await world.finish("order")).toBe("COMPLETED");
  expect(await world.contextOf("order")).toMatchObject({ paid: 4_000_000, deposits: [{ txHash: hash }] });
});

test("the error of a timeout gives the part payment, and a retry keeps it and finds what came meanwhile", async () => {
  const world = await openDepositWorld();
  await world.watch("order", 10, timed());
  await world.customerPays(4);
  await world.finish("order");
  expect(await world.errorOf("order")).toBe("Timed out after PT30S; received 4000000 of 10000000 lovelace");
  await world.customerPays(6);
  await world.untilSettled();
  await world.engine.runtime.commands.submit("order", { kind: "retry" });
  await world.tick(2);
  expect(await world.standing("order")).toEqual(["COMPLETED 4 6"]);
});

test("a payment that was made while the sidecar was down wins over the timeout that passed meanwhile", async () => {
  const world = await openDepositWorld({ onDisk: true });
  await world.watch("order", 5, timed());
  await world.tick();
  world.engine.stop();
  await world.process.kill();
  await world.customerPays(5);
  world.devnet.makeBlocks(500);
  await world.clock.advance(3_600_000);
  world.devnet.faults.startOutage({ forMs: 20_000 });
  await world.open();
  world.engine.deposits.polling.wake();
  await world.tick(5);
  expect(await world.waits((await world.depositOf("order")).record.id)).toMatchObject([
    { description: expect.stringMatching(/^a last look at .* \(the last poll failed: /) },
  ]);
  await world.finish("order");
  expect(await world.standing("order")).toEqual(["COMPLETED 5"]);
});

test("a cancelled run takes nothing more", async () => {
  const world = await openDepositWorld();
  await world.watch("cancelled", 5);
  await world.watch("next", 5);
  await world.customerPays(5);
  world.devnet.makeBlocks(9);
  await world.engine.cancel("cancelled");
  await world.tick();
  expect(await world.standing("cancelled", "next")).toEqual(["CANCELLED", "COMPLETED 5"]);
});
