/** The shipped `serve`, with its default settings, and a shipped kit. */
import { join } from "node:path";
import { connect, type Sideflow } from "@sideflow/sdk";
import { cpuMs, memoryMb, Process } from "../support/processes.js";
import { chainOf, STEP } from "../support/workflows.js";
import { STEPS } from "../support/workload.js";
import type { System } from "./system.js";

export interface Sidecar {
  readonly process: Process;
  readonly client: Sideflow;
  /** From spawning it to its ready line. */
  readonly readyMs: number;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export interface SidecarChoices {
  readonly command?: "serve" | "dev";
  /** In place of a SQLite file in the folder. */
  readonly store?: string;
  readonly flags?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

export function storeIn(folder: string): string {
  return join(folder, "sideflow.db");
}

export async function startSidecar(folder: string, choices: SidecarChoices = {}): Promise<Sidecar> {
  const { command = "serve", store = storeIn(folder), flags = [], env } = choices;
  const addresses = ["--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const startMs = performance.now();
  const line = [process.execPath, "bin/sideflow.js", command, "--store", store, ...addresses, ...flags];
  const sidecar = new Process(line, { env: { ...process.env, ...env } });
  const address = /grpc=(\S+)/.exec(await sidecar.nextLine())?.[1];
  const readyMs = performance.now() - startMs;
  const client = connect(address, { warn() {} });
  const stop = (signal?: NodeJS.Signals): Promise<void> => {
    client.close();
    return sidecar.stop(signal);
  };
  return { process: sidecar, client, readyMs, stop };
}

/** The commands of a kit's host and load generator, which each take the sidecar's address. */
export interface KitPrograms {
  readonly host: readonly string[];
  readonly generator: readonly string[];
}

export const TYPESCRIPT_KIT: KitPrograms = {
  host: [process.execPath, "dist/bench/systems/sideflow-host.js"],
  generator: [process.execPath, "dist/bench/systems/sideflow-generator.js"],
};

export interface SideflowChoices extends SidecarChoices {
  readonly kit?: KitPrograms;
}

export interface SideflowSystem extends System {
  readonly sidecar: Sidecar;
  readonly host: Process;
}

/** A generator starts the workload by the name "bench". */
export async function startSideflow(folder: string, choices: SideflowChoices = {}): Promise<SideflowSystem> {
  const { kit = TYPESCRIPT_KIT } = choices;
  const sidecar = await startSidecar(folder, choices);
  const { address, workflows } = sidecar.client;
  await workflows.registerWorkflow({ document: chainOf("bench", Array(STEPS).fill(STEP)) });
  const host = new Process([...kit.host, address]);
  const generator = new Process([...kit.generator, address]);
  return {
    sidecar,
    host,
    generator,
    serverCpuMs: () => cpuMs(sidecar.process.pid),
    serverMemoryMb: () => memoryMb(sidecar.process.pid),
    stop: async () => void (await Promise.all([generator.stop(), host.stop(), sidecar.stop()])),
  };
}
