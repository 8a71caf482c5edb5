import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cpuMs, freePort, memoryMb, Process, program } from "../support/processes.js";
import { contextFor } from "../support/workload.js";
import { PEERS, requireIsolation } from "./peers.js";
import type { System } from "./system.js";

const SERVER = join(PEERS, "node_modules/@restatedev/restate-server-linux-x64/bin/restate-server");

export async function startRestate(folder: string, flags: readonly string[]): Promise<System> {
  requireIsolation();
  const [own, admin, ingress, service] = await Promise.all([freePort(), freePort(), freePort(), freePort()]);
  const config = join(folder, "restate.toml");
  const settings = [
    ["disable-telemetry = true", 'listen-mode = "tcp"', 'bind-ip = "127.0.0.1"', 'advertised-host = "127.0.0.1"'],
    [
      `bind-port = ${own}`,
      "[admin]",
      `bind-port = ${admin}`,
      "disable-web-ui = true",
      "[ingress]",
      `bind-port = ${ingress}`,
    ],
  ];
  writeFileSync(config, settings.flat().join("\n"));
  const command = [SERVER, "-c", config, "--base-dir", folder, "--no-logo", "--log-filter", "warn", ...flags];
  const server = new Process(command, { env: { ...process.env, DO_NOT_TRACK: "1" } });
  const host = program("systems/restate-host", String(service));
  await server.until(() => post(`http://127.0.0.1:${admin}/deployments`, { uri: `http://127.0.0.1:${service}` }));
  await server.until(() => post(`http://127.0.0.1:${ingress}/bench/${randomUUID()}/run`, contextFor(0)));
  const generator = program("systems/restate-generator", String(ingress));
  return {
    generator,
    serverCpuMs: () => cpuMs(server.pid),
    serverMemoryMb: () => memoryMb(server.pid),
    stop: async () => void (await Promise.all([generator.stop(), host.stop(), server.stop()])),
  };
}

async function post(url: string, body: object): Promise<void> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
}
