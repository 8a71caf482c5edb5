import { expect, onTestFinished, test } from "vitest";
import { BlockfrostChain } from "../../../src/cardano/blockfrost/blockfrost-chain.js";
import { serveDevnet } from "../../../src/devnet/server.js";
import { oneStep, openWorld, SETTLEMENT_DEPTH, twoSteps } from "./world.js";

/** A world that reaches its devnet only over HTTP, and that is not settled while a request is under way. */
async function openOverHttp(authoritativeAbsence) {
  const world = await openWorld({ onDisk: true });
  const server = await serveDevnet(world.devnet, { port: 0 });
  onTestFinished(server.close);
  const client = new BlockfrostChain({ url: server.url, burst: 100_000, authoritativeAbsence }, world.clock);
  const calls = [];
  const tracked =
    (_, name) =>
    (...args) => {
      calls.push(client[name](...args));
      return calls.at(-1);
    };
  await world.restart({ chain: new Proxy({}, { get: tracked }) });
  world.settle = async () => {
    await world.process.settle();
    while (calls.length > 0) {
      await Promise.allSettled(calls.splice(0));
      await world.process.settle();
    }
  };
  world.wait = (ms) => world.clock.advance(ms, world.settle);
  return world;
}

async function expectPaidOnce(world, id) {
  const { state, error, steps } = await world.finish(id);
  expect([state, error]).toEqual(["COMPLETED", undefined]);
  await world.settleAll();
  expect([world.paymentsTo("staging"), world.paymentsTo("supplier")]).toEqual(steps.map((s) => [s.transactionHash]));
  expect(await world.waits(id)).toEqual([]);
}

test("a pipeline that is rolled back is built again through Blockfrost, and pays each step once", async () => {
  const world = await openOverHttp(true);
  const id = await world.start(twoSteps({ mode: "PIPELINED", rollback: { action: "RECONCILE_AND_REBUILD" } }));
  await world.untilEvent(id, "TRANSACTION_IN_BLOCK", "stage");
  world.devnet.rollback(1, "drop");
  await expectPaidOnce(world, id);
  expect((await world.result(id)).attempts.map(({ settlement }) => settlement)).toEqual([
    "CONFLICTED",
    "CONFLICTED",
    "INCLUDED",
    "INCLUDED",
  ]);
});

test("a lost reply and an index that lags cost no second payment, and the next flow sees the change", async () => {
  const world = await openOverHttp(false);
  world.devnet.lagIndex(SETTLEMENT_DEPTH);
  world.devnet.faults.loseNextReply();
  await expectPaidOnce(world, await world.start(twoSteps()));
  for (const count of [2, 3]) {
    expect((await world.finish(await world.start(oneStep()))).state).toBe("COMPLETED");
    expect(world.paymentsTo("supplier")).toHaveLength(count);
  }
});
