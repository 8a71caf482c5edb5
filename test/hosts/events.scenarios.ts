import { ResultStatus } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { KITS } from "./support/kits.js";
import { startProgram } from "./support/programs.js";
import { startSidecar } from "./support/sidecar.js";

/** A workflow that needs no host: a row of waits that are over at once, with a task in the middle if it has `ask`. */
function waits(count, { ask = false } = {}) {
  const row = Array.from({ length: count }, (_, i) => ({
    id: `wait-${i}`,
    type: "wait",
    config: { duration: "PT0.001S" },
  }));
  if (ask) row.splice(count / 2, 0, { id: "ask", type: "human-task", config: { description: "Go on?", outputs: [] } });
  const nodes = [{ id: "start", type: "start" }, ...row, { id: "done", type: "end" }];
  const edges = nodes.slice(1).map(({ id }, index) => ({ id: `to-${id}`, source: nodes[index].id, target: id }));
  return { id: "waits", name: "Waits", nodes, edges };
}

/** The `event` lines of a run, after one sequence number and up to its last. */
function eventsOf({ id, lastSequence }, after = 0) {
  return Array.from({ length: Number(lastSequence) - after }, (_, index) => `${id} ${after + index + 1}`);
}

describe.each(KITS)("$name: events", (kit) => {
  it("gives a slow consumer each event once and in order, across a restart of the sidecar", async () => {
    const sidecar = await startSidecar();
    const runId = await sidecar.startWorkflow(waits(40, { ask: true }));
    await expect.poll(async () => (await sidecar.client.workflows.listTasks({})).tasks).toHaveLength(1);
    const consumer = startProgram(kit.command, ["follow-run", sidecar.address, runId, 2, 10]);
    await consumer.waitFor(/^event /m);

    await sidecar.process.stop("SIGKILL");
    await sidecar.start();
    await sidecar.client.workflows.completeNode({ runId, nodeId: "ask", result: { status: ResultStatus.COMPLETED } });
    const run = await sidecar.ended(runId);
    expect(await consumer.ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/\nend\n$/) });
    expect(consumer.lines("event")).toEqual(eventsOf(run, 2));
  });

  it("follows all runs across a restart of the sidecar, and from a saved cursor after its own", async () => {
    const sidecar = await startSidecar();
    const consumer = startProgram(kit.command, ["follow-all", sidecar.address, "-"]);
    const caughtUp = (program, run) => program.waitFor(new RegExp(`^event ${eventsOf(run).at(-1)}\ncursor (.+)$`, "m"));
    const first = await sidecar.runWorkflow(waits(2));
    await caughtUp(consumer, first);

    await sidecar.process.stop("SIGTERM");
    await sidecar.start();
    const second = await sidecar.runWorkflow(waits(2));
    const [, cursor] = await caughtUp(consumer, second);
    await consumer.stop("SIGKILL");
    expect(consumer.lines("event")).toEqual([...eventsOf(first), ...eventsOf(second)]);

    const third = await sidecar.runWorkflow(waits(2));
    const resumed = startProgram(kit.command, ["follow-all", sidecar.address, cursor]);
    await caughtUp(resumed, third);
    expect(resumed.lines("event")).toEqual(eventsOf(third));
  });

  it("surfaces EVENTS_COMPACTED for a cursor that is too old, and follows from one that is not", async () => {
    const sidecar = await startSidecar();
    const { value: before } = await sidecar.client.events.streamAllEvents({})[Symbol.asyncIterator]().next();
    const run = await sidecar.runWorkflow(waits(2));
    await sidecar.client.events.compactEvents({ runId: run.id, throughSequence: 4n });

    const tooOld = startProgram(kit.command, ["follow-run", sidecar.address, run.id, 3, 0]);
    const allTooOld = startProgram(kit.command, ["follow-all", sidecar.address, before.cursor]);
    const kept = startProgram(kit.command, ["follow-run", sidecar.address, run.id, 4, 0]);
    const compacted = { status: 1, stdout: "error EVENTS_COMPACTED\n" };
    expect(await tooOld.ended).toMatchObject(compacted);
    expect(await allTooOld.ended).toMatchObject(compacted);
    expect((await kept.ended).status).toBe(0);
    expect(kept.lines("event")).toEqual(eventsOf(run, 4));
  });
});
