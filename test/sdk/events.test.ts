import { errorDetail, followAllRuns, followRun } from "@sideflow/sdk";
import { describe, expect, it } from "vitest";
import { connectFor, restartableSidecar, startDurably } from "./support.js";

async function waitingRun() {
  const { address, start } = restartableSidecar();
  const sidecar = await start();
  const sideflow = connectFor(address);
  await startDurably(sideflow, "run");
  const restart = () => sidecar.stop().then(start);
  const cancel = () => connectFor(address).runs.cancelRun({ runId: "run" });
  return { address, sideflow, restart, cancel };
}

async function drain(events) {
  const seen = [];
  for await (const event of events) seen.push(event);
  return seen;
}

describe("following one run", () => {
  it("gives each event once and in order across a restart, and ends with the run", async () => {
    const { sideflow, restart, cancel } = await waitingRun();
    const events = followRun(sideflow, "run");
    const { value: first } = await events.next();
    await restart();
    await cancel();
    expect([first, ...(await drain(events))]).toEqual((await sideflow.events.readEvents({ runId: "run" })).events);
  });

  it("begins after a cursor, and reports one that has been compacted", async () => {
    const { sideflow, cancel } = await waitingRun();
    await cancel();
    await sideflow.events.compactEvents({ runId: "run", throughSequence: 2n });
    expect((await drain(followRun(sideflow, "run", { afterSequence: 2n })))[0].sequence).toBe(3n);
    const refusal = await drain(followRun(sideflow, "run", { afterSequence: 1n })).catch(errorDetail);
    expect(refusal.code).toBe("EVENTS_COMPACTED");
  });

  it("ends quietly when its signal is aborted", async () => {
    const { sideflow } = await waitingRun();
    const controller = new AbortController();
    const events = followRun(sideflow, "run", { signal: controller.signal });
    await events.next();
    const rest = drain(events);
    controller.abort();
    await expect(rest).resolves.toBeInstanceOf(Array);
  });
});

describe("following all runs", () => {
  it("misses nothing that happens between a restart and its return, even from now", async () => {
    const { sideflow, restart, cancel } = await waitingRun();
    const { lastSequence } = (await sideflow.runs.getRun({ runId: "run" })).run;
    const batches = followAllRuns(sideflow, { fromNow: true });
    expect((await batches.next()).value.events).toEqual([]);
    await restart();
    await cancel();
    expect((await batches.next()).value.events).toMatchObject([{ runId: "run", sequence: lastSequence + 1n }]);
    await batches.return();
  });

  it("reports that events after its cursor have been compacted", async () => {
    const { sideflow, cancel } = await waitingRun();
    const batches = followAllRuns(sideflow, { fromNow: true });
    const { cursor } = (await batches.next()).value;
    await batches.return();
    await cancel();
    await sideflow.events.compactEvents({ runId: "run", throughSequence: 99n });
    expect((await drain(followAllRuns(sideflow, { cursor })).catch(errorDetail)).code).toBe("EVENTS_COMPACTED");
  });
});
