/** For-each, sub-workflows and compensations that pay, judged by what the ledger holds. */
import { expect, test } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { hasEnded } from "../../../src/core/run.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { json } from "../../support/json.js";
import { graph, node } from "../../workflow/definition/build.js";
import { completed, executeAnswer, failed } from "../../workflow/machine/answers.js";
import { ADA, oneStep, openWorld, SETTLEMENT_DEPTH, TREASURY } from "../execution/world.js";

const paymentTo = (to) => ({
  actionType: "sideflow.payment",
  inputs: { from: `'${TREASURY}'`, to, lovelace: 2 * ADA },
});
const REFUND = paymentTo(`'${accountAddress("refunded")}'`);

async function start(world, source, context = {}) {
  const request = {
    source: { document: writeJson(source) },
    id: "run",
    context: json(context),
    handler: "retry",
    caller: {},
  };
  await world.workflows.starts.start(request);
}

const outputsTo = ({ devnet }, name) =>
  devnet.truth
    .transactions()
    .flatMap(({ outputs }) => outputs.filter(({ address }) => address === accountAddress(name)));
const untilEnded = (world) => world.until(async () => hasEnded((await world.record("run")).state));

test("each item, sub-workflow, replacement and compensation pays under a lineage of its own", async () => {
  const world = await openWorld();
  let declines = 1;
  world.hosts.attach("executor", "work", {
    execute: ({ inputs }) =>
      executeAnswer(inputs.has("isLast") || (inputs.get("isFirst") && declines-- > 0) ? failed() : completed()),
  });
  const pay = node("pay", "action", { ...paymentTo("context.to"), sideflow: { compensate: REFUND } });
  const check = node("check", "action", { inputs: { isFirst: "context.isFirst" } });
  const inner = graph("start>pay pay>check check>end", { pay, check }, { id: "inner" });
  await world.workflows.starts.register(writeJson(inner));
  const each = node("each", "action", {
    actionType: "sideflow.workflow",
    inputs: { to: "context.item.to", isFirst: "context.item.isFirst" },
    retry: { maxAttempts: 2 },
    sideflow: { workflow: "inner", forEach: { items: "context.list", as: "item", concurrency: 2 } },
  });
  const last = node("last", "action", { inputs: { isLast: true } });
  await start(world, graph("start>each each>last last>end", { each, last }), {
    list: [true, false].map((isFirst) => ({ to: accountAddress("paid"), isFirst })),
  });
  await untilEnded(world);

  expect([outputsTo(world, "paid").length, outputsTo(world, "refunded").length]).toEqual([3, 3]);
  const { store } = world.process;
  const payments = await store.listRuns({ kind: "payment" }, Number.MAX_SAFE_INTEGER, 100);
  const lineages = await Promise.all(payments.map(async ({ id }) => (await store.run(id)).head.lineage));
  const under = (item, generation) => `["id","run"]["each",0,${item},false,${generation}]`;
  const expected = [under(0, 0), under(0, 1), under(1, 0)].flatMap((way) => [
    `${way}["pay",0]`,
    `${way}["pay",0,null,true,0]`,
  ]);
  expect(lineages.toSorted()).toEqual(expected.toSorted());
  expect((await world.record("run")).needsAttention).toBe(false);
});

test.each(["its run", "a sub-workflow that is under way"])(
  "a refund waits until the payment of %s is settled, and not only confirmed",
  async (place) => {
    const world = await openWorld();
    await world.executions.register(oneStep({ confirmation: { min_confirmations: 1, check_interval: "1s" } }));
    const refunds = [];
    world.hosts.attach("executor", "refund", {
      async execute() {
        const [child] = await world.process.store.listRuns({ kind: "execution" }, Number.MAX_SAFE_INTEGER, 1);
        refunds.push((await world.result(child.id)).attempts[0].settlement);
        return executeAnswer(completed());
      },
    });
    const pay = node("pay", "action", {
      actionType: "sideflow.txflow",
      sideflow: { flow: "flow", compensate: { actionType: "refund" } },
    });
    const paying = graph("start>pay pay>ask ask>end", { pay, ask: node("ask", "human-task") }, { id: "inner" });
    await world.workflows.starts.register(writeJson(paying));
    const sub = node("sub", "action", { actionType: "sideflow.workflow", sideflow: { workflow: "inner" } });
    await start(world, place === "its run" ? paying : graph("start>sub sub>end", { sub }));
    await world.until(async () => (await world.process.store.listTasks({}, 0, 1)).length > 0);
    await world.engine.cancel("run");
    await world.settle();
    expect([refunds, (await world.waits("run"))[0].kind]).toEqual([[], "SETTLEMENT"]);
    await world.tick(SETTLEMENT_DEPTH + 2);
    expect([refunds, (await world.record("run")).state]).toEqual([["INCLUDED"], "CANCELLED"]);
  },
);

test("a sub-workflow cannot spend from a wallet that its root's starter may not", async () => {
  const world = await openWorld();
  const inner = graph("start>pay pay>end", { pay: node("pay", "action", REFUND) }, { id: "inner" });
  await world.workflows.starts.register(writeJson(inner));
  const sub = node("sub", "action", { actionType: "sideflow.workflow", sideflow: { workflow: "inner" } });
  const source = { document: writeJson(graph("start>sub sub>end", { sub })) };
  const caller = { role: "host", tokenName: "shop", wallets: ["account://staging"] };
  await world.workflows.starts.start({ source, id: "run", context: json({}), handler: "retry", caller });
  await untilEnded(world);
  expect([(await world.record("run")).attention.own.message, outputsTo(world, "refunded")]).toEqual([
    expect.stringContaining("WALLET_"),
    [],
  ]);
});
