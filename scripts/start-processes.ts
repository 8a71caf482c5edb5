import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** A process failed and has said why, so there is nothing to add. */
export class AlreadyReported extends Error {}

export interface Program {
  /** Resolves to the first of its lines that matches, whether that has been printed already or is still to come. */
  line(pattern: RegExp): Promise<RegExpExecArray>;
  readonly ended: Promise<unknown>;
}

export function say(label: string, text: string): void {
  console.log(`${label.padEnd(8)} | ${text}`);
}

/** Node programs that stand and fall together: one that fails aborts `stop`, and that ends the rest. */
export class Processes {
  readonly #children = new Map<ChildProcess, Promise<unknown>>();

  constructor(private readonly stop: AbortController) {
    stop.signal.addEventListener("abort", () => {
      for (const child of this.#children.keys()) child.kill();
    });
  }

  start(label: string, args: readonly string[], { mayEnd = false } = {}): Program {
    const { signal } = this.stop;
    signal.throwIfAborted();
    const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "pipe"] });
    const stdout = createInterface(child.stdout);
    const lines: string[] = [];
    let hasComplained = false;
    stdout.on("line", (line) => {
      lines.push(line);
      say(label, line);
    });
    child.stderr.on("data", (text) => {
      hasComplained = true;
      // Ctrl-C reaches them all at once, and their missing each other is no news.
      if (!signal.aborted) process.stderr.write(text);
    });
    const ended = once(child, "close").then(([status, killedBy]) => {
      if (status === 0 && mayEnd) return;
      const isExplained = hasComplained && status > 0;
      this.stop.abort(isExplained ? new AlreadyReported() : new Error(`The ${label} ended (${killedBy ?? status})`));
    });
    this.#children.set(child, ended);
    return {
      ended,
      async line(pattern: RegExp): Promise<RegExpExecArray> {
        for (let index = 0; ; index++) {
          if (index === lines.length) await once(stdout, "line", { signal });
          const match = pattern.exec(lines[index] ?? "");
          if (match) return match;
        }
      },
    };
  }

  async allEnded(): Promise<void> {
    await Promise.all(this.#children.values());
  }
}
