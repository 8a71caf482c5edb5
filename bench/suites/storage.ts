/** What a workflow that has ended takes on disk, indexes and unused room in pages included. */
import { statSync } from "node:fs";
import { timingOf, underLoad, using } from "../support/measure.js";
import { atMost, type Plan, type Report } from "../support/report.js";
import { contextFor } from "../support/workload.js";
import { startSidecar, startSideflow, storeIn } from "../systems/sideflow.js";

export async function storage(plan: Plan): Promise<Report> {
  const folder = plan.newFolder();
  // An orderly stop moves the log into the file.
  await using(startSidecar(folder), ({ stop }) => stop("SIGTERM"));
  const emptyBytes = statSync(storeIn(folder)).size;
  const { workflows } = await using(startSideflow(folder), async (system) => {
    const outcome = await underLoad(system, timingOf(plan));
    await system.sidecar.stop("SIGTERM");
    return outcome;
  });
  const bytesEach = Math.round((statSync(storeIn(folder)).size - emptyBytes) / workflows);
  const contextBytes = JSON.stringify(contextFor(workflows)).length;
  return {
    targets: [atMost("Store bytes per workflow, against its context's", bytesEach / contextBytes, 3.5)],
    notes: [`${workflows} workflows took ${bytesEach} bytes each, with a context of ${contextBytes}`],
  };
}
