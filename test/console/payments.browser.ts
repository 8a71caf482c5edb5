import { describe, expect, it } from "vitest";
import { devnetSigner } from "../../src/devnet/accounts.js";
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
    await (await prepare(page, "Resume", "the fork is over")).click();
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

it("pays one item of a payout that stopped, and leaves its batches to it", async () => {
  const sidecar = await startOnSteppedChain();
  const { id, digest } = await sealPayout(sidecar, "july", 2);
  sidecar.devnet.faults.startOutage({ calls: ["utxosAt"] });
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await sidecar.runs.cancelRun({ runId: id });
  await sidecar.untilMined(id, "CANCELLED");
  sidecar.devnet.faults.endOutage();
  const page = await openConsole(sidecar, `run?id=${id}`);
  await (await prepare(page, "Retry")).click();
  await shows(page.getByRole("status"), "Item invoice-1 will be paid");
  await region(page, "Batches").getByRole("link").click();
  await shows(region(page, "What to do"), "Go by its parent");
  await shows(region(page, "Steps"), "Attempt 1");
  expect(await page.getByText("Definition", { exact: true }).count()).toBe(0);
  expect(await button(page, "Cancel run…").count()).toBe(0);
  await page.goBack();
  await sidecar.untilMined(id, "PARTIALLY_COMPLETED");
  await shows(region(page, "Money"), "1 of 2 items paid");
  const receipts = region(page, "Receipts");
  await receipts.getByLabel("State").selectOption("Cancelled");
  await expect.poll(() => receipts.getByText(/^invoice-/).allInnerTexts()).toEqual(["invoice-2"]);
  await receipts.getByLabel("State").selectOption("Expired");
  await shows(receipts, "No item is in this state");
});

it("follows a payout from its sealed list to its receipts", async () => {
  const sidecar = await startOnSteppedChain();
  const { id, digest } = await sealPayout(sidecar, "june", 26);
  const page = await openConsole(sidecar, `run?id=${encodeURIComponent(id)}`);
  await shows(region(page, "Progress"), "390 ada");
  await shows(region(page, "Money"), "No\n\n0 of 26 items paid");
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await sidecar.untilMined(id, "COMPLETED");
  await shows(region(page, "Money"), "26 of 26 items paid");
  await button(region(page, "Receipts"), "Next").click();
  const { transactionHash } = (await sidecar.payouts.listReceipts({ payoutId: id })).receipts[25];
  for (const text of ["27.5 ada", transactionHash]) await shows(page.getByRole("row", { name: /invoice-26/ }), text);
});

it("offers to resume or cancel a payout whose signer refused, and no retry that would be refused", async () => {
  const sign = async () => ({ kind: "refused", reason: "daily limit reached" });
  const sidecar = await startOnSteppedChain({ localSigner: { ...devnetSigner, sign } });
  const { id, digest } = await sealPayout(sidecar, "july", 260);
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await sidecar.untilMined(id, "RECOVERY_REQUIRED");
  const page = await openConsole(sidecar, `run?id=${id}`);
  await shows(region(page, "What to do"), "Mend the cause, then resume");
  await region(page, "Receipts").getByLabel("State").selectOption("Cancelled");
  await shows(region(page, "Receipts"), "invoice-260");
  expect(await button(page, "Retry…").count()).toBe(0);
  await (await prepare(page, "Cancel run")).click();
  await shows(region(page, "What is happening"), "It was cancelled");
  await button(page, "Retry…").first().waitFor();
});

it("offers no retry for the items of a payout that was never executed", async () => {
  const sidecar = await startOnSteppedChain();
  const { id } = await sealPayout(sidecar, "trial", 1);
  await sidecar.runs.cancelRun({ runId: id });
  const page = await openConsole(sidecar, `run?id=${id}`);
  await shows(page.getByRole("row", { name: /invoice-1/ }), "Cancelled");
  expect(await button(page, "Retry…").count()).toBe(0);
});
