/** The workload on a disk whose sync takes 4 ms. It has no target. */
import { timingOf, underLoad, using, warmUp } from "../support/measure.js";
import { type Plan, type Report, rounded } from "../support/report.js";
import { buildSlowSync } from "../support/slow-sync.js";
import { startSideflow } from "../systems/sideflow.js";

export async function slowDisk(plan: Plan): Promise<Report> {
  const timing = timingOf(plan);
  const library = buildSlowSync(plan.newFolder());
  const note = await using(startSideflow(plan.newFolder(), { env: { LD_PRELOAD: library } }), async (system) => {
    await warmUp(system, timing);
    const { perSecond } = await underLoad(system, timing);
    const { p50Ms } = await underLoad(system, timing, { inFlight: 1 });
    return `With a 4 ms sync: ${rounded(perSecond)} workflows a second; median latency ${rounded(p50Ms)} ms, one in flight`;
  });
  return { targets: [], notes: [note] };
}
