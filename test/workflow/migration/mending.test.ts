import { describe, expect, it } from "vitest";
import { graph, node } from "../definition/build.js";
import { Run } from "../durable/harness.js";
import { completed, failed } from "../machine/answers.js";
import { BREAKING, BROKEN } from "../machine/graphs.js";
import { move, reasons } from "./support.js";

describe("a saga", () => {
  const saga = (x) =>
    graph("start>a a>b b>end", {
      a: node("a", "action", { actionType: "a", sideflow: { compensate: { actionType: "undo" } } }),
      b: node("b", "action", { inputs: { x } }),
    });

  it("that is held by a slip stays held when it is mended, and after a retry can still be undone", () => {
    const run = Run.start(saga(BROKEN), { context: BREAKING });
    run.answer("a");
    move(run, saga("7"));
    expect([run.calls, run.attention.code]).toEqual([[], "COMPENSATION_HELD"]);
    run.send({ kind: "retry" });
    run.answer("work 7", failed());
    expect(run.calls).toEqual(["undo"]);
  });

  it("still undoes a sub-workflow whose latest definition has no compensations", () => {
    const sub = node("sub", "action", { actionType: "sideflow.workflow", sideflow: { workflow: "inner" } });
    const source = graph("start>sub sub>t t>end", { sub, t: node("t", "human-task") });
    const pin = { kind: "workflow", name: "inner", digest: "2" };
    const run = Run.start(source);
    run.state = { ...run.state, pins: [{ ...pin, digest: "1", compensates: true }] };
    run.effects = [];
    move(run, source, {}, { pins: [pin] });
    run.report("COMPLETED", { undoing: { hasVisitsLeft: true } });
    run.send({ kind: "cancel" });
    expect(run.effects).toMatchObject([{ nodeId: "sub", stop: "undo" }]);
  });
});

describe("a for-each that has begun", () => {
  const each = (config, forEach = {}, sideflow = {}) =>
    graph("start>a a>end", {
      a: node("a", "action", {
        inputs: { n: "context.x" },
        ...config,
        sideflow: { forEach: { items: "context.list", as: "x", ...forEach }, ...sideflow },
      }),
    });
  const mended = { inputs: { n: "context.x * 10" } };

  function failedAtSecond(source) {
    const run = Run.start(source, { context: { list: [1, 2, 3] } });
    run.answer("work 1", completed({ n: 1 }));
    run.answer("work 2", failed());
    return run;
  }

  it("gives the mended inputs to the items that are left, and runs no other again", () => {
    const run = move(failedAtSecond(each({}, { collect: "all" })), each(mended, { collect: "all" }));
    run.send({ kind: "retry" });
    for (const n of [20, 30]) run.answer(`work ${n}`, completed({ n }));
    expect(run.instance.context.all).toEqual([{ n: 1 }, { n: 20 }, { n: 30 }]);
  });

  it("asks the new executor for every item under way, however many", () => {
    const list = Array.from({ length: 150 }, (_, index) => index);
    const run = Run.start(each({ actionType: "wrok" }, { concurrency: 150 }), { context: { list } });
    move(run, each({}, { concurrency: 150 }));
    expect(run.calls).toEqual(list.map((n) => `work ${n}`));
  });

  it("keeps its inputs if a branch could come back to it", () => {
    const run = failedAtSecond(each({}));
    expect(reasons(run, each(mended, {}, { onError: "a" }))).toEqual(["ACTION_UNDER_WAY a"]);
  });

  it("cannot begin to collect, since the outputs so far were not kept", () => {
    expect(reasons(failedAtSecond(each({})), each({}, { collect: "all" }))).toEqual(["ACTION_UNDER_WAY a"]);
  });
});
