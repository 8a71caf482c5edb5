import { describe, expect, it } from "vitest";
import { connectKit } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { button, openConsole, prepare, region, shows } from "./support/page.js";
import { eventsOf, startApproval, startFailed, stateOf } from "./support/runs.js";

describe("the list of runs", () => {
  it("is live, puts those that need attention first, and is paged, searched and filtered", async () => {
    const sidecar = await startTestSidecar();
    const page = await openConsole(sidecar);
    const listed = expect.poll(() => page.getByRole("table").getByRole("link").allInnerTexts());
    await shows(page.getByRole("main"), "No runs yet");
    await startFailed(sidecar, "broken");
    for (let n = 1; n <= 26; n++) await startApproval(sidecar, `o-${n}`, { key: `invoice-${n}` });
    await listed.toEqual(["broken", ...Array.from({ length: 25 }, (_, index) => `o-${26 - index}`)]);
    await button(page, "Next").click();
    await listed.toEqual(["broken", "o-1"]);
    await page.getByLabel("Search").fill("INVOICE-17");
    await listed.toEqual(["o-17"]);
    await page.getByLabel("State").selectOption("Failed");
    await page.getByRole("link", { name: "Clear the filters" }).click();
    await listed.toHaveLength(26);
    await page.getByLabel("State").selectOption("Failed");
    await listed.toEqual(["broken"]);
  });

  it("keeps what it last knew when the sidecar goes away, and says how old that is", async () => {
    const sidecar = await startTestSidecar();
    await startApproval(sidecar, "o-1");
    const page = await openConsole(sidecar);
    await shows(page.getByRole("table"), "o-1");
    await sidecar.stop();
    await shows(page.getByRole("alert").last(), "The sidecar does not answer. This is how things stood at");
    await shows(page.getByRole("table"), "o-1");
  });
});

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

  it("sends a failed workflow to the node that is chosen", async () => {
    const sidecar = await startTestSidecar();
    await startFailed(sidecar, "r");
    const page = await openConsole(sidecar, "run?id=r");
    await page.getByRole("button", { name: /^Failed Approve the order/ }).waitFor();
    const confirm = await prepare(page, "Retry");
    await page.getByLabel("Go on").selectOption("At Declined");
    await confirm.click();
    await page.getByRole("button", { name: /^Visited Declined/ }).waitFor();
  });
});

it("asks for a token, and offers what its role allows", async () => {
  const tokenOf = (role) => `${role}-0123456789abcdef`;
  const tokens = ["reader", "operator"].map((role) => ({ name: `the-${role}`, role, token: tokenOf(role) }));
  const sidecar = await startTestSidecar({ tokens });
  const operator = connectKit(sidecar.address, { token: tokenOf("operator") });
  await startApproval(operator, "r");
  const page = await openConsole(sidecar, "run?id=r");
  async function signIn(token) {
    await page.getByLabel("Token").fill(token);
    await button(page, "Sign in").click();
  }
  await signIn("mistyped");
  await shows(page.getByRole("alert"), "TOKEN_UNKNOWN");
  await signIn(tokenOf("reader"));
  expect(await button(page, "Cancel run…").isDisabled()).toBe(true);
  await page.getByRole("link", { name: "Open the task" }).click();
  expect(await button(page, "Send answer").isDisabled()).toBe(true);
  await page.goBack();
  await button(page, "Sign out").click();
  await signIn(tokenOf("operator"));
  await (await prepare(page, "Cancel run")).click();
  await expect.poll(() => stateOf(operator, "r")).toBe("CANCELLED");
  expect(await eventsOf(operator, "r", "WORKFLOW_CANCELLED")).toMatchObject([{ tokenName: "the-operator" }]);
});

it("offers an approver the task's form, and no action on the run", async () => {
  const tokens = ["approver", "host"].map((role) => ({ name: `the-${role}`, role, token: `${role}-0123456789abcdef` }));
  const sidecar = await startTestSidecar({ tokens });
  const host = connectKit(sidecar.address, { token: tokens[1].token });
  await startApproval(host, "r");
  const page = await openConsole(sidecar, "run?id=r");
  await page.getByLabel("Token").fill(tokens[0].token);
  await button(page, "Sign in").click();
  expect(await button(page, "Cancel run…").isDisabled()).toBe(true);
  await page.getByRole("link", { name: "Open the task" }).click();
  await page.getByLabel("Your name").fill("ann");
  await button(page, "Claim").click();
  await shows(page.getByRole("form"), "Claimed by ann");
  await page.getByLabel("Yes").check();
  await button(page, "Send answer").click();
  await shows(page.getByRole("status"), "Your answer was recorded");
  expect(await eventsOf(host, "r", "WORKFLOW_COMPLETED")).toMatchObject([{ tokenName: "the-approver" }]);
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
