/** The shipped `serve`, with its default settings, and the shipped TypeScript kit. */
import { join } from "node:path";
import { connect, type Sideflow } from "@sideflow/sdk";
import { cpuMs, memoryMb, Process, program } from "../support/processes.js";
import type { ACTIONS } from "../support/workflows.js";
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

export interface SideflowChoices extends SidecarChoices {
  /** Starts a host that offers `action`, in place of the TypeScript one. */
  startHost?(address: string): Process;
  readonly action?: keyof typeof ACTIONS;
}

export async function startSideflow(
  folder: string,
  choices: SideflowChoices = {},
): Promise<System & { sidecar: Sidecar; host: Process }> {
  const { startHost = (address) => program("systems/sideflow-host", address) } = choices;
  const sidecar = await startSidecar(folder, choices);
  const { address } = sidecar.client;
  const host = startHost(address);
  const generator = program("systems/sideflow-generator", address, choices.action ?? "step");
  return {
    sidecar,
    host,
    generator,
    serverCpuMs: () => cpuMs(sidecar.process.pid),
    serverMemoryMb: () => memoryMb(sidecar.process.pid),
    stop: async () => void (await Promise.all([generator.stop(), host.stop(), sidecar.stop()])),
  };
}
