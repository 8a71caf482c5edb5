import { expect, it, onTestFinished, vi } from "vitest";
import { BrokenInvariant } from "../../src/core/errors.js";
import { BodyReader } from "../../src/runtime/chain/body-reader.js";
import { documentAround, inline } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { button, openConsole, prepare, region, shows } from "./support/page.js";
import { eventsOf, PAUSING, rollBack, sealPayout, startOnSteppedChain, startPayingWorkflow } from "./support/runs.js";

const attentionOf = async ({ runs }, runId) => (await runs.getRun({ runId })).run.attention;

/** Waits for the cause and then for the advice, and fails if anything beside them says that all is well. */
async function alerts(page, cause, advice) {
  await shows(region(page, "What is happening"), cause);
  await shows(region(page, "What to do"), advice);
  expect(await page.getByRole("main").innerText()).not.toMatch(/Nothing to do|ended for good|goes on by itself/);
}

it("shows the rollback of a completed execution on it and on its workflow, even once that is dismissed, and pays anew", async () => {
  const sidecar = await startOnSteppedChain();
  const { devnet } = sidecar;
  const childId = await startPayingWorkflow(sidecar, "p");
  await sidecar.untilMined("p", "COMPLETED");
  devnet.hold();
  expect(devnet.rollback((await devnet.tip()).height, "drop")).toHaveLength(1);
  await expect
    .poll(() => devnet.makeBlocks() && attentionOf(sidecar, "p"))
    .toMatchObject({ code: "TXFLOW_ROLLED_BACK" });
  const page = await openConsole(sidecar);
  const row = region(page, "Needs attention").getByRole("row", { name: /^p Workflow/ });
  await shows(row, "was reported as paid");
  await row.getByRole("link", { name: "Arose in" }).click();
  await alerts(page, "was reported as paid", "Do not pay another way");
  await shows(region(page, "Steps").locator("header").nth(1), "Rolled back");
  await page.getByRole("link", { name: "p", exact: true }).click();
  await alerts(page, "It completed, but a payment was rolled back", "Deal with the rollback");
  const origin = region(page, "What is happening").getByRole("link", { name: "Arose in" });
  expect(await origin.getAttribute("href")).toContain(encodeURIComponent(childId));

  const confirm = await prepare(page, "Dismiss", " ");
  await shows(page.getByRole("dialog"), "TXFLOW_ROLLED_BACK");
  await confirm.click();
  await page.getByLabel("Reason").fill("paid by bank");
  await confirm.click();
  await shows(page.getByRole("status"), "The cause was dismissed");
  await button(page, "Dismiss…").waitFor({ state: "detached" });
  expect(await eventsOf(sidecar, childId, "ATTENTION_DISMISSED")).toMatchObject([
    { actor: "ann", reason: "paid by bank" },
  ]);
  await alerts(page, "It completed, but a payment was rolled back", "Deal with the rollback");
  await shows(region(page, "Money"), "Rolled back");
  await page.getByRole("img", { name: "Payment rolled back" }).waitFor();
  await page.goto(`${sidecar.httpUrl}/#/runs`);
  await shows(page.getByRole("row", { name: /^p Workflow/ }), "Rolled back");

  await page.goto(`${sidecar.httpUrl}/#/run?id=${encodeURIComponent(childId)}`);
  devnet.advanceSlots(100_000);
  devnet.makeBlocks(5);
  await alerts(page, "It can no longer land", "Resume it to pay again");
  devnet.release();
  const resume = await prepare(page, "Resume");
  await shows(region(page, "At stake"), "5 ada in 1 payment");
  await resume.click();
  await expect
    .poll(() => devnet.makeBlocks() && region(page, "Money").innerText())
    .toContain("Yes\n\n1 transaction settled");
});

it("does not say to wait for a message that cannot arrive, and shows the cause as text", async () => {
  const sidecar = await startTestSidecar();
  const correlationKey = { subscriptionKey: "context['<b>id</b>']", eventKey: "event.id" };
  const workflow = inline(documentAround("receive-event", { correlationKey }));
  await sidecar.workflows.startWorkflow({ workflow, runId: "r" });
  const { message } = await attentionOf(sidecar, "r");
  expect(message).toContain("<b>id</b>");
  const page = await openConsole(sidecar);
  await shows(region(page, "Needs attention"), message);
  await page.getByRole("link", { name: "r", exact: true }).click();
  await alerts(page, message, "Deal with the cause");
  expect(await page.getByRole("link", { name: "Arose in" }).count()).toBe(0);
});

it("offers a dismissal as the remedy for an internal fault, after which the run goes on", async () => {
  const sidecar = await startOnSteppedChain();
  const { id, digest } = await sealPayout(sidecar, "july", 2);
  const read = BodyReader.prototype.transaction;
  const fault = vi.spyOn(BodyReader.prototype, "transaction").mockImplementation(async function (body) {
    if (body.settlement) throw new BrokenInvariant("A body lost its outputs");
    return read.call(this, body);
  });
  onTestFinished(() => fault.mockRestore());
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await expect
    .poll(() => sidecar.devnet.makeBlocks() && attentionOf(sidecar, id))
    .toMatchObject({ code: "INTERNAL_FAULT" });
  fault.mockRestore();
  const page = await openConsole(sidecar, `run?id=${id}`);
  await alerts(page, "A body lost its outputs", "Dismiss this to try again");
  await (await prepare(page, "Dismiss")).click();
  await sidecar.untilMined(id, "COMPLETED");
  await shows(region(page, "Money"), "Paid\n2 items\n6 ada");
});

it("still offers to resume the child that a workflow waits for, once its cause is dismissed", async () => {
  const sidecar = await startOnSteppedChain();
  await rollBack(sidecar, await startPayingWorkflow(sidecar, "p", PAUSING));
  await expect.poll(() => attentionOf(sidecar, "p")).toBeDefined();
  await sidecar.recovery.dismissAttention({ runId: "p", reason: "seen" });
  await alerts(
    await openConsole(sidecar, "run?id=p"),
    "waits for an operator to recover or resume it",
    "Resume its child",
  );
});
