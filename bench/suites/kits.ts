/** The workload through each kit's scenario host, which takes four callbacks at once and echoes them. It has no target. */
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { timingOf, underLoad, using, warmUp } from "../support/measure.js";
import { cpuMs, Process, ROOT } from "../support/processes.js";
import { type Plan, type Report, rounded } from "../support/report.js";
import { startSideflow } from "../systems/sideflow.js";

const KITS = ["ts", "go", "java", "python"];

export function buildKits(): void {
  for (const kit of KITS) execFileSync(`sdk/${kit}/tasks.sh`, ["build"], { cwd: ROOT, stdio: ["ignore", 2, 2] });
}

export async function kits(plan: Plan): Promise<Report> {
  const notes: string[] = [];
  for (const kit of KITS) notes.push(`Host in ${kit}: ${await measure(kit, plan)}`);
  return { targets: [], notes };
}

function measure(kit: string, plan: Plan): Promise<string> {
  const timing = timingOf(plan);
  const { command } = JSON.parse(readFileSync(join(ROOT, `test/hosts/${kit}/kit.json`), "utf8"));
  const keys = writeKeys(plan.newFolder());
  const startHost = (address: string): Process => new Process([...command, "host", address, keys]);
  return using(startSideflow(plan.newFolder(), { startHost, action: "echo" }), async (system) => {
    await warmUp(system, timing);
    const cpuBeforeMs = cpuMs(system.host.pid);
    const { perSecond, workflows } = await underLoad(system, timing);
    const hostCpuMs = (cpuMs(system.host.pid) - cpuBeforeMs) / workflows;
    const { p50Ms } = await underLoad(system, timing, { inFlight: 1 });
    return `${rounded(perSecond)} workflows a second; ${rounded(hostCpuMs)} ms of its CPU each; median latency ${rounded(p50Ms)} ms`;
  });
}

/** A scenario host wants these at start. Nothing is signed with them here. */
function writeKeys(folder: string): string {
  const key = { type: "PaymentSigningKeyShelley_ed25519", cborHex: `5820${randomBytes(32).toString("hex")}` };
  for (const name of ["plain.skey", "extended.skey"]) writeFileSync(join(folder, name), JSON.stringify(key));
  return folder;
}
