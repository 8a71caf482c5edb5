import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import * as queryModule from "../../../src/workflow/stateless/queries.js";
import { json } from "../../support/json.js";
import { around, graph, node } from "../definition/build.js";
import { pending } from "../machine/answers.js";
import { BREAKING, BROKEN, forked } from "../machine/graphs.js";
import { Engine, raised, thrownBy } from "./harness.js";

const queries = { ...queryModule };

async function parked(source, context = {}) {
  const engine = new Engine(source, { execute: () => pending() });
  const instance = await engine.start(context);
  const ask = (query, changes = {}, ...rest) =>
    queries[query](engine.definition, json({ ...instance, ...changes }), ...rest);
  return { instance, ask, definition: engine.definition };
}

describe("information on a parked node", () => {
  it("describes an action from the present context", async () => {
    const outputs = [{ name: "x", required: true, contextKey: " ", label: "X" }];
    const { ask } = await parked(around("action", { inputs: { v: "context.v" }, outputs }), { v: 1 });
    expect(ask("getActionInfo", { context: { v: 2 } })).toEqual({
      nodeId: "n",
      nodeName: "n",
      actionType: "work",
      resolvedInputs: json({ v: 2 }),
      expectedOutputs: [{ name: "x", type: "string", required: true, contextKey: null }],
    });
  });

  it("describes a task and its form, and records its text at entry", async () => {
    const config = {
      title: "'Pay ' += context.v",
      body: "${context.v} ada",
      outputs: [{ name: "ok", type: "boolean" }],
    };
    const { ask, instance } = await parked(around("human-task", config), { v: 1 });
    expect(instance.history[1]).toMatchObject({ title: "Pay 1", body: "1 ada" });
    const info = ask("getHumanTaskInfo", { context: { v: 2 } });
    expect(info).toMatchObject({ title: "Pay 2", body: "2 ada", description: "Decide" });
    expect(info.outputs).toMatchObject([{ name: "ok", label: "ok", widget: "checkbox", options: null }]);
  });

  it.each([[{}], [{ title: BROKEN, body: "${" }], [{ title: "null", body: " " }]])(
    "falls back on a task's name and description for %j",
    async (config) => {
      const { ask } = await parked(around("human-task", config), BREAKING);
      expect(ask("getHumanTaskInfo")).toMatchObject({ title: "n", body: "Decide" });
    },
  );

  it.each([
    ["action", "getActionInfo"],
    ["human-task", "getHumanTaskInfo"],
  ])("raises a failing input of a parked %s, but not of an ineligible one", async (type, query) => {
    const { ask } = await parked(around(type, { inputs: { v: BROKEN } }));
    const error = { phase: "INPUT_RESOLUTION", nodeId: "n", field: "v", expression: BROKEN };
    expect(thrownBy(() => ask(query, { context: BREAKING }))).toMatchObject(raised("workflowError", { error }));
    expect(ask(query, { context: BREAKING, status: "cancelled" })).toBeNull();
  });

  it("describes a receiver", async () => {
    const n = node("n", "receive-event", {
      match: ["event.ok"],
      outputs: [{ contextKey: "k", expression: "event.v" }],
      correlationKey: { subscriptionKey: "context.id", eventKey: "event.id" },
      lookback: "PT1S",
      timeout: "PT2S",
    });
    const { ask } = await parked(graph("start>n n>end n!endLate", { n }), { id: 7 });
    expect(ask("getReceiveEventInfo")).toEqual({
      nodeId: "n",
      nodeName: "n",
      eventType: "paid",
      matchExpressions: ["event.ok"],
      outputMappings: [{ contextKey: "k", expression: "event.v" }],
      lookback: { mode: "duration", durationNs: 1_000_000_000n },
      subscriptionKey: "7",
      timeoutNs: 2_000_000_000n,
    });
  });

  it("takes the first branch with an answer when no node is named", async () => {
    const { ask } = await parked(forked({ b: node("b", "wait") }));
    expect(ask("getWaitInfo")).toEqual({ nodeId: "b", nodeName: "b", durationNs: 1_000_000_000n });
    expect([ask("getWaitInfo", {}, "a"), ask("getHumanTaskInfo"), ask("getActionInfo", {}, "join")]).toEqual([
      null,
      null,
      null,
    ]);
  });
});

describe("matching an event", () => {
  const correlationKey = { subscriptionKey: "context.id", eventKey: "event.id" };

  it.each([
    ['{"type":"paid","id":42,"ok":true}', true],
    ['{"type":"paid","id":"42","ok":true}', true],
    ['{"type":"paid","id":42.0,"ok":true}', true],
    ['{"type":"paid","id":"42.0","ok":true}', false],
    ['{"type":"paid","id":42.5,"ok":true}', false],
    ['{"type":"paid","id":42,"ok":"true"}', false],
    ['{"type":"Paid","id":42,"ok":true}', false],
    ['{"type":"paid","ok":true}', false],
  ])("answers %s with %s", async (event, expected) => {
    const { ask } = await parked(around("receive-event", { correlationKey, match: ["event.ok"] }), { id: 42 });
    expect(ask("matchesEvent", {}, parseJson(event))).toBe(expected);
  });

  it.each([
    ["a condition fails", { match: [BROKEN] }],
    ["a key fails", { correlationKey: { subscriptionKey: BROKEN, eventKey: "nope" } }],
    ["both keys are null", { correlationKey }],
    ["the node has no event type", { eventType: null }],
  ])("says no when %s", async (_, config) => {
    const { ask } = await parked(around("receive-event", config), BREAKING);
    expect(ask("matchesEvent", {}, json({ type: config.eventType === null ? null : "paid" }))).toBe(false);
  });

  it("says yes if any branch would take it", async () => {
    const { ask } = await parked(
      forked({ a: node("a", "receive-event"), b: node("b", "receive-event", { eventType: "b" }) }),
    );
    const event = json({ type: "b" });
    expect([ask("matchesEvent", {}, event), ask("matchesEvent", {}, event, "a")]).toEqual([true, false]);
  });

  it("gives an event's key without an instance", async () => {
    const { definition } = await parked(around("receive-event", { correlationKey }));
    const keyOf = (nodeId, event) => queries.evaluateEventKey(definition, nodeId, event);
    expect([keyOf("n", parseJson('{"id":2.0}')), keyOf("n", null), keyOf("end", json({ id: 1 }))]).toEqual([
      "2.0",
      null,
      null,
    ]);
  });
});

describe("resolving an expression", () => {
  it("gives the value, or null for blank text", () => {
    expect([queries.resolveExpression("context.a + 1", json({ a: 1 })), queries.resolveExpression(" ", null)]).toEqual([
      2n,
      null,
    ]);
  });

  it("raises the evaluation error itself", () => {
    const error = thrownBy(() => queries.resolveExpression("nope", null));
    expect(error).toMatchObject({ ...raised("evaluation"), message: "Failed to evaluate condition: nope" });
  });
});
