import { describe, expect, it } from "vitest";
import { attentionOf } from "../../../src/workflow/durable/attention.js";
import { matches } from "../../../src/workflow/durable/messages.js";
import { start } from "../../../src/workflow/durable/start.js";
import { EXPRESSION_LIMITS } from "../../../src/workflow/expression/limits.js";
import { loadDefinition } from "../../../src/workflow/stateless/engine.js";
import * as queries from "../../../src/workflow/stateless/queries.js";
import { json } from "../../support/json.js";
import { around, graph, node, repeat } from "../definition/build.js";
import { completed } from "../machine/answers.js";
import { fork } from "../machine/graphs.js";
import { Engine } from "../stateless/harness.js";
import { Run } from "./harness.js";

const OVER_WORK = new RegExp(`^Exceeded work limit \\(${EXPRESSION_LIMITS.sharedSteps}\\): `);
/** Reading it is charged 100,000 steps, and takes next to no time. */
const context = { long: "a".repeat(3_200_000) };
const COSTLY = "context.long.startsWith('a')";

const many = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const named = (count, value) => Object.fromEntries(many(count, (index) => [`v${index}`, value]));
const conditions = (count) => {
  const changes = Object.fromEntries(many(count, (index) => [`start?a${index}`, { condition: `!${COSTLY}` }]));
  return graph(`${repeat(count, (index) => `start?a${index} a${index}>end`)} start*end`, changes);
};

describe("the expressions of one step", () => {
  const CASES = [
    ["inputs", around("action", { inputs: named(2_000, COSTLY) }), "INPUT_RESOLUTION"],
    ["conditions", conditions(2_000), "EDGE_CONDITION"],
    ["the inputs of a fork's nodes", fork(45, "human-task", { inputs: { v: COSTLY } }), "INPUT_RESOLUTION"],
    ["titles", fork(45, "human-task", { title: COSTLY }), "field=title"],
    ["bodies", fork(45, "human-task", { body: `\${${COSTLY}}` }), "field=body"],
    ["parts of a body that fail", around("human-task", { body: "${x}".repeat(10_000) }), "field=body"],
    ["data that is only passed on", fork(45, "human-task", { inputs: { v: "context.long" } }), "INPUT_RESOLUTION"],
    [
      "a pattern of a million instructions",
      around("action", { inputs: { v: `''.matches('(${"a".repeat(980)}){1000}')` } }),
      "field=v",
    ],
    [
      "a pattern whose case is costly to fold",
      around("action", { inputs: { w: `''.matches('(?i)${"[!-\u{1e000}]".repeat(160)}')` } }),
      "field=w",
    ],
    [
      "big numbers",
      around("action", { inputs: named(2_000, `b = context.big * context.big; [${"'' += b,".repeat(20)}1].size()`) }),
      "INPUT_RESOLUTION",
    ],
    ["patterns", around("action", { inputs: named(2_000, "'a'.matches('a{1000}b{1000}')") }), "INPUT_RESOLUTION"],
  ];

  it.each(CASES)("share one budget among %s, and fail the run with no handler", (_, source, place) => {
    const request = {
      id: "run",
      context: new Map([...json(context), ["big", 10n ** 990n]]),
      handler: "mine",
      pins: [],
    };
    const { state } = start(loadDefinition(source), request, { nowMs: 0, messagePosition: 0 });
    expect([state.status, state.failure.reason]).toEqual(["failed", expect.stringMatching(OVER_WORK)]);
    expect(state.failure.reason).toContain(place);
  });

  it.each(CASES.filter(([name]) => /^(inputs|conditions|parts)/.test(name)))(
    "share one among %s in a stateless call too",
    async (_, source) => {
      expect((await new Engine(source).start(context)).failureReason).toMatch(OVER_WORK);
    },
  );

  it("share one among an event's mappings", () => {
    const outputs = many(2_000, (index) => ({ contextKey: `v${index}`, expression: COSTLY }));
    const run = Run.start(around("receive-event", { outputs }), { context });
    run.complete("n", completed({ type: "paid" }));
    expect(run.instance.failureReason).toMatch(OVER_WORK);
  });

  it("fail the run sooner than leave a receiver without its key", () => {
    const correlationKey = { subscriptionKey: COSTLY, eventKey: "event.key" };
    const run = Run.start(fork(45, "receive-event", { correlationKey }), { context });
    expect(run.instance.failureReason).toMatch(OVER_WORK);
    expect(run.instance.failureReason).toContain("field=subscriptionKey");
  });

  it("ask for a person when a match cannot be finished, though the run is not strict", () => {
    const run = Run.start(around("receive-event", { match: many(2_000, () => COSTLY) }), { context });
    const fault = matches(run.definition, run.state, run.effects[0], json({ type: "paid" }));
    expect(fault).toContain(`limit of ${EXPRESSION_LIMITS.sharedSteps} steps`);
    run.resolve("message n", { kind: "matchFailed", fault });
    expect(attentionOf(run.definition, run.state).code).toBe("MATCH_FAILED");
  });

  it("refuse a stateless question that cannot be finished, and do not answer no", async () => {
    const engine = new Engine(around("receive-event", { match: many(2_000, () => COSTLY) }));
    const instance = json(await engine.start(context));
    expect(() => queries.matchesEvent(engine.definition, instance, json({ type: "paid" }))).toThrow(COSTLY);
  });

  it("have a whole budget again at the next step", () => {
    const config = { inputs: named(39, COSTLY) };
    const source = graph("start>a a>b b>end", { a: node("a", "action", config), b: node("b", "action", config) });
    const run = Run.start(source, { context });
    for (const id of ["a", "b"]) run.execute(id);
    expect(run.instance.status).toBe("completed");
  });

  it("leave an expression that passes its own limit to the handler", () => {
    const inputs = { v: "context.long.matches('(a?){500}')" };
    expect(Run.start(around("action", { inputs }), { context, handler: "mine" }).waits).toEqual(["handleError n"]);
  });
});

describe("a fork", () => {
  it.each([
    [51, "end", 102],
    [100, "end", 200],
    [50, "join", 101],
  ])("of %i actions that meet at the %s fails before any of them runs", (width, join, needed) => {
    const run = Run.start(fork(width, "action", {}, join));
    expect([run.instance.status, run.effects, run.history.length]).toEqual(["failed", [], 1]);
    expect(run.instance.failureReason).toMatch(
      `Exceeded transition limit (100): the fork at start needs ${needed} moves`,
    );
  });

  it.each([
    [50, "end"],
    [49, "join"],
  ])("of %i actions that meet at the %s completes", (width, join) => {
    const run = Run.start(fork(width, "action", {}, join));
    while (run.effects.length > 0) run.execute(run.effects[0]);
    expect(run.instance.status).toBe("completed");
  });

  it("of 60 actions completes with a wait before each, as the failure advises", () => {
    const waits = Object.fromEntries(many(60, (i) => [`w${i}`, node(`w${i}`, "wait", { duration: "PT0S" })]));
    const run = Run.start(
      graph(
        repeat(60, (i) => `start>w${i} w${i}>a${i} a${i}>end`),
        waits,
      ),
    );
    for (let i = 0; i < 60; i++) {
      run.fire(`wait w${i}`);
      run.execute(`a${i}`);
    }
    expect(run.instance.status).toBe("completed");
  });

  it("that is too wide goes ahead on an operator's retry, since its actions may all park", () => {
    const run = Run.start(fork(60));
    run.send({ kind: "retry" });
    expect(run.effects).toHaveLength(60);
  });
});
