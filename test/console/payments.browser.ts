import { describe, expect, it } from "vitest";
import { button, openConsole, prepare, region, shows } from "./support/page.js";
import {
  eventsOf,
  PAUSING,
  rollBack,
  sealPayout,
  startOnSteppedChain,
  startPayingWorkflow,
  startRolledBack,
} from "./support/runs.js";

describe("an execution that was rolled back", () => {
  it("is found, recovered and resumed, and pays once", async () => {
    const sidecar = await startOnSteppedChain();
    const hash = await startRolledBack(sidecar, "e");
    const page = await openConsole(sidecar);
    await shows(region(page, "Needs attention"), "was rolled back");
    await page.getByRole("link", { name: "e", exact: true }).click();
    await shows(region(page, "Money"), "1 transaction may still land");
    for (const text of [hash, "Rolled back", "slots short of it"]) await shows(region(page, "Steps"), text);

    await (await prepare(page, "Recover")).click();
    await shows(page.getByRole("status"), "The same transaction was sent again");
    const resume = await prepare(page, "Resume", "the fork is over");
    await shows(region(page, "At stake"), "5 ada in 1 payment");
    await resume.click();
    await shows(page.getByRole("status"), "The execution was resumed");
    await sidecar.untilMined("e", "COMPLETED");
    await shows(region(page, "Money"), "1 transaction settled");
    await shows(region(page, "Steps"), "depth");
    expect(sidecar.devnet.truth.transactions()).toHaveLength(1);
    await page.getByText("Events", { exact: true }).click();
    await shows(page.getByRole("row", { name: /Execution resumed/ }), "ann: the fork is over");
  });

  it("is abandoned only once the risk is accepted, and is then not said to be unpaid", async () => {
    const sidecar = await startOnSteppedChain();
    await startRolledBack(sidecar, "e");
    const page = await openConsole(sidecar, "run?id=e");
    const confirm = await prepare(page, "Abandon");
    await confirm.click();
    await page.getByLabel("the step is paid twice").check();
    expect(await eventsOf(sidecar, "e", "ATTEMPT_ABANDONED")).toEqual([]);
    await confirm.click();
    await shows(region(page, "Money"), "Maybe\n\n1 transaction abandoned");
    await shows(region(page, "What to do"), "Check the chain first");
  });

  it("is shown, and resumed, from the workflow that waits for it", async () => {
    const sidecar = await startOnSteppedChain();
    await rollBack(sidecar, await startPayingWorkflow(sidecar, "p", PAUSING));
    const page = await openConsole(sidecar, "run?id=p");
    await shows(region(page, "What is happening"), "was rolled back");
    await shows(region(page, "Money"), "may still land");
    await (await prepare(page, "Resume")).click();
    await sidecar.untilMined("p", "COMPLETED");
    await shows(region(page, "Money"), "Yes");
  });
});

it("follows a payout from its sealed list to its receipts", async () => {
  const sidecar = await startOnSteppedChain();
  const { id, digest } = await sealPayout(sidecar, "june", 26);
  const page = await openConsole(sidecar, `run?id=${encodeURIComponent(id)}`);
  await shows(region(page, "Progress"), "390 ada");
  await shows(region(page, "Money"), "Owed\n26 items\n390 ada");
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await sidecar.untilMined(id, "COMPLETED");
  await shows(region(page, "Money"), "Paid\n26 items\n390 ada");
  await button(region(page, "Receipts"), "Next").click();
  const { transactionHash } = (await sidecar.payouts.listReceipts({ payoutId: id })).receipts[25];
  for (const text of ["27.5 ada", transactionHash]) await shows(page.getByRole("row", { name: /invoice-26/ }), text);
});

it("offers no retry for the items of a payout that was never executed", async () => {
  const sidecar = await startOnSteppedChain();
  const { id } = await sealPayout(sidecar, "trial", 1);
  await sidecar.runs.cancelRun({ runId: id });
  const page = await openConsole(sidecar, `run?id=${id}`);
  await shows(page.getByRole("row", { name: /invoice-1/ }), "Cancelled");
  expect(await button(page, "Retry…").count()).toBe(0);
});
