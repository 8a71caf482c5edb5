import { expect, test } from "vitest";
import { plainAddress } from "../../support/raw-transaction.js";
import { countCalls } from "../execution/world.js";
import { depositWorkflow, openDepositWorld } from "./world.js";

function countRequests({ devnet }) {
  const counts = [
    countCalls(devnet, "tip", "readBlocks", "observe"),
    countCalls(devnet.history, "list", "wholeBlocks", "cbor", "inputs"),
  ];
  return () => counts.flatMap(Object.values).reduce((sum, count) => sum + count);
}

/** Holds the backend to what a host's provider can do. */
function withoutBlocks({ devnet }) {
  devnet.history.wholeBlocks = undefined;
}

test("a sidecar with no deposit asks the backend nothing, and stops asking once no rollback can reach the last", async () => {
  const world = await openDepositWorld();
  const requests = countRequests(world);
  world.engine.deposits.polling.wake();
  await world.process.advance(86_400_000);
  expect(requests()).toBe(0);

  await world.watch("order", 5);
  await world.customerPays(5);
  await world.untilSettled();
  world.devnet.makeBlocks(2_200);
  await world.process.advance(60_000);
  const before = requests();
  await world.process.advance(86_400_000);
  expect(requests()).toBe(before);
});

test("many addresses cost what one does, also when they come late and one after another", async () => {
  async function costOf(late) {
    const world = await openDepositWorld();
    await world.watch("early", 5);
    for (let number = 0; number < late; number++) {
      const document = depositWorkflow({ after: `PT${20 + number}S` });
      await world.watch(`late-${number}`, 5, { address: plainAddress(`customer-${number}`), document });
    }
    const requests = countRequests(world);
    await world.tick(25);
    return requests();
  }
  expect(await costOf(25)).toBeLessThanOrEqual((await costOf(0)) + 2);
});

test("after a long outage, a few addresses are asked about in place of all the blocks", async () => {
  const world = await openDepositWorld();
  await world.watch("order", 5);
  await world.tick();
  await world.customerPays(5);
  world.devnet.makeBlocks(5_000);
  const counts = countCalls(world.devnet.history, "list", "wholeBlocks");
  await world.tick();
  expect([await world.standing("order"), counts]).toEqual([["COMPLETED 5"], { list: 1, wholeBlocks: 0 }]);
});

test("a long look-back holds up no other deposit, and its address gets its outputs in their order", async () => {
  const world = await openDepositWorld();
  const { history } = world.devnet;
  history.listsByReading = true;
  await world.watch("late", 5, { document: depositWorkflow({ after: "PT1M" }) });
  await world.customerPays(6);
  world.devnet.makeBlocks(3_000);
  const wholeBlocks = history.wholeBlocks.bind(history);
  history.wholeBlocks = async (from, limit) => (from < 10 ? [] : wholeBlocks(from, limit));
  await world.process.advance(60_000);
  await world.watch("prompt", 2, { address: plainAddress("other") });
  await world.customerPays(2, { to: plainAddress("other") });
  await world.customerPays(7);
  await world.untilSettled();
  expect(await world.standing("late", "prompt")).toEqual(["WAITING", "COMPLETED 2"]);
  history.wholeBlocks = wholeBlocks;
  await world.finish("late");
  expect(await world.standing("late")).toEqual(["COMPLETED 6"]);
});

test.each([() => {}, withoutBlocks])(
  "an index that lags delays a deposit, and does not lose it (%#)",
  async (restrict) => {
    const world = await openDepositWorld();
    restrict(world);
    await world.watch("order", 5, { memo: "for 7" });
    world.devnet.lagIndex(9);
    await world.customerPays(5, { message: ["for", " 7"] });
    await world.tick(9);
    expect(await world.standing("order")).toEqual(["WAITING"]);
    await world.tick(2);
    expect(await world.standing("order")).toEqual(["COMPLETED 5"]);
  },
);

test("with a backend that has no history the run needs attention, and it goes on when one has", async () => {
  const world = await openDepositWorld();
  const { history } = world.devnet;
  withoutBlocks(world);
  history.list = async () => ({ kind: "unavailable" });
  await world.watch("order", 5);
  expect((await world.record("order")).attention.inherited).toMatchObject({
    code: "DEPOSITS_UNAVAILABLE",
    message: expect.stringContaining("Deposits are unavailable"),
  });
  await world.customerPays(2);
  await world.untilSettled();
  delete history.list;
  await world.tick();
  expect([await world.standing("order"), (await world.record("order")).needsAttention]).toEqual([["WAITING 2"], false]);
});

test("a backend that has let go of the blocks says so, and only to the runs that need them", async () => {
  const world = await openDepositWorld();
  const { history } = world.devnet;
  await world.watch("late", 5, { document: depositWorkflow({ after: "PT10S" }) });
  world.devnet.makeBlocks(50);
  const wholeBlocks = history.wholeBlocks.bind(history);
  Object.assign(history, {
    listsByReading: true,
    wholeBlocks: (from, limit) => wholeBlocks(Math.max(from, 40), limit),
  });
  await world.process.advance(10_000);
  await world.watch("prompt", 5, { address: plainAddress("other") });
  await world.untilSettled();
  expect((await world.record("late")).attention.inherited.message).toContain("has let go of the blocks");
  expect((await world.record("prompt")).needsAttention).toBe(false);
});
