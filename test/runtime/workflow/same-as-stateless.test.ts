import fc from "fast-check";
import { expect, it } from "vitest";
import { graph, node, repeat } from "../../workflow/definition/build.js";
import { unmarked } from "../../workflow/durable/harness.js";
import * as say from "../../workflow/machine/answers.js";
import { BROKEN } from "../../workflow/machine/graphs.js";
import { Engine } from "../../workflow/stateless/harness.js";
import { Deployment, never } from "./support.js";

const NODES = 4;
const WAIT_MS = 5_000;

const weighted = (common, rare) => fc.oneof({ arbitrary: common, weight: 4 }, { arbitrary: rare, weight: 1 });
const nodeId = fc.nat(NODES - 1).map((index) => `n${index}`);
const kind = fc.constantFrom(
  ["action", { outputs: [{ name: "text", contextKey: "renamed" }] }],
  ["action", { inputs: { v: BROKEN }, outputs: [{ name: "go", required: true }] }],
  ["action", { retry: { maxAttempts: 3 } }],
  ["action", { retry: { maxAttempts: 4, delay: "PT1S", backoff: "exponential", jitter: true } }],
  ["human-task", { inputs: { v: BROKEN }, title: "context.go" }],
  ["receive-event", { outputs: [{ contextKey: "v", expression: BROKEN }] }],
  ["receive-event", { timeout: "PT5S", correlationKey: { subscriptionKey: "context.key", eventKey: "event.key" } }],
  ["wait", { duration: "PT5S" }],
);
const condition = fc.constantFrom("context.go", "!context.go && context.text == 'x'", `${BROKEN} == 1`);
const output = fc.constantFrom({ go: true }, { go: false, text: null }, { go: false }, { text: "x" });
const result = weighted(output.map(say.completed), fc.constantFrom(say.pending({ go: true }), say.failed(), null));
const resolution = weighted(fc.oneof(fc.constant(say.RETRY), nodeId.map(say.transitionTo)), fc.constant(null));
const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });

const scenario = fc.record({
  nodes: listOf(
    fc.record({ kind, condition, target: nodeId, hasDefault: weighted(fc.constant(true), fc.boolean()) }),
    NODES,
  ),
  handler: fc.constantFrom("mine", "mine", "mine", "retry", "fail"),
  answers: listOf(fc.oneof(result, result, fc.constant(say.threw("boom"))), 10),
  resolutions: listOf(resolution, 8),
  deliveries: listOf(fc.record({ result, output, isLate: fc.boolean() }), 6),
});

function forkFree(nodes) {
  const changes = {};
  const arrows = repeat(NODES, (index) => {
    const { kind, condition, target, hasDefault } = nodes[index];
    const [id, next] = [`n${index}`, index + 1 < NODES ? `n${index + 1}` : "end"];
    changes[id] = node(id, ...kind);
    changes[`${id}?${target}`] = { condition };
    changes[`${id}*${next}`] = hasDefault ? {} : { isDefault: false, condition: "context.go == false" };
    return `${id}?${target} ${id}*${next}${kind[1].timeout ? ` ${id}!${next}` : ""}`;
  });
  return graph(`start>n0 ${arrows}`, changes);
}

/** Each ends on an answer that stops a loop. */
const scriptsOf = ({ answers, resolutions }) => ({
  execute: say.inTurn(...answers, say.pending()),
  handle: say.inTurn(...resolutions, say.FAIL),
});

function statelessEngine(source, sample) {
  const { execute, handle } = scriptsOf(sample);
  const handlers = { mine: handle, retry: ({ policy }) => (policy ? say.RETRY : say.FAIL) };
  return new Engine(source, { execute, handle: handlers[sample.handler] });
}

/** Gives one answer in each life of the process. */
async function answerCallbacks(app, { execute, handle }) {
  for (;;) {
    await app.settle();
    await app.restart();
    if ((await app.store.run("run")).record.state !== "RUNNING") return app.instance();
    let hasAnswered = false;
    const once = (answer) => () => {
      if (hasAnswered) return never();
      hasAnswered = true;
      return answer();
    };
    app.serve(once(execute));
    app.hosts.attach("handler", "mine", { handleError: once(() => say.handlerAnswer(handle())) });
  }
}

/** Does for the stateless engine what a durable run does for itself. Gives the kind of input and the next instance. */
async function deliver(app, engine, instance, { result, output, isLate }, messageId) {
  const { nodeId, enteredOn, retryAt } = instance.history.at(-1);
  const { type, timeoutNs } = engine.definition.nodesById.get(nodeId);
  const passTo = (timeMs) => {
    engine.nowMs = timeMs;
    return app.pass(timeMs - app.clock.nowMs());
  };
  if (retryAt) return passTo(Date.parse(retryAt)).then(() => ["retry", engine.call("retryNode", instance, nodeId)]);
  if (type === "wait" || (timeoutNs && isLate)) {
    await passTo(Date.parse(enteredOn) + WAIT_MS);
    if (type === "wait") return ["wait", engine.complete(instance, nodeId)];
    return ["timeout", engine.call("onReceiveEventTimeout", instance, nodeId)];
  }
  await passTo(engine.nowMs + 1);
  if (type !== "receive-event")
    return app.complete(nodeId, result).then(() => [type, engine.complete(instance, nodeId, result)]);
  const message = { type: "paid", key: 7, ...output };
  await app.publish(messageId, message);
  return ["message", engine.complete(instance, nodeId, say.completed(message))];
}

it("gives the stateless engine's instance on any graph without forks, with a kill between any two inputs", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(scenario, async (sample) => {
    const source = forkFree(sample.nodes);
    const [engine, scripts, app] = [statelessEngine(source, sample), scriptsOf(sample), await Deployment.open()];
    await app.start(source, { handler: sample.handler, context: { key: 7 } });
    let instance = await engine.start({ key: 7 });
    for (const [index, delivery] of [...sample.deliveries, null].entries()) {
      expect(unmarked(await answerCallbacks(app, scripts))).toStrictEqual(instance);
      if (instance.status !== "waiting" || !delivery) break;
      const [input, next] = await deliver(app, engine, instance, delivery, `m${index}`);
      instance = await next;
      seen.add(input);
    }
    for (const { phase } of engine.errors) seen.add(phase);
    seen.add(instance.status);
    await app.kill();
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });

  const inputs = ["retry", "wait", "timeout", "message", "action", "human-task"];
  const phases = ["INPUT_RESOLUTION", "EXECUTION", "RESULT_VALIDATION", "OUTPUT_VALIDATION", "OUTPUT_MAPPING"];
  const expected = [...inputs, ...phases, "EDGE_CONDITION", "EDGE_SELECTION", "completed", "failed", "waiting"];
  expect([...seen].sort()).toEqual(expected.sort());
});
