import { EventType } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { tempStorePath } from "../../support/runtime.js";
import { clientsFor, startTestSidecar } from "../../support/sidecar.js";
import { testStore } from "../../support/stores.js";
import { graph, node } from "../../workflow/definition/build.js";
import { collect, documentAround, inline, refused, result } from "../support.js";

const RUN = { runId: "run" };
const START = { workflow: inline(documentAround("human-task")), ...RUN };
const ANSWER = { ...RUN, nodeId: "n", result: result(), actor: "ann", reason: "looks fine" };

const iterate = (stream) => stream[Symbol.asyncIterator]();
const sequences = (batches) => batches.flatMap(({ events }) => events.map(({ sequence }) => Number(sequence)));

it("streams a run's events until it ends, with who caused them, and reads them in pages", async () => {
  const { workflows, events } = await startTestSidecar();
  await workflows.startWorkflow(START);
  const streamed = collect(events.streamRunEvents(RUN));
  await workflows.completeNode(ANSWER);
  const all = (await streamed).flatMap((batch) => batch.events);
  expect(all.map(({ type, nodeId, edgeId, actor }) => `${EventType[type]} ${nodeId}${edgeId} ${actor}`.trim())).toEqual(
    [
      ...["WORKFLOW_STARTED", "NODE_ENTERED start", "EDGE_FOLLOWED start>n", "NODE_ENTERED n", "NODE_PARKED n"],
      ...["NODE_COMPLETED n ann", "EDGE_FOLLOWED n>end ann", "NODE_ENTERED end ann", "WORKFLOW_COMPLETED  ann"],
    ],
  );
  const page = await events.readEvents({ ...RUN, afterSequence: 4n, pageSize: 2 });
  expect(page).toMatchObject({ events: all.slice(4, 6), nextAfterSequence: 6n });
});

it("compacts an ended run, and refuses the cursors that this overtakes", async () => {
  const { workflows, events } = await startTestSidecar();
  const { cursor } = (await iterate(events.streamAllEvents({})).next()).value;
  await workflows.startWorkflow(START);
  const compact = () => events.compactEvents({ ...RUN, throughSequence: 7n });
  expect(await refused(compact())).toBe("FailedPrecondition COMPACTION_NOT_TERMINAL");
  await workflows.completeNode(ANSWER);
  expect((await compact()).compactedThrough).toBe(7n);
  for (const call of [
    () => events.readEvents(RUN),
    () => collect(events.streamRunEvents(RUN)),
    () => collect(events.streamAllEvents({ cursor })),
  ]) {
    expect(await refused(call())).toBe("OutOfRange EVENTS_COMPACTED");
  }
  expect(sequences(await collect(events.streamRunEvents({ ...RUN, afterSequence: 7n })))).toEqual([8, 9]);
});

it("refuses an unknown run and a cursor that it never gave out", async () => {
  const { workflows, events } = await startTestSidecar();
  expect(await refused(collect(events.streamRunEvents(RUN)))).toBe("NotFound RUN_NOT_FOUND");
  await workflows.startWorkflow(START);
  expect(await refused(events.readEvents({ ...RUN, afterSequence: 2n ** 64n - 1n }))).toBe("OutOfRange INVALID_CURSOR");
  expect(await refused(collect(events.streamAllEvents({ cursor: "x" })))).toBe("InvalidArgument INVALID_CURSOR");
});

it("goes on with all runs' events from a cursor after a restart", async () => {
  const storePath = await testStore(tempStorePath());
  const first = await startTestSidecar({ storePath });
  await first.workflows.startWorkflow(START);
  const stream = iterate(first.events.streamAllEvents({ fromNow: true }));
  const { events, cursor } = (await stream.next()).value;
  const ending = refused(stream.next());
  await first.stop();
  expect([events, await ending]).toEqual([[], "Unavailable SHUTTING_DOWN"]);
  const second = await startTestSidecar({ storePath });
  await second.workflows.completeNode(ANSWER);
  expect(sequences([(await iterate(second.events.streamAllEvents({ cursor })).next()).value])).toEqual([6, 7, 8, 9]);
});

it("lets a run go on while a consumer reads nothing, and then gives that consumer every event", async () => {
  const { workflows, address } = await startTestSidecar();
  const [visits, nodeId] = [40, "n".repeat(20_000)];
  const source = graph(`start>${nodeId} ${nodeId}?${nodeId} ${nodeId}*end`, { [nodeId]: node(nodeId, "human-task") });
  await workflows.startWorkflow({ workflow: inline(writeJson(source)), ...RUN });
  const stream = iterate(clientsFor(address).events.streamRunEvents(RUN));
  const batches = [(await stream.next()).value];
  for (let left = visits; left > 0; left--)
    await workflows.completeNode({ ...RUN, nodeId, result: result({ go: left > 1 }) });
  batches.push(...(await collect({ [Symbol.asyncIterator]: () => stream })));
  expect(sequences(batches)).toEqual(Array.from({ length: 5 + 4 * visits }, (_, index) => index + 1));
  // A sidecar that buffered for it would have sent one batch for each visit.
  expect(batches.length).toBeLessThan(visits);
});
