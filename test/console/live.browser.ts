import { expect, it } from "vitest";
import { inline } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { startFreezer } from "./support/freezer.js";
import { openConsole, shows } from "./support/page.js";
import { approval, startApproval } from "./support/runs.js";

/** The page's timers then run as usual, and can also be stopped and put forward. */
async function openOnFakeClock(sidecar, route, options) {
  const page = await openConsole(sidecar, route, options);
  await page.clock.install();
  await page.reload();
  return page;
}

it("says within 5 s that a frozen sidecar's screen is not live, wherever it is scrolled, and catches up afterwards", async () => {
  const sidecar = await startTestSidecar();
  for (let n = 1; n <= 12; n++) await startApproval(sidecar, `o-${n}`);
  const freezer = await startFreezer(sidecar);
  const page = await openOnFakeClock(freezer, "", { viewport: { width: 1000, height: 400 } });
  await shows(page.getByRole("main"), "No run needs attention");
  await page.getByRole("link", { name: "o-1", exact: true }).scrollIntoViewIfNeeded();
  expect(await page.evaluate("scrollY")).toBeGreaterThan(300);

  freezer.freeze();
  await startApproval(sidecar, "meanwhile");
  await page.clock.pauseAt((await page.evaluate("Date.now()")) + 5_000);
  const notice = page.getByRole("alert");
  await shows(notice, "Not live. The sidecar does not answer. This is how things stood at");
  expect((await notice.boundingBox()).y).toBe(0);
  await shows(page.getByRole("table"), "o-12");

  freezer.thaw();
  await page.clock.resume();
  await notice.waitFor({ state: "detached" });
  await shows(page.getByRole("table"), "meanwhile");
});

it("reads again when the sidecar tells of a change, and not while there is none", async () => {
  const sidecar = await startTestSidecar();
  const page = await openOnFakeClock(sidecar);
  await shows(page.getByRole("main"), "No runs yet");
  // No longer than this, or the page would take the sidecar for frozen.
  async function readsInTwoSeconds() {
    await page.evaluate("window.calls = 0; window.realFetch ??= fetch");
    await page.evaluate("window.fetch = (...call) => (calls++, realFetch(...call)); undefined");
    await page.clock.runFor(2_200);
    return page.evaluate("calls");
  }
  await expect.poll(readsInTwoSeconds, { interval: 1_000 }).toBe(0);
  await startApproval(sidecar, "new");
  await page.getByRole("link", { name: "new", exact: true }).waitFor({ timeout: 20_000 });
});

it("reads less and less often while events pour in", async () => {
  const sidecar = await startTestSidecar();
  const page = await openConsole(sidecar, "tasks");
  await shows(page.getByRole("main"), "No task is waiting");
  const readsAtMs = async () =>
    (await page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.toJSON())"))
      .filter(({ name }) => name.endsWith("/ListTasks"))
      .map(({ startTime }) => startTime);
  const earlier = (await readsAtMs()).length;
  const starts = Array.from({ length: 100 }, () => ({ workflow: inline(approval()), omitHistory: true }));
  while ((await readsAtMs()).length < earlier + 5) await sidecar.workflows.startWorkflows({ starts });
  // However slow the machine, the pauses between reads can only be longer.
  const timesMs = (await readsAtMs()).slice(earlier);
  expect(timesMs[4] - timesMs[0]).toBeGreaterThan(1_400);
});
