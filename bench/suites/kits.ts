/**
 * The workload of `peers` with its host and its load generator in each kit's language, at the kit's defaults. Each kit
 * has a sidecar of its own, and they take turns.
 */
import { execFileSync } from "node:child_process";
import { interleave, ratioByRound, turnsOf } from "../support/interleave.js";
import { type Timing, underLoad, warmUp } from "../support/measure.js";
import { cpuMs, ROOT } from "../support/processes.js";
import { atLeast, type Plan, type Report, summary } from "../support/report.js";
import { type KitPrograms, type SideflowSystem, startSideflow, TYPESCRIPT_KIT } from "../systems/sideflow.js";

const JAVA = ["java", "-cp", ".tools/java/classes:.tools/java/lib/*"];
const PYTHON = ".tools/python/bin/python";

/** Two JVMs take this much longer to compile their hot code, and until then that is what a turn would measure. */
const JVM_WARM_UP_FACTOR = 3;

const BASELINE = "TypeScript";
const KITS: Record<string, KitPrograms> = {
  Go: { host: ["sdk/go/build/bench-host"], generator: ["sdk/go/build/bench-generator"] },
  Java: { host: [...JAVA, "bench.BenchHost"], generator: [...JAVA, "bench.BenchGenerator"] },
  Python: { host: [PYTHON, "bench/kits/python/host.py"], generator: [PYTHON, "bench/kits/python/generator.py"] },
};

const FIGURES = {
  perSecond: "workflows a second",
  hostCpuMs: "its host's CPU per workflow, ms",
  clientCpuMs: "its client's CPU per workflow, ms",
  sidecarCpuMs: "the sidecar's CPU per workflow, ms",
};
type Sample = Record<keyof typeof FIGURES, number>;

export function buildKits(): void {
  for (const kit of Object.keys(KITS)) {
    execFileSync(`sdk/${kit.toLowerCase()}/tasks.sh`, ["build"], { cwd: ROOT, stdio: ["ignore", 2, 2] });
  }
}

export async function kits(plan: Plan): Promise<Report> {
  const timing = turnsOf(plan);
  const systems: [name: string, SideflowSystem][] = [];
  for (const [name, kit] of Object.entries({ [BASELINE]: TYPESCRIPT_KIT, ...KITS })) {
    const system = await startSideflow(plan.newFolder(), { kit });
    await warmUp(system, { ...timing, warmUpMs: timing.warmUpMs * (name === "Java" ? JVM_WARM_UP_FACTOR : 1) });
    systems.push([name, system]);
  }
  const turns = Object.fromEntries(systems.map(([name, system]) => [name, () => takeTurn(system, timing)]));
  const samples = await interleave(timing.rounds, turns);
  await Promise.all(systems.map(([, system]) => system.stop()));

  const valuesOf = (name: string, figure: string): number[] =>
    samples[name]?.map((sample) => sample[figure as keyof Sample]) ?? [];
  const ratioOf = (name: string): number => ratioByRound(valuesOf(name, "perSecond"), valuesOf(BASELINE, "perSecond"));
  return {
    targets: Object.keys(KITS).map((name) =>
      atLeast(`Workflows a second with the ${name} kit, against the TypeScript kit`, ratioOf(name), 0.7),
    ),
    notes: Object.entries(FIGURES).flatMap(([figure, label]) =>
      systems.map(([name]) => `${name}: ${label}: ${summary(valuesOf(name, figure))}`),
    ),
  };
}

async function takeTurn(system: SideflowSystem, timing: Timing): Promise<Sample> {
  const [hostMs, clientMs] = [cpuMs(system.host.pid), cpuMs(system.generator.pid)];
  const { perSecond, workflows, cpuMsEach } = await underLoad(system, timing);
  return {
    perSecond,
    hostCpuMs: (cpuMs(system.host.pid) - hostMs) / workflows,
    clientCpuMs: (cpuMs(system.generator.pid) - clientMs) / workflows,
    sidecarCpuMs: cpuMsEach,
  };
}
