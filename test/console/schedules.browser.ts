import { expect, it } from "vitest";
import { connectKit, documentAround } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { button, openConsole, region, shows } from "./support/page.js";

it("lists a schedule, shows its terms, offers no cancel, and leads to its last run", async () => {
  const sidecar = await startTestSidecar();
  const { workflows, schedules } = connectKit(sidecar.address);
  await workflows.registerWorkflow({ document: documentAround("human-task") });
  const { schedule } = await schedules.addSchedule({ name: "leap", workflow: "w", cron: "0 0 29 2 *", zone: "UTC" });
  const { runId } = await schedules.triggerSchedule({ name: "leap" });
  const page = await openConsole(sidecar);
  await shows(page.getByRole("row", { name: /Schedule · leap/ }), "Waiting for its next due time");
  await page.getByRole("link", { name: schedule.id }).click();
  await shows(region(page, "Schedule"), "0 0 29 2 *");
  expect(await button(page, "Cancel run…").count()).toBe(0);
  await region(page, "Schedule").getByRole("link", { name: runId }).click();
  await shows(region(page, "What is happening"), "A person");
});
