import { expect, test } from "vitest";
import { item, items, openWorld, TREASURY } from "./world.js";

async function dryRun(world, ...chunks) {
  const replies = [];
  const terms = { fromRef: TREASURY, minAda: "REFUSE" };
  for await (const reply of world.payouts.dryRun(terms, chunks, new AbortController().signal)) replies.push(reply);
  return replies;
}

test("a dry run stores nothing, and gives the preview that the stored list gives", async () => {
  const world = await openWorld();
  const list = items(9);
  const replies = await dryRun(world, list.slice(0, 5), list.slice(4));
  expect([await world.process.store.countRuns(), await world.process.store.lastEventPosition()]).toEqual([[], 0]);
  expect(replies.at(-1).preview).toEqual(await world.preview(await world.seal(list)));
});

test("a dry run lists the problems of every chunk, and then gives no preview", async () => {
  const replies = await dryRun(await openWorld(), [item(0)], [item(1, 5n)], [item(2), item(0, 3_000_000n)]);
  expect(replies).toEqual([
    { problems: [] },
    { problems: [expect.objectContaining({ index: 0, code: "PAYOUT_BELOW_MIN_ADA" })] },
    { problems: [expect.objectContaining({ index: 1, code: "PAYOUT_ITEM_CONFLICT" })] },
  ]);
});
