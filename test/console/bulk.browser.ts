import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { documentAround, inline } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { button, openConsole, region, shows } from "./support/page.js";
import { eventsOf, startFailed, startOnSteppedChain, stateOf } from "./support/runs.js";

async function propose(page, label) {
  await button(page, `${label}…`).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Reason").fill("the outage is over");
  await dialog.getByLabel("Your name").fill("ann");
  return dialog;
}

it("states the count and the amount before it retries many workflows, and retries none twice after a lost reply", async () => {
  const sidecar = await startOnSteppedChain();
  const ids = ["a", "b", "c"];
  const inputs = { from: "'account://treasury'", to: `'${accountAddress("ann")}'`, lovelace: 4_000_000_000_000 };
  const workflow = inline(documentAround("action", { actionType: "sideflow.payment", inputs }));
  for (const runId of ids) await sidecar.workflows.startWorkflow({ workflow, runId });
  for (const runId of ids) await sidecar.untilMined(runId, "FAILED");
  const page = await openConsole(sidecar);
  await shows(region(page, "Needs attention").getByRole("row", { name: /^a / }), "4,000,000 ada owed");
  expect(await region(page, "Needs attention").innerText()).not.toContain('{"state"');
  const dialog = await propose(page, "Retry all failed");
  await shows(dialog, "12,000,000 ada in 3 payments");
  await startFailed(sidecar, "unseen");

  await page.route("**/RetryWorkflow", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(dialog, "Retry 3 workflows").click();
  await shows(dialog.getByRole("alert"), "It stopped after 2 of 3");
  for (const runId of ids) await sidecar.untilMined(runId, "FAILED");
  await button(dialog, "Retry 3 workflows").click();
  await shows(dialog.getByRole("status"), "3 retried");
  const reopenings = await Promise.all([...ids, "unseen"].map((id) => eventsOf(sidecar, id, "WORKFLOW_REOPENED")));
  const once = [{ actor: "ann", reason: "the outage is over" }];
  expect(reopenings).toMatchObject([once, once, once, []]);
});

it("dismisses the runs that are picked, or all, and leaves alone one that has changed meanwhile", async () => {
  const sidecar = await startTestSidecar();
  for (let n = 1; n <= 12; n++) await startFailed(sidecar, `r-${n}`);
  const page = await openConsole(sidecar);
  for (const id of ["r-12", "r-11"]) await page.getByLabel(`Pick ${id}`).check();
  const dialog = await propose(page, "Dismiss 2 picked");
  await sidecar.recovery.retryWorkflow({ runId: "r-11" });
  await button(dialog, "Dismiss 2 runs").click();
  for (const text of ["1 dismissed, and 1 not", "r-11: It changed"]) await shows(dialog.getByRole("status"), text);
  await button(dialog, "Close").click();
  await shows(region(page, "Needs attention"), "Needs attention 10");

  await propose(page, "Dismiss all");
  await button(dialog, "Dismiss 10 runs").click();
  await shows(dialog.getByRole("status"), "10 dismissed");
  await shows(page.getByRole("main"), "No run needs attention");
  expect(await stateOf(sidecar, "r-1")).toBe("FAILED");
});
