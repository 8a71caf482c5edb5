import { attach } from "@sideflow/sdk";
import { expect, it } from "vitest";
import { attachHost, connectKit, documentAround, inline } from "../api/support.js";
import { treasurySigner } from "../faults/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { openConsole, region, shows } from "./support/page.js";
import { startPayroll, startWithSmallBatches } from "./support/payroll.js";
import { approval, eventsOf } from "./support/runs.js";

const never = () => new Promise(() => {});

it("gives notice of a run whose action no host offers, finds it among 4,000, and tells an absent host from a busy one", async () => {
  const sidecar = await startTestSidecar();
  const { workflows } = sidecar;
  await attachHost(sidecar, { maxConcurrent: 1, executors: { pack: never } });
  for (const [runId, actionType] of Object.entries({ stranded: "ship", first: "pack", second: "pack" }))
    await workflows.startWorkflow({ workflow: inline(documentAround("action", { actionType })), runId });
  const { name } = await workflows.registerWorkflow({ document: approval() });
  const starts = Array(1_000).fill({ workflow: { case: "name", value: name }, omitHistory: true });
  for (const _ of Array(4)) await workflows.startWorkflows({ starts });

  const page = await openConsole(sidecar);
  const listed = expect.poll(() => page.getByRole("table").getByRole("link").allInnerTexts());
  await shows(page.getByRole("status"), "No host offers ship (1 run)");
  expect(await page.getByText("No run needs attention").count()).toBe(0);
  await page.getByRole("link", { name: "Show those runs" }).click();
  await listed.toEqual(["stranded"]);
  await page.getByRole("link", { name: "stranded" }).click();
  await shows(region(page, "What is happening"), "No host offers ship");
  await page.getByRole("link", { name: "See the hosts" }).click();
  const wanted = (what) => region(page, "Wanted by runs").getByRole("row", { name: new RegExp(`^${what}`) });
  await shows(wanted("ship"), "Missing");
  await shows(wanted("pack"), "Busy");
  await wanted("pack").getByRole("link", { name: "2 runs" }).click();
  await listed.toEqual(["second", "first"]);
  await page.getByRole("link", { name: "second" }).click();
  await shows(region(page, "What is happening"), "A host that is busy");

  await attachHost(sidecar, { executors: { ship: never } });
  await page.goto(`${sidecar.httpUrl}/#/runs`);
  await shows(page.getByRole("main"), "No run needs attention");
  expect(await page.getByRole("status").count()).toBe(0);
});

it("names a dead signer, and then a dead chain, with the remedy on the batch, its payout and its workflow", async () => {
  const sidecar = await startWithSmallBatches({ localSigner: undefined });
  function attachSigner(approve) {
    const connection = connectKit(sidecar.address);
    attach(connection, { resources: { "account://treasury": treasurySigner(approve) } });
    return connection;
  }
  let signatures = 0;
  const dying = attachSigner(() => ++signatures === 1 || never());
  const payoutId = await startPayroll(sidecar);
  await expect.poll(() => signatures).toBe(2);
  dying.close();
  const page = await openConsole(sidecar);
  async function everyAncestorSays(cause, remedy) {
    for (const id of [`${payoutId}/batch-2`, payoutId, "payroll"]) {
      await page.goto(`${sidecar.httpUrl}/#/run?id=${encodeURIComponent(id)}`);
      await shows(page.locator(".heading"), ` ${id} · started`);
      await shows(region(page, "What is happening"), cause);
      await shows(region(page, "What to do"), remedy);
      expect(await page.getByRole("main").innerText()).not.toContain("goes on by itself");
    }
  }
  await shows(page.getByRole("row", { name: /^payroll/ }), 'a host that offers the resource "account://treasury"');
  await everyAncestorSays("No host offers account://treasury", "Start the missing host");

  attachSigner(() => true);
  await expect.poll(() => eventsOf(sidecar, `${payoutId}/batch-2`, "TRANSACTION_SUBMITTED")).not.toEqual([]);
  sidecar.devnet.faults.startOutage();
  await everyAncestorSays("The devnet was told to fail this call", "Check the chain backend");
  sidecar.devnet.faults.endOutage();
  await sidecar.untilMined("payroll", "COMPLETED");
  await shows(region(page, "What to do"), "Nothing to do");
});
