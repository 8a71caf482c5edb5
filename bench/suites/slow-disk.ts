/** The workload on a disk whose sync takes 4 ms. It has no target. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { timingOf, underLoad, using, warmUp } from "../support/measure.js";
import { ROOT } from "../support/processes.js";
import { type Plan, type Report, rounded } from "../support/report.js";
import { startSideflow } from "../systems/sideflow.js";

export async function slowDisk(plan: Plan): Promise<Report> {
  const timing = timingOf(plan);
  const library = join(plan.newFolder(), "slow-sync.so");
  execFileSync("cc", [
    "-shared",
    "-fPIC",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-o",
    library,
    join(ROOT, "bench/support/slow-sync.c"),
  ]);
  const note = await using(startSideflow(plan.newFolder(), { env: { LD_PRELOAD: library } }), async (system) => {
    await warmUp(system, timing);
    const { perSecond } = await underLoad(system, timing);
    const { p50Ms } = await underLoad(system, timing, { inFlight: 1 });
    return `With a 4 ms sync: ${rounded(perSecond)} workflows a second; median latency ${rounded(p50Ms)} ms, one in flight`;
  });
  return { targets: [], notes: [note] };
}
