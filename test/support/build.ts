import { execSync } from "node:child_process";

/** Vitest's global setup. Tests that start real processes run `dist/`, so it is brought up to date once, first. */
export function setup() {
  execSync("npm run --silent build", { cwd: new URL("../..", import.meta.url), stdio: "inherit" });
}
