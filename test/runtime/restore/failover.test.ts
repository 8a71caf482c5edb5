import { expect, test } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { Engine } from "../../../src/runtime/engine.js";
import { json } from "../../support/json.js";
import { openRuntime } from "../../support/runtime.js";
import { graph, node } from "../../workflow/definition/build.js";

const document = writeJson(graph("start>ask ask>end", { ask: node("ask", "human-task") }));

/** `failOver` gives the sidecar an empty store in place of its own, as a standby that is far behind would. */
async function openSidecar() {
  const listeners = [];
  const revision = async (runId) => (await store.run(runId))?.record.revision ?? 0;
  const { runtime, store } = await openRuntime({
    peers: { id: "one", listen: (each) => listeners.push(each), revision },
  });
  const standby = await openRuntime();
  const start = (engine, context) =>
    engine.workflows.starts.start({
      id: "run",
      source: { document },
      context: json(context),
      handler: "fail",
      caller: {},
    });
  const [own, other] = [new Engine(runtime, {}), new Engine(standby.runtime, {})];
  return {
    runtime,
    standby: standby.store,
    start: (context) => start(own, context),
    startOnStandby: (context) => start(other, context),
    failOver() {
      Object.assign(store, standby.store);
      for (const listener of listeners) listener.rejoined?.();
    },
  };
}

test("a start that is repeated after a failover stores its definition again", async () => {
  const { start, standby, failOver } = await openSidecar();
  await start({});
  failOver();
  await start({});
  const { record } = await standby.run("run");
  expect(await standby.definition(record.definitionDigest)).toMatchObject({ text: document });
});

test("a run in memory is read again after a failover, although the standby's has the same revision", async () => {
  const { runtime, start, startOnStandby, failOver } = await openSidecar();
  runtime.runs.pin("run");
  await start({ amount: 1 });
  await startOnStandby({ amount: 2 });
  failOver();
  expect(await runtime.runs.read(undefined, "run", ({ state }) => state.context)).toEqual(json({ amount: 2 }));
});
