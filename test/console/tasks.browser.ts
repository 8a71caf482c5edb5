import { describe, expect, it } from "vitest";
import { ada } from "../../src/console/data/format.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { attachHost, documentAround, inline, result } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { graph, node } from "../workflow/definition/build.js";
import { button, openConsole, region, shows } from "./support/page.js";
import { eventsOf, sealPayout, startApproval, startOnSteppedChain, stateOf } from "./support/runs.js";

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

  it("lists what is claimed under the name in use, and opens a task from far down the list in view", async () => {
    const sidecar = await startTestSidecar();
    for (let n = 1; n <= 20; n++) await startApproval(sidecar, `o-${n}`);
    const page = await openConsole(sidecar, "tasks");
    await page.getByRole("link", { name: /o-20/ }).click();
    await page.getByRole("form").waitFor();
    expect((await page.getByRole("form").boundingBox()).y).toBeGreaterThan(0);
    await page.getByLabel("Your name").fill("ann");
    await button(page, "Claim").dblclick();
    await shows(page.getByRole("form"), "Claimed by ann");
    await page.getByLabel("Whose tasks").selectOption("Claimed by me");
    const listed = expect.poll(() => region(page, "Open tasks").getByRole("link").allInnerTexts());
    await listed.toEqual([expect.stringContaining("o-20")]);
    await page.getByLabel("Your name").fill("bob");
    await shows(region(page, "Open tasks"), "You have claimed no task");
  });
});

describe("an approver", () => {
  const outputs = [{ name: "approved", type: "boolean", required: true }];
  const loseReply = (route) => route.fetch().then(() => route.abort());

  function startShowing({ workflows }, runId, actionType, inputs) {
    const source = graph("start>t t>pay pay>end", {
      t: node("t", "human-task", {
        outputs,
        sideflow: { approvals: { required: 3 }, shows: "pay", timeout: "PT5H30M" },
      }),
      pay: node("pay", "action", { actionType, inputs }),
    });
    return workflows.startWorkflow({ workflow: inline(source), runId });
  }

  async function sayYes(page) {
    await page.getByLabel("Yes").check();
    await page.getByLabel("Your name").fill("ann");
    await button(page, "Send answer").click();
  }

  it("sees who is paid, the total, the fee, the deadline and the other approvals", async () => {
    const sidecar = await startOnSteppedChain();
    const { id, digest } = await sealPayout(sidecar, "june", 7);
    const to = accountAddress("supplier");
    await startShowing(sidecar, "many", "sideflow.payout", { payoutId: `'${id}'`, digest: `'${digest}'` });
    await startShowing(sidecar, "one", "sideflow.payment", {
      from: "'account://treasury'",
      to: `'${to}'`,
      lovelace: 2_500_000,
    });
    await sidecar.workflows.completeNode({
      runId: "many",
      nodeId: "t",
      actor: "bob",
      result: result({ approved: true }),
    });
    const page = await openConsole(sidecar, "tasks?run=one&visit=1");
    const paid = region(page, "What is paid");
    for (const text of ["2.5 ada", to, "ada on top, if it is sent by itself"]) await shows(paid, text);

    await page.getByRole("link", { name: /many/ }).click();
    const { feeLovelace } = await sidecar.payouts.previewPayout({ payoutId: id });
    const facts = ["38.5 ada", `About ${ada(feeLovelace)} on top`, "invoice-5", accountAddress("supplier-0")];
    for (const text of facts) await shows(paid, text);
    expect(await paid.getByRole("link", { name: "And 2 more" }).getAttribute("href")).toContain(id);
    for (const text of ["Times out in 5 h", "1 of 3 approvals", "bob approved"])
      await shows(page.getByRole("form"), text);
    await page.route("**/CompleteNode", loseReply, { times: 1 });
    await sayYes(page);
    for (const text of ["Your answer was recorded", "2 of 3 approvals"]) await shows(page.getByRole("status"), text);
  });

  it("learns of a closed task who answered and how, that it timed out, or that a lost reply's answer counted", async () => {
    const sidecar = await startTestSidecar();
    for (const runId of ["theirs", "mine"]) await startApproval(sidecar, runId);
    await startApproval(sidecar, "late", {}, { sideflow: { timeout: "PT0.001S", onTimeout: "declined" } });
    const page = await openConsole(sidecar, "tasks?run=late&visit=1");
    const status = page.getByRole("status");
    await shows(status, "This task timed out");

    await page.getByRole("link", { name: /theirs/ }).click();
    const answerFirst = async (route) => {
      const answer = { actor: "bob", reason: "over budget", result: result({ approved: false }) };
      await sidecar.workflows.completeNode({ runId: "theirs", nodeId: "approve", ...answer });
      await loseReply(route);
    };
    await page.route("**/CompleteNode", answerFirst, { times: 1 });
    await sayYes(page);
    for (const text of ["too late, and does not count. This task was answered by bob", "approved\nNo", "over budget"])
      await shows(status, text);

    await page.getByRole("link", { name: /mine/ }).click();
    await page.route("**/CompleteNode", loseReply, { times: 1 });
    await sayYes(page);
    await shows(status, "Your answer was recorded");
    await page.reload();
    await shows(status, "This task was answered by ann");
  });

  it("reads amounts in ada with separators, and sees direction controls escaped", async () => {
    const sidecar = await startTestSidecar();
    const contextJson = '{"small":25157000,"float":2.5E7,"big":1234500000000,"note":"Send \\u202e0001\\u202c ada"}';
    const config = {
      title: "'Pay 25157000 lovelace'",
      body: "Pay ${context.small} lovelace, ${context.float} lovelace or ${context.float} points. ${context.note}",
      inputs: { lovelace: "context.big" },
    };
    await startApproval(sidecar, "r\u202e12", { contextJson }, config);
    const page = await openConsole(sidecar, "tasks");
    await page.getByRole("link", { name: "Pay 25.157 ada" }).click();
    const texts = ["Pay 25.157 ada, 25 ada or 25,000,000 points", "Send ⟨U+202E⟩0001⟨U+202C⟩ ada", "1,234,500 ada"];
    for (const text of texts) await shows(page.getByRole("form"), text);
    expect(await page.locator("body").innerText()).not.toMatch(/\p{Bidi_Control}/u);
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
