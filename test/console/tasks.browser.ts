import { describe, expect, it } from "vitest";
import { attachHost, documentAround, inline, result } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { graph, node } from "../workflow/definition/build.js";
import { button, openConsole, region, shows } from "./support/page.js";
import { eventsOf, startApproval, stateOf } from "./support/runs.js";

const instanceText = async ({ runs }, runId) => (await runs.getRun({ runId })).run.detail.value.instanceJson;

describe("the task inbox", () => {
  it("lets an approver answer by keyboard alone, and shows the path that the run took", async () => {
    const sidecar = await startTestSidecar();
    await startApproval(sidecar, "o-1");
    const page = await openConsole(sidecar, "tasks");
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.getByRole("link", { name: /Approve the order/ }).waitFor();
    await press("Tab", "Tab", "Enter");
    await page.getByLabel("Yes").waitFor();
    await press("Tab", "Tab", "Space", "Tab", "Tab", "a", "n", "n", "Enter");
    await shows(page.getByRole("status"), "Your answer was recorded");
    expect(await eventsOf(sidecar, "o-1", "WORKFLOW_COMPLETED")).toMatchObject([{ actor: "ann" }]);
    await press("Tab", "Enter");
    await page.getByRole("button", { name: /^Visited Accepted/ }).waitFor();
    await page.getByRole("button", { name: /^Not reached Declined/ }).waitFor();
    expect(await page.locator(".edge.taken").count()).toBe(2);
  });

  it("makes a form of the declared outputs, holds back a bad answer, and sends numbers exactly", async () => {
    const sidecar = await startTestSidecar();
    const outputs = [
      { name: "approved", type: "boolean", required: true },
      { name: "amount", type: "number", required: true },
      { name: "rate", type: "number", defaultValue: "TWO" },
      { name: "extra", type: "object" },
      { name: "speed", widget: "select", options: [{ label: "By air", value: "air" }] },
      { name: "remark" },
    ];
    const document = documentAround("human-task", { outputs }).replace('"TWO"', "2.0");
    await sidecar.workflows.startWorkflow({ workflow: inline(document), runId: "r" });
    const page = await openConsole(sidecar, "tasks?run=r&visit=1");
    await page.getByLabel("amount").fill("1,000");
    await page.getByLabel("Your name").fill("ann");
    expect(await page.locator("input:invalid").evaluateAll((all) => all.map(({ value }) => value))).toEqual([
      "true",
      "false",
      "1,000",
    ]);
    await page.getByLabel("No", { exact: true }).check();
    await page.getByLabel("amount").fill("9007199254740993");
    await page.getByLabel("extra").fill('{"a": 1.0}');
    await page.getByLabel("speed").selectOption("By air");
    await button(page, "Send answer").click();
    await page.getByRole("link", { name: "See how the run stands" }).click();
    const context = '{"approved":false,"amount":9007199254740993,"rate":2.0,"extra":{"a":1.0},"speed":"air"}';
    expect(await instanceText(sidecar, "r")).toContain(`"context":${context}`);
    await shows(region(page, "Context"), '"amount": 9007199254740993,\n  "rate": 2.0,');
  });

  it("shows what will be paid, and counts the approvals", async () => {
    const sidecar = await startTestSidecar();
    const source = graph("start>t t>pay pay>end", {
      t: node("t", "human-task", {
        outputs: [{ name: "approved", type: "boolean", required: true }],
        sideflow: { approvals: { required: 3 }, shows: "pay" },
      }),
      pay: node("pay", "action", {
        actionType: "sideflow.payment",
        inputs: { from: "'account://treasury'", to: "'addr_test1supplier'", lovelace: 2_500_000 },
      }),
    });
    await sidecar.workflows.startWorkflow({ workflow: inline(source), runId: "r" });
    await sidecar.workflows.completeNode({ runId: "r", nodeId: "t", actor: "bob", result: result({ approved: true }) });
    const page = await openConsole(sidecar, "tasks?run=r&visit=1");
    await shows(page.getByRole("form"), "1 of 3 approvals, by bob. It needs 2 more");
    await shows(page.getByRole("form"), "addr_test1supplier");
    await page.getByLabel("Yes").check();
    await page.getByLabel("Your name").fill("ann");
    await button(page, "Send answer").click();
    await shows(page.getByRole("status"), "Your answer was recorded");
    await shows(region(page, "Open tasks"), "2 of 3 approvals");
  });

  it("claims a task, and says so when somebody else has answered it", async () => {
    const sidecar = await startTestSidecar();
    await startApproval(sidecar, "r");
    const page = await openConsole(sidecar, "tasks?run=r&visit=1");
    await page.getByLabel("Your name").fill("ann");
    await button(page, "Claim").dblclick();
    await shows(page.getByRole("form"), "Claimed by ann");
    await sidecar.workflows.completeNode({ runId: "r", nodeId: "approve", result: result({ approved: true }) });
    await shows(page.getByRole("status"), "This task is no longer open");
  });
});

it("keeps markup in a task's body, a context, an error, an id and a host's name as text", async () => {
  const markup = "<script>window.ran = 1</script><b id=planted>bold</b>";
  const sidecar = await startTestSidecar();
  const work = () => Promise.reject(new Error(markup));
  await attachHost(sidecar, { name: markup, executors: { work } });
  await startApproval(
    sidecar,
    markup,
    { contextJson: JSON.stringify({ note: markup }) },
    { body: "Note: ${context.note}" },
  );
  await sidecar.workflows.startWorkflow({ workflow: inline(documentAround("action")), runId: "failing" });
  await expect.poll(() => stateOf(sidecar, "failing")).toBe("FAILED");
  const page = await openConsole(sidecar);
  const id = encodeURIComponent(markup);
  const places = [
    [`tasks?run=${id}&visit=1`, page.getByRole("form"), `Note: ${markup}`],
    [`run?id=${id}`, region(page, "Context"), markup],
    ["run?id=failing", region(page, "Error"), markup],
    ["runs", region(page, "Needs attention"), markup],
    ["hosts", page.getByRole("row", { name: /Actions/ }), markup],
  ];
  for (const [route, place, text] of places) {
    await page.goto(`${sidecar.httpUrl}/#/${route}`);
    await shows(place, text);
    expect([await page.locator("body script, #planted").count(), await page.evaluate("window.ran")]).toEqual([
      0,
      undefined,
    ]);
  }
});
