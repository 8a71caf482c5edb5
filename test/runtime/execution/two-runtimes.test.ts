import { expect, onTestFinished, test } from "vitest";
import { createBuilder } from "../../../src/cardano/lazy-builder.js";
import { devnetSigner } from "../../../src/devnet/accounts.js";
import { Executions } from "../../../src/runtime/execution/executions.js";
import { Runtime } from "../../../src/runtime/runtime.js";
import { json } from "../../support/json.js";
import { ADA, oneStep, openWorld, SETTLEMENT_DEPTH, TREASURY } from "./world.js";

const catalog = [{ ref: TREASURY, capabilities: ["SPEND", "SIGN"], spendingIdentity: "treasury" }];

/** A second runtime that shares the world's store and chain, and none of its memory. */
async function openPair(options) {
  const world = await openWorld(options);
  const runtime = new Runtime(world.runtime.ports);
  const shared = { chain: world.devnet, secretKey: Buffer.from("key"), settlementDepth: SETTLEMENT_DEPTH };
  const other = new Executions(runtime, { ...shared, builder: createBuilder(), ...world.options });
  await runtime.dispatcher.start();
  onTestFinished(() => runtime.dispatcher.stop());
  async function startOnOther(document) {
    const { result } = await other.start({ source: { document }, bindings: json({}) });
    await world.settle();
    return result.executionId;
  }
  return { world, other, startOnOther };
}

test.each([
  ["a spending identity", { catalog }],
  ["reserved coins", {}],
])("under REJECT, %s of one runtime's execution turn the other's away", async (_, options) => {
  const { world, other, startOnOther } = await openPair({ ...options, policy: { spendingContention: "REJECT" } });
  world.attach(TREASURY, { sign: () => new Promise(() => {}) });
  await world.start(oneStep());
  const { state, error, attempts } = await other.result(await startOnOther(oneStep()));
  expect([state, error.code, attempts]).toEqual(["FAILED", "TXFLOW_RESOURCE_BUSY", []]);
});

test("under SERIALIZE, one runtime's execution waits for the identity until the other's has ended", async () => {
  const { world, other, startOnOther } = await openPair({ catalog });
  const first = await world.start(oneStep());
  const second = await startOnOther(oneStep());
  expect((await other.result(second)).state).toBe("QUEUED");
  const { completedAtMs } = await world.finish(first);
  expect((await world.finish(second)).state).toBe("COMPLETED");
  const started = (await world.events(second)).find(({ type }) => type === "EXECUTION_STARTED");
  expect([started.timeMs, world.paymentsTo("supplier").length]).toEqual([completedAtMs, 2]);
});

test("two builds at the same moment cannot both reserve the one coin", async () => {
  const { world, startOnOther } = await openPair();
  const ids = await Promise.all([world.start(oneStep()), startOnOther(oneStep({}, 6 * ADA))]);
  for (const id of ids) expect(await world.finish(id)).toMatchObject({ state: "COMPLETED", attempts: [{}] });
  expect(world.paymentsTo("supplier")).toHaveLength(2);
});

test("a runtime whose copy of a run is stale sends nothing on the strength of it", async () => {
  const { world, other } = await openPair();
  let release = null;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  world.attach(TREASURY, { sign: (request) => released.then(() => devnetSigner.sign(request)) });
  const id = await world.start(oneStep());
  await other.cancel(id);
  release();
  await world.tick(2);
  expect([(await world.record(id)).state, world.paymentsTo("supplier")]).toEqual(["CANCELLED", []]);
});
