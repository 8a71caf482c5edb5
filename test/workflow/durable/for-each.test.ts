import { describe, expect, it } from "vitest";
import { encode } from "../../../src/store/codec.js";
import { shelved } from "../../../src/workflow/durable/shelf.js";
import { start } from "../../../src/workflow/durable/start.js";
import { loadDefinition } from "../../../src/workflow/stateless/engine.js";
import { json } from "../../support/json.js";
import { graph, node } from "../definition/build.js";
import { completed, FAIL, failed, pending, RETRY, threw, transitionTo } from "../machine/answers.js";
import { withRepair } from "../machine/graphs.js";
import { Run, refusal } from "./harness.js";

const each = (forEach = {}, config = {}, sideflow = {}) => ({
  inputs: { n: "context.item" },
  sideflow: { forEach: { items: "context.list", as: "item", collect: "results", ...forEach }, ...sideflow },
  ...config,
});
const over = (list, config = each(), options = {}) =>
  Run.start(withRepair("action", config), { context: { list }, ...options });
const count = (length) => Array.from({ length }, (_, index) => index);
const PAYING = { actionType: "sideflow.txflow" };

describe("a for-each", () => {
  it("keeps to its concurrency, and collects outputs in the items' order whatever order they end in", () => {
    const run = over([1, 2, 3], each({ concurrency: 2 }));
    expect(run.calls).toEqual(["work 1", "work 2"]);
    run.answer("work 2", completed({ double: 4 }));
    expect(run.calls).toEqual(["work 1", "work 3"]);
    run.answer("work 3", completed({ double: 6 }));
    run.answer("work 1", completed({ double: 2 }));
    expect(run.instance.status).toBe("completed");
    expect(run.instance.context).toEqual({ list: [1, 2, 3], results: [{ double: 2 }, { double: 4 }, { double: 6 }] });
    expect(run.instance.history.map(({ item, itemCount }) => item ?? itemCount)).toEqual([
      undefined,
      3,
      0,
      1,
      2,
      undefined,
    ]);
    expect(run.eventsOf("NODE_COMPLETED")).toHaveLength(1);
  });

  it("collects [] for an empty list, and meets the transition limit in a cycle around one", () => {
    expect(over([]).instance).toMatchObject({ status: "completed", context: { results: [] } });
    const cycle = graph("start>n n?n n*end", { n: node("n", "action", each()) });
    expect(Run.start(cycle, { context: { list: [], go: true } }).instance.failureReason).toMatch(/transition limit/);
  });

  it("fixes its list on entry, and leaves a key of the item's name alone", () => {
    const beside = graph("start>n start>b n>end b>end", { n: node("n", "action", each()) });
    const run = Run.start(beside, { context: { list: [1, 2], item: "mine" } });
    run.answer("work", completed({ list: [9] }));
    run.answer("work 1");
    run.answer("work 2");
    expect(run.instance).toMatchObject({ status: "completed", context: { item: "mine", results: [{}, {}] } });
  });

  it.each([null, "abc", { a: 1 }])("fails on %j, which is no list", (list) => {
    expect(over(list).state.failure.error).toMatchObject({ phase: "INPUT_RESOLUTION", field: "forEach.items" });
  });

  it("takes nothing from the transition budget, and its head does not grow with the list", () => {
    const headBytes = [300, 3_000].map((length) => {
      const run = over(
        count(length).map((n) => ({ customer: n })),
        each({}, { inputs: {} }),
      );
      for (let done = 0; done < 120; done++) run.execute("n", completed({ done }));
      expect(run.instance.status).toBe("running");
      return encode(shelved({ state: run.state, events: [], history: [] }).state).length;
    });
    expect(headBytes[1] - headBytes[0]).toBeLessThan(10);
  });

  it("begins only some items in one step if the context has very many keys", () => {
    const context = { list: count(1_000), ...Object.fromEntries(count(50_000).map((key) => [`k${key}`, 0])) };
    const request = { id: "run", context: json(context), handler: "retry", pins: [] };
    const definition = loadDefinition(withRepair("action", each({ concurrency: 1_000 })));
    const { state } = start(definition, request, { nowMs: 0, messagePosition: 0 });
    expect(state.loops).toMatchObject([{ nextItem: 40, due: { work: "begin" } }]);
  });

  it("gives each item a visit of its own, with its own retries and timeout", () => {
    const run = over(
      [1, 2],
      each({ concurrency: 2 }, { retry: { maxAttempts: 2, delay: "PT1S" } }, { timeout: "PT5S" }),
    );
    const [first, second] = run.effects;
    expect(first.visitId).not.toBe(second.visitId);
    run.answer("work 1", threw("no"));
    run.fire("retry n");
    expect(run.effects).toMatchObject([{ visitId: first.visitId, attempt: 2 }, { attempt: 1 }]);
    run.answer("work 1");
    run.resolve("execute n", { kind: "delivered" });
    run.fire("timeout n");
    run.fire("retry n");
    run.answer("work 2");
    expect(run.instance.status).toBe("completed");
  });

  it("lets a pending item be completed by its visit, and never the node as a whole", () => {
    const run = over([1]);
    const { visitId } = run.effects[0];
    run.answer("work 1", pending());
    expect(run.instance).toMatchObject({ status: "waiting", currentNodeId: "n" });
    expect(() => run.complete("n")).toThrow(refusal("NODE_HAS_ITEMS"));
    run.complete("n", completed({ late: true }), visitId);
    expect(run.instance.context.results).toEqual([{ late: true }]);
  });

  it("checks each item's declared outputs, and collects what a strict run would not let into its context", () => {
    const outputs = [{ name: "id", required: true, contextKey: "receipt" }];
    const source = withRepair("action", each({}, { outputs }), {
      start: node("start", "start", { sideflow: { strict: true } }),
    });
    const run = Run.start(source, { context: { list: [1] } });
    run.answer("work 1", completed({}));
    expect(run.state.failure.error.phase).toBe("OUTPUT_VALIDATION");
    run.send({ kind: "retry" });
    run.answer("work 1", completed({ id: "r", list: "x" }));
    expect(run.instance.context).toEqual({ list: [1], results: [{ receipt: "r", list: "x" }] });
  });

  it("begins no more once its outputs could not fit in the context", () => {
    const run = over(count(5));
    for (const n of [0, 1]) run.answer(`work ${n}`, completed({ text: "x".repeat(2_200_000) }));
    expect([run.calls, run.state.failure.error.phase]).toEqual([[], "RESULT_VALIDATION"]);
  });

  it("has no more items under way than their inputs leave room for", () => {
    const config = each({ concurrency: 10 }, { inputs: { text: "context.text" } });
    const run = over([], config, { context: { list: count(10), text: "x".repeat(1_500_000) } });
    expect(run.effects).toHaveLength(3);
  });
});

describe("a failed item", () => {
  it("begins no more, and fails the node once the others have ended. A retry runs only what has not completed", () => {
    const run = over([1, 2, 3, 4], each({ concurrency: 3 }));
    const { visitId } = run.effects[0];
    run.answer("work 1", failed({ why: "declined" }));
    run.answer("work 2", completed({ n: 2 }));
    expect([run.calls, run.instance.status]).toEqual([["work 3"], "running"]);
    run.answer("work 3", threw("down"));
    expect(run.instance.failureReason).toMatch(/Item 0 \(and 1 more\).*declined/);

    run.send({ kind: "retry" });
    expect([run.calls, run.effects[0].visitId]).toEqual([["work 1", "work 3", "work 4"], visitId]);
    for (const n of [4, 3, 1]) run.answer(`work ${n}`, completed({ n }));
    expect(run.instance.context.results).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }, { n: 4 }]);
  });

  it("has its error collected under onItemError: continue, also if its inputs failed", () => {
    const run = over(
      [{ n: 1 }, "odd", { n: 3 }],
      each({ onItemError: "continue" }, { inputs: { n: "context.item.n" } }),
    );
    run.answer("work 1", failed({ why: "declined" }));
    run.answer("work 3", completed({ ok: true }));
    expect(run.instance.status).toBe("completed");
    expect(run.instance.context.results).toMatchObject([
      { error: { phase: "EXECUTION", output: { why: "declined" } } },
      { error: { phase: "INPUT_RESOLUTION", output: null } },
      { ok: true },
    ]);
  });

  it("takes several steps over a long list whose items all fail at once", () => {
    const run = over(count(1_100), each({ onItemError: "continue" }, { inputs: { n: "context.item.n" } }));
    expect([run.state.status, run.state.context.get("results").length]).toEqual(["completed", 1_100]);
  });

  it("is put to a host's handler, whose transition moves the node's own branch", () => {
    const run = over([1, 2, 3], each({ concurrency: 2 }), { handler: "mine" });
    run.answer("work 1", threw("no"));
    run.handle("n", RETRY);
    run.answer("work 1", threw("no"));
    run.handle("n", transitionTo("repair"));
    run.answer("work 2");
    expect([run.waits, run.instance.activeBranches]).toEqual([
      ["task repair"],
      [{ branchId: "root", nodeId: "repair" }],
    ]);

    const other = over([1], each(), { handler: "mine" });
    other.answer("work 1", threw("no"));
    other.handle("n", FAIL);
    expect(other.instance.status).toBe("failed");
  });

  it("resumes its own child at a retry", () => {
    const run = over([1, 2], each({ concurrency: 2 }, PAYING, { flow: "pay" }));
    const [first, second] = run.effects;
    expect([first.item, second.item, first.key === second.key]).toEqual([0, 1, false]);
    run.report("COMPLETED", { mayHavePaid: true }, first);
    run.report("FAILED", {}, second);
    run.send({ kind: "retry" });
    expect(run.effects).toMatchObject([{ key: second.key, item: 1, want: "run" }]);
  });
});

describe("a return to a for-each that has not completed", () => {
  function returned(config, mend) {
    const outputs = [{ name: "list" }];
    const nodes = { n: node("n", "action", config), fix: node("fix", "human-task", { outputs }) };
    const run = Run.start(graph("start>n n>end fix>n", nodes), { context: { list: [1, 2, 3] } });
    if (config.actionType) {
      run.report("COMPLETED", { mayHavePaid: true });
      run.report("FAILED");
    } else {
      run.answer("work 1", completed({ n: 1 }));
      run.answer("work 2", failed());
    }
    run.send({ kind: "redirect", targetNodeId: "fix" });
    run.complete("fix", completed({ list: mend }));
    return run;
  }

  it("goes on with the items that are left, which may have been mended", () => {
    const run = returned(each(), [1, 20, 3, 4]);
    for (const n of [20, 3, 4]) run.answer(`work ${n}`, completed({ n }));
    expect(run.instance.context.results).toEqual([{ n: 1 }, { n: 20 }, { n: 3 }, { n: 4 }]);
  });

  it("begins afresh if a completed item would have other inputs", () => {
    expect(returned(each(), [7, 1]).calls).toEqual(["work 7"]);
  });

  it("runs no item again when there are too many to compare", () => {
    const config = each({}, { inputs: { text: "context.text" } });
    const nodes = { n: node("n", "action", config), fix: node("fix", "human-task") };
    const run = Run.start(graph("start>n n>end fix>n", nodes), {
      context: { list: count(1_000), text: "x".repeat(50_000) },
    });
    run.execute("n", failed());
    run.send({ kind: "redirect", targetNodeId: "fix" });
    const [loop] = run.state.loops;
    run.state = { ...run.state, loops: [{ ...loop, nextItem: 1_000, endedCount: 999 }] };
    run.complete("fix");
    expect([run.calls, run.instance.failureReason]).toEqual([[], expect.stringMatching(/too many items to compare/)]);
  });

  it("is an error if that item has paid, since it may only have moved", () => {
    const paying = each({}, PAYING, { flow: "pay" });
    const run = returned(paying, [3, 1]);
    expect([run.effects, run.instance.failureReason]).toEqual([[], expect.stringMatching(/Keep those items/)]);
    expect(returned(paying, [1, 5]).effects).toMatchObject([{ item: 1, bindings: json({ n: 5 }) }]);
  });
});

it("refuses to import an instance that another engine took through a for-each", () => {
  const run = Run.start(withRepair("action", {}));
  run.execute("n", pending());
  expect(() => Run.import(withRepair("action", each()), run.instance)).toThrow(refusal("INSTANCE_NOT_IMPORTABLE"));
});
