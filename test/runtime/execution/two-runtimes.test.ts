import { describe, expect, onTestFinished, test } from "vitest";
import { createBuilder } from "../../../src/cardano/lazy-builder.js";
import { devnetSigner } from "../../../src/devnet/accounts.js";
import { Engine } from "../../../src/runtime/engine.js";
import { Runtime } from "../../../src/runtime/runtime.js";
import { json } from "../../support/json.js";
import { ADA, oneStep, openWorld, SETTLEMENT_DEPTH, TREASURY } from "./world.js";

const catalog = [{ ref: TREASURY, capabilities: ["SPEND", "SIGN"], spendingIdentity: "treasury" }];

/** A second runtime that shares the world's store and chain, and none of its memory. */
async function openPair(options) {
  const world = await openWorld(options);
  const runtime = new Runtime(world.runtime.ports);
  const shared = { chain: world.devnet, secretKey: Buffer.from("key"), settlementDepth: SETTLEMENT_DEPTH };
  const engine = new Engine(runtime, { ...shared, builder: createBuilder(), ...world.options });
  const other = engine.executions;
  await runtime.dispatcher.start();
  onTestFinished(() => runtime.dispatcher.stop());
  async function startOnOther(document) {
    const { result } = await other.start({ source: { document }, bindings: json({}) });
    await world.settle();
    return result.executionId;
  }
  return { world, engine, other, startOnOther };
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
  const { world, engine } = await openPair();
  let release = null;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  world.attach(TREASURY, { sign: (request) => released.then(() => devnetSigner.sign(request)) });
  const id = await world.start(oneStep());
  await engine.cancel(id);
  release();
  await world.tick(2);
  expect([(await world.record(id)).state, world.paymentsTo("supplier")]).toEqual(["CANCELLED", []]);
});

describe("a recovery on one runtime, and an abandon and a resume on the other, pay once", () => {
  async function uncertain() {
    const pair = await openPair();
    const { world } = pair;
    world.devnet.hold();
    const executionId = await world.start(oneStep());
    await world.wait(30_000);
    world.devnet.drop([world.signed[0].txHash]);
    world.devnet.release();
    const abandon = () => pair.other.abandon({ executionId, stepId: "pay", attemptNumber: 1 }, { reason: "lost" });
    return { ...pair, executionId, abandon };
  }

  test("while the recovery is about to send", async () => {
    const { world, engine, executionId, abandon } = await uncertain();
    const submit = world.devnet.submit.bind(world.devnet);
    let send = null;
    world.devnet.submit = (cbor) => {
      world.devnet.submit = submit;
      return new Promise((resolve) => (send = () => resolve(submit(cbor))));
    };
    const recovery = world.executions.recover({ executionId });
    await world.settle();
    await expect(abandon()).rejects.toMatchObject({ code: "TXFLOW_RECOVERY_UNDER_WAY" });
    await engine.resume(executionId);
    send();
    await recovery;
    await world.settleAll();
    expect(world.paymentsTo("supplier")).toHaveLength(1);
  });

  test("just after the recovery has sent", async () => {
    const { world, engine, executionId, abandon } = await uncertain();
    await world.executions.recover({ executionId });
    await abandon();
    await world.tick(2);
    await engine.resume(executionId);
    await world.settleAll();
    expect([world.paymentsTo("supplier").length, world.signed.length]).toEqual([1, 1]);
  });
});
