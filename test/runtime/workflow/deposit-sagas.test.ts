import { expect, test } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { graph, node } from "../../workflow/definition/build.js";
import { openDepositWorld } from "../deposit/world.js";

const depositOf = (lovelace) => ({ actionType: "sideflow.deposit", inputs: { address: "context.address", lovelace } });
const invoice = (sideflow) => node("invoice", "action", { ...depositOf("context.lovelace"), sideflow });
const thenAsk = (invoice) =>
  writeJson(graph("start>invoice invoice>ask ask>end", { invoice, ask: node("ask", "human-task") }));

test("each item waits for a deposit of its own, and a cancel is not held, because a deposit pays nothing", async () => {
  const world = await openDepositWorld();
  const forEach = { items: "context.prices", as: "price", concurrency: 2, collect: "received" };
  const each = node("invoice", "action", { ...depositOf("context.price"), sideflow: { forEach } });
  await world.watch("run", 0, { document: thenAsk(each), prices: [3_000_000, 3_000_000] });
  await world.customerPays([3, 4]);
  await world.untilSettled();
  const { received } = await world.contextOf("run");
  expect(received.map(({ receivedLovelace }) => Number(receivedLovelace)).toSorted()).toEqual([3_000_000, 4_000_000]);
  await world.engine.cancel("run");
  await world.settle();
  expect(await world.record("run")).toMatchObject({ state: "CANCELLED", needsAttention: false });
});

test("a compensation can wait for a deposit", async () => {
  const world = await openDepositWorld();
  await world.watch("run", 3, { document: thenAsk(invoice({ compensate: depositOf(2_000_000) })) });
  await world.customerPays(3);
  await world.untilSettled();
  await world.engine.cancel("run");
  await world.untilSettled();
  expect(await world.waits("run")).toMatchObject([{ kind: "CHILD" }]);
  await world.customerPays(2);
  await world.untilSettled();
  expect(await world.record("run")).toMatchObject({ state: "CANCELLED", needsAttention: false });
});
