import fc from "fast-check";
import { expect, it } from "vitest";
import { graph, node, repeat } from "../definition/build.js";
import { completed, FAIL, failed, inTurn, pending, RETRY, threw, transitionTo } from "../machine/answers.js";
import { BROKEN } from "../machine/graphs.js";
import { Engine } from "../stateless/harness.js";
import { Run, unmarked } from "./harness.js";

const NODES = 4;
const DELIVERIES = 8;

const nodeId = fc.nat(NODES - 1).map((index) => `n${index}`);
const kind = fc.constantFrom(
  ["action", {}],
  ["action", { inputs: { v: BROKEN }, outputs: [{ name: "go", required: true }] }],
  ["action", { retry: { maxAttempts: 3 } }],
  ["action", { retry: { maxAttempts: 3, delay: "PT1S", jitter: true } }],
  ["human-task", { inputs: { v: BROKEN }, title: "context.go" }],
  ["receive-event", { outputs: [{ contextKey: "v", expression: BROKEN }] }],
  ["wait", {}],
);
const result = fc.constantFrom(
  completed({ go: true }),
  completed({ go: false, text: null }),
  completed({ text: "x" }),
  pending({ go: true }),
  failed(),
  null,
);
const script = (item) => fc.array(item, { minLength: 1, maxLength: 12 });

const scenario = fc.record({
  nodes: fc.array(fc.tuple(kind, nodeId), { minLength: NODES, maxLength: NODES }),
  answers: script(fc.oneof({ arbitrary: result, weight: 5 }, { arbitrary: fc.constant(threw("boom")), weight: 1 })),
  resolutions: script(fc.oneof(fc.constantFrom(RETRY, RETRY, RETRY, FAIL, null), nodeId.map(transitionTo))),
  deliveries: fc.array(result, { minLength: DELIVERIES, maxLength: DELIVERIES }),
});

function forkFree(nodes) {
  const arrows = repeat(NODES, (i) => `n${i}?${nodes[i][1]} n${i}*${i + 1 < NODES ? `n${i + 1}` : "end"}`);
  return graph(
    `start>n0 ${arrows}`,
    Object.fromEntries(nodes.map(([[type, config]], i) => [`n${i}`, node(`n${i}`, type, config)])),
  );
}

function answerCallbacks(run, execute, handle) {
  while (run.state.status === "running") {
    const [{ kind, nodeId }] = run.effects;
    if (kind === "execute") run.execute(nodeId, execute());
    else run.handle(nodeId, handle());
  }
}

it("gives the same instance as the stateless engine when nothing forks, with a restart between any two inputs", async () => {
  const property = fc.asyncProperty(scenario, async ({ nodes, answers, resolutions, deliveries }) => {
    const source = forkFree(nodes);
    const engine = new Engine(source, { execute: inTurn(...answers), handle: inTurn(...resolutions) });
    const [execute, handle] = [inTurn(...answers), inTurn(...resolutions)];
    const run = Run.start(source, { handler: "mine" });
    let instance = await engine.start();
    for (const delivery of deliveries) {
      answerCallbacks(run, execute, handle);
      expect(unmarked(run.instance)).toStrictEqual(instance);
      if (instance.status !== "waiting") return;
      const at = instance.currentNodeId;
      const isRetry = run.waits.includes(`retry ${at}`);
      run.nowMs = engine.nowMs += 1000;
      instance = await (isRetry ? engine.call("retryNode", instance, at) : engine.complete(instance, at, delivery));
      if (isRetry) run.fire(`retry ${at}`);
      else run.complete(at, delivery);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
