/** What a consumer of all events, in a process of its own, costs the workload. */
import { compare } from "../support/compare.js";
import { timingOf, underLoad, using, warmUp } from "../support/measure.js";
import { program } from "../support/processes.js";
import { atLeast, type Plan, type Report } from "../support/report.js";
import { startSideflow } from "../systems/sideflow.js";

export async function follower(plan: Plan): Promise<Report> {
  const timing = timingOf(plan);
  const rate = (isFollowed: boolean): Promise<number> =>
    using(startSideflow(plan.newFolder()), async (system) => {
      const consumer = isFollowed ? program("systems/sideflow-follower", system.sidecar.client.address) : undefined;
      await consumer?.nextLine();
      await warmUp(system, timing);
      const { perSecond } = await underLoad(system, timing);
      consumer?.checkAlive();
      await consumer?.stop();
      return perSecond;
    });
  const cases = { baseline: () => rate(false), other: () => rate(true) };
  const { ratio, note } = await compare("Workflows a second with a consumer and without", timing.rounds, cases);
  return {
    targets: [atLeast("Workflows a second with a consumer of all events, against without", ratio, 0.8)],
    notes: [note],
  };
}
