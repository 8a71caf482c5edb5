import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { json } from "../../support/json.js";
import { graph, node } from "../../workflow/definition/build.js";
import { completed } from "../../workflow/machine/answers.js";
import { ADA, oneStep, openWorld, TREASURY } from "../execution/world.js";
import { Deployment } from "./support.js";

const task = (id) => node(id, "human-task");
const migration = (name, renames = {}) => ({ kind: "migrate", name, renames: new Map(Object.entries(renames)) });

async function migrateTo({ workflows }, source, renames, caller = {}) {
  const { name } = await workflows.starts.register(writeJson(source));
  return workflows.migrate("run", migration(name, renames), caller);
}

describe("a migration", () => {
  it("stores the new name and digest, lists the task under them, and survives a restart", async () => {
    const app = await Deployment.open();
    await app.start(graph("start>t t>end", { t: task("t") }));
    const next = graph("start>u u>v v>end", { u: task("u"), v: task("v") }, { id: "next" });
    const { digest } = await app.workflows.starts.register(writeJson(next));
    const before = await app.store.record("run");
    expect(await app.workflows.wouldMigrate("run", migration("next", { t: "u" }))).toBe(true);
    expect(await app.store.record("run")).toEqual(before);
    expect([await migrateTo(app, next, { t: "u" }), await migrateTo(app, next, { t: "u" })]).toEqual([true, false]);
    await app.restart();
    expect(await app.store.record("run")).toMatchObject({ name: "next", definitionDigest: digest, revision: 2 });
    expect(await app.store.listTasks({ workflow: "next", nodeId: "u" }, 0, 10)).toHaveLength(1);
    await app.complete("u");
    expect(await app.visited()).toBe("start u v");
  });

  it("remembers what has finished across several moves, under the latest ids", async () => {
    const app = await Deployment.open();
    const line = (arrows) => graph(arrows, Object.fromEntries([..."abtuxy"].map((id) => [id, task(id)])));
    await app.start(line("start>a a>t t>u u>end"));
    await app.complete("a");
    await migrateTo(app, line("start>b b>x x>u u>end"), { a: "b", t: "x" });
    await app.complete("x");
    const refusal = await migrateTo(app, line("start>u u>y y>x x>end"), { b: "y" }).catch((error) => error);
    expect(refusal.diagnostics.map(({ code, nodeId }) => `${code} ${nodeId}`)).toEqual([
      "WOULD_RUN_AGAIN b",
      "WOULD_RUN_AGAIN x",
    ]);
  });

  it("finds a message of the run's lifetime by a correlation that is new, and none from before it", async () => {
    const app = await Deployment.open();
    await app.publish("early", { type: "paid", order: "A", which: "early" });
    await app.pass(1_000);
    await app.start(graph("start>t t>end", { t: task("t") }), { context: { order: "A" } });
    await app.publish("meant", { type: "paid", order: "A", which: "meant" });
    const correlationKey = { subscriptionKey: "context.order", eventKey: "event.order" };
    await migrateTo(
      app,
      graph("start>t t>r r>end", { t: task("t"), r: node("r", "receive-event", { correlationKey }) }),
    );
    await app.complete("t");
    expect(await app.instance()).toMatchObject({ status: "completed", context: { which: "meant" } });
  });

  it("learns from the log who started a run that had no approvals", async () => {
    const app = await Deployment.open();
    await app.start(graph("start>t t>end", { t: task("t") }), { caller: { tokenName: "ada", role: "operator" } });
    const gate = node("t", "human-task", { outputs: [{ name: "approved" }], sideflow: { approvals: { required: 1 } } });
    await migrateTo(app, graph("start>t t>end", { t: gate }));
    const yes = { kind: "complete", nodeId: "t", result: completed({ approved: true }) };
    await expect(app.workflows.command("run", yes, { tokenName: "ada", role: "operator" })).rejects.toMatchObject({
      code: "STARTER_CANNOT_APPROVE",
    });
  });

  it("lets a failed run pay by a mended TxFlow, from a wallet that trusts it", async () => {
    const world = await openWorld({ wallets: [{ ref: TREASURY, onlyThrough: ["w"] }] });
    const source = graph("start>p p>end", {
      p: node("p", "action", { actionType: "sideflow.txflow", sideflow: { flow: "flow" } }),
    });
    const stateOf = async () => (await world.record("run")).state;
    await world.executions.register(oneStep({}, 5_000_000 * ADA));
    await world.workflows.starts.register(writeJson(source));
    await world.workflows.starts.start({
      source: { name: "w" },
      id: "run",
      context: json({}),
      handler: "fail",
      caller: {},
    });
    await world.until(async () => (await stateOf()) === "FAILED");
    expect(await migrateTo(world, source)).toBe(false);
    await world.executions.register(oneStep());
    expect(await migrateTo(world, source)).toBe(true);
    await world.workflows.command("run", { kind: "retry" }, {});
    await world.until(async () => (await stateOf()) === "COMPLETED");
    expect(world.paymentsTo("supplier")).toHaveLength(1);
  });
});
