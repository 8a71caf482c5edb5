import { setImmediate } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { around, graph, node } from "../../workflow/definition/build.js";
import { Deployment } from "./support.js";

const TASK = around("human-task");

const startKeyed = (app, source, fields) => app.start(source, { key: "order-7", context: { a: 1, b: 2 }, ...fields });
const allRuns = (app) => app.store.listRuns({}, Number.MAX_SAFE_INTEGER, 10);

describe("a start with a key", () => {
  it.each([0, 1, 2, 3])("gives one run when it is repeated after a kill %i turns into the call", async (turns) => {
    const app = await Deployment.open();
    void startKeyed(app, TASK);
    for (let turn = 0; turn < turns; turn++) await setImmediate();
    await app.restart();
    const [stored] = await allRuns(app);
    const repeat = await startKeyed(app, TASK, { context: { b: 2, a: 1 } });
    expect(repeat.created).toBe(!stored);
    expect(await allRuns(app)).toMatchObject([{ id: stored?.id ?? repeat.runId }]);
    expect(await startKeyed(app, TASK)).toEqual({ runId: repeat.runId, created: false });
  });

  it("creates one run of many calls at once", async () => {
    const app = await Deployment.open();
    const results = await Promise.all([1, 2, 3].map(() => startKeyed(app, TASK)));
    expect(results.filter(({ created }) => created)).toHaveLength(1);
    expect(new Set(results.map(({ runId }) => runId)).size).toBe(1);
  });

  it.each([{ context: { a: 2 } }, { handler: "fail" }])("is a conflict with %j", async (fields) => {
    const app = await Deployment.open();
    await startKeyed(app, TASK);
    await expect(startKeyed(app, TASK, fields)).rejects.toMatchObject({ code: "START_CONFLICT" });
  });
});

it("leaves running runs alone when a new definition takes their name, across a kill", async () => {
  const app = await Deployment.open();
  const register = (source) => app.workflows.starts.register(writeJson(source));
  await register(TASK);
  await app.start("w");
  const start = node("start", "start", { inputs: [{ name: "region", required: true }] });
  await register(graph("start>endNew", { start }));
  await app.restart();
  expect(await app.start("w")).toEqual({ runId: "run", created: false });
  await app.start("w", { id: "later", context: { region: "eu" } });
  await app.complete("n");
  expect([await app.visited(), await app.visited("later")]).toEqual(["start n end", "start endNew"]);
});
