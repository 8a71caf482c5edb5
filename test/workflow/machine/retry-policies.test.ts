import { describe, expect, it } from "vitest";
import { getActionInfo, getPendingRetries } from "../../../src/workflow/stateless/queries.js";
import { json } from "../../support/json.js";
import { around, graph } from "../definition/build.js";
import { at, Engine, raised } from "../stateless/harness.js";
import { completed, FAIL, failed, inTurn, pending, RETRY } from "./answers.js";

const failing = (retry, host = {}) =>
  new Engine(around("action", { retry }), { execute: () => failed(), handle: () => RETRY, ...host });

describe("a declared retry policy", () => {
  const BACKOFF = { maxAttempts: 3, delay: "PT1S", backoff: "exponential" };

  it("parks between attempts, counts across calls, and then gives up", async () => {
    const engine = failing(BACKOFF);
    const first = await engine.start();
    expect(getPendingRetries(json(first))).toEqual([{ nodeId: "n", branchId: "root", attempt: 2, retryAt: at(1000) }]);
    const second = await engine.call("retryNode", first, "n");
    expect(second.history[1]).toMatchObject({ attempt: 3, retryAt: at(2000) });
    const third = await engine.call("retryNode", second, "n");
    expect(third.failureReason).toMatch(/^Exceeded retry limit \(2\): EXECUTION/);
    expect(engine.handled.map(({ attempt, policy }) => [attempt, policy])).toEqual(
      [1, 2, 3].map((n) => [n, json(BACKOFF)]),
    );
  });

  it("does nothing unless the handler retries", async () => {
    expect((await failing(BACKOFF, { handle: undefined }).start()).failureReason).toMatch(/^EXECUTION/);
  });

  it("keeps the attempt on the closed entry", async () => {
    const engine = failing(BACKOFF, { execute: inTurn(failed(), completed()) });
    const { history } = await engine.call("retryNode", await engine.start(), "n");
    expect([history[1].attempt, history[1].retryAt, history[1].output]).toEqual([2, undefined, {}]);
  });

  it("lets only a retry or a cancellation touch the parked action", async () => {
    const engine = failing(BACKOFF);
    const parked = await engine.start();
    await expect(engine.complete(parked, "n")).rejects.toMatchObject(raised("state", { code: "NODE_AWAITS_RETRY" }));
    expect(getActionInfo(engine.definition, json(parked))).toBeNull();
    expect((await engine.call("cancelWorkflow", parked)).history[1]).not.toHaveProperty("retryAt");
  });

  it("covers a failure from outside, and has nothing to retry before one", async () => {
    const engine = failing({ maxAttempts: 2 }, { execute: () => pending() });
    const parked = await engine.start();
    expect(await engine.call("retryNode", parked, "n")).toEqual(parked);
    const again = await engine.complete(parked, "n", failed());
    expect([again.history[1].attempt, engine.executed.length]).toEqual([2, 2]);
    expect((await engine.complete(again, "n", failed())).failureReason).toMatch(/^Exceeded retry limit \(1\)/);
  });

  it("parks after ten immediate retries", async () => {
    const engine = failing({ maxAttempts: 50 });
    const parked = await engine.start();
    expect(parked.history[1]).toMatchObject({ attempt: 12, retryAt: at(0) });
    expect((await engine.call("retryNode", parked, "n")).history[1].attempt).toBe(23);
  });

  it("takes its jitter from the given source, and writes only real dates", async () => {
    const retryAt = async (retry) =>
      (await failing({ maxAttempts: 2, ...retry }, { random: () => 0.25 }).start()).history[1].retryAt;
    expect(await retryAt({ delay: "PT1S", jitter: true })).toBe(at(250));
    expect(await retryAt({ delay: "P999999999D", maxDelay: "P999999999D" })).toBe("9999-12-31T23:59:59.999Z");
  });

  it("does not cover routing", async () => {
    const engine = new Engine(graph("start>n n?end", {}, { defaults: { retry: BACKOFF } }), { handle: () => FAIL });
    await engine.start();
    expect([engine.handled[0].attempt, engine.handled[0].policy]).toEqual([1, undefined]);
  });

  it("fails the instance without the handler if it has since become malformed", async () => {
    const parked = await failing(BACKOFF, { execute: () => pending() }).start();
    const changed = failing({ maxAttempts: 0 });
    expect((await changed.complete(parked, "n", failed())).failureReason).toMatch(/^Invalid retry policy for node n/);
    expect(changed.handled).toEqual([]);
  });
});
