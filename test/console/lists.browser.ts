import { expect, it } from "vitest";
import { startTestSidecar } from "../support/sidecar.js";
import { button, openConsole, region, shows } from "./support/page.js";
import { sealPayout, startApproval, startFailed, startOnSteppedChain } from "./support/runs.js";

it("counts runs, puts those that need attention first, and keeps its page and filters through Back and a reload", async () => {
  const sidecar = await startTestSidecar();
  const page = await openConsole(sidecar);
  const listed = expect.poll(() => page.getByRole("table").getByRole("link").allInnerTexts());
  await shows(page.getByRole("main"), "No runs yet");
  await startFailed(sidecar, "broken");
  for (let n = 1; n <= 26; n++) await startApproval(sidecar, `o-${n}`);
  await listed.toEqual(["broken", ...Array.from({ length: 25 }, (_, index) => `o-${26 - index}`)]);
  await page.getByRole("heading", { name: "Needs attention 1" }).waitFor();
  await page.getByRole("heading", { name: "Other runs 26" }).waitFor();

  await button(page, "Next").click();
  await page.reload();
  await listed.toEqual(["broken", "o-1"]);
  await page.getByLabel("State").selectOption("Waiting");
  await listed.toHaveLength(25);
  await page.getByLabel("Kind").selectOption("Payouts");
  await page.getByRole("link", { name: "Clear the filters" }).waitFor();
  await page.goBack();
  await page.reload();
  await listed.toHaveLength(25);
  expect(await page.getByLabel("State").inputValue()).toBe("Waiting");
  await page.goBack();
  await listed.toEqual(["broken", "o-1"]);
});

it("folds batches under their payout", async () => {
  const sidecar = await startOnSteppedChain();
  const { id, digest } = await sealPayout(sidecar, "june", 2);
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await sidecar.untilMined(id, "COMPLETED");
  const page = await openConsole(sidecar);
  await page.getByRole("heading", { name: "Latest runs 1" }).waitFor();
  await shows(page.getByRole("row", { name: /^june/ }), "6 ada paid");
  await page.getByText("1 batch").click();
  expect(await page.locator("tbody tr").count()).toBe(1);
  await page.getByRole("link", { name: "Batch 1" }).click();
  await shows(region(page, "Steps"), "Attempt 1");
});
