/** Starts processes and reads what they cost. The readings come from `/proc`, so the benchmark needs Linux. */
import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { on, once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** This file runs from `dist/bench/support`. */
export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

const MS_PER_TICK = 10;
const STARTUP_LIMIT_MS = 60_000;

const running = new Set<ChildProcess>();
process.on("exit", killAll);

/** Ends whatever a start that failed halfway has left behind. */
export function killAll(): void {
  for (const child of running) child.kill("SIGKILL");
}

export class Process {
  readonly #child: ChildProcess;
  readonly #lines: AsyncIterator<string[]>;
  readonly #exited: Promise<unknown>;
  #stderr = "";

  constructor(
    private readonly command: readonly string[],
    options: SpawnOptions = {},
  ) {
    const [program = "", ...args] = command;
    const child = spawn(program, args, { cwd: ROOT, ...options, stdio: "pipe" });
    this.#child = child;
    running.add(child);
    child.stderr.on("data", (chunk) => {
      this.#stderr = (this.#stderr + chunk).slice(-2_000);
    });
    this.#lines = on(createInterface(child.stdout), "line");
    this.#exited = once(child, "close")
      .catch((error: Error) => {
        this.#stderr = error.message;
      })
      .finally(() => running.delete(child));
  }

  get pid(): number {
    return this.#child.pid ?? 0;
  }

  /** Rejects, with the end of its standard error, if the process ends first. */
  async nextLine(): Promise<string> {
    const line = await Promise.race([this.#lines.next(), this.#exited]);
    if (!line || typeof line !== "object" || !("value" in line)) throw this.#ended();
    return String((line.value as string[])[0]);
  }

  writeLine(line: string): void {
    this.#child.stdin?.write(`${line}\n`);
  }

  /** For a server that prints no ready line: tries `probe` until it does not throw. */
  async until(probe: () => Promise<unknown>): Promise<void> {
    for (const startMs = Date.now(); ; await delay(20)) {
      try {
        return void (await probe());
      } catch (error) {
        this.checkAlive();
        if (Date.now() - startMs > STARTUP_LIMIT_MS) throw error;
      }
    }
  }

  checkAlive(): void {
    if (!running.has(this.#child)) throw this.#ended();
  }

  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    this.#child.kill(signal);
    await this.#exited;
  }

  #ended(): Error {
    return new Error(`${this.command.join(" ")} ended: ${this.#stderr}`);
  }
}

/** Runs one of the benchmark's own programs, given by its path under `bench`. */
export function program(path: string, ...args: string[]): Process {
  return new Process([process.execPath, `dist/bench/${path}.js`, ...args]);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A process and its descendants. */
export function familyOf(pid: number): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return [pid, ...children.flatMap((child) => familyOf(Number(child)))];
}

/** User and system time of all threads, and of the children that have ended. */
export function cpuMs(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const ticks = stat.slice(stat.lastIndexOf(")")).split(" ").slice(12, 16);
  return ticks.reduce((sum, count) => sum + Number(count) * MS_PER_TICK, 0);
}

/** `Pss` shares each page among the processes that use it, so it can be added up over a family. */
export function memoryMb(pid: number, measure: "VmRSS" | "VmHWM" | "Pss" = "VmRSS"): number {
  const text = readFileSync(`/proc/${pid}/${measure === "Pss" ? "smaps_rollup" : "status"}`, "utf8");
  return Number(new RegExp(`^${measure}:\\s*(\\d+)`, "m").exec(text)?.[1]) / 1_024;
}
