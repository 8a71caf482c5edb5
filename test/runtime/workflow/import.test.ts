import { describe, expect, it } from "vitest";
import { LIMITS } from "../../../src/core/limits.js";
import { around, graph, node } from "../../workflow/definition/build.js";
import { completed, pending, RETRY, threw } from "../../workflow/machine/answers.js";
import { forked } from "../../workflow/machine/graphs.js";
import { Engine } from "../../workflow/stateless/harness.js";
import { Deployment } from "./support.js";

const MINUTE_MS = 60_000;
const correlationKey = { subscriptionKey: "context.order", eventKey: "event.order" };

/** An instance that was stored ten minutes ago, imported, and then put through a kill. */
async function imported(source, host, beforeImport) {
  const app = await Deployment.open();
  const engine = new Engine(source, host);
  engine.nowMs = app.clock.nowMs() + MINUTE_MS;
  const instance = await engine.start({ order: 7 });
  await beforeImport?.(app);
  app.clock.jump(engine.nowMs + 10 * MINUTE_MS - app.clock.nowMs());
  await app.import(source, instance);
  await app.restart();
  return { app, instance };
}

async function expectEndAfter(app, minutes, visited = "start n end") {
  await app.pass(minutes * MINUTE_MS - 1);
  expect(await app.visited()).toBe("start n");
  await app.advance(1);
  expect(await app.visited()).toBe(visited);
}

describe("an imported instance", () => {
  it("reads back as it came, and is imported once", async () => {
    const source = around("human-task");
    const { app, instance } = await imported(source);
    expect(await app.instance()).toStrictEqual(instance);
    expect(await app.import(source, instance)).toEqual({ runId: "run", created: false });
    await expect(app.import(source, { ...instance, context: {} })).rejects.toMatchObject({ code: "START_CONFLICT" });
  });

  it("at a task is listed, and times out counting from its entry", async () => {
    const { app } = await imported(around("human-task", { sideflow: { timeout: "PT1H", onTimeout: "end" } }));
    expect(await app.store.listTasks({ nodeId: "n" }, 0, 10)).toMatchObject([{ runId: "run" }]);
    await expectEndAfter(app, 50);
  });

  it("at a wait goes on when the rest of it has passed", async () => {
    await expectEndAfter((await imported(around("wait", { duration: "PT1H" }))).app, 50);
  });

  it("at a pending action waits for its completion, and does not run it again", async () => {
    const { app } = await imported(around("action"), { execute: () => pending() });
    app.serve(() => threw("ran again"));
    expect(await app.waits()).toMatchObject([{ kind: "COMPLETION", visitId: "1" }]);
    await app.complete("n");
    expect(await app.visited()).toBe("start n end");
  });

  it("at a delayed retry makes its next attempt when that is due", async () => {
    const source = around("action", { retry: { maxAttempts: 3, delay: "PT1H" } });
    const { app } = await imported(source, { execute: () => threw("busy"), handle: () => RETRY });
    app.serve(({ visit }) => completed({ attempt: visit.attempt }));
    await expectEndAfter(app, 50);
    expect((await app.instance()).context.attempt).toBe(2);
  });

  it("at a receiver times out counting from its entry", async () => {
    const source = graph("start>n n>end n!endLate", { n: node("n", "receive-event", { timeout: "PT1H" }) });
    await expectEndAfter((await imported(source)).app, 50, "start n endLate");
  });

  it("at a receiver is subscribed under its key", async () => {
    const { app } = await imported(around("receive-event", { correlationKey }));
    await app.publish("other", { type: "paid", order: 8 });
    expect(await app.visited()).toBe("start n");
    await app.publish("mine", { type: "paid", order: 7 });
    expect(await app.visited()).toBe("start n end");
  });

  it("looks back on messages since it began, though they came before the sidecar knew its definition", async () => {
    const { app } = await imported(around("receive-event", { correlationKey }), {}, async (app) => {
      await app.publish("before", { type: "paid", order: 7, when: "before" });
      app.clock.jump(2 * MINUTE_MS);
      await app.publish("since", { type: "paid", order: 7, when: "since" });
    });
    expect(await app.instance()).toMatchObject({ status: "completed", context: { when: "since" } });
  });

  describe.each([
    ["the whole message", undefined],
    ["a mapping", [{ contextKey: "part", expression: "event.part" }]],
  ])("that has kept %s of what it consumed", (_, outputs) => {
    const source = graph("start>first first>second second>end", {
      first: node("first", "receive-event", { correlationKey, outputs }),
      second: node("second", "receive-event", { correlationKey, outputs }),
    });
    const part = (number) => ({ type: "paid", order: 7, part: number });

    async function afterFirstPart(stored, { isCopiedLater = false } = {}) {
      const app = await Deployment.open();
      const engine = new Engine(source);
      engine.nowMs = app.clock.nowMs();
      const started = await engine.start({ order: 7 });
      app.clock.jump(isCopiedLater ? 2 * MINUTE_MS : 0);
      for (const [index, message] of stored.entries()) await app.publish(`m${index}`, message);
      engine.nowMs += MINUTE_MS;
      app.clock.jump(2 * MINUTE_MS);
      await app.import(source, await engine.complete(started, "first", completed(part(1))));
      await app.restart();
      return app;
    }

    it.each([false, true])("is not handed that message again (copied here later: %s)", async (isCopiedLater) => {
      const app = await afterFirstPart([{ ...part(1), order: 8 }, part(1)], { isCopiedLater });
      expect(await app.visited()).toBe("start first second");
      await app.publish("next", part(1));
      expect(await app.visited()).toBe("start first second end");
    });

    it("is still handed one that it had not consumed", async () => {
      const app = await afterFirstPart([part(2), part(1)]);
      expect(await app.instance()).toMatchObject({ status: "completed", context: { part: 2 } });
    });
  });

  it("in a parallel region keeps the arrivals at its join", async () => {
    const { app } = await imported(forked({ b: node("b", "wait", { duration: "PT11M" }) }));
    app.serve(() => completed());
    await app.pass(MINUTE_MS);
    expect(await app.visited()).toBe("start a b join end");
  });

  it("is refused if its context is past the data limit", async () => {
    const source = around("human-task");
    const instance = { ...(await new Engine(source).start()), context: { v: "x".repeat(LIMITS.dataBytes) } };
    await expect((await Deployment.open()).import(source, instance)).rejects.toMatchObject({ code: "DATA_TOO_LARGE" });
  });
});
