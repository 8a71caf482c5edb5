/** A real `sideflow serve` on a store file in the working folder, with a token for each person and program. */
import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { connect, type Sideflow } from "@sideflow/sdk";
import type { Devnet } from "./devnet.js";
import { runCommand, type Server, startServer, until } from "./processes.js";

const ADDRESS = "unix:sideflow.sock";
const DAY_SECONDS = 86_400;
const ROLES = { admin: "operator", shop: "host", ada: "approver", bob: "approver", cy: "approver", auditor: "reader" };
const TOKENS = Object.entries(ROLES).map(([name, role]) => ({ name, role, token: randomBytes(32).toString("hex") }));

type Caller = keyof typeof ROLES;

export function exampleFile(name: string): string {
  return fileURLToPath(new URL(`../../../../examples/treasury/${name}`, import.meta.url));
}

export class Sidecar {
  /** The application's connection, which finds each new sidecar by itself. */
  readonly shop: Sideflow = connect(ADDRESS, { token: tokenOf("shop"), warn: () => {} });
  #server?: Server;
  #day = 1;

  constructor(private readonly devnet: Devnet) {}

  /** The days until then pass at once, for the chain and the sidecar alike. */
  async start(day: number = this.#day): Promise<void> {
    await this.devnet.control("time", { slots: (day - this.#day) * DAY_SECONDS });
    await this.devnet.control("blocks");
    this.#day = day;
    const flags = ["--store", "sideflow.db", "--chain", this.devnet.url, "--http", "off", "--log-level", "warn"];
    this.#server = await startServer(["serve", "--config", exampleFile("sideflow.yaml"), ...flags], {
      SIDEFLOW_GRPC: ADDRESS,
      SIDEFLOW_TOKENS: JSON.stringify(TOKENS),
      NODE_OPTIONS: `--import=${new URL("clock-ahead.js", import.meta.url)}`,
      CLOCK_AHEAD_MS: String((day - 1) * DAY_SECONDS * 1_000),
    });
    await until("the shop is connected", () => this.shop.hosts.listHosts({}).catch(() => false));
  }

  async kill(): Promise<void> {
    await this.#server?.kill();
    console.log("  -- kill -9 --");
  }

  async killAndRestart(day?: number): Promise<void> {
    await this.kill();
    await this.start(day);
  }

  /** Runs a command with that caller's token, shows it, and gives its standard output. */
  async run(caller: Caller, ...args: string[]): Promise<string> {
    const { stdout, stderr } = await runCommand(args, { SIDEFLOW_GRPC: ADDRESS, SIDEFLOW_TOKEN: tokenOf(caller) });
    console.log(`  ${caller}$ sideflow ${args.join(" ")}`);
    console.log((stderr + stdout).trimEnd().replace(/^/gm, "    "));
    return stdout;
  }
}

function tokenOf(caller: Caller): string | undefined {
  return TOKENS.find(({ name }) => name === caller)?.token;
}
