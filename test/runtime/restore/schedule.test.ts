import { expect, test } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { json } from "../../support/json.js";
import { around } from "../../workflow/definition/build.js";
import { oneStep, openWorld } from "../execution/world.js";
import { snapshotOf } from "./snapshots.js";

test("a due time that a restored store starts again adopts its first payment", async () => {
  const world = await openWorld({ onDisk: true });
  await world.executions.register(oneStep());
  await world.workflows.starts.register(
    writeJson(around("action", { actionType: "sideflow.txflow", sideflow: { flow: "flow" } })),
  );
  const terms = {
    name: "s",
    workflow: "w",
    cron: "1 * * * *",
    zone: "UTC",
    overlap: "SKIP",
    catchUp: "LATEST",
    handler: "fail",
  };
  await world.engine.schedules.add(terms, json({}), {});
  const restore = await snapshotOf(world);
  async function completedRunId() {
    const find = async () => (await world.process.store.listRuns({ name: "w", states: ["COMPLETED"] }, 1e9, 1))[0]?.id;
    await world.until(find);
    return find();
  }
  world.clock.jump(60_000);
  const first = await completedRunId();
  await restore();
  expect(await completedRunId()).not.toBe(first);
  expect([world.paymentsTo("supplier").length, world.signed.length]).toEqual([1, 1]);
});
