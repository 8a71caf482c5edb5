import { expect, test } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { reportOf } from "../../../src/payout/summary.js";
import { json, plain } from "../../support/json.js";
import { around } from "../../workflow/definition/build.js";
import { items, openWorld } from "./world.js";

const inputs = { payoutId: "context.list", digest: "context.seal" };
const document = writeJson(around("action", { actionType: "sideflow.payout", inputs }));

async function openParent() {
  const world = await openWorld();
  const { workflows, runtime } = world.engine;
  const id = await world.seal(items(5));
  async function run(runId, seal, caller = {}) {
    const context = json({ list: id, seal: seal ?? (await world.digest(id)) });
    await workflows.starts.start({ id: runId, source: { document }, context, handler: "fail", caller });
    await world.settle();
    return () => runtime.runs.read(undefined, runId, (found) => workflows.detailOf(found, 10));
  }
  return { world, id, run };
}

test("an action executes a payout once, becomes its parent, and gets its figures", async () => {
  const { world, id, run } = await openParent();
  const [parent, rival] = [await run("parent"), await run("rival")];
  expect((await rival()).error.message).toContain("PAYOUT_CHILD_CONFLICT");
  expect([await world.finish(id), (await world.record(id)).parentId]).toEqual(["COMPLETED", "parent"]);
  await world.settle();
  expect(plain((await parent()).instance).context).toMatchObject({ payoutId: id, items: 5, transactions: 2 });
});

test("a payout inherits the labels of the workflow that takes it on, and hands them down to its batches", async () => {
  const { world, id, run } = await openParent();
  const labels = ["month=june"];
  await run("parent", undefined, { labels });
  await world.finish(id);
  const found = await world.process.store.listRuns({ labels }, 1e9, 9, "oldestFirst");
  expect(found.map(({ kind }) => kind)).toEqual(["payout", "workflow", "execution", "execution"]);
});

test("an action that never had the payout cannot cancel it", async () => {
  const { world, id, run } = await openParent();
  await run("parent");
  const { store } = world.process;
  const { listRuns } = store;
  store.listRuns = () => new Promise(() => {});
  await run("rival");
  store.listRuns = listRuns;
  await world.engine.cancel("rival");
  expect(await world.finish(id)).toBe("COMPLETED");
});

test("another digest than the sealed one is refused", async () => {
  const { world, run } = await openParent();
  const parent = await run("parent", "00");
  expect([(await parent()).error.message, world.signed]).toEqual([
    expect.stringContaining("PAYOUT_DIGEST_MISMATCH"),
    [],
  ]);
});

test("a cancelled payout lists what may land, bars another list, and is resumed only by a new request", async () => {
  const { world, id, run } = await openParent();
  await run("parent");
  const { parent } = await world.payouts.get(id);
  await world.engine.cancel(id);
  const childFor = async (payoutId, askId) => {
    const bindings = json({ payoutId, digest: await world.digest(payoutId) });
    return world.payouts.asChild(payoutId, {
      run: { record: { id: "parent" }, state: {} },
      effect: { key: parent.key, askId, bindings },
    });
  };
  const ask = async (askId) => world.engine.runtime.commands.submit(id, await (await childFor(id, askId)).ask());
  await ask(parent.askId);
  expect(reportOf(await world.payouts.get(id))).toMatchObject({
    state: "CANCELLED",
    liveAttempts: world.signed,
    mayHavePaid: true,
  });
  const other = await childFor(await world.seal(items(2), { key: "other" }), "second");
  await expect(other.ask()).rejects.toMatchObject({ code: "PAYOUT_CHILD_CONFLICT" });
  await ask("third");
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
});
