/** Sideflow beside Restate and DBOS. The systems take turns, so that a busy moment falls on all of them alike. */
import { idleMemoryMb, type Timing, timingOf, underLoad, using, warmUp } from "../support/measure.js";
import { killAll } from "../support/processes.js";
import { atLeast, atMost, median, type Plan, type Report, summary } from "../support/report.js";
import { startDbos } from "../systems/dbos.js";
import { startRestate } from "../systems/restate.js";
import { startSideflow } from "../systems/sideflow.js";
import type { StartSystem, System } from "../systems/system.js";

const FIGURES = {
  perSecond: "workflows a second, 64 in flight",
  batchedPerSecond: "workflows a second, 4 calls of 64 in flight",
  cpuMs: "server CPU per workflow, ms",
  p50Ms: "median latency, one in flight, ms",
  p99Ms: "p99 latency, one in flight, ms",
  loadedP99Ms: "p99 latency, 64 in flight, ms",
  idleMb: "idle memory, MB",
  loadedMb: "memory after the load, MB",
};
type Figure = keyof typeof FIGURES;
type Sample = Partial<Record<Figure, number>>;

const SYSTEMS = {
  Sideflow: (folder) => startSideflow(folder),
  Restate: (folder) => startRestate(folder, []),
  "Restate, 1 partition": (folder) => startRestate(folder, ["--default-num-partitions", "1"]),
  DBOS: startDbos,
} satisfies Record<string, StartSystem>;
type Name = keyof typeof SYSTEMS;

export async function peers(plan: Plan): Promise<Report> {
  const timing = timingOf(plan);
  const names = Object.keys(SYSTEMS) as Name[];
  const samples: { name: Name; sample: Sample }[] = [];
  const failures = new Map<Name, string>();
  for (let round = 0; round < timing.rounds; round++) {
    for (const name of names.filter((each) => !failures.has(each))) {
      try {
        const sample = await using(SYSTEMS[name](plan.newFolder()), (system) =>
          measure(system, timing, name === "Sideflow"),
        );
        samples.push({ name, sample });
      } catch (error) {
        if (name === "Sideflow") throw error;
        killAll();
        failures.set(name, `${name} could not run: ${(error as Error).message}`);
      }
    }
  }

  const valuesOf = (name: Name, figure: Figure): number[] =>
    samples.flatMap((each) => (each.name === name && !failures.has(name) ? (each.sample[figure] ?? []) : []));
  const of = (name: Name, figure: Figure): number => median(valuesOf(name, figure));
  // Each figure is compared with whichever setting of Restate does better on it.
  const restate = (better: typeof Math.max, figure: Figure): number =>
    better(of("Restate", figure), of("Restate, 1 partition", figure));
  const againstRestate = (better: typeof Math.max, figure: Figure): number =>
    of("Sideflow", figure) / restate(better, figure);
  return {
    targets: [
      atLeast("Workflows a second, one start per call, against Restate", againstRestate(Math.max, "perSecond"), 2),
      atLeast(
        "Workflows a second, one start per call, against DBOS",
        of("Sideflow", "perSecond") / of("DBOS", "perSecond"),
        5,
      ),
      atLeast(
        "Workflows a second, starts in batches, against Restate",
        of("Sideflow", "batchedPerSecond") / restate(Math.max, "perSecond"),
        3,
      ),
      atMost("Server CPU per workflow, against Restate", againstRestate(Math.min, "cpuMs"), 0.5),
      atMost("Median latency, one in flight, against Restate", againstRestate(Math.min, "p50Ms"), 0.5),
      atMost("Idle memory, against Restate", againstRestate(Math.min, "idleMb"), 0.5),
    ],
    notes: [
      ...failures.values(),
      ...(Object.keys(FIGURES) as Figure[]).flatMap((figure) =>
        names
          .filter((name) => valuesOf(name, figure).length > 0)
          .map((name) => `${name}: ${FIGURES[figure]}: ${summary(valuesOf(name, figure))}`),
      ),
    ],
  };
}

async function measure(system: System, timing: Timing, takesBatches: boolean): Promise<Sample> {
  const idleMb = await idleMemoryMb(system, timing);
  await warmUp(system, timing);
  const loaded = await underLoad(system, timing);
  const { p50Ms, p99Ms } = await underLoad(system, timing, { inFlight: 1 });
  const loadedMb = system.serverMemoryMb();
  const batched = takesBatches ? await underLoad(system, timing, { inFlight: 4, batch: 64 }) : undefined;
  const { perSecond, cpuMsEach: cpuMs, p99Ms: loadedP99Ms } = loaded;
  return { perSecond, batchedPerSecond: batched?.perSecond, cpuMs, p50Ms, p99Ms, loadedP99Ms, idleMb, loadedMb };
}
