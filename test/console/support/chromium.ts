import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Vitest's global setup: builds the console, and starts one browser for every test file. */
export async function setup({ config, provide }) {
  execFileSync(process.execPath, ["scripts/build-console.js"], { cwd: config.root, stdio: "inherit" });
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("These tests need chromium on the PATH");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const server = await chromium.launchServer({ executablePath, args, host: "127.0.0.1" });
  provide("browserUrl", server.wsEndpoint());
  return () => server.close();
}
