import { expect, test } from "vitest";
import { json, plain } from "../../support/json.js";
import { items, openWorld } from "./world.js";

async function openParent() {
  const world = await openWorld();
  const request = async (id, requestId, more) => {
    const bindings = json({ payoutId: id, digest: await world.digest(id) });
    return { id, parentId: "parent", key: "1", requestId, bindings, ...more };
  };
  const ask = async (method, ...args) => world.payouts.children[method](await request(...args));
  return { world, ask, id: await world.seal(items(5)) };
}

test("an action executes a payout once, becomes its parent, and gets its figures", async () => {
  const { world, ask, id } = await openParent();
  expect([await ask("report", id), await ask("run", id, "a"), await ask("run", id, "a")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect((await ask("run", id, "b", { parentId: "rival" })).message).toMatch(/^PAYOUT_CHILD_CONFLICT/);
  await ask("cancel", id, "b", { parentId: "rival" });
  expect([await world.finish(id), (await world.record(id)).parentId]).toEqual(["COMPLETED", "parent"]);
  expect(plain((await ask("report", id)).output)).toMatchObject({ payoutId: id, items: 5, transactions: 2 });
});

test("another digest than the sealed one is refused", async () => {
  const { world, ask, id } = await openParent();
  const answer = await ask("run", id, "a", { bindings: json({ payoutId: id, digest: "00" }) });
  expect([answer.message, world.signed]).toEqual([expect.stringMatching(/^PAYOUT_DIGEST_MISMATCH/), []]);
});

test("a cancelled payout lists what may land, bars another list, and is resumed only by a new request", async () => {
  const { world, ask, id } = await openParent();
  await ask("run", id, "a");
  await world.settle();
  await ask("cancel", id, "b");
  await ask("run", id, "a");
  expect(await ask("report", id)).toMatchObject({ state: "CANCELLED", liveAttempts: world.signed, mayHavePaid: true });
  expect((await ask("run", await world.seal(items(2), { key: "other" }), "c")).kind).toBe("refused");
  await ask("run", id, "d");
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
});
