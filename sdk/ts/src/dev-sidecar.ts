/** A real sidecar with a devnet, for an application's tests. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { connect, type Sideflow } from "./client.js";

const READY_LINE = /^Sideflow is ready: grpc=(\S+)(?: http=(\S+))?/;
const START_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 5_000;

export interface DevSidecarOptions {
  /** Addresses that start with a million ada each. */
  readonly fund?: readonly string[];
  /** Further flags of `sideflow dev`. They win over the helper's own: free ports, and a block every 100 ms. */
  readonly args?: readonly string[];
  /** How to run `sideflow`. The default is the project's own `sideflow` package, or else the command on the `PATH`. */
  readonly command?: readonly string[];
}

export interface DevSidecar {
  /** For `connect`. */
  readonly address: string;
  /** The `HOST:PORT` of the console and the HTTP API. */
  readonly httpAddress: string;
  /** A connection, which `stop` closes. */
  readonly sideflow: Sideflow;
  /** What the sidecar has logged so far. */
  log(): string;
  /** Resolves once the process has ended. */
  stop(): Promise<void>;
}

/** Starts `sideflow dev` with its store in memory, and resolves once it is ready. */
export async function startDevSidecar(options: DevSidecarOptions = {}): Promise<DevSidecar> {
  const { fund = [], args = [], command: [program = "", ...programArgs] = installedCommand() } = options;
  const flags = ["--grpc=127.0.0.1:0", "--http=127.0.0.1:0", "--block-interval=100ms", "--shutdown-grace=1s"];
  // A developer's own settings could point a test at a real store.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SIDEFLOW_")));
  const child = spawn(program, [...programArgs, "dev", ...flags, ...fund.map((to) => `--fund=${to}`), ...args], {
    env,
  });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  child.on("error", ({ message }) => (log += `${message}. Install sideflow, or give the option "command"`));
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);
  const ended = new Promise((done) => child.once("close", done)).then(() => process.off("exit", kill));

  async function end(): Promise<void> {
    const timer = setTimeout(kill, STOP_TIMEOUT_MS);
    child.kill();
    await ended;
    clearTimeout(timer);
  }

  const [, address, httpAddress = ""] = (await readyLine(child)) ?? [];
  if (address === undefined) {
    await end();
    throw new Error(`sideflow dev did not start: ${log.trim() || `it gave no sign within ${START_TIMEOUT_MS} ms`}`);
  }
  const sideflow = connect(address);
  return {
    address,
    httpAddress,
    sideflow,
    log: () => log,
    stop(): Promise<void> {
      sideflow.close();
      return end();
    },
  };
}

function installedCommand(): string[] {
  try {
    const manifest = createRequire(resolve("package.json")).resolve("sideflow/package.json");
    return [process.execPath, join(manifest, "../bin/sideflow.js")];
  } catch {
    return ["sideflow"];
  }
}

/** Gives nothing if the process ends first, or takes too long. */
async function readyLine({ stdout }: ChildProcessWithoutNullStreams): Promise<RegExpExecArray | undefined> {
  for await (const line of createInterface({ input: stdout, signal: AbortSignal.timeout(START_TIMEOUT_MS) })) {
    const ready = READY_LINE.exec(line);
    if (ready) return ready;
  }
  return undefined;
}
