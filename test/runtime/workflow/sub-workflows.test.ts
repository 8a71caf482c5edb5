import { describe, expect, it } from "vitest";
import { causeOf } from "../../../src/core/attention.js";
import { writeJson } from "../../../src/core/json/write.js";
import { plain } from "../../support/json.js";
import { graph, node } from "../../workflow/definition/build.js";
import { completed, failed, pending } from "../../workflow/machine/answers.js";
import { Deployment, never } from "./support.js";

const work = (id, sideflow = {}, config = {}) =>
  node(id, "action", { inputs: { step: `'${id}'` }, sideflow, ...config });
const undoable = (id, config) =>
  work(id, { compensate: { actionType: "work", inputs: { step: `'undo-${id}'` } } }, config);
const runs = (id, workflow, sideflow = {}, config = {}) =>
  node(id, "action", { actionType: "sideflow.workflow", sideflow: { workflow, ...sideflow }, ...config });
const task = (id) => node(id, "human-task");
/** A workflow that takes these nodes in turn. */
function line(id, ...nodes) {
  const ids = ["start", ...nodes.map((each) => each.id), "end"];
  const arrows = ids.slice(1).map((target, index) => `${ids[index]}>${target}`);
  return graph(arrows.join(" "), Object.fromEntries(nodes.map((each) => [each.id, each])), { id });
}

/** `answers` has an answer, or a function that gives one, for each step that is not simply to complete. */
async function open(registered, answers = {}) {
  const deployment = await Deployment.open();
  const steps = [];
  const serve = () =>
    deployment.serve(({ inputs }) => {
      const { step, ...rest } = plain(inputs);
      steps.push(step);
      return typeof answers[step] === "function" ? answers[step](rest) : (answers[step] ?? completed());
    });
  serve();
  const register = async (source) => {
    const { diagnostics } = await deployment.workflows.starts.register(writeJson(source));
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  };
  for (const source of registered) await register(source);
  const children = async (parentId = "run") => {
    await deployment.settle();
    return (await deployment.store.listRuns({ parentId }, Number.MAX_SAFE_INTEGER, 100)).reverse();
  };
  const whenQuiet = (act) => deployment.settle().then(act);
  return Object.assign(deployment, {
    steps,
    register,
    children,
    status: async (id) => (await deployment.instance(id)).status,
    cause: (id = "run") => whenQuiet(async () => causeOf((await deployment.store.record(id)).attention)),
    command: (command, id = "run") => whenQuiet(() => deployment.workflows.command(id, command, {})),
    reboot: () => whenQuiet(() => deployment.restart().then(serve)),
  });
}

describe("a sub-workflow", () => {
  it("has its inputs as its context, and gives only its declared outputs", async () => {
    const inner = line("inner", work("a", {}, { inputs: { step: "'a'", n: "context.n" } }));
    const world = await open([inner], { a: ({ n }) => completed({ double: 2 * n, other: 1 }) });
    const config = {
      inputs: { n: "context.size" },
      outputs: [{ name: "double", contextKey: "result", required: true }],
    };
    await world.start(line("outer", runs("sub", "inner", {}, config)), { context: { size: 4 } });
    expect((await world.instance()).context).toEqual({ size: 4, result: 8 });
    const [child] = await world.children();
    expect([child.name, (await world.instance(child.id)).context]).toEqual(["inner", { n: 4, double: 8, other: 1 }]);
  });

  it("is pinned at every depth when the root starts, those of compensations too", async () => {
    const world = await open([line("leaf", work("old")), line("inner", runs("sub", "leaf"))]);
    const undone = work("a", { compensate: { actionType: "sideflow.workflow", sideflow: { workflow: "undo" } } });
    const outer = line("outer", undone, task("ask"), runs("sub", "inner"), task("again"));
    await expect(world.start(outer)).rejects.toThrow(/No workflow is registered as "undo"/);
    await world.register(line("undo", work("old-undo")));
    await world.start(outer);
    await world.settle();
    for (const name of ["leaf", "undo"]) await world.register(line(name, work("new")));
    await world.complete("ask");
    await world.command({ kind: "cancel" });
    expect([await world.status(), world.steps]).toEqual(["cancelled", ["a", "old", "old-undo"]]);
  });

  it("is refused past the limit of depth, and for a missing input", async () => {
    const needy = graph(
      "start>end",
      { start: node("start", "start", { inputs: [{ name: "n", required: true }] }) },
      { id: "needy" },
    );
    const world = await open([line("self", runs("sub", "self")), needy]);
    await world.start("self");
    expect(await world.status()).toBe("failed");
    const all = await world.store.listRuns({}, Number.MAX_SAFE_INTEGER, 100);
    expect([all.length, (await world.instance(all[0].id)).failureReason]).toEqual([
      11,
      expect.stringMatching(/SUB_WORKFLOW_TOO_DEEP/),
    ]);
    await world.start(line("outer", runs("sub", "needy")), { id: "other" });
    expect((await world.instance("other")).failureReason).toMatch(/Missing required input: n/);
  });

  it("cannot be retried alone once its parent has ended, since nothing would compensate it", async () => {
    const world = await open([line("inner", undoable("a"))], { a: failed() });
    await world.start(line("outer", runs("sub", "inner", { onError: "wait" }), task("wait")));
    await world.command({ kind: "cancel" });
    const [child] = await world.children();
    expect([await world.status(), child.state]).toEqual(["cancelled", "FAILED"]);
    await expect(world.command({ kind: "retry" }, child.id)).rejects.toMatchObject({ code: "CHILD_NOT_AWAITED" });
  });

  it("goes on where it failed when its parent retries, and needs no person once its parent has dealt with it", async () => {
    let fails = 3;
    const world = await open([line("inner", work("a"), work("b"))], {
      b: () => (fails-- > 0 ? failed() : completed()),
    });
    await world.start(line("outer", runs("sub", "inner", {}, { retry: { maxAttempts: 2 } })));
    const [child] = await world.children();
    expect([await world.status(), (await world.cause()).code]).toEqual(["failed", "WORKFLOW_FAILED"]);
    await expect(world.command({ kind: "retry" }, child.id)).rejects.toMatchObject({ code: "CHILD_NOT_AWAITED" });
    await world.command({ kind: "retry" });
    expect([await world.status(), world.steps.join(" "), (await world.children()).length]).toEqual([
      "completed",
      "a b b b b",
      1,
    ]);

    fails = 1;
    await world.start(line("outer", runs("sub", "inner", { onError: "end" })), { id: "other" });
    expect([await world.status("other"), await world.cause("other")]).toEqual(["completed", undefined]);
  });

  it("is cancelled by its parent's cancel or timeout, and resumed by a retry", async () => {
    const world = await open([line("inner", work("a"), task("ask"))]);
    await world.start(line("outer", runs("sub", "inner", { timeout: "PT1S" })));
    const [{ id }] = await world.children();
    await world.pass(1_000);
    expect([await world.status(), await world.status(id)]).toEqual(["failed", "cancelled"]);
    await world.command({ kind: "retry" });
    expect([await world.status(id), world.steps]).toEqual(["waiting", ["a"]]);
    await world.command({ kind: "cancel" });
    expect([await world.status(), await world.status(id)]).toEqual(["cancelled", "cancelled"]);
  });

  it("takes a message that came after its parent reached the node, and before it was created", async () => {
    const world = await open([line("inner", node("wait", "receive-event"))]);
    world.runtime.dispatcher.stop();
    await world.start(line("outer", runs("sub", "inner")));
    await world.publish("m", { type: "paid" });
    await world.reboot();
    expect(await world.status()).toBe("completed");
  });
});

describe("compensation across sub-workflows", () => {
  const inner = line("inner", undoable("a"), undoable("b"));

  it("undoes a completed one in its turn, after its node's own compensation", async () => {
    const world = await open([inner, line("middle", runs("sub", "inner"))], { last: failed() });
    const compensate = { actionType: "work", inputs: { step: "'undo-sub'" } };
    await world.start(
      line("outer", undoable("first"), runs("sub", "middle", { compensate }), undoable("c"), work("last")),
    );
    expect(await world.status()).toBe("failed");
    expect(world.steps.slice(5)).toEqual(["undo-c", "undo-sub", "undo-b", "undo-a", "undo-first"]);
    expect([(await world.children())[0].state, await world.cause()]).toEqual(["CANCELLED", undefined]);
  });

  it("undoes one that fails by itself, and a retry then starts another", async () => {
    let fails = 1;
    const world = await open([inner], { b: () => (fails-- > 0 ? failed() : completed()) });
    await world.start(line("outer", runs("sub", "inner", {}, { retry: { maxAttempts: 2 } })));
    expect([await world.status(), world.steps.join(" ")]).toEqual(["completed", "a b undo-a a b"]);
    expect((await world.children()).map(({ state }) => state)).toEqual(["FAILED", "COMPLETED"]);
  });

  it("undoes nothing in one while an action of its parent is under way, across a kill", async () => {
    const answers = { slow: never };
    const world = await open([line("inner", undoable("a"), task("ask"))], answers);
    await world.start(
      graph("start>sub start>slow sub>end slow>end", { sub: runs("sub", "inner"), slow: work("slow") }),
    );
    await world.command({ kind: "cancel" });
    expect([await world.status(), world.steps.toSorted()]).toEqual(["running", ["a", "slow"]]);
    answers.slow = completed();
    await world.reboot();
    expect([await world.status(), world.steps.slice(2)]).toEqual(["cancelled", ["slow", "undo-a"]]);
  });

  it.each(["a cancel", "its own failure"])(
    "awaits an action of one that has nothing to undo itself, after %s",
    async (cause) => {
      const answers = { slow: never, other: cause === "a cancel" ? completed() : failed() };
      const plainInner = graph(
        "start>slow start>other slow>end other>end",
        { slow: work("slow"), other: work("other") },
        { id: "inner" },
      );
      const world = await open([plainInner], answers);
      await world.start(line("outer", undoable("first"), runs("sub", "inner")));
      if (cause === "a cancel") await world.command({ kind: "cancel" });
      expect([await world.status(), world.steps]).toEqual(["waiting", ["first", "slow", "other"]]);
      answers.slow = completed();
      await world.reboot();
      await world.settle();
      expect(world.steps.slice(3)).toEqual(["slow", "undo-first"]);
    },
  );

  it("takes up one that it had halted, when it is reopened", async () => {
    const answers = { b: pending(), other: failed() };
    const world = await open([inner], answers);
    const later = node("later", "wait");
    await world.start(
      graph("start>sub start>later later>other sub>end other>end", {
        sub: runs("sub", "inner"),
        later,
        other: work("other"),
      }),
    );
    await world.pass(1_000);
    const { code, runId } = await world.cause();
    answers.other = completed();
    await world.command({ kind: "retry" });
    expect([code, await world.cause()]).toEqual(["COMPENSATION_HELD", undefined]);
    await world.command({ kind: "complete", nodeId: "b", result: completed() }, runId);
    expect([await world.status(), world.steps]).toEqual(["completed", ["a", "b", "other", "other"]]);
  });

  it("undoes one that has timed out before its parent goes on", async () => {
    const world = await open([line("inner", undoable("a"), task("ask"))]);
    await world.start(line("outer", runs("sub", "inner", { timeout: "PT1S", onTimeout: "after" }), work("after")));
    await world.pass(1_000);
    expect(world.steps).toEqual(["a", "undo-a", "after"]);
  });

  it.each([
    ["skip", []],
    ["force", ["undo-a", "undo-first"]],
  ])("is held by a pending action in one, until a cancel says %s", async (compensation, undone) => {
    const world = await open([inner], { b: pending() });
    await world.start(line("outer", undoable("first"), runs("sub", "inner")));
    await world.command({ kind: "cancel" });
    const [{ id }] = await world.children();
    expect([await world.status(), await world.cause()]).toMatchObject([
      "waiting",
      { code: "COMPENSATION_HELD", runId: id },
    ]);
    await world.command({ kind: "cancel", compensation });
    expect([await world.status(), await world.status(id), await world.cause()]).toEqual([
      "cancelled",
      "cancelled",
      undefined,
    ]);
    expect(world.steps.slice(3)).toEqual(undone);
  });

  it("is held by an error in an expression of one", async () => {
    const world = await open([line("inner", work("a", {}, { inputs: { x: "'x'.nope" } }))]);
    await world.start(line("outer", undoable("first"), runs("sub", "inner")));
    expect((await world.cause()).message).toMatch(
      /in the sub-workflow of node sub, an expression of node a has failed/,
    );
    expect(world.steps).toEqual(["first"]);
  });

  it.each(["parent", "child"])("goes on from a compensation that failed in one, at a retry of the %s", async (whom) => {
    const answers = { last: failed(), "undo-b": failed() };
    const world = await open([inner], answers);
    await world.start(line("outer", runs("sub", "inner"), work("last")));
    const cause = await world.cause();
    expect([cause.code, await world.status()]).toEqual(["COMPENSATION_FAILED", "waiting"]);
    answers["undo-b"] = completed();
    await world.command({ kind: "retry" }, whom === "child" ? cause.runId : "run");
    expect([await world.status(), world.steps.slice(3)]).toEqual(["failed", ["undo-b", "undo-b", "undo-a"]]);
  });
});

describe("a for-each over a long list", () => {
  it("keeps its context out of its head, and still shows it, matches by it and has it after a kill", async () => {
    const list = Array.from({ length: 40 }, (_, n) => ({ n, padding: "x".repeat(500) }));
    const answers = { each: ({ n }) => (n === 20 ? never() : completed({ n })) };
    const world = await open([], answers);
    const forEach = { items: "context.list", as: "item", collect: "results" };
    const each = work("each", { forEach }, { inputs: { step: "'each'", n: "context.item.n" } });
    const receiver = node("wait", "receive-event", { match: ["event.key == context.key"] });
    await world.start(graph("start>each start>wait each>end wait>end", { each, wait: receiver }), {
      context: { list, key: "k" },
    });
    await world.publish("m", { type: "paid", key: "k" });
    expect((await world.instance()).context).toEqual({ list, key: "k", type: "paid" });
    expect((await world.store.headSizes(["run"])).get("run")).toBeLessThan(2_500);

    answers.each = ({ n }) => completed({ n });
    await world.reboot();
    expect((await world.instance()).context.results).toEqual(list.map(({ n }) => ({ n })));
    expect([world.steps.length, world.errors]).toEqual([41, []]);
  });
});

it("goes on following a sub-workflow whose compensation has no inputs, although its parent was retried", async () => {
  const slip = work("a", { compensate: { actionType: "work", inputs: { step: "[1].noSuchMethod()" } } });
  const world = await open([line("inner", slip)]);
  await world.start(line("outer", undoable("first"), runs("sub", "inner"), task("ask")));
  const [child] = await world.children();
  await world.command({ kind: "cancel", compensation: "force" });
  await world.command({ kind: "retry" });
  expect((await world.cause()).code).toBe("COMPENSATION_FAILED");
  await world.command({ kind: "complete", nodeId: "a", result: { status: "COMPLETED", output: null } }, child.id);
  expect([await world.status(), world.steps]).toEqual(["cancelled", ["first", "a", "undo-first"]]);
});
