import { describe, expect, test } from "vitest";
import { formatOutputRef } from "../../../src/core/chain/values.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { ADA, flow, oneStep, openWorld, payment, STAGING, step, TREASURY, twoSteps } from "./world.js";

const never = () => new Promise(() => {});
const catalog = [{ ref: TREASURY, capabilities: ["SPEND", "SIGN"], spendingIdentity: "treasury" }];
const errorOf = async (world, id) => (await world.result(id)).error;
const stateOf = async (world, id) => (await world.record(id)).state;

/** Starts an execution that reserves the treasury's one coin, and then waits for a signer that does not answer. */
async function startStuck(world, document = oneStep()) {
  world.attach(TREASURY, { sign: never });
  const id = await world.start(document);
  world.attach(TREASURY);
  return id;
}

describe("flows that share an address", () => {
  test("50 started at once all complete in one block, and none picks another's input", async () => {
    const world = await openWorld();
    const started = await Promise.all(Array.from({ length: 50 }, () => world.request(oneStep())));
    await world.settle();
    expect(world.devnet.truth.waiting()).toHaveLength(50);
    const results = [];
    for (const { result } of started) results.push(await world.finish(result.executionId));
    const attempts = results.flatMap((result) => result.attempts);
    const inputs = attempts.flatMap((attempt) => attempt.inputs.map(formatOutputRef));
    expect(new Set(results.map(({ state }) => state))).toEqual(new Set(["COMPLETED"]));
    expect([attempts.length, world.paymentsTo("supplier").length, new Set(inputs).size]).toEqual([
      50,
      50,
      inputs.length,
    ]);
    expect(new Set(world.devnet.truth.transactions().map(({ height }) => height)).size).toBe(1);
  });

  test("two batches that hold each other's coins stop waiting in time, though their bodies keep expiring", async () => {
    const world = await openWorld({ policy: { maxQueueWaitMs: 30_000 } });
    const batch = (...payers) =>
      flow(
        payers.map((payer, index) => step(`pay${index}`, payer, { intents: [payment("supplier", 5 * ADA)] })),
        { mode: "BATCH", validity: { window: "10s" } },
      );
    const started = await Promise.all(
      [batch(TREASURY, STAGING), batch(STAGING, TREASURY)].map((d) => world.request(d)),
    );
    await world.tick(45);
    const errors = await Promise.all(started.map(({ result }) => errorOf(world, result.executionId)));
    expect(errors.map((error) => error?.code)).toContain("TXFLOW_RESOURCE_BUSY");
  });

  test("prefer coins that are on the chain to another run's change", async () => {
    const world = await openWorld();
    const spare = world.devnet.fund(accountAddress("treasury"), BigInt(100 * ADA));
    const ids = [await world.start(oneStep({}, 500 * ADA)), await world.start(oneStep())];
    const [first, second] = await Promise.all(ids.map(async (id) => (await world.result(id)).attempts[0]));
    expect(first.inputs.map(({ txHash }) => txHash)).not.toContain(spare.txHash);
    expect(second.inputs.map(({ txHash }) => txHash)).toEqual([spare.txHash]);
  });

  test("see through an index that still lists what a completed flow spent", async () => {
    const world = await openWorld({ authoritativeAbsence: false });
    world.devnet.lagIndex(4);
    for (let flows = 0; flows < 3; flows++)
      expect((await world.finish(await world.start(oneStep()))).state).toBe("COMPLETED");
  });

  test("leave alone an output that another flow's later step names", async () => {
    const world = await openWorld();
    const first = await world.start(twoSteps());
    await world.tick();
    const drain = flow([step("drain", STAGING, { intents: [payment("other", 1_000_010 * ADA)] })]);
    const second = await world.start(drain);
    expect(await world.waits(second)).toMatchObject([{ kind: "FUNDS" }]);
    expect((await world.finish(first)).state).toBe("COMPLETED");
  });

  test("wait in turn for reserved coins, and go on when the reservation ends with its run", async () => {
    const world = await openWorld();
    const stuck = await startStuck(world);
    const waiting = [await world.start(oneStep()), await world.start(oneStep())];
    expect((await world.waits(waiting[1]))[0].description).toBe(`its turn at coins, after execution ${waiting[0]}`);
    await world.engine.cancel(stuck);
    await world.settle();
    expect(world.devnet.truth.waiting()).toHaveLength(2);
    for (const id of waiting) expect((await world.finish(id)).state).toBe("COMPLETED");
    expect(world.signed.map(({ runId }) => runId)).toEqual([stuck, ...waiting]);
    // The same payment from the same coin at the same tip would be the very same body, were it not told apart.
    expect(new Set(world.signed.map(({ txHash }) => txHash)).size).toBe(3);
  });

  test("give up when the wait runs out, and free their key", async () => {
    const world = await openWorld({ policy: { maxQueueWaitMs: 5_000 } });
    await startStuck(world);
    const key = { keyNamespace: "orders", key: "1" };
    const ids = [await world.start(oneStep(), key), await world.start(oneStep())];
    await world.wait(4_999);
    expect(await stateOf(world, ids[0])).toBe("RUNNING");
    await world.wait(1);
    for (const id of ids)
      expect(await errorOf(world, id)).toMatchObject({
        code: "TXFLOW_RESOURCE_BUSY",
        category: "RESOURCE",
        retryable: true,
      });
    expect(await world.start(oneStep(), key)).not.toBe(ids[0]);
    await expect(world.engine.resume(ids[0])).rejects.toMatchObject({ code: "TXFLOW_KEY_RELEASED" });
  });

  test("keep their key if they have an attempt", async () => {
    const world = await openWorld({ policy: { spendingContention: "REJECT" } });
    await startStuck(world);
    const steps = [STAGING, TREASURY].map((from, index) =>
      step(`s${index}`, from, { intents: [payment("other", 2 * ADA)] }),
    );
    const key = { keyNamespace: "orders", key: "1" };
    const id = await world.start(flow(steps, { mode: "PIPELINED" }), key);
    const { outcome, result } = await world.request(flow(steps, { mode: "PIPELINED" }), key);
    expect([outcome, result.executionId, result.error.code]).toEqual(["EXISTING", id, "TXFLOW_RESOURCE_BUSY"]);
  });

  test("fail at once under REJECT, and start afresh under the same id later", async () => {
    const world = await openWorld({ policy: { spendingContention: "REJECT" } });
    const stuck = await startStuck(world);
    const id = await world.start(oneStep(), { executionId: "mine" });
    expect((await errorOf(world, id)).code).toBe("TXFLOW_RESOURCE_BUSY");
    await world.engine.cancel(stuck);
    await world.request(oneStep(), { executionId: "mine" });
    expect((await world.finish(id)).state).toBe("COMPLETED");
  });

  test.each([
    ["ALLOW", { spendingContention: "ALLOW" }, {}],
    ["a permitted opt-out", { allowConcurrentSpendingOptOut: true }, { allowConcurrentSpending: true }],
  ])("ignore reservations and identities under %s", async (_, policy, request) => {
    const world = await openWorld({ policy, catalog });
    await startStuck(world);
    expect((await world.finish(await world.start(oneStep(), request))).state).toBe("COMPLETED");
  });

  test("are told of a lack of money at once, as a build failure", async () => {
    const world = await openWorld();
    await world.start(oneStep());
    const error = await errorOf(world, await world.start(oneStep({}, 2_000_000 * ADA)));
    expect(error).toMatchObject({ category: "BUILD", stepId: "pay", message: expect.stringContaining("lovelace") });
  });

  test("cannot both reserve an output that they name", async () => {
    const world = await openWorld();
    const { txHash, outputIndex } = world.devnet.fund(accountAddress("treasury"), BigInt(50 * ADA));
    const inputs = [{ type: "collect_from", refs: [{ tx_hash: txHash, output_index: outputIndex }] }];
    const collect = (to) => flow([step("pay", TREASURY, { inputs, intents: [payment(to, 2 * ADA)] })]);
    await world.start(collect("one"));
    expect((await errorOf(world, await world.start(collect("two")))).message).toMatch(/already spent/);
  });
});

describe("spending identities", () => {
  test("are held from start to end, by one execution at a time, in the order of starting", async () => {
    const world = await openWorld({ catalog });
    const ids = [await world.start(oneStep()), await world.start(oneStep()), await world.start(oneStep())];
    const states = () => Promise.all(ids.map((id) => stateOf(world, id)));
    expect(await states()).toEqual(["RUNNING", "QUEUED", "QUEUED"]);
    expect(await world.waits(ids[2])).toMatchObject([{ kind: "FUNDS", subject: "treasury" }]);
    expect((await world.events(ids[1])).at(-1).details).toEqual(new Map([["resources", ["treasury"]]]));
    await world.finish(ids[0]);
    expect(await states()).toEqual(["COMPLETED", "RUNNING", "QUEUED"]);
  });

  test("that requests add in opposite orders do not deadlock, and their queue outlives a restart", async () => {
    const world = await openWorld({ onDisk: true });
    const orders = [["a", "b"], ["b", "a"], ["b"], ["b", "a"]];
    const started = await Promise.all(
      orders.map((spendingIdentities) => world.request(oneStep(), { spendingIdentities })),
    );
    await world.restart();
    const ids = started.map(({ result }) => result.executionId);
    expect(
      (await Promise.all(ids.map((id) => stateOf(world, id)))).filter((state) => state === "RUNNING"),
    ).toHaveLength(1);
    for (const id of ids) expect((await world.finish(id)).state).toBe("COMPLETED");
  });

  test.each([
    ["at once under REJECT", { spendingContention: "REJECT" }, 0],
    ["after two minutes by default", {}, 120_000],
  ])("that are taken end an execution %s", async (_, policy, waitMs) => {
    const world = await openWorld({ catalog, policy });
    await startStuck(world);
    const id = await world.start(oneStep());
    await world.wait(waitMs);
    expect(await world.result(id)).toMatchObject({
      state: "FAILED",
      steps: [],
      error: { code: "TXFLOW_RESOURCE_BUSY" },
    });
  });
});

describe("within a flow", () => {
  const two = (mode, more) =>
    flow(
      [
        step("one", TREASURY, { intents: [payment("one", 2 * ADA)] }),
        step("two", TREASURY, { intents: [payment("two", 2 * ADA)] }, more),
      ],
      { mode },
    );

  test("a BATCH step may spend an earlier step's change only through funding_from", async () => {
    const world = await openWorld();
    expect(await errorOf(world, await world.start(two("BATCH", { needs: ["one"] })))).toMatchObject({
      category: "BUILD",
      stepId: "two",
    });
    expect((await world.finish(await world.start(two("BATCH", { funding_from: ["one"] })))).state).toBe("COMPLETED");
  });

  test("a PIPELINED step may spend change that has been submitted", async () => {
    const world = await openWorld();
    await world.start(two("PIPELINED"));
    expect(world.devnet.truth.waiting()).toHaveLength(2);
  });

  test("a published output that the transaction lacks fails the step before signing", async () => {
    const world = await openWorld();
    const outputs = { pot: { select: { output_index: 7 }, expect: "exactly_one" } };
    const id = await world.start(flow([step("one", TREASURY, { intents: [payment("one", 2 * ADA)] }, { outputs })]));
    expect([(await errorOf(world, id)).message, world.signed]).toEqual([expect.stringContaining('"pot"'), []]);
  });
});

test("an uncertain execution that is resumed while its identity is held stays uncertain, and is not called busy", async () => {
  const world = await openWorld({ catalog, policy: { spendingContention: "REJECT" } });
  world.devnet.hold();
  const uncertain = await world.start(oneStep({ confirmation: { check_interval: "1s", timeout: "2s" } }));
  await world.finish(uncertain);
  world.devnet.fund(accountAddress("treasury"), BigInt(50 * ADA));
  await startStuck(world);
  await world.engine.resume(uncertain);
  await world.settle();
  expect(await world.record(uncertain)).toMatchObject({ state: "RECOVERY_REQUIRED", needsAttention: true });
  expect((await errorOf(world, uncertain)).message).toMatch(/holds the spending identity.*may still land/);
});
