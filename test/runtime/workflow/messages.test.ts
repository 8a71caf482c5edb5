import { setImmediate } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { writeJson } from "../../../src/core/json/write.js";
import { LIMITS } from "../../../src/core/limits.js";
import { around, graph, node } from "../../workflow/definition/build.js";
import { completed, RETRY } from "../../workflow/machine/answers.js";
import { BROKEN } from "../../workflow/machine/graphs.js";
import { DAY_MS, Deployment } from "./support.js";

const BY_ORDER = { subscriptionKey: "context.order", eventKey: "event.order" };
const receiver = (id, config) => node(id, "receive-event", config);
const afterTask = (config) =>
  graph("start>task task>n n>end", { task: node("task", "human-task"), n: receiver("n", config) });
const RACE = graph("start>n n>endPaid n!endLate", { n: receiver("n", { timeout: "PT1M" }) });

describe("messages", () => {
  it.each([
    ["123", "123.0", true],
    ["123.0", "123", true],
    ["20000000", "2e7", true],
    ['"123"', "123.0", true],
    ['"123.0"', "123.0", true],
    ['"123"', '"123.0"', false],
    ["9007199254740993", "9007199254740992.0", false],
  ])("match the key %s with %s as == does, exactly: %s", async (ours, theirs, isMatch) => {
    const app = await Deployment.open();
    const source = { document: writeJson(around("receive-event", { correlationKey: BY_ORDER })) };
    const context = parseJson(`{"order":${ours}}`);
    await app.workflows.starts.start({ id: "run", source, context, handler: "fail", caller: {} });
    await app.settle();
    await app.workflows.messages.publish("m", parseJson(`{"type":"paid","order":${theirs}}`), {});
    expect(await app.visited()).toBe(isMatch ? "start n end" : "start n");
  });

  it("keeps one that comes before its receiver parks, across a kill", async () => {
    const app = await Deployment.open();
    await app.start(afterTask({ correlationKey: BY_ORDER }), { context: { order: 7 } });
    await app.publish("other", { type: "paid", order: 8, amount: 1 });
    await app.publish("mine", { type: "paid", order: "7", amount: 2 });
    await app.restart();
    await app.complete("task");
    expect(await app.instance()).toMatchObject({ status: "completed", context: { amount: 2 } });
  });

  it("counts one that is sent twice once, though the receiver loops and the sidecar is killed between", async () => {
    const app = await Deployment.open();
    await app.start(graph("start>n n?n n*end", { n: receiver("n") }));
    expect(await app.publish("m", { type: "paid", go: true })).toBe(true);
    await app.restart();
    expect(await app.publish("m", { go: true, type: "paid" })).toBe(false);
    expect(await app.visited()).toBe("start n n");
    await app.restart();
    expect(await app.visited()).toBe("start n n");
    await expect(app.publish("m", { type: "paid" })).rejects.toMatchObject({ code: "MESSAGE_CONFLICT" });
  });

  it("gives one to every run that matches, but to only one receiver of each", async () => {
    const app = await Deployment.open();
    const twoReceivers = graph("start>a start>b a>end b>end", { a: receiver("a"), b: receiver("b") });
    for (const id of ["one", "two"]) await app.start(twoReceivers, { id });
    await app.publish("first", { type: "paid" });
    for (const id of ["one", "two"]) expect((await app.instance(id)).activeBranches).toHaveLength(1);
    await app.publish("second", { type: "paid" });
    for (const id of ["one", "two"]) expect((await app.instance(id)).status).toBe("completed");
  });

  it.each([
    ["run-start", "early"],
    ["PT90S", "recent"],
    ["none", "late"],
  ])("with the lookback %s, takes the %s one", async (lookback, expected) => {
    const app = await Deployment.open();
    const publish = (when) => app.publish(when, { type: "paid", when });
    await publish("before the run");
    await app.start(afterTask({ lookback }));
    await publish("early");
    await app.pass(60_000);
    await publish("recent");
    await app.restart(60_000);
    await app.complete("task");
    await publish("late");
    expect((await app.instance()).context.when).toBe(expected);
  });

  it("finds a match behind a long backlog of others", async () => {
    const app = await Deployment.open();
    await app.start(afterTask({ match: ["event.n == 199"] }));
    await Promise.all(Array.from({ length: 200 }, (_, n) => app.publish(`m${n}`, { type: "paid", n })));
    await app.complete("task");
    expect(await app.instance()).toMatchObject({ status: "completed", context: { n: 199 } });
  });

  it("does not look through what a looping receiver has consumed, but comes back for one that it passed over", async () => {
    const app = await Deployment.open();
    const match = ["event.n == context.n + 1"];
    await app.start(graph("start>n n?n n*end", { n: receiver("n", { match }) }), { context: { n: 0, go: true } });
    for (const n of [1, 2, 4, 3]) await app.publish(`m${n}`, { type: "paid", n });
    await app.restart();
    expect((await app.instance()).context.n).toBe(4);
    await app.publish("m5", { type: "paid", n: 5 });
    await app.settle();
    const [effect] = await app.runtime.runs.read(undefined, "run", ({ effects }) => effects);
    expect(effect.afterPosition).toBe(await app.store.lastMessagePosition());
  });

  it("lets a looping receiver look back afresh under each new key", async () => {
    const app = await Deployment.open();
    const n = receiver("n", { correlationKey: BY_ORDER, outputs: [{ contextKey: "order", expression: "event.next" }] });
    await app.start(graph("start>n n?n n*end", { n }), { context: { order: 1, go: true } });
    for (const order of [2, 1]) await app.publish(`m${order}`, { type: "paid", order, next: order + 1 });
    expect((await app.instance()).context.order).toBe(3);
  });

  it("follows a subscription key that a sibling writes later", async () => {
    const app = await Deployment.open();
    const changes = { task: node("task", "human-task"), n: receiver("n", { correlationKey: BY_ORDER }) };
    await app.start(graph("start>task start>n task>end n>end", changes));
    await app.publish("m", { type: "paid", order: 7 });
    await app.complete("task", completed({ order: 7 }));
    expect(await app.visited()).toBe("start task n end");
  });

  it("goes on to the next one when a mapping fails and the handler retries", async () => {
    const app = await Deployment.open();
    app.hosts.attach("handler", "mine", { handleError: () => ({ kind: "resolution", resolution: RETRY }) });
    const outputs = [{ contextKey: "v", expression: BROKEN.replace("context", "event") }];
    await app.start(afterTask({ outputs }), { handler: "mine" });
    await app.publish("bad", { type: "paid", text: "x" });
    await app.publish("good", { type: "paid", text: { nope: 1 } });
    await app.complete("task");
    expect(await app.instance()).toMatchObject({ status: "completed", context: { v: 1 } });
  });

  it("fails a run whose context one would overfill, naming the limit", async () => {
    const app = await Deployment.open();
    const half = "x".repeat(LIMITS.dataBytes / 2);
    await app.start(around("receive-event"), { context: { half } });
    await app.publish("m", { type: "paid", other: half });
    expect((await app.instance()).failureReason).toMatch(/RESULT_VALIDATION.*limit of 4194304/);
  });
});

describe("a timeout that races a message", () => {
  const races = [59_999, 60_000, 60_001].flatMap((atMs) => [0, 1, 2, 3].map((turns) => ({ atMs, turns })));

  it.each(races)("takes one edge for a message at $atMs ms and a kill $turns turns on", async ({ atMs, turns }) => {
    const app = await Deployment.open();
    await app.start(RACE);
    await app.settle();
    app.clock.jump(atMs);
    void app.publish("m", { type: "paid" });
    void app.clock.advance(0, () => {});
    for (let turn = 0; turn < turns; turn++) await setImmediate();
    await app.restart();
    await app.publish("m", { type: "paid" });
    await app.pass(DAY_MS);
    const edges = (await app.eventsOf("EDGE_FOLLOWED")).map(({ edgeId }) => edgeId);
    const either = expect.stringMatching(/^n(>endPaid|!endLate)$/);
    expect(edges).toEqual(["start>n", { 59999: "n>endPaid", 60000: either, 60001: "n!endLate" }[atMs]]);
  });

  it("takes a message that came before it parked, though the clock has been set back since", async () => {
    const app = await Deployment.open();
    const nodes = { task: node("task", "human-task"), n: receiver("n", { timeout: "PT1M" }) };
    await app.start(graph("start>task task>n n>endPaid n!endLate", nodes));
    await app.publish("m", { type: "paid" });
    await app.restart(-DAY_MS);
    await app.complete("task");
    expect(await app.visited()).toBe("start task n endPaid");
  });

  it("lets a message that was stored in time win, however late the sidecar looks", async () => {
    const app = await Deployment.open();
    await app.start(RACE);
    await app.settle();
    app.runtime.dispatcher.stop();
    await app.publish("m", { type: "paid" });
    await app.restart(DAY_MS);
    expect(await app.visited()).toBe("start n endPaid");
  });
});

describe("retention", () => {
  it("forgets old messages, for lookback and as duplicates, and keeps the others", async () => {
    const app = await Deployment.open();
    app.workflows.messages.startSweeping(DAY_MS);
    await app.start(afterTask());
    await Promise.all(Array.from({ length: 300 }, (_, n) => app.publish(`old${n}`, { type: "paid", when: "old" })));
    await app.pass(DAY_MS / 2);
    await app.publish("new", { type: "paid", when: "new" });
    await app.pass(DAY_MS / 2 + 1);
    await app.complete("task");
    expect((await app.instance()).context.when).toBe("new");
    expect(await app.publish("old299", { type: "paid", when: "old" })).toBe(true);
    expect(await app.publish("new", { type: "paid", when: "new" })).toBe(false);
  });
});

it("a strict run needs attention when its match fails on a message, and still takes a later one", async () => {
  const app = await Deployment.open();
  const start = node("start", "start", { sideflow: { strict: true } });
  const n = receiver("n", { eventType: "paid", correlationKey: BY_ORDER, match: ["event.amount >= 100"] });
  await app.start(graph("start>n n>end", { start, n }), { context: { order: 7 } });
  await app.publish("misspelt", { type: "paid", order: 7, amout: 500 });
  expect(await app.visited()).toBe("start n");
  expect((await app.store.run("run")).record.attention?.own?.code).toBe("MATCH_FAILED");
  await app.publish("corrected", { type: "paid", order: 7, amount: 500 });
  expect([await app.visited(), (await app.store.run("run")).record.attention?.own]).toEqual(["start n end", undefined]);
});
