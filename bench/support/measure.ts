import { setTimeout as delay } from "node:timers/promises";
import type { System } from "../systems/system.js";
import { applyLoad, type Load, type Outcome } from "./load.js";
import type { Plan } from "./report.js";

export const IN_FLIGHT = 64;

export interface Timing {
  readonly rounds: number;
  readonly warmUpMs: number;
  readonly loadMs: number;
  /** How long a server is left alone before its idle memory is read. */
  readonly idleMs: number;
}

export function timingOf({ isTiny }: Plan): Timing {
  if (isTiny) return { rounds: 1, warmUpMs: 0, loadMs: 100, idleMs: 0 };
  return { rounds: 3, warmUpMs: 5_000, loadMs: 5_000, idleMs: 2_000 };
}

/** Memory after the first workflow, which shows that the server is really up. */
export async function idleMemoryMb(system: System, { idleMs }: Timing): Promise<number> {
  await applyLoad(system.generator, { inFlight: 1, durationMs: 0 });
  await delay(idleMs);
  return system.serverMemoryMb();
}

export async function warmUp(system: System, { warmUpMs }: Timing): Promise<void> {
  await applyLoad(system.generator, { inFlight: IN_FLIGHT, durationMs: warmUpMs });
}

export async function underLoad(
  system: System,
  { loadMs }: Timing,
  load: Omit<Load, "durationMs"> = { inFlight: IN_FLIGHT },
): Promise<Outcome & { readonly cpuMsEach: number }> {
  const cpuBeforeMs = system.serverCpuMs();
  const outcome = await applyLoad(system.generator, { ...load, durationMs: loadMs });
  return { ...outcome, cpuMsEach: (system.serverCpuMs() - cpuBeforeMs) / outcome.workflows };
}

/** Runs `use`, and stops what was started whatever happens. */
export async function using<Started extends { stop(): Promise<void> }, Result>(
  starting: Promise<Started>,
  use: (started: Started) => Promise<Result>,
): Promise<Result> {
  const started = await starting;
  try {
    return await use(started);
  } finally {
    await started.stop();
  }
}
