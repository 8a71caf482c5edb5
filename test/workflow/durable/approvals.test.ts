import { describe, expect, it } from "vitest";
import { attentionOf } from "../../../src/workflow/durable/attention.js";
import { authorityAt, standingOfChild } from "../../../src/workflow/durable/standing.js";
import { waitOf } from "../../../src/workflow/durable/waits.js";
import { around, graph, node } from "../definition/build.js";
import { completed, failed, pending, RETRY, transitionTo } from "../machine/answers.js";
import { Engine } from "../stateless/harness.js";
import { Run, refusal } from "./harness.js";

const OUTPUTS = [{ name: "go", type: "boolean" }, { name: "note" }];
const task = (sideflow = {}, approvals = {}) =>
  node("t", "human-task", {
    outputs: OUTPUTS,
    sideflow: { approvals: { required: 2, output: "go", ...approvals }, ...sideflow },
  });
const gated = (...settings) => graph("start>t t?yes t*end yes>end", { t: task(...settings) });
const approver = (tokenName) => ({ role: "approver", tokenName });
const answer = (run, by, go = true, result = completed({ go })) =>
  run.send({ kind: "complete", nodeId: "t", result, by });

describe("a task with approvals", () => {
  it("completes once that many different people have approved, each with an event", () => {
    const run = Run.start(gated());
    expect([answer(run, approver("ada")), answer(run, approver("Ada "))]).toEqual(["applied", "unchanged"]);
    expect(waitOf(run.effect("task t"), run.state).description).toBe("1 more person to approve the task t");
    expect(run.instance.context).toEqual({});
    answer(run, { role: "operator", tokenName: "bob" }, true, completed({ go: true, note: "fine" }));
    expect([run.waits, run.instance.context]).toEqual([["execute yes"], { go: true, note: "fine" }]);
    expect(run.eventsOf("TASK_ANSWERED")).toMatchObject([
      { by: "ada", approved: true, missing: 1 },
      { by: "bob", approved: true, missing: 0 },
    ]);
  });

  it("is declined by one false answer, even from somebody who had approved", () => {
    const run = Run.start(gated());
    answer(run, approver("ada"));
    answer(run, approver("ada"), false);
    expect([run.state.status, run.instance.context]).toEqual(["completed", { go: false }]);
  });

  it("goes by the token's name, and by the actor only where there are no tokens", () => {
    const run = Run.start(gated());
    answer(run, { ...approver("ada"), actor: "x" });
    expect(answer(run, { ...approver("ada"), actor: "y" })).toBe("unchanged");
    const open = Run.start(gated());
    for (const actor of ["x", "y"]) answer(open, { actor });
    expect(open.waits).toEqual(["execute yes"]);
  });

  it.each([
    ["ROLE_REQUIRED", { role: "host", tokenName: "ada" }, completed({ go: true })],
    ["ROLE_REQUIRED", { role: "host", tokenName: "ada" }, completed({ go: false })],
    ["ROLE_REQUIRED", { role: "host", tokenName: "ada" }, pending({ go: true })],
    ["ROLE_REQUIRED", { role: "host", tokenName: "ada" }, failed()],
    ["NOT_AN_APPROVER", { ...approver("eve"), actor: "ada" }, completed({ go: false })],
    ["STARTER_CANNOT_APPROVE", approver("cy"), completed({ go: true })],
    ["MISSING_APPROVER", {}, completed({ go: true })],
    ["INVALID_TASK_ANSWER", approver("ada"), completed({ note: "no verdict" })],
    ["INVALID_TASK_ANSWER", approver("ada"), completed({ go: "true" })],
    ["INVALID_TASK_ANSWER", { role: "operator", tokenName: "ada" }, pending({ go: true })],
    ["INVALID_TASK_ANSWER", { role: "operator", tokenName: "ada" }, failed({ go: true })],
  ])("gives %s to %j", (code, by, result) => {
    const run = Run.start(gated({}, { from: ["ada", "bob", "cy"] }), { standing: { startedBy: ["app", "CY"] } });
    expect(() => answer(run, by, undefined, result)).toThrow(refusal(code));
  });

  it("counts anew at each visit", () => {
    const run = Run.start(graph("start>t t?t t*end", { t: task() }));
    for (const name of ["ada", "bob", "ada"]) expect(answer(run, approver(name))).toBe("applied");
    expect([run.history.length, run.effect("task t").missingApprovals]).toEqual([3, 1]);
  });

  it("frees the claim of somebody who has answered, and no other", () => {
    const run = Run.start(gated({}, { required: 3 }));
    run.send({ kind: "claim", nodeId: "t", claimant: "bob" });
    answer(run, approver("ada"));
    expect(run.effect("task t").claimedBy).toBe("bob");
    answer(run, approver("bob"));
    expect(run.effect("task t").claimedBy).toBeUndefined();
  });

  it("is not approved by a timeout, whatever the start gave", () => {
    const source = graph("start>t t>end late?yes late*end yes>end", {
      t: task({ timeout: "PT1H", onTimeout: "late" }),
    });
    const run = Run.start(source, { context: { go: true } });
    answer(run, approver("ada"));
    run.fire("timeout t");
    run.execute("late", completed({ go: true }));
    expect([run.state.status, run.instance.context]).toEqual(["failed", {}]);
  });

  it("keeps its answers when a handler retries it, and cannot be skipped by a transition", () => {
    const run = Run.start(gated({ timeout: "PT1H" }), { handler: "mine" });
    answer(run, approver("ada"));
    run.fire("timeout t");
    run.handle("t", RETRY);
    run.fire("timeout t");
    run.handle("t", transitionTo("yes"));
    expect(run.state.failure.reason).toContain("may only retry or fail");
    run.send({ kind: "retry" });
    expect(run.effect("task t").missingApprovals).toBe(1);
  });

  it("needs attention if too few of its people are left besides the starter", () => {
    const causeWith = (startedBy) => {
      const run = Run.start(gated({}, { from: ["ada", "bob"] }), { standing: { startedBy } });
      return attentionOf(run.definition, run.state)?.code;
    };
    expect([causeWith(["app"]), causeWith(["app", "bob"])]).toEqual([undefined, "APPROVALS_UNREACHABLE"]);
  });

  it("cannot be passed in the stateless engine, or in another engine before an import", async () => {
    await expect(new Engine(gated()).start()).rejects.toThrow("needs a durable run");
    const plain = new Engine(graph("start>t t?yes t*end yes>end", { t: node("t", "human-task") }), {
      execute: () => pending(),
    });
    const waiting = await plain.start();
    expect(Run.import(gated(), waiting).effect("task t").missingApprovals).toBe(2);
    const passed = await plain.complete(waiting, "t", completed({ go: true }));
    expect(() => Run.import(gated(), passed)).toThrow("nothing shows who approved");
  });
});

describe("a task that shows a payment", () => {
  const inputs = { from: "'account://t'", to: "'addr'", lovelace: "context.amount" };
  const nodes = (sideflow) => ({
    t: task({ shows: "pay", ...sideflow }, { required: 1 }),
    a: node("a", "action", { outputs: [{ name: "amount" }] }),
    pay: node("pay", "action", { actionType: "sideflow.payment", inputs }),
  });
  const started = (arrows, context = { amount: 5 }) => Run.start(graph(arrows, nodes()), { context });
  const report = { state: "COMPLETED", liveAttempts: [], mayHavePaid: true };

  it("lets its node pay what was approved, in the names of the approvers", () => {
    const run = started("start>t t>a a>pay pay>end");
    answer(run, approver("ada"));
    run.execute("a", completed({ amount: 5 }));
    expect([run.waits, authorityAt(run.state, "pay")]).toEqual([["run pay"], { approvers: ["ada"] }]);
    expect(authorityAt(run.state, "another")).toBeUndefined();
  });

  it("does not let it pay another amount", () => {
    const run = started("start>t t>a a>pay pay>end");
    answer(run, approver("ada"));
    run.execute("a", completed({ amount: 5000 }));
    expect([run.waits, run.state.failure.reason]).toEqual([[], expect.stringContaining("PAYMENT_NOT_APPROVED")]);
  });

  it("does not let it pay what was declined, even if the graph forgets to ask", () => {
    const run = started("start>t t>pay pay>end");
    answer(run, approver("ada"), false);
    expect([run.waits, run.state.failure.reason]).toEqual([[], expect.stringContaining("was declined at task t")]);
  });

  it("speaks for one completed visit only", () => {
    const run = started("start>t t>pay pay>a a?pay a*end");
    answer(run, approver("ada"));
    run.resolve("run pay", { kind: "child", answer: { kind: "report", report } });
    run.execute("a", completed({ amount: 6 }));
    expect([run.waits, authorityAt(run.state, "pay")]).toEqual([["run pay"], undefined]);
  });

  it("is an error on entry if the payment is not known yet", () => {
    expect(started("start>t t>a a>pay pay>end", {}).state.failure.error).toMatchObject({
      phase: "INPUT_RESOLUTION",
      nodeId: "t",
      message: expect.stringContaining("shows node pay"),
    });
  });

  it("takes no pending answer when it has no approvals", () => {
    const run = Run.start(graph("start>t t>pay pay>end", nodes({ approvals: null })), { context: { amount: 5 } });
    expect(() => answer(run, {}, undefined, pending({ go: false }))).toThrow(refusal("INVALID_TASK_ANSWER"));
    expect(answer(run, { role: "host" })).toBe("applied");
  });
});

it("hands a sub-workflow its parent's authority, approvers and starter, and its own name only if that is trusted", () => {
  const standing = { authority: { wallets: ["w"], workflows: ["top"] }, startedBy: ["app"], trusted: ["top", "sub"] };
  const run = Run.start(around("human-task", task({}, { required: 1 }).config), { standing });
  run.send({ kind: "complete", nodeId: "n", result: completed({ go: true }), by: approver("ada") });
  const authority = { wallets: ["w"], workflows: ["top", "sub"], approvers: ["ada"] };
  expect(standingOfChild(run.state, "x", "sub")).toEqual({ ...standing, authority });
  expect(standingOfChild(run.state, "x", "other").authority.workflows).toEqual(["top"]);
});
