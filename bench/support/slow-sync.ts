import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./processes.js";

const LIBRARY = "slow-sync.so";

/** Gives a library for `LD_PRELOAD`, which adds 4 ms to every sync. */
export function buildSlowSync(folder: string): string {
  const library = join(folder, LIBRARY);
  const source = join(ROOT, "bench/support/slow-sync.c");
  execFileSync("cc", ["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-o", library, source]);
  // PostgreSQL runs as another user.
  chmodSync(folder, 0o711);
  return library;
}

/** A process starts all the same if it cannot read the library. */
export function requireSlowSync(pid: number): void {
  if (!readFileSync(`/proc/${pid}/maps`, "utf8").includes(LIBRARY)) throw new Error(`${LIBRARY} was not loaded`);
}
