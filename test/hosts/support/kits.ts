/** Finds the kits, and as vitest's global setup builds them. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const listing = (name) => fromRoot(`test/hosts/${name}/kit.json`);

const listed = readdirSync(fromRoot("test/hosts")).filter((name) => existsSync(listing(name)));
const selected = process.env.KITS ? process.env.KITS.split(",") : listed;

export const KITS = selected.map((name) => {
  if (!listed.includes(name)) throw new Error(`KITS names "${name}", but the kits are ${listed.join(", ")}`);
  const { command } = JSON.parse(readFileSync(listing(name), "utf8"));
  return { name, command, tasks: fromRoot(`sdk/${name}/tasks.sh`) };
});

export function setup() {
  for (const { tasks } of KITS) execFileSync(tasks, ["build"], { stdio: "inherit" });
}
