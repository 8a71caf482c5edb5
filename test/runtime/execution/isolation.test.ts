/** One execution's trouble must not hold up another, nor go unseen. */
import { expect, test } from "vitest";
import { causeOf } from "../../../src/core/attention.js";
import { ADA, flow, oneStep, openWorld, payment, SETTLEMENT_DEPTH, STAGING, step, TREASURY } from "./world.js";

test("builds that wait for a host that does not answer hold up no other payer", async () => {
  const world = await openWorld();
  world.attach(STAGING, { describe: () => new Promise(() => {}) });
  const stuck = flow([step("pay", STAGING, { intents: [payment("other", 5 * ADA)] })]);
  await Promise.all(Array.from({ length: 450 }, () => world.request(stuck)));
  expect((await world.finish(await world.start(oneStep()))).state).toBe("COMPLETED");
});

test("a lost reply to a submit, and an index that lags, end in completion once the blocks show the transaction", async () => {
  const world = await openWorld({ authoritativeAbsence: false });
  world.devnet.lagIndex(SETTLEMENT_DEPTH + 10);
  const submit = world.devnet.submit.bind(world.devnet);
  world.devnet.submit = async (cbor) => {
    await submit(cbor);
    world.devnet.makeBlocks();
    return { kind: "unknown", reason: "no reply" };
  };
  const id = await world.start(oneStep());
  expect((await world.record(id)).state).toBe("RECOVERY_REQUIRED");
  await world.tick(2);
  expect(await world.record(id)).toMatchObject({ state: "COMPLETED", needsAttention: false });
});

test("a broken invariant sets its effect aside and calls for attention, and a dismissal tries it again", async () => {
  const world = await openWorld();
  const { store } = world.process;
  const { history } = store;
  store.history = async (...args) =>
    (await history(...args)).map((row) => (row.kind === "signed" ? { kind: "?" } : row));
  const id = await world.start(oneStep());
  await world.wait(10_000);
  expect(world.errors.splice(0)).toMatchObject([{ message: "An effect was set aside", runId: id }]);
  expect(causeOf((await world.record(id)).attention)).toMatchObject({ code: "INTERNAL_FAULT" });
  store.history = history;
  await world.runtime.commands.dismiss(id, { reason: "mended" });
  expect([(await world.finish(id)).state, (await world.record(id)).needsAttention]).toEqual(["COMPLETED", false]);
});

test("a body's hash stays taken after its attempt is settled", async () => {
  const world = await openWorld({ transactionMarks: false });
  world.attach(STAGING, { sign: async () => ({ kind: "refused", reason: "no" }) });
  const document = flow([step("pay", STAGING, { intents: [payment("other", 5 * ADA)] }, {}, { valid_to_slot: 5_000 })]);
  const executionId = await world.start(document);
  await world.executions.abandon({ executionId, stepId: "pay", attemptNumber: 1 }, { reason: "never signed" });
  const { error, attempts } = await world.finish(await world.start(document));
  expect([error.message, attempts]).toEqual([expect.stringContaining("has built the very same body"), []]);
});

test("gives the executions of one flow a lane for each wallet", async () => {
  const world = await openWorld({ policy: { spendingContention: "ALLOW" } });
  const lanes = [];
  for (const wallet of [TREASURY, STAGING]) {
    world.hosts.detach("resource", wallet);
    const document = flow([step("pay", wallet, { intents: [payment("supplier", 5 * ADA)] })]);
    for (const _ of [1, 2]) await world.start(document);
    lanes.push((await world.process.store.queuedEffects(`resource:${wallet}`, 9)).map(({ lane }) => lane));
  }
  const [[first], [second]] = lanes;
  expect([first === second, ...lanes]).toEqual([false, [first, first], [second, second]]);
});
