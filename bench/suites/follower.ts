/** What a consumer of all events, in a process of its own, costs the workload. */
import { interleave, ratioByRound, turnsOf } from "../support/interleave.js";
import { underLoad, using, warmUp } from "../support/measure.js";
import { program } from "../support/processes.js";
import { atLeast, type Plan, type Report, summary } from "../support/report.js";
import { startSideflow } from "../systems/sideflow.js";

export async function follower(plan: Plan): Promise<Report> {
  const timing = turnsOf(plan);
  return using(startSideflow(plan.newFolder()), async (system) => {
    // One process serves all turns, so it is as warm as a consumer that has run for long.
    const consumer = program("systems/sideflow-follower", system.sidecar.client.address);
    const order = async (line: string): Promise<void> => {
      consumer.writeLine(line);
      await consumer.nextLine();
    };
    const rate = async (loadMs: number, isFollowed: boolean): Promise<number> => {
      if (isFollowed) await order("follow");
      const startMs = performance.now();
      const { workflows } = await underLoad(system, { ...timing, loadMs });
      // The turn lasts until the consumer has seen every workflow end, so falling behind gains nothing.
      if (isFollowed) await order(`stop after ${workflows}`);
      return (1_000 * workflows) / (performance.now() - startMs);
    };
    await warmUp(system, timing);
    await rate(timing.warmUpMs / 2, true);
    const { alone, followed } = await interleave(timing.rounds, {
      alone: () => rate(timing.loadMs, false),
      followed: () => rate(timing.loadMs, true),
    });
    return {
      targets: [
        atLeast(
          "Workflows a second with a consumer of all events, against without",
          ratioByRound(followed, alone),
          0.9,
        ),
      ],
      notes: [`Workflows a second with a consumer and without: ${summary(followed)} against ${summary(alone)}`],
    };
  });
}
