import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFailed } from "vitest";
import { scratchFolder, startProcess } from "../../support/process.js";
import { writeKeys } from "./keys.js";

/** A process whose output is shown if its scenario fails. `lines(word)` gives the rest of each line that begins so. */
export function startProgram([command, ...commandArgs], args, options = {}) {
  const allArgs = [...commandArgs, ...args.map(String)];
  const program = startProcess(command, allArgs, options);
  onTestFailed(() => console.error([command, ...allArgs].join(" "), program.stdout.slice(-4000), program.stderr));
  return Object.assign(program, {
    lines: (word) => [...program.stdout.matchAll(new RegExp(`^${word} (.*)\n`, "gm"))].map(([, rest]) => rest),
  });
}

export const startHost = (kit, address, ...more) => startProgram(kit.command, ["host", address, writeKeys(), ...more]);

/** Starts a host, and waits for it to attach unless it exits first. */
export async function attachProgram(sidecar, start) {
  const others = await sidecar.hosts();
  const host = start();
  const hasSettled = async () => host.child.exitCode !== null || (await sidecar.hosts()).length > others.length;
  await expect.poll(hasSettled).toBe(true);
  expect(host.child.exitCode).toBeNull();
  return host;
}

export const attachHost = (kit, sidecar, ...more) =>
  attachProgram(sidecar, () => startHost(kit, sidecar.address, ...more));

/** Makes one stateless call through a kit. Gives its exit status and its lines. */
export async function callStateless(kit, sidecar, workflow, handler) {
  const document = join(scratchFolder(), "workflow.json");
  writeFileSync(document, JSON.stringify(workflow));
  const { status, stdout } = await startProgram(kit.command, [
    "stateless",
    sidecar.address,
    writeKeys(),
    document,
    handler,
  ]).ended;
  return { status, lines: stdout.trimEnd().split("\n") };
}
