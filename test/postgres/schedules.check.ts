import { CatchUp, Overlap } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { ShiftedClock } from "../../src/cli/shifted-clock.js";
import { systemClock } from "../../src/cli/system.js";
import { connectKit, documentAround, instanceOf } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { newDatabase } from "./databases.js";

it("starts one run for each due time, among three sidecars of which the first stops", async () => {
  const [storePath, movableClock] = [await newDatabase(), new ShiftedClock(systemClock)];
  movableClock.advance(Date.UTC(2090, 0, 1, 12) - Date.now());
  const sidecars = [];
  for (let count = 0; count < 3; count++) sidecars.push(await startTestSidecar({ storePath, movableClock }));
  const [first, , last] = sidecars.map(({ address }) => connectKit(address));
  await first.workflows.registerWorkflow({ document: documentAround("human-task") });
  const terms = { workflow: "w", cron: "@daily", zone: "UTC", overlap: Overlap.ALLOW, catchUp: CatchUp.ALL };
  await first.schedules.addSchedule({ name: "daily", ...terms });
  const lastDay = async () => Number((await last.schedules.getSchedule({ name: "daily" })).schedule.lastDueAt?.seconds);
  for (const day of [2, 3, 6]) {
    movableClock.advance(Date.UTC(2090, 0, day, 12) - movableClock.nowMs());
    await expect.poll(lastDay).toBe(Date.UTC(2090, 0, day) / 1_000);
    await sidecars[0].stop();
  }
  const { runs } = await last.runs.listRuns({ labels: { "sideflow.schedule": "daily" }, oldestFirst: true });
  const details = await Promise.all(runs.map(({ id }) => last.runs.getRun({ runId: id })));
  expect(details.map(({ run }) => instanceOf(run).context.schedule.localDate.slice(-2))).toEqual([
    "02",
    "03",
    "04",
    "05",
    "06",
  ]);
  expect((await last.runs.listDefinitions({})).versions).toMatchObject([{ name: "w", version: 1, liveRuns: 5n }]);
});
