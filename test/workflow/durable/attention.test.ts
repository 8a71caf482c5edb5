import { describe, expect, it } from "vitest";
import { attentionOf } from "../../../src/workflow/durable/attention.js";
import { matches } from "../../../src/workflow/durable/messages.js";
import { json } from "../../support/json.js";
import { around, graph, node } from "../definition/build.js";
import { completed, failed } from "../machine/answers.js";
import { forked } from "../machine/graphs.js";
import { Run } from "./harness.js";

const correlationKey = { subscriptionKey: "context.invoiceId", eventKey: "event.invoice" };
const receiver = (id, config) => node(id, "receive-event", { correlationKey, ...config });
const attention = (run) => attentionOf(run.definition, run.state);

describe("a workflow needs attention", () => {
  it("while it is failed", () => {
    const run = Run.start(around("action"));
    expect(attention(run)).toBeUndefined();
    run.execute("n", failed());
    expect(attention(run)).toEqual({ code: "WORKFLOW_FAILED", message: "EXECUTION node=n: Node returned FAILED" });
    run.send({ kind: "retry" });
    expect(attention(run)).toBeUndefined();
  });

  it("while its only receiver has no subscription key, and names the nearest", () => {
    const source = around("receive-event", { correlationKey });
    const run = Run.start(source, { context: { invoice: 7 } });
    const message = expect.stringContaining('the nearest is "invoice"');
    expect(attention(run)).toEqual({ code: "SUBSCRIPTION_KEY_MISSING", message });
    run.send({ kind: "cancel" });
    expect([attention(run), attention(Run.start(source, { context: { invoiceId: 7 } }))]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it.each([
    [{}, "SUBSCRIPTION_KEY_MISSING"],
    [{ invoiceId: 7 }, undefined],
  ])("only once no branch is left to supply the key: %j", (output, code) => {
    const run = Run.start(forked({ a: receiver("a") }));
    expect(attention(run)).toBeUndefined();
    run.execute("b", completed(output));
    expect(attention(run)?.code).toBe(code);
  });

  it("when two receivers wait for each other, or one will only time out", () => {
    const timed = graph("start>n n>end n!endLate", { n: receiver("n", { timeout: "P3D" }) });
    for (const source of [forked({ a: receiver("a"), b: receiver("b") }), timed]) {
      expect(attention(Run.start(source))?.code).toBe("SUBSCRIPTION_KEY_MISSING");
    }
  });
});

describe("a match that cannot be evaluated", () => {
  const waiting = (strict) => {
    const start = node("start", "start", { sideflow: { strict } });
    const source = graph("start>n n>end", { start, n: receiver("n", { match: ["event.amout >= 100"] }) });
    return Run.start(source, { context: { invoiceId: 7 } });
  };
  const faultOf = (run, fields) => {
    const effect = run.effect("message n");
    const verdict = matches(run.definition, run.state, effect, json({ type: effect.eventType, invoice: 7, ...fields }));
    return typeof verdict === "string" ? verdict : undefined;
  };

  it("makes a strict run need attention until its receiver ends", () => {
    const run = waiting(true);
    run.resolve(run.effect("message n"), { kind: "matchFailed", fault: faultOf(run, { amount: 500 }) });
    expect(attention(run)).toEqual({ code: "MATCH_FAILED", message: expect.stringContaining('nearest is "amount"') });
    expect(run.waits).toEqual(["message n"]);
    run.complete("n");
    expect(attention(run)).toBeUndefined();
  });

  it("is no fault for another run's message, for a match that is false, or in a run that is not strict", () => {
    const faults = [faultOf(waiting(true), { invoice: 8 }), faultOf(waiting(true), { amout: 1 })];
    expect([...faults, faultOf(waiting(false), { amout: "many" })]).toEqual([undefined, undefined, undefined]);
  });
});
