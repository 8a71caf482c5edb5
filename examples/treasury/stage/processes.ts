/** Runs the `sideflow` command. Whatever still runs when this program ends is killed. */
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const SIDEFLOW = fileURLToPath(new URL("../../../../bin/sideflow.js", import.meta.url));
/** The user's own settings must not lead the example to a real store or chain. */
const CLEAN_ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SIDEFLOW_")));
const PATIENCE_MS = 60_000;

const servers = new Set<ChildProcess>();
process.once("exit", () => {
  for (const server of servers) server.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

export interface Server {
  readonly readyLine: string;
  kill(): Promise<void>;
}

export async function startServer(args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Server> {
  const child = spawn(process.execPath, [SIDEFLOW, ...args], {
    env: { ...CLEAN_ENV, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  servers.add(child);
  const ended = once(child, "exit").then(() => servers.delete(child));
  async function kill(): Promise<void> {
    child.kill("SIGKILL");
    await ended;
  }
  for await (const readyLine of createInterface(child.stdout)) return { readyLine, kill };
  throw new Error(`sideflow ${args[0]} ended before it was ready`);
}

/** Throws unless the command succeeds. */
export function runCommand(
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<{ stdout: string; stderr: string }> {
  return promisify(execFile)(process.execPath, [SIDEFLOW, ...args], { env: { ...CLEAN_ENV, ...env } });
}

export async function until(what: string, holds: () => Promise<unknown>): Promise<void> {
  for (const deadlineMs = Date.now() + PATIENCE_MS; !(await holds()); await sleep(50))
    if (Date.now() > deadlineMs) throw new Error(`Gave up waiting until ${what}`);
}
