import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { ROOT } from "../support/processes.js";

export const PEERS = join(ROOT, "bench/peers");

/** Loads a peer's library. `Module` is the little that we use of it, as it is not there when this code is checked. */
export function requirePeer<Module>(name: string): Module {
  return createRequire(join(PEERS, "package.json"))(name);
}

/** Without install scripts, one of which reports each install to a third party. */
export function installPeers(): void {
  if (existsSync(join(PEERS, "node_modules"))) return;
  execFileSync("npm", ["ci", "--ignore-scripts", "--workspaces=false"], { cwd: PEERS, stdio: ["ignore", 2, 2] });
}

/** Restate asks GitHub for its latest release at every start, and has no switch for that. */
export function requireIsolation(): void {
  if (Object.keys(networkInterfaces()).every((name) => name === "lo")) return;
  throw new Error("a peer runs only in a network namespace that has nothing but loopback, and making one takes root");
}
