import { expect, onTestFinished, test, vi } from "vitest";
import { BlockfrostChain } from "../../../src/cardano/blockfrost/blockfrost-chain.js";
import { imitate, SERVERS } from "../../cardano/blockfrost/imitations.js";
import { oneStep, openWorld, SETTLEMENT_DEPTH, twoSteps } from "./world.js";

/**
 * A world that reaches its devnet only over HTTP, and that is not settled while a request is under way. A test may set
 * `world.intercept(url, init)` to answer a request in the server's place.
 */
async function openOverHttp(authoritativeAbsence, server = "hosted Blockfrost") {
  const world = await openWorld({ onDisk: true });
  const { options, close } = await imitate(world.devnet, SERVERS[server]);
  onTestFinished(close);
  const [calls, send] = [[], fetch];
  const whole = async (url, init) => {
    const response = await send(url, init);
    return new Response(await response.text(), { status: response.status });
  };
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation((url, init) => {
    const answer = url.startsWith(options.url) && world.intercept?.(url, init);
    if (answer) return answer;
    calls.push(whole(url, init));
    return calls.at(-1);
  });
  onTestFinished(() => spy.mockRestore());
  world.settle = async () => {
    await world.process.settle();
    while (calls.length > 0) {
      await Promise.allSettled(calls.splice(0));
      await world.process.settle();
    }
  };
  world.wait = (ms) => world.clock.advance(ms, world.settle);
  await world.restart({
    chain: new BlockfrostChain({ ...options, burst: 100_000, authoritativeAbsence }, world.clock),
  });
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

test("a server that lists no block's transactions still shows payments and a rollback", async () => {
  const world = await openOverHttp(false, "Dingo");
  const id = await world.start(twoSteps());
  await world.untilEvent(id, "TRANSACTION_IN_BLOCK", "stage");
  world.devnet.rollback(1);
  world.devnet.makeBlocks(3);
  await expectPaidOnce(world, id);
  expect((await world.result(id)).attempts[0].inclusions.map(({ rolledBack }) => rolledBack)).toEqual([true, false]);
});

test.each(["/utxos", "/tx/submit", "/blocks/latest"])(
  "a flow with no retry waits out a 403 that begins at %s, and says why",
  async (route) => {
    const world = await openOverHttp(false);
    const isWatching = route === "/blocks/latest";
    const refuse = (url) => url.includes(route) && Promise.resolve(new Response("{}", { status: 403 }));
    if (!isWatching) world.intercept = refuse;
    const id = await world.start(oneStep());
    world.intercept = refuse;
    await world.wait(5_000);
    expect(await world.waits(id)).toMatchObject([{ description: expect.stringContaining("answered 403") }]);
    world.intercept = undefined;
    expect((await world.finish(id)).state).toBe("COMPLETED");
    expect(world.paymentsTo("supplier")).toHaveLength(1);
  },
);

test("a submit that a full mempool holds up is sent again calmly, for as long as it takes", async () => {
  const world = await openOverHttp(false);
  const [startMs, sentAtMs] = [world.clock.nowMs(), []];
  world.intercept = (_, { method, signal }) => {
    if (method !== "POST" || sentAtMs.push(world.clock.nowMs() - startMs) > 4) return undefined;
    return new Promise((_, reject) => signal.addEventListener("abort", reject));
  };
  const id = await world.start(oneStep({ confirmation: { min_confirmations: 1, check_interval: "10s" } }));
  await world.wait(150_000);
  expect(await world.waits(id)).toMatchObject([{ description: expect.stringContaining("did not answer within") }]);
  await world.wait(10_000);
  expect((await world.finish(id)).attempts).toHaveLength(1);
  expect([sentAtMs, world.paymentsTo("supplier").length]).toEqual([[0, 40_000, 80_000, 120_000, 160_000], 1]);
});
