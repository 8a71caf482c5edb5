import { describe, expect, it } from "vitest";
import { startTestSidecar } from "../support/sidecar.js";
import { openConsole, prepare, region, shows } from "./support/page.js";
import { eventsOf, startApproval, startFailed } from "./support/runs.js";

describe("an action", () => {
  it("needs a reason, and is sent once for a double click", async () => {
    const sidecar = await startTestSidecar();
    await startApproval(sidecar, "r");
    const page = await openConsole(sidecar, "run?id=r");
    const calls = [];
    page.on("request", (request) => request.url().endsWith("/CancelRun") && calls.push(request.postDataJSON().reason));
    const confirm = await prepare(page, "Cancel run", " ");
    await shows(page.getByRole("dialog"), "Nothing is undone");
    await confirm.click();
    await page.getByLabel("Reason").fill("ordered twice");
    await confirm.dblclick();
    await shows(region(page, "What is happening"), "It was cancelled");
    expect(calls).toEqual(["ordered twice"]);
  });

  it("is not done twice when its reply is lost and it is tried again", async () => {
    const sidecar = await startTestSidecar();
    await startFailed(sidecar, "r");
    const page = await openConsole(sidecar, "run?id=r");
    const loseReply = (route) => route.fetch().then(() => route.abort());
    await page.route("**/RetryWorkflow", loseReply, { times: 1 });
    const confirm = await prepare(page, "Retry");
    await confirm.click();
    await shows(page.getByRole("alert"), "cannot do it twice");
    await sidecar.workflows.completeNode({ runId: "r", nodeId: "approve", result: { status: 2 } });
    await confirm.click();
    await shows(page.getByRole("status"), "The workflow was reopened");
    expect(await eventsOf(sidecar, "r", "WORKFLOW_REOPENED")).toHaveLength(1);
  });
});

it("fits a phone, however long an id is, and follows its dark mode", async () => {
  const sidecar = await startTestSidecar();
  const id = "x".repeat(200);
  await startApproval(sidecar, id);
  const page = await openConsole(sidecar, "", { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  const screens = { runs: "Waiting for", [`run?id=${id}`]: "History", [`tasks?run=${id}&visit=1`]: "Send answer" };
  for (const [route, text] of Object.entries(screens)) {
    await page.goto(`${sidecar.httpUrl}/#/${route}`);
    await shows(page.getByRole("main"), text);
    expect(await page.evaluate("document.documentElement.scrollWidth"), route).toBe(360);
  }
  expect(await page.evaluate("getComputedStyle(document.documentElement).backgroundColor")).toBe("rgb(15, 18, 23)");
});
