/** Real processes. Each is killed, by its id, when the test that started it ends. */
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SIDEFLOW = join(ROOT, "bin/sideflow.js");
export const ANY_PORTS = ["--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0"];

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sideflow-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Starts a program, which inherits no `SIDEFLOW_*` variable but those in `env`. `stdout` and `stderr` hold what it has
 * printed so far, and `ended` resolves to `{ status, signal, stdout, stderr }`.
 */
export function startProcess(command, args, { env = {}, cwd = ROOT } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("SIDEFLOW_"));
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const changes = new EventEmitter().setMaxListeners(0);
  let hasEnded = false;
  const started = {
    child,
    stdout: "",
    stderr: "",
    ended: once(child, "close")
      .then(([status, signal]) => ({ status, signal, stdout: started.stdout, stderr: started.stderr }))
      .finally(() => {
        hasEnded = true;
        changes.emit("change");
      }),

    /** Resolves to the match once the stream's whole lines match, and rejects if the process ends first. */
    async waitFor(pattern, stream = "stdout") {
      for (;;) {
        const match = pattern.exec(started[stream].slice(0, started[stream].lastIndexOf("\n") + 1));
        if (match) return match;
        if (hasEnded) {
          const { status, signal, stdout, stderr } = await started.ended;
          throw new Error(`${command} ended (${signal ?? status}) before printing ${pattern}:\n${stdout}${stderr}`);
        }
        await once(changes, "change");
      }
    },

    /** Sends a signal, and resolves as `ended` does. */
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return started.ended;
    },
  };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      started[stream] += text;
      changes.emit("change");
    });
  }
  onTestFinished(() => started.stop("SIGKILL"));
  return started;
}

export const spawnSideflow = (args, options) => startProcess(process.execPath, [SIDEFLOW, ...args], options);

/** Runs a command to its end. */
export const runSideflow = (args, options) => spawnSideflow(args, options).ended;

/** Starts `serve`, `dev` or `devnet`, and adds the addresses of its ready line to the process under their names. */
export async function startSideflow(args, options) {
  const started = spawnSideflow(args, options);
  const [, grpc, http, utxorpc] = await started.waitFor(
    / is ready:(?: grpc=(\S+))?(?: http=(\S+))?(?: utxorpc=(\S+))?\n/,
  );
  return Object.assign(started, { grpc, http, utxorpc });
}
