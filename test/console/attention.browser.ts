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

it("leads from a completed workflow to the child that was rolled back, and dismisses both", async () => {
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
  await alerts(page, "was reported as paid", "Resume it");
  await page.getByRole("link", { name: "p", exact: true }).click();
  await alerts(page, "It completed, and needs attention", "Open the run in which it arose");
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
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await shows(page.getByRole("main"), "No run needs attention");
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

it("offers to resume a payout that ended with unpaid items", async () => {
  const sidecar = await startOnSteppedChain();
  const { id, digest } = await sealPayout(sidecar, "july", 2);
  sidecar.devnet.faults.startOutage({ calls: ["utxosAt"] });
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await sidecar.runs.cancelRun({ runId: id });
  await sidecar.untilMined(id, "CANCELLED");
  sidecar.devnet.faults.endOutage();
  await sidecar.payouts.retryPayoutItems({ payoutId: id, itemIds: ["invoice-1"] });
  await sidecar.untilMined(id, "PARTIALLY_COMPLETED");
  const page = await openConsole(sidecar, `run?id=${id}`);
  await alerts(page, "1 are cancelled", "Resume it");
  await (await prepare(page, "Resume")).click();
  await sidecar.untilMined(id, "COMPLETED");
  await shows(region(page, "What to do"), "Nothing to do");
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
  await shows(region(page, "Money"), "2 of 2 items paid");
});

it("still offers to resume the child that a workflow waits for, once its cause is dismissed", async () => {
  const sidecar = await startOnSteppedChain();
  await rollBack(sidecar, await startPayingWorkflow(sidecar, "p", PAUSING));
  await expect.poll(() => attentionOf(sidecar, "p")).toBeDefined();
  await sidecar.recovery.dismissAttention({ runId: "p", reason: "seen" });
  await alerts(await openConsole(sidecar, "run?id=p"), "A child run", "Resume its child");
});
