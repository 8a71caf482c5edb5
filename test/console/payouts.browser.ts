import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import { button, openConsole, prepare, region, shows } from "./support/page.js";
import { cancelHalfWay, startPayroll, startWithSmallBatches, unsettledOf } from "./support/payroll.js";
import { eventsOf, sealPayout, startOnSteppedChain } from "./support/runs.js";

/** Waits for the answer on money, and for the ada that is paid, on its way and owed. */
const answers = (page, ...expected) =>
  expect.poll(() => region(page, "Money").locator(".lead, .amount").allInnerTexts()).toEqual(expected);
const mainButtons = (page) => region(page, "What to do").locator(".primary").allInnerTexts();
const open = (page, { httpUrl }, id) => page.goto(`${httpUrl}/#/run?id=${id}`);

it("gives one answer for a payout whose transactions are in blocks, with the ada paid, on its way and owed", async () => {
  const sidecar = await startWithSmallBatches();
  const payoutId = await startPayroll(sidecar);
  await expect
    .poll(() => eventsOf(sidecar, `${payoutId}/batch-2`, "TRANSACTION_SUBMITTED").catch(() => []))
    .not.toEqual([]);
  const page = await openConsole(sidecar, `run?id=${payoutId}`);
  const ofBatches = expect.poll(() => region(page, "Batches").locator("[data-heading=Paid]").allInnerTexts());
  await answers(page, "Maybe", "0 ada", "70 ada", "0 ada");
  await shows(page.getByRole("row", { name: /invoice-10/ }), "On its way");

  sidecar.devnet.makeBlocks();
  await answers(page, "Yes, settling", "0 ada", "70 ada", "0 ada");
  await ofBatches.toEqual(["Yes, settling", "Yes, settling"]);
  await shows(region(page, "Progress"), "10 in a block");
  await shows(page.getByRole("row", { name: /invoice-10/ }), "In a block");
  await open(page, sidecar, "payroll");
  await region(page, "Graph").waitFor();
  await answers(page, "Yes, settling", "0 ada", "70 ada", "0 ada");
  await sidecar.untilMined("payroll", "COMPLETED");
  await answers(page, "Yes", "70 ada", "0 ada", "0 ada");
});

it("keeps a cancel in the verdict after one item is retried, and states the count and the amount before it pays", async () => {
  const sidecar = await startOnSteppedChain();
  const { id, digest } = await sealPayout(sidecar, "july", 3);
  sidecar.devnet.faults.startOutage({ calls: ["utxosAt"] });
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await sidecar.runs.cancelRun({ runId: id, reason: "the wrong month" });
  await sidecar.untilMined(id, "CANCELLED");
  sidecar.devnet.faults.endOutage();
  const page = await openConsole(sidecar, `run?id=${id}`);
  const retry = await prepare(page, "Retry");
  await shows(region(page, "At stake"), "2.5 ada in 1 payment");
  await retry.click();
  await shows(page.getByRole("status"), "Item invoice-1 was retried, and is pending");
  await shows(region(page, "What is happening"), "The payout was cancelled: the wrong month");
  await region(page, "Batches").getByRole("link").click();
  await shows(region(page, "What to do"), "Go by its parent");
  await shows(region(page, "Steps"), "Attempt 1");
  expect(await page.getByText("Definition", { exact: true }).count()).toBe(0);
  expect(await button(page, "Cancel run…").count()).toBe(0);
  await page.goBack();

  await sidecar.untilMined(id, "PARTIALLY_COMPLETED");
  await answers(page, "Yes, in part", "2.5 ada", "0 ada", "8 ada");
  await shows(region(page, "What is happening"), "It was cancelled, and some items were retried");
  await shows(region(page, "What is happening"), "the wrong month");
  expect(await mainButtons(page)).toEqual(["Dismiss…"]);
  const receipts = region(page, "Receipts");
  await receipts.getByLabel("State").selectOption("Cancelled");
  await page.reload();
  await expect.poll(() => receipts.getByText(/^invoice-/).allInnerTexts()).toEqual(["invoice-2", "invoice-3"]);
  const payTheRest = await prepare(page, "Pay the rest");
  await shows(region(page, "At stake"), "8 ada in 2 payments");
  await payTheRest.click();
  await sidecar.untilMined(id, "COMPLETED");
  await answers(page, "Yes", "10.5 ada", "0 ada", "0 ada");
  await shows(receipts, "No item is in this state");
});

it("offers to pay the rest of a payroll that was cancelled half way, once what was sent has settled", async () => {
  const { sidecar, payoutId, settle } = await cancelHalfWay("payroll");
  const page = await openConsole(sidecar, "run?id=payroll");
  await shows(region(page, "What to do"), "The rest of its payout can be paid after that");
  await settle();
  await answers(page, "Yes, in part", "30 ada", "0 ada", "40 ada");
  await button(page, "Pay the rest…").waitFor();
  await open(page, sidecar, payoutId);
  await region(page, "Receipts").waitFor();
  await button(page, "Pay the rest…").waitFor();
  await page.goBack();
  await region(page, "Graph").waitFor();
  const confirm = await prepare(page, "Pay the rest");
  await shows(region(page, "At stake"), "40 ada in 4 payments");
  await confirm.click();
  await sidecar.untilMined(payoutId, "COMPLETED");
  await answers(page, "Yes", "70 ada", "0 ada", "0 ada");
  expect([sidecar.devnet.truth.transactions().length, await unsettledOf(sidecar, payoutId)]).toEqual([2, []]);
});

it("leads from a cancelled payout to the retry of the workflow that it failed, which pays the rest", async () => {
  const { sidecar, payoutId, settle } = await cancelHalfWay("payout");
  await settle();
  const page = await openConsole(sidecar, `run?id=${payoutId}&items=Cancelled`);
  await shows(region(page, "What to do"), "Retrying the workflow that started it pays the rest");
  await shows(region(page, "Receipts"), "invoice-10");
  expect(await button(page, "Retry…").count()).toBe(0);
  await page.getByRole("link", { name: "Open the parent" }).click();
  await shows(region(page, "What to do"), "Its payout was cancelled");
  expect(await mainButtons(page)).toEqual([]);
  await prepare(page, "Retry");
  await shows(region(page, "At stake"), "40 ada in 4 payments");
  await shows(page.getByRole("dialog"), "Payments that have not begun are not counted");

  await button(page, "Go back").click();
  await page.goto(`${sidecar.httpUrl}/#/runs`);
  await button(page, "Retry all failed…").click();
  await shows(page.getByRole("dialog"), "Left out: 1 workflow whose child run was cancelled");
  expect(await page.getByRole("dialog").getByRole("button").allInnerTexts()).toEqual(["Go back"]);
});

it("lets the notice of a resume or a retry last only while it is true", async () => {
  const asked = [];
  const sign = () =>
    new Promise((answer) => asked.push(() => answer({ kind: "refused", reason: "daily limit reached" })));
  const sidecar = await startWithSmallBatches({ localSigner: { ...devnetSigner, sign } });
  const refuse = () => expect.poll(() => asked.splice(0).map((answer) => answer())).not.toEqual([]);
  const { id, digest } = await sealPayout(sidecar, "july", 10);
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await refuse();
  const page = await openConsole(sidecar, `run?id=${id}&items=Cancelled`);
  const notice = page.getByRole("status");
  await shows(region(page, "What to do"), "Mend the cause, then resume");
  await shows(region(page, "Receipts"), "invoice-10");
  expect(await button(page, "Retry…").count()).toBe(0);

  const resume = await prepare(page, "Resume");
  await shows(region(page, "At stake"), "70 ada in 10 payments");
  await resume.click();
  await shows(notice, "The payout was resumed, and is under way");
  await refuse();
  await shows(notice, "The payout was resumed, and has stopped again");

  await (await prepare(page, "Cancel run")).click();
  await shows(notice, "The run was cancelled");
  await (await prepare(page, "Retry")).click();
  await shows(notice, "Item invoice-7 was retried, and is pending");
  await refuse();
  await shows(notice, "Item invoice-7 was retried, and is still not paid");
  expect(await notice.getAttribute("class")).toBe("notice danger");
});

it("downloads receipts as a file whose cells stay text in a spreadsheet", async () => {
  const sidecar = await startOnSteppedChain();
  const { payouts } = sidecar;
  const { id: payoutId } = (await payouts.draftPayout({ key: "Löhne/Juni", fromRef: "account://treasury" })).payout;
  const [address, amounts] = [accountAddress("ann"), [{ unit: "lovelace", quantity: 2_000_000n }]];
  const items = ["=HYPERLINK(1)", "Zoë;@SUM(1)"].map((id) => ({ id, address, amounts }));
  await payouts.addPayoutItems({ payoutId, items });
  const { digest } = (await payouts.sealPayout({ payoutId })).payout;
  await payouts.executePayout({ payoutId, digest });
  await sidecar.untilMined(payoutId, "COMPLETED");
  const page = await openConsole(sidecar, `run?id=${payoutId}`);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  const { transactionHash, blockHeight } = (await payouts.listReceipts({ payoutId })).receipts[0];
  const rest = (index) => `${address},2000000,PAID,${transactionHash},${index},${blockHeight}`;
  expect([download.suggestedFilename(), ...(await text(await download.createReadStream())).split("\n")]).toEqual([
    "receipts-Löhne-Juni.csv",
    "id,address,lovelace,state,tx_hash,output_index,block_height",
    `'=HYPERLINK(1),${rest(0)}`,
    `Zoë;'@SUM(1),${rest(1)}`,
    "",
  ]);
});
