import { expect, it } from "vitest";
import { connectKit, documentAround } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { button, openConsole, prepare, region, shows } from "./support/page.js";

it("lists a schedule, shows its terms and its runs, pauses it, and offers no cancel", async () => {
  const sidecar = await startTestSidecar();
  const { workflows, schedules } = connectKit(sidecar.address);
  await workflows.registerWorkflow({ document: documentAround("human-task") });
  await schedules.addSchedule({ name: "leap", workflow: "w", cron: "0 0 29 2 *", zone: "UTC" });
  const { runId } = await schedules.triggerSchedule({ name: "leap" });
  const page = await openConsole(sidecar, "schedules");
  const row = page.getByRole("row", { name: /^leap/ });
  for (const text of ["Active", "-02-29 00:00:00 UTC", "Waiting"]) await shows(row, text);
  await page.getByRole("link", { name: "leap" }).click();
  await shows(region(page, "Schedule"), "0 0 29 2 *");
  await shows(region(page, "Its runs"), "Waiting for somebody");
  expect(await button(page, "Cancel run…").count()).toBe(0);
  await (await prepare(page, "Pause")).click();
  await shows(region(page, "Schedule"), "Paused");
  await (await prepare(page, "Start an extra run")).click();
  await shows(page.getByRole("alert"), "SCHEDULE_OVERLAP");
  await button(page, "Go back").click();
  await (await prepare(page, "Resume")).click();
  await shows(region(page, "Schedule"), "Active");
  await region(page, "Schedule").getByRole("link", { name: runId }).click();
  await shows(region(page, "What is happening"), "A person");
});
