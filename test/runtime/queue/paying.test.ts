import { expect, test } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { describeAccount, devnetSigner } from "../../../src/devnet/accounts.js";
import { json, plain } from "../../support/json.js";
import { around } from "../../workflow/definition/build.js";
import { DEPTH, item, items, recipient, TOKEN, TREASURY } from "../payout/world.js";
import { causeOf } from "../restore/snapshots.js";
import { ALIAS, openQueueWorld } from "./world.js";

const allPaid = (count) => Array(count).fill("PAID");
const roomy = { maxTxBytes: 16_384 };

test("a lone payment goes at once, and those that arrive while it is on its way share the next transaction", async () => {
  const world = await openQueueWorld(roomy);
  const ids = [];
  for (const each of items(6)) {
    ids.push(await world.send(each));
    await world.settle();
    expect(world.devnet.truth.waiting()).toHaveLength(1);
  }
  expect([await world.outcomes(ids), world.sizes()]).toEqual([allPaid(6), [1, 5]]);
  expect(await world.events(ids[0])).toEqual([
    "PAYMENT_QUEUED",
    "PAYMENT_BATCHED",
    "PAYMENT_BUILT",
    "PAYMENT_COMPLETED",
  ]);
});

test("a full transaction follows the one before it without waiting for a block", async () => {
  const world = await openQueueWorld();
  const ids = await world.sendAll(items(30));
  await world.settle();
  expect(world.devnet.truth.waiting().length).toBeGreaterThan(3);
  expect(await world.outcomes(ids)).toEqual(allPaid(30));
});

test("a repeat gets the same payment, and one with other content is a conflict", async () => {
  const world = await openQueueWorld();
  const [first, ...repeats] = await world.sendAll([item(0), item(0), item(0)]);
  await world.finish(first);
  const shouted = { ...item(0), address: recipient(0).toUpperCase() };
  expect([...repeats, await world.send(shouted, { fromRef: "ACCOUNT://treasury" })]).toEqual([first, first, first]);
  await expect(world.send(item(0, 9_000_000n))).rejects.toMatchObject({ code: "PAYMENT_CONFLICT" });
  expect(await world.outcomes([first])).toEqual(["PAID"]);
});

test("an id is paid once under two references to one wallet", async () => {
  const world = await openQueueWorld();
  world.attachAlias();
  const ids = await Promise.all([TREASURY, ALIAS].map((fromRef) => world.send(item(0), { fromRef })));
  expect(await world.outcomes(ids)).toEqual(allPaid(2));
  await world.finish(await world.send(item(1)));
  const other = await world.send(item(1, 9_000_000n), { fromRef: ALIAS });
  await world.finish(other);
  expect([(await world.view(other)).problem.code, world.sizes()]).toEqual(["PAYMENT_CONFLICT", [1, 1]]);
});

test("a paid id is remembered, with its receipt, after retention has deleted its run and its batch", async () => {
  const world = await openQueueWorld();
  const id = await world.send(item(0));
  const { store } = world.process;
  const delete_ = (runId) => store.deleteRun(runId, { beforeMs: Number.MAX_SAFE_INTEGER, rollbackDepth: 0 });
  await world.finish(id);
  await world.settle();
  const [batch] = await store.listRuns({ kind: "execution" }, 1e9, 1);
  expect([await delete_(id), await delete_(batch.id), await delete_(batch.parentId)]).toEqual([true, true, false]);
  expect(await world.send(item(0))).toBe(id);
  expect((await world.view(id)).receipt).toMatchObject({ state: "PAID", proof: { outputIndex: 0 } });
  await expect(world.send(item(0, 9_000_000n))).rejects.toMatchObject({ code: "PAYMENT_CONFLICT" });
});

test("a repeat under another reference leads to the receipt for ever", async () => {
  const world = await openQueueWorld();
  world.attachAlias();
  const first = await world.send(item(0));
  await world.finish(first);
  const repeat = await world.send(item(0), { fromRef: ALIAS });
  await world.finish(repeat);
  for (const id of [first, repeat])
    await world.process.store.deleteRun(id, { beforeMs: Number.MAX_SAFE_INTEGER, rollbackDepth: 0 });
  expect(await world.view(await world.send(item(0), { fromRef: ALIAS }))).toMatchObject({ state: "COMPLETED" });
});

test.each([
  ["PAYMENT_BELOW_MIN_ADA", item(0, 5n)],
  ["PAYMENT_INVALID", { ...item(0), address: "addr_test1typo" }],
  ["PAYMENT_INVALID", item(0, -1n)],
])("a payment that cannot be an output is refused with %s, and leaves its id free", async (code, bad) => {
  const world = await openQueueWorld();
  await expect(world.send(bad)).rejects.toMatchObject({ code });
  expect(await world.outcomes([await world.send(item(0))])).toEqual(["PAID"]);
});

test("an unaffordable payment holds up no other, needs attention, and is paid once it is resumed", async () => {
  const world = await openQueueWorld(roomy);
  const [{ address, amounts }] = world.devnet.truth.utxosAt(describeAccount(TREASURY).address);
  const all = world.devnet.truth.utxosAt(address).reduce((sum, utxo) => sum + utxo.amounts[0].quantity, 0n);
  const gold = { unit: TOKEN, quantity: 1n };
  // The second lacks only its fee, which the builder alone can tell.
  const ids = await world.sendAll([item(0, 2_000_000n, gold), item(1, all - 160_000n), item(2), item(3)]);
  const short = "PAYMENT_INSUFFICIENT_FUNDS";
  expect([await world.outcomes(ids), await causeOf(world, ids[0])]).toEqual([[short, short, "PAID", "PAID"], short]);
  expect(world.sizes()).toEqual([2]);

  world.devnet.fund(address, amounts[0].quantity, { [TOKEN]: 1n });
  await world.tick(DEPTH + 1);
  await world.engine.resume(ids[0]);
  expect([await world.outcomes([ids[0]]), await causeOf(world, ids[0])]).toEqual([["PAID"], undefined]);
});

test("a payment that a signer refuses is found by halving, and the rest of its batch is paid", async () => {
  const world = await openQueueWorld(roomy);
  world.attach(async (request) =>
    request.summary.includes(recipient(2)) ? { kind: "refused", reason: "not on my list" } : devnetSigner.sign(request),
  );
  const ids = await world.sendAll(items(4));
  await world.settle();
  expect(await causeOf(world, ids[0])).toBe("TXFLOW_EXECUTION_FAILED");
  const later = await world.send(item(9));
  expect(await world.outcomes([later])).toEqual(["PAID"]);
  for (let round = 0; round < 3; round++) await world.expireAll();
  expect(await world.outcomes(ids)).toEqual(["PAID", "PAID", "TXFLOW_EXECUTION_FAILED", "PAID"]);
});

test("a payment can be cancelled until a body has it, and one that is paid all the same says so", async () => {
  const world = await openQueueWorld();
  const sent = await world.send(item(0));
  await world.settle();
  const [waiting, kept] = await world.sendAll([item(1), item(2)]);
  for (const id of [sent, waiting]) await world.engine.cancel(id);
  expect(await world.outcomes([sent, waiting, kept])).toEqual(["PAID", "PAYMENT_CANCELLED", "PAID"]);
  expect(await causeOf(world, sent)).toBe("PAYMENT_PAID_AFTER_CANCEL");
});

test("a batch that has no body yet gives up a cancelled payment, and the rest go on", async () => {
  const world = await openQueueWorld();
  let release = () => {};
  const released = new Promise((resolve) => (release = resolve));
  let questions = 0;
  const describe = (ref) =>
    ++questions === 1 ? devnetSigner.describe(ref) : released.then(() => devnetSigner.describe(ref));
  world.hosts.attach("resource", TREASURY, { describe, sign: devnetSigner.sign });
  const ids = await world.sendAll(items(2));
  await world.settle();
  expect(await world.events(ids[0])).toEqual(["PAYMENT_QUEUED", "PAYMENT_BATCHED"]);
  await world.engine.cancel(ids[0]);
  await world.settle();
  expect((await world.view(ids[0])).state).toBe("CANCELLED");
  release();
  expect(await world.outcomes(ids)).toEqual(["PAYMENT_CANCELLED", "PAID"]);
});

test("the payments of a transaction that expires go into another, but for one that was cancelled meanwhile", async () => {
  const world = await openQueueWorld();
  world.devnet.hold();
  const ids = await world.sendAll(items(2));
  await world.settle();
  await world.engine.cancel(ids[0]);
  await world.expireAll();
  world.devnet.release();
  expect(await world.outcomes(ids)).toEqual(["PAYMENT_CANCELLED", "PAID"]);
});

test("a payment that is rolled back after it settled says so, and is paid again", async () => {
  const world = await openQueueWorld();
  const ids = await world.sendAll(items(2));
  await world.outcomes(ids);
  world.devnet.hold();
  world.devnet.rollback(DEPTH + 1, "drop");
  await world.tick(DEPTH + 8);
  expect([(await world.view(ids[1])).receipt.state, await causeOf(world, ids[1])]).toEqual([
    "PENDING",
    "TXFLOW_ROLLED_BACK",
  ]);
  world.devnet.release();
  expect([await world.outcomes(ids), await causeOf(world, ids[1])]).toEqual([allPaid(2), undefined]);
});

test("waiting payments share their queue's need for a host", async () => {
  const world = await openQueueWorld({ hostPatienceMs: 10_000 });
  await world.engine.start();
  const id = await world.send(item(0), { fromRef: "account://absent" });
  await world.tick(20);
  expect(await causeOf(world, id)).toBe("HOST_MISSING");
  await world.engine.cancel(id);
  await world.settle();
  expect(await world.process.store.listRuns({ needsAttention: true }, 1e9, 9)).toEqual([]);
});

test("the action pays as its workflow's child, and gives where", async () => {
  const world = await openQueueWorld();
  const { workflows, runtime } = world.engine;
  const inputs = { from: `'${TREASURY}'`, to: "context.to", lovelace: "context.lovelace" };
  const document = writeJson(around("action", { actionType: "sideflow.payment", inputs }));
  const run = async (id, lovelace) => {
    const context = json({ to: recipient(0), lovelace });
    await workflows.starts.start({ id, source: { document }, context, handler: "fail", caller: {} });
    await world.finish(id);
    return runtime.runs.read(undefined, id, (found) => workflows.detailOf(found, 10));
  };
  const { context } = plain((await run("good", 2_000_000)).instance);
  expect(context).toMatchObject({ txHash: world.devnet.truth.transactions()[0].hash, outputIndex: 0 });
  expect((await run("bad", 2.5)).error.message).toContain("lovelace must be a whole number, but is 2.5");
});
