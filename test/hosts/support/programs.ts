import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFailed } from "vitest";
import { scratchFolder, startProcess } from "../../support/process.js";
import { writeKeys } from "./keys.js";

/** A process whose output is shown if its scenario fails. `lines(word)` gives the rest of each line that begins so. */
export function startProgram([command, ...commandArgs], args, options = {}) {
  const program = startProcess(command, [...commandArgs, ...args.map(String)], options);
  onTestFailed(() => console.error([command, ...args].join(" "), program.stdout.slice(-4000), program.stderr));
  return Object.assign(program, {
    lines: (word) => [...program.stdout.matchAll(new RegExp(`^${word} (.*)\n`, "gm"))].map(([, rest]) => rest),
  });
}

export const startHost = (kit, address, ...more) => startProgram(kit.command, ["host", address, writeKeys(), ...more]);

/** Waits for the host to attach, unless it exits first. */
export async function attachHost(kit, sidecar, ...more) {
  const others = await sidecar.hosts();
  const host = startHost(kit, sidecar.address, ...more);
  await Promise.race([sidecar.attached(others.length + 1), host.ended]);
  if (host.child.exitCode !== null) throw new Error(`The host exited with ${host.child.exitCode}`);
  return host;
}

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
