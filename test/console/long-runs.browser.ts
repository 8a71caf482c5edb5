import { expect, it } from "vitest";
import { inline } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { button, openConsole, region, shows } from "./support/page.js";
import { stateOf } from "./support/runs.js";

/** Opens a run of 322 nodes in a row, which has come as far as the task that is its 152nd. */
async function openLongRun() {
  const stages = Array.from({ length: 320 }, (_, index) => ({
    id: `n${index}`,
    name: `Stage ${index}`,
    ...(index === 150 ? { type: "human-task", config: {} } : { type: "wait", config: { duration: "PT0.001S" } }),
  }));
  const nodes = [{ id: "start", type: "start", name: "Start" }, ...stages, { id: "end", type: "end", name: "End" }];
  const edges = nodes.slice(1).map(({ id }, index) => ({ id: `to-${id}`, source: nodes[index].id, target: id }));
  const sidecar = await startTestSidecar();
  const workflow = inline(JSON.stringify({ id: "long", name: "Long", nodes, edges }));
  await sidecar.workflows.startWorkflow({ workflow, runId: "r" });
  await expect.poll(async () => (await sidecar.workflows.listTasks({})).tasks).toHaveLength(1);
  return { sidecar, page: await openConsole(sidecar, "run?id=r") };
}

it("draws the part of a huge graph where the run is, and pages through its numbered history", async () => {
  const { page } = await openLongRun();
  const graph = region(page, "Graph");
  await graph.getByRole("button", { name: /^Waiting Stage 150/ }).waitFor();
  await shows(graph, "322 nodes and 321 edges");
  expect(await graph.getByRole("button", { name: /Stage/ }).count()).toBe(40);
  const firstVisit = (name) => region(page, name).locator("summary").first();
  await shows(firstVisit("History"), "151\nStage 150");
  await button(page, "Read all 152 visits").click();
  await button(region(page, "History, oldest first"), "Next").click();
  await shows(firstVisit("History, oldest first"), "100\nStage 99");
});

it("shows every event that compaction has left, and says that the earlier ones are gone", async () => {
  const { sidecar, page } = await openLongRun();
  await sidecar.runs.cancelRun({ runId: "r" });
  await expect.poll(() => stateOf(sidecar, "r")).toBe("CANCELLED");
  const { lastSequence } = (await sidecar.runs.getRun({ runId: "r" })).run;
  await sidecar.events.compactEvents({ runId: "r", throughSequence: lastSequence - 57n });
  await page.getByText("Events", { exact: true }).click();
  const rows = expect.poll(() => page.locator("tbody tr").count());
  await rows.toBe(50);
  await button(page, "Next").click();
  await rows.toBe(7);
  await shows(page.getByRole("main"), "Earlier events were compacted");
  expect(await button(page, "Next").isDisabled()).toBe(true);
  await sidecar.events.compactEvents({ runId: "r", throughSequence: lastSequence });
  await shows(page.getByRole("main"), "These events were compacted");
});
