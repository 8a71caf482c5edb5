import { expect, it } from "vitest";
import { inline, result } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { graph, node } from "../workflow/definition/build.js";
import { openConsole, prepare, region, shows } from "./support/page.js";
import { startApproval, startFailed } from "./support/runs.js";

const marksOn = (page) =>
  region(page, "Graph")
    .getByRole("img")
    .evaluateAll((marks) => marks.map(({ ariaLabel }) => ariaLabel));
const colouredLabels = (page) => page.locator(".edge-label:not(.untaken)").allInnerTexts();
const colouredEdges = (page) => page.locator(".edge:not(.untaken)").count();

it("shows an approval that timed out as timed out, and colours its timeout and not context.approved", async () => {
  const sidecar = await startTestSidecar();
  await startApproval(sidecar, "r", {}, { sideflow: { timeout: "PT0.01S", onTimeout: "declined" } });
  const page = await openConsole(sidecar, "run?id=r");
  await expect.poll(() => marksOn(page)).toEqual(["Visited", "Timed out", "Not reached", "Visited"]);
  expect([await colouredLabels(page), await colouredEdges(page)]).toEqual([["timeout"], 2]);
  await shows(region(page, "History"), "Approve the order Timed out");
});

it("shows an approval that failed as failed, and as skipped once it is retried at a later node, with no edge to that", async () => {
  const sidecar = await startTestSidecar();
  await startFailed(sidecar, "r");
  const page = await openConsole(sidecar, "run?id=r");
  await expect.poll(() => marksOn(page)).toEqual(["Visited", "Failed", "Not reached", "Not reached"]);
  const confirm = await prepare(page, "Retry");
  await page.getByLabel("Go on").selectOption("At Accepted");
  await confirm.click();
  await expect.poll(() => marksOn(page)).toEqual(["Visited", "Skipped after it failed", "Visited", "Not reached"]);
  expect([await colouredLabels(page), await colouredEdges(page)]).toEqual([[], 1]);
  await shows(region(page, "What is happening"), "Approve the order: skipped after it failed");
});

it("colours each edge that was followed to a join, and not that of a branch which timed out", async () => {
  const sidecar = await startTestSidecar();
  const late = node("b", "human-task", { sideflow: { timeout: "PT0.01S", onTimeout: "join" } });
  const nodes = { a: node("a", "wait", { duration: "PT0S" }), b: late, c: node("c", "human-task") };
  const workflow = inline(graph("start>a start>b start>c a>join b>join c>join join>end", nodes));
  await sidecar.workflows.startWorkflow({ workflow, runId: "r" });
  await sidecar.workflows.completeNode({ runId: "r", nodeId: "c", result: result() });
  const page = await openConsole(sidecar, "run?id=r");
  await expect
    .poll(() => marksOn(page))
    .toEqual(["Visited", "Visited", "Timed out", "Visited", "Waiting", "Not reached"]);
  const looks = await page.locator(".edge").evaluateAll((edges) => edges.map(({ classList }) => classList[1]));
  expect(looks).toEqual(["taken", "taken", "taken", "taken", "untaken", "taken", "untaken", "diverted"]);
});
