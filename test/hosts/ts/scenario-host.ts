/** The TypeScript kit's scenario host. ../README.md says what it must do. */
import { readFile } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import { attach, connect, errorDetail, followAllRuns, followRun } from "@sideflow/sdk";
import { offers, say } from "./offers.js";
import { callServices, cosign } from "./services.js";

const [mode = "", address, ...args] = process.argv.slice(2);
const sideflow = connect(address);

const MODES: Record<string, (...args: string[]) => Promise<void>> = {
  async host(keys, chainUrl?: string) {
    await attach(sideflow, await offers(keys, chainUrl)).closed;
  },

  async stateless(keys, path, handler) {
    const host = await attach(sideflow, await offers(keys)).forCall(handler);
    const { instanceJson } = await sideflow.engine.startInstance({ document: await readFile(path, "utf8"), host });
    say("instance", instanceJson);
  },

  async "follow-run"(runId, afterSequence, delayMs) {
    for await (const event of followRun(sideflow, runId, { afterSequence: BigInt(afterSequence) })) {
      say("event", event.runId, event.sequence);
      await delay(Number(delayMs));
    }
    say("end");
  },

  async "follow-all"(from) {
    for await (const { events, cursor } of followAllRuns(sideflow, { cursor: from === "-" ? "" : from })) {
      for (const event of events) say("event", event.runId, event.sequence);
      say("cursor", cursor);
    }
  },

  cosign: (keys, runId) => cosign(sideflow, keys, runId),
  services: (to, runId) => callServices(sideflow, to, runId),
};

try {
  const run = MODES[mode];
  if (!run) throw new Error(`There is no mode "${mode}"`);
  await run(...args);
} catch (error) {
  say("error", errorDetail(error)?.code ?? error);
  process.exitCode = 1;
} finally {
  sideflow.close();
}
