/** Installs the latest commit outside the checkout, as users do. Changes that are not committed play no part. */
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { ROOT, scratchFolder, startProcess } from "../support/process.js";

async function succeed(cwd, [command, ...args], env = {}) {
  const ended = await startProcess(command, args, { cwd, env }).ended;
  expect(ended.status, `${command} ${args.join(" ")}\n${ended.stdout}${ended.stderr}`).toBe(0);
  return ended;
}

async function installAndPay(source) {
  const project = scratchFolder();
  writeFileSync(join(project, "package.json"), '{ "private": true }');
  await succeed(project, ["npm", "install", source]);
  const sideflow = async (...args) => (await succeed(project, ["node_modules/.bin/sideflow", ...args])).stdout.trim();
  const staging = await sideflow("devnet", "address", "staging");
  const supplier = await sideflow("devnet", "address", "supplier");
  const input = JSON.stringify({ staging, supplier, lovelace: 5_000_000 });
  const flow = join(ROOT, "examples/order-payout/txflow.yaml");
  const { state, steps } = JSON.parse(await sideflow("run", flow, "--input", input, "--json"));
  expect([state, ...steps.map(({ status }) => status)]).toEqual(["COMPLETED", "COMPLETED", "COMPLETED"]);
  expect(steps[1].producedUtxos[0]).toMatchObject({ address: supplier, amounts: [{ quantity: 5_000_000 }] });
}

it("runs a TxFlow when installed from the tarball of a fresh clone", async () => {
  const clone = scratchFolder();
  await succeed(clone, ["git", "clone", ROOT, "."]);
  // Packing needs the compiler, and no SQLite.
  const installIfStale = () =>
    succeed(clone, ["node", "scripts/install-if-stale.js"], { npm_config_ignore_scripts: "true" });
  await installIfStale();
  expect(existsSync(join(clone, "node_modules/typescript"))).toBe(true);
  expect(await installIfStale()).toMatchObject({ stdout: "", stderr: "" });
  const { stdout } = await succeed(clone, ["npm", "pack", "--silent"]);
  await installAndPay(join(clone, stdout.trim()));
});

it("runs a TxFlow when installed from a git URL", () => installAndPay(`git+${pathToFileURL(ROOT)}`));
