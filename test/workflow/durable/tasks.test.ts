import { describe, expect, it } from "vitest";
import { taskInfo } from "../../../src/workflow/durable/views.js";
import { json } from "../../support/json.js";
import { around, node } from "../definition/build.js";
import { completed, failed, pending, RETRY } from "../machine/answers.js";
import { forked, withRepair } from "../machine/graphs.js";
import { START_MS } from "../stateless/harness.js";
import { Run, refusal } from "./harness.js";

const HOUR_MS = 3_600_000;

describe("a task's answer", () => {
  const outputs = [
    { name: "ok", type: "boolean", required: true },
    { name: "amount", type: "number" },
    { name: "note", type: "string" },
    { name: "extra", type: "object" },
    { name: "size", widget: "select", options: [{ value: "S" }, { value: "L" }] },
    { name: "untyped" },
  ];

  it.each([
    [null, "Missing required output: ok"],
    [{ ok: "yes" }, 'ok must be of type boolean, but is "yes"'],
    [
      { ok: true, amount: "1", note: 1 },
      'amount must be of type number, but is "1"; note must be of type string, but is 1',
    ],
    [{ ok: true, extra: 1 }, "extra must be of type object"],
    [{ ok: true, size: "M" }, 'size must be one of "S", "L", but is "M"'],
  ])("%j is refused", (answer, message) => {
    const complete = () => Run.start(around("human-task", { outputs })).complete("n", completed(answer));
    expect(complete).toThrow(refusal("INVALID_TASK_ANSWER"));
    expect(complete).toThrow(message);
  });

  it("is taken when it fits", () => {
    const run = Run.start(around("human-task", { outputs }));
    const answer = { ok: false, amount: 1.5, note: null, extra: [], size: "L", untyped: 1 };
    run.complete("n", completed(answer));
    expect(run.instance).toMatchObject({ status: "completed", context: answer });
  });

  it.each([
    [completed({ ok: true, payee: "eve" }), '"payee" is not an output'],
    [completed({ ok: true, amont: 1 }), "Did you mean amount?"],
    [pending({ payee: "eve" }), '"payee" is not an output'],
    [pending({ ok: "yes" }), "ok must be of type boolean"],
  ])(
    "cannot hold what the task does not declare, even when pending, and the task stays open: %#",
    (result, message) => {
      const run = Run.start(around("human-task", { outputs }), { context: { payee: "ann" } });
      expect(() => run.complete("n", result)).toThrow(message);
      expect([run.waits, run.instance.context]).toEqual([["task n"], { payee: "ann" }]);
    },
  );
});

describe("a task", () => {
  it("is held by one claimant at a time", () => {
    const run = Run.start(around("human-task"));
    const send = (kind, claimant) => run.send({ kind, nodeId: "n", claimant });
    expect([send("claim", "ann"), send("claim", "ann"), run.effect("task n").claimedBy]).toEqual([
      "applied",
      "unchanged",
      "ann",
    ]);
    expect(() => send("claim", "bob")).toThrow(refusal("TASK_ALREADY_CLAIMED"));
    expect(() => send("release", "bob")).toThrow(refusal("TASK_ALREADY_CLAIMED"));
    expect([send("release"), send("release", "ann"), send("claim", "bob")]).toEqual([
      "applied",
      "unchanged",
      "applied",
    ]);
    expect(run.eventsOf("TASK_CLAIMED")).toEqual([{ claimant: "ann" }, { claimant: "bob" }]);
    expect(run.eventsOf("TASK_RELEASED")).toEqual([{ claimant: "ann" }]);
  });

  it("is the only thing that can be claimed, and only by name", () => {
    const claim = (type, claimant) => () => Run.start(around(type)).send({ kind: "claim", nodeId: "n", claimant });
    expect(claim("wait", "ann")).toThrow(refusal("NOT_A_TASK"));
    expect(claim("human-task", " ")).toThrow(refusal("MISSING_CLAIMANT"));
  });

  it("shows what it showed at entry, until it closes", () => {
    const a = node("a", "human-task", { title: "'Pay ' += context.v", inputs: { v: "context.v" } });
    const run = Run.start(forked({ a }), { context: { v: 1 } });
    run.execute("b", completed({ v: 2 }));
    const info = () => taskInfo(run.definition, run.state, "1");
    expect(info()).toMatchObject({ title: "Pay 1", body: "Decide", inputs: json({ v: 1 }), enteredMs: START_MS });
    run.complete("a");
    expect(info()).toBeUndefined();
  });

  it("sends reminders on its rhythm, and just one after an outage", () => {
    const run = Run.start(around("human-task", { sideflow: { remindEvery: "PT1H" } }));
    run.fire("reminder n");
    run.nowMs += 10.5 * HOUR_MS;
    run.fire("reminder n");
    expect([run.eventsOf("TASK_REMINDER").length, run.effect("reminder n").dueMs]).toEqual([
      2,
      START_MS + 12 * HOUR_MS,
    ]);
  });

  it("times out to the named node", () => {
    const run = Run.start(withRepair("human-task", { sideflow: { timeout: "PT1H", onTimeout: "repair" } }));
    run.fire("timeout n");
    expect([run.waits, run.nowMs]).toEqual([["task repair"], START_MS + HOUR_MS]);
  });

  it("gets more time from a RETRY after its timeout, but not after a failed answer", () => {
    const run = Run.start(around("human-task", { sideflow: { timeout: "PT1H" } }), { handler: "mine" });
    run.nowMs += 1000;
    run.complete("n", failed());
    run.handle("n", RETRY);
    run.fire("timeout n");
    run.handle("n", RETRY);
    expect([run.waits, run.effect("timeout n").dueMs]).toEqual([["task n", "timeout n"], START_MS + 2 * HOUR_MS]);
  });
});
