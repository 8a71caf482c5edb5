import { expect, test } from "vitest";
import { item, items, openWorld, recipient, TREASURY } from "./world.js";

const query = (wanted) => ({ fromRef: TREASURY, itemIds: [], addresses: [], ...wanted });
const shown = (found) => found.map(({ payout, item, state }) => `${payout.key} ${item.id} ${state}`);

test("a payer's items are found by id or by address, unless nothing can ever pay them", async () => {
  const world = await openWorld();
  await world.finish(await world.pay(items(3), { key: "paid" }));
  await world.seal(items(3), { key: "another payer", fromRef: "account://other" });
  await world.engine.cancel(await world.seal(items(3), { key: "dropped" }), {});
  await world.finish(await world.pay([item(0, 10n ** 13n)], { key: "resumable" }));
  await world.payouts.addItems(await world.draft({ key: "draft" }), [item(1), item(2)]);
  const wanted = query({ itemIds: ["item-0"], addresses: [recipient(2).toUpperCase()] });
  expect(shown(await world.payouts.earlierItems(wanted, undefined, 100))).toEqual([
    "draft item-2 PENDING",
    "resumable item-0 CANCELLED",
    "paid item-0 PAID",
    "paid item-2 PAID",
  ]);
});

test("pages go on where the last ended, through long lists and many payouts", async () => {
  const world = await openWorld();
  const long = await world.draft({ key: "long" });
  await world.payouts.addItems(long, items(1_000));
  await world.payouts.addItems(long, [item(1_000)]);
  for (let number = 0; number < 101; number++) await world.draft({ key: `empty-${number}` });
  await world.seal(items(1), { key: "short" });
  const wanted = query({ itemIds: ["item-0", "item-1000"] });
  const first = await world.payouts.earlierItems(wanted, undefined, 2);
  expect([shown(first), shown(await world.payouts.earlierItems(wanted, first[1], 2))]).toEqual([
    ["short item-0 PENDING", "long item-0 PENDING"],
    ["long item-1000 PENDING"],
  ]);
});

test("a page is filled from beyond the items that nothing can pay", async () => {
  const world = await openWorld();
  await world.seal(items(3), { key: "sealed" });
  await world.engine.cancel(await world.seal(items(3), { key: "dropped" }), {});
  const found = await world.payouts.earlierItems(query({ itemIds: items(3).map(({ id }) => id) }), undefined, 2);
  expect(shown(found)).toEqual(["sealed item-0 PENDING", "sealed item-1 PENDING"]);
});
