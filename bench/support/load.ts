/** The load generator, which is a process of its own, and the means to command it. */
import { createInterface } from "node:readline";
import type { Process } from "./processes.js";
import { quantile } from "./report.js";
import { type Context, checkResult, contextFor } from "./workload.js";

export interface Load {
  /** Calls that are under way at any time. */
  readonly inFlight: number;
  /** Each caller makes one call at least. */
  readonly durationMs: number;
  /** Workflows in each call. */
  readonly batch?: number;
}

export interface Outcome {
  readonly workflows: number;
  readonly perSecond: number;
  readonly p50Ms: number;
  readonly p99Ms: number;
}

/** Starts one workflow for each context, and gives their final contexts. */
export type Runner = (contexts: readonly Context[]) => Promise<readonly unknown[]>;

export async function applyLoad(generator: Process, load: Load): Promise<Outcome> {
  generator.writeLine(JSON.stringify(load));
  return JSON.parse(await generator.nextLine());
}

/** In the generator: takes loads on standard input and prints their outcomes. A wrong result ends the process. */
export async function generateLoads(run: Runner): Promise<void> {
  let serial = 0;
  for await (const line of createInterface(process.stdin)) {
    const { inFlight, durationMs, batch = 1 }: Load = JSON.parse(line);
    const latenciesMs: number[] = [];
    const startMs = performance.now();
    const caller = async (): Promise<void> => {
      do {
        const serials = Array.from({ length: batch }, () => ++serial);
        const calledMs = performance.now();
        const results = await run(serials.map(contextFor));
        latenciesMs.push(performance.now() - calledMs);
        for (const [index, each] of serials.entries()) checkResult(each, results[index]);
      } while (performance.now() - startMs < durationMs);
    };
    await Promise.all(Array.from({ length: inFlight }, caller));
    const workflows = latenciesMs.length * batch;
    const perSecond = (1_000 * workflows) / (performance.now() - startMs);
    const outcome: Outcome = {
      workflows,
      perSecond,
      p50Ms: quantile(latenciesMs, 0.5),
      p99Ms: quantile(latenciesMs, 0.99),
    };
    console.log(JSON.stringify(outcome));
  }
}
