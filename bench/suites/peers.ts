/** Sideflow beside Restate and DBOS. */
import { interleave, ratioByRound, turnsOf } from "../support/interleave.js";
import { IN_FLIGHT, idleMemoryMb, type Timing, underLoad, warmUp } from "../support/measure.js";
import { atLeast, atMost, type Plan, type Report, rounded, summary } from "../support/report.js";
import { startDbos } from "../systems/dbos.js";
import { startRestate } from "../systems/restate.js";
import { startSideflow, TYPESCRIPT_KIT } from "../systems/sideflow.js";
import type { StartSystem, System } from "../systems/system.js";

const FIGURES = {
  perSecond: "workflows a second",
  cpuMsEach: "server CPU per workflow, ms",
  p50Ms: "median latency, ms",
  p99Ms: "p99 latency, ms",
};
type Figure = keyof typeof FIGURES;
type Samples = Record<string, Record<Figure, number>[]>;

const PEERS: Record<string, StartSystem> = {
  Restate: (folder) => startRestate(folder, []),
  "Restate, 1 partition": (folder) => startRestate(folder, ["--default-num-partitions", "1"]),
  DBOS: startDbos,
};
const RESTATES = ["Restate", "Restate, 1 partition"];
const BATCHES = "Sideflow, in batches";
const UNARY = "Sideflow, plain unary calls";
const UNARY_CLIENT = { ...TYPESCRIPT_KIT, generator: [...TYPESCRIPT_KIT.generator, "--unary"] };

export async function peers(plan: Plan): Promise<Report> {
  const timing = turnsOf(plan);
  const notes: string[] = [];
  const sideflow = await startSideflow(plan.newFolder());
  const idleMb: Record<string, number> = { Sideflow: await idleMemoryMb(sideflow, timing) };
  const systems: Record<string, System> = { Sideflow: sideflow };
  for (const [name, start] of Object.entries(PEERS)) {
    try {
      const peer = await start(plan.newFolder());
      idleMb[name] = await idleMemoryMb(peer, timing);
      systems[name] = peer;
    } catch (error) {
      notes.push(`${name} could not run: ${(error as Error).message}`);
    }
  }
  // These have sidecars of their own, so that the garbage which one leaves is not counted against another.
  const unary = await startSideflow(plan.newFolder(), { kit: UNARY_CLIENT });
  const batched = await startSideflow(plan.newFolder());
  const { loaded, alone } = await takeTurns({ ...systems, [UNARY]: unary }, batched, timing);
  for (const [name, system] of Object.entries(systems)) {
    notes.push(`${name}: ${rounded(idleMb[name] ?? 0)} MB idle, ${rounded(system.serverMemoryMb())} MB after the load`);
    await system.stop();
  }

  const ratio = (samples: Samples, figure: Figure, name: string, peer: string): number =>
    ratioByRound(valuesOf(samples, name, figure), valuesOf(samples, peer, figure));
  // Each figure is compared with whichever setting of Restate does better on it.
  const rate = (name: string): number => Math.min(...RESTATES.map((peer) => ratio(loaded, "perSecond", name, peer)));
  const cost = (samples: Samples, figure: Figure): number =>
    Math.max(...RESTATES.map((peer) => ratio(samples, figure, "Sideflow", peer)));
  const leanestMb = Math.min(...RESTATES.map((peer) => idleMb[peer] ?? Number.NaN));
  return {
    targets: [
      atLeast("Workflows a second, one start per call, against Restate", rate("Sideflow"), 2),
      atLeast(
        "Workflows a second, one start per call, against DBOS",
        ratio(loaded, "perSecond", "Sideflow", "DBOS"),
        5,
      ),
      atLeast("Workflows a second, starts in batches, against Restate", rate(BATCHES), 2),
      atMost("Server CPU per workflow, against Restate", cost(loaded, "cpuMsEach"), 0.45),
      atMost("Median latency, one in flight, against Restate", cost(alone, "p50Ms"), 0.5),
      atMost("Idle memory, against Restate", (idleMb.Sideflow ?? Number.NaN) / leanestMb, 0.5),
    ],
    notes: [
      ...notes,
      `Plain unary calls from a generated client, against Restate (no target): ${rounded(rate(UNARY))}`,
      ...notesOn(loaded, "under load", ["perSecond", "cpuMsEach", "p99Ms"]),
      ...notesOn(alone, "one in flight", ["p50Ms", "p99Ms"]),
    ],
  };
}

async function takeTurns(
  systems: Record<string, System>,
  takesBatches: System,
  timing: Timing,
): Promise<Record<"loaded" | "alone", Samples>> {
  const casesAt = (inFlight: number): Record<string, () => ReturnType<typeof underLoad>> =>
    Object.fromEntries(
      Object.entries(systems).map(([name, system]) => [name, () => underLoad(system, timing, { inFlight })]),
    );
  const inBatches = (loadMs = timing.loadMs): ReturnType<typeof underLoad> =>
    underLoad(takesBatches, { ...timing, loadMs }, { inFlight: 4, batch: 64 });
  for (const system of Object.values(systems)) await warmUp(system, timing);
  await inBatches(timing.warmUpMs);
  return {
    loaded: await interleave(timing.rounds, { ...casesAt(IN_FLIGHT), [BATCHES]: inBatches }),
    alone: await interleave(timing.rounds, casesAt(1)),
  };
}

function valuesOf(samples: Samples, name: string, figure: Figure): number[] {
  return samples[name]?.map((sample) => sample[figure]) ?? [];
}

function notesOn(samples: Samples, load: string, figures: readonly Figure[]): string[] {
  return figures.flatMap((figure) =>
    Object.keys(samples).map(
      (name) => `${name}, ${load}: ${FIGURES[figure]}: ${summary(valuesOf(samples, name, figure))}`,
    ),
  );
}
