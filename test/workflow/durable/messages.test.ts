import { describe, expect, it } from "vitest";
import { eventKeysOf, matches } from "../../../src/workflow/durable/messages.js";
import { json } from "../../support/json.js";
import { around, graph, node } from "../definition/build.js";
import { completed } from "../machine/answers.js";
import { forked, visited } from "../machine/graphs.js";
import { START_MS } from "../stateless/harness.js";
import { Run } from "./harness.js";

const correlationKey = { subscriptionKey: "context.id", eventKey: "event.id" };

describe("a receiver", () => {
  it.each([
    ["run-start", { afterPosition: 5, notBeforeMs: undefined }],
    ["none", { afterPosition: 9, notBeforeMs: undefined }],
    ["PT1S", { afterPosition: 5, notBeforeMs: START_MS + 59_000 }],
  ])("with lookback %s is offered %j", (lookback, window) => {
    const run = Run.start(graph("start>a a>n n>end", { n: node("n", "receive-event", { lookback }) }), {
      messagePosition: 5,
    });
    Object.assign(run, { messagePosition: 9, nowMs: START_MS + 60_000 }).execute("a");
    expect(run.effects).toMatchObject([{ eventType: "paid", ...window }]);
  });

  it("subscribes anew when a sibling changes its key, without losing its place", () => {
    const run = Run.start(forked({ a: node("a", "receive-event", { correlationKey, lookback: "none" }) }), {
      messagePosition: 3,
    });
    const before = run.effect("message a");
    Object.assign(run, { messagePosition: 8 }).execute("b", completed({ id: 42 }));
    expect(before).toMatchObject({ eventKey: "event.id", subscriptionKey: undefined });
    expect(run.effect("message a")).toMatchObject({ subscriptionKey: "42", afterPosition: 3 });
    expect(run.resolve(before, { kind: "message", event: json({}) })).toBe("superseded");
  });

  it("tells which events it takes", () => {
    const run = Run.start(around("receive-event", { correlationKey, match: ["event.ok"] }), { context: { id: 42 } });
    const takes = (event) => matches(run.definition, run.state, run.effects[0], json({ type: "paid", ...event }));
    expect([takes({ id: "42", ok: true }), takes({ id: 7, ok: true }), takes({ id: 42 })]).toEqual([
      true,
      false,
      false,
    ]);
    expect(eventKeysOf(run.effects[0].eventKey, json({ id: 42 }))).toEqual([run.effects[0].subscriptionKey, "42.0"]);
  });

  const message = { kind: "message", event: json({ type: "paid" }) };
  it.each([
    [message, { kind: "due" }, "start n end"],
    [{ kind: "due" }, message, "start n endLate"],
  ])("takes one edge when its message and its timeout race", (first, second, path) => {
    const run = Run.start(graph("start>n n>end n!endLate", { n: node("n", "receive-event", { timeout: "PT1S" }) }));
    const [effect] = run.effects;
    expect([run.waits, effect.deadlineMs]).toEqual([["message n"], START_MS + 1000]);
    expect([run.resolve(effect, first), run.resolve(effect, second), visited(run.instance)]).toEqual([
      "applied",
      "superseded",
      path,
    ]);
  });
});
