import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { openConsole, region, shows } from "./support/page.js";
import { sealPayout, startApproval, startOnSteppedChain } from "./support/runs.js";

it("finds a payment by its item's id, address or hash, and a task or a run by a part of its text, from one box", async () => {
  const sidecar = await startOnSteppedChain();
  const { id, digest } = await sealPayout(sidecar, "june", 30);
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await sidecar.untilMined(id, "COMPLETED");
  await startApproval(sidecar, "o-1", { key: "purchase-77" }, { title: "'Refund Zoë'" });
  const page = await openConsole(sidecar, "hosts");
  const payments = expect.poll(() => region(page, "Payments").locator("tbody tr").allInnerTexts());
  const search = (text) =>
    page
      .getByRole("searchbox")
      .fill(text)
      .then(() => page.keyboard.press("Enter"));

  await shows(page.getByRole("main"), "Hosts");
  await page.keyboard.type("/invoice-29");
  await payments.toEqual([expect.stringMatching(/invoice-29.*30\.5 ada.*Paid/s)]);
  await search(` ${accountAddress("supplier-1")} `);
  await payments.toHaveLength(10);
  await search(sidecar.devnet.truth.transactions()[0].hash);
  await payments.toHaveLength(30);
  await search("zoË");
  await shows(region(page, "Open tasks"), "Refund Zoë");
  await search("no such thing");
  await shows(page.getByRole("main"), "Nothing was found");
  await search("PURCHASE-7");
  await page.reload();
  await shows(region(page, "Runs"), "o-1");
  await region(page, "Open tasks").getByRole("link").click();
  await shows(page.getByRole("form"), "Refund Zoë");
  await page.goBack();
  await page.goBack();
  await page.getByRole("heading", { name: "Hosts", exact: true }).waitFor();
});
