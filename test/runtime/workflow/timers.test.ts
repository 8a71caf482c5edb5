import { describe, expect, it } from "vitest";
import { hasEnded } from "../../../src/core/run.js";
import { around, graph, node } from "../../workflow/definition/build.js";
import { completed, inTurn, pending, threw } from "../../workflow/machine/answers.js";
import { DAY_MS, Deployment } from "./support.js";

describe("stored timers", () => {
  it.each([40, 14_610])("end a wait of %i days on time and no sooner, across a kill", async (days) => {
    const app = await Deployment.open();
    await app.start(around("wait", { duration: `P${days}D` }));
    await app.advance(60_000);
    await app.restart(DAY_MS);
    await app.pass((days - 1) * DAY_MS - 60_001);
    expect(await app.waits()).toMatchObject([{ kind: "TIMER", dueMs: app.clock.nowMs() + 1 }]);
    await app.advance(1);
    expect(await app.visited()).toBe("start n end");
  });

  it("drain 10,000 overdue, across a kill, while calls go on being answered", async () => {
    const count = 10_000;
    const app = await Deployment.open();
    const hour = around("wait", { duration: "PT1H" });
    await app.start(hour, { id: "0" });
    await Promise.all(Array.from({ length: count - 1 }, (_, index) => app.start(hour, { id: String(index + 1) })));
    const fired = [];
    const reopen = async (downtimeMs) => {
      await app.restart(downtimeMs);
      app.runtime.runs.listen({ committed: ({ record }) => hasEnded(record.state) && fired.push(record.id) });
    };
    const firedDuringCalls = [];
    const callUntil = async (target) => {
      while (fired.length < target && firedDuringCalls.length < count) {
        const before = fired.length;
        await app.start(around("human-task"), { id: `call-${firedDuringCalls.length}` });
        firedDuringCalls.push(fired.length - before);
      }
    };
    await reopen(DAY_MS);
    await callUntil(count / 2);
    await reopen(0);
    await callUntil(count * 0.9);
    await app.settle();

    expect(Math.max(...firedDuringCalls)).toBeLessThanOrEqual(512);
    expect(new Set(fired).size).toBe(fired.length);
    const completedRuns = await app.store.listRuns({ states: ["COMPLETED"] }, Number.MAX_SAFE_INTEGER, 2 * count);
    expect(completedRuns.filter(({ revision }) => revision === 2)).toHaveLength(count);
  });

  it("run a delayed retry with the same idempotency key, across a kill", async () => {
    const app = await Deployment.open();
    const visits = [];
    const answer = inTurn(threw("busy"), completed());
    const execute = ({ visit }) => visits.push(visit) && answer();
    app.serve(execute);
    await app.start(around("action", { retry: { maxAttempts: 2, delay: "PT1M" } }));
    await app.settle();
    await app.restart(59_999);
    app.serve(execute);
    expect(await app.visited()).toBe("start n");
    await app.advance(1);
    expect(await app.visited()).toBe("start n end");
    expect(visits).toMatchObject([1, 2].map((attempt) => ({ attempt, idempotencyKey: "run:1" })));
  });

  it("remind of a task once after an outage, and then time it out", async () => {
    const app = await Deployment.open();
    const sideflow = { remindEvery: "PT1H", timeout: "P1D", onTimeout: "end" };
    await app.start(around("human-task", { sideflow }));
    await app.restart(DAY_MS / 2);
    expect(await app.eventsOf("TASK_REMINDER")).toHaveLength(1);
    await app.pass(DAY_MS / 2);
    expect(await app.visited()).toBe("start n end");
  });
});

describe("in a loop", () => {
  const loop = (type, config) => graph("start>n n?n n*end", { n: node("n", type, config) });
  const again = completed({ go: true });

  it("a late completion does not touch the next visit", async () => {
    const app = await Deployment.open();
    app.serve(() => pending());
    await app.start(loop("action"));
    await app.settle();
    expect(await app.complete("n", again, "1")).toBe("applied");
    await app.restart();
    app.serve(() => pending());
    expect(await app.complete("n", completed({ go: false }), "1")).toBe("visitClosed");
    expect(await app.waits()).toMatchObject([{ kind: "COMPLETION", visitId: "2" }]);
  });

  it("the timer of a visit that was ended early does not touch the next", async () => {
    const app = await Deployment.open();
    await app.start(loop("wait", { duration: "PT1M" }));
    await app.pass(30_000);
    await app.complete("n", again);
    await app.restart(30_000);
    await app.pass(29_999);
    expect(await app.visited()).toBe("start n n");
    await app.advance(1);
    expect(await app.visited()).toBe("start n n n");
  });
});
