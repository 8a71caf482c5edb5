import { once } from "node:events";
import { attach, completed, connect, errorDetail } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { startTestSidecar } from "../support/sidecar.js";
import {
  connectFor,
  queue,
  restartableSidecar,
  scriptedHost,
  startDurably,
  statelessHost,
  workflow,
} from "./support.js";

const execute = (id, actionType = "work") => ({
  id,
  request: { case: "execute", value: { actionType, nodeJson: "{}", inputsJson: JSON.stringify({ id }) } },
});
const idsOf = (answers) => answers.map(({ callbackId }) => callbackId);
const stateOf = async (sideflow, runId) => (await sideflow.runs.awaitRun({ runId })).run.state;

/** An executor `work` whose every run the test finishes by hand, and one, `quick`, that needs no help. */
function manualWork() {
  const started = queue();
  const runs = [];
  const work = (action) =>
    new Promise((resolve) => {
      runs.push(action.inputs.id);
      started.push({ action, finish: () => resolve(completed()) });
    });
  return { executors: { work, quick: () => completed() }, nextStarted: started.next, runs };
}

describe("a host's stream", () => {
  it("carries the answers of one turn of the event loop in one message", async () => {
    const { stream } = await scriptedHost({ executors: { work: async () => completed(), quick: () => completed() } });
    stream.deliver(execute("a"), execute("b", "quick"), execute("c"));
    expect(idsOf(await stream.nextAnswers()).sort()).toEqual(["a", "b", "c"]);
  });

  it("has the bearer token", async () => {
    const { stream } = await scriptedHost({}, { token: "secret" });
    expect(stream.requestHeader.get("authorization")).toBe("Bearer secret");
  });

  it("is opened again under a new id, and what still runs is not run twice", async () => {
    const { executors, nextStarted, runs } = manualWork();
    const { host, stream, nextStream } = await scriptedHost({ executors });
    stream.deliver(execute("a"));
    const { finish } = await nextStarted();
    stream.end();
    const second = await nextStream();
    expect(await host.id()).toBe("host-2");
    second.deliver(execute("a"), execute("b", "quick"));
    expect(idsOf(await second.nextAnswers())).toEqual(["b"]);
    finish();
    expect(idsOf(await second.nextAnswers())).toEqual(["a"]);
    expect(runs).toEqual(["a"]);
  });

  it("takes an answer that was finished while it was down, and repeats it for a redelivery that crossed it", async () => {
    const { executors, nextStarted, runs } = manualWork();
    const { sideflow, stream, nextStream } = await scriptedHost({ executors });
    stream.deliver(execute("a"));
    const { finish } = await nextStarted();
    stream.end();
    await sideflow.nextWarning();
    finish();
    const second = await nextStream();
    expect(idsOf(await second.nextAnswers())).toEqual(["a"]);
    second.deliver(execute("a"));
    expect(idsOf(await second.nextAnswers())).toEqual(["a"]);
    expect(runs).toEqual(["a"]);
  });

  it("counts callbacks from an earlier stream against the limit, and does not begin one that is withdrawn", async () => {
    const { executors, nextStarted, runs } = manualWork();
    const { stream, nextStream } = await scriptedHost({ executors, maxConcurrent: 1 });
    stream.deliver(execute("a"));
    const { finish } = await nextStarted();
    stream.end();
    const second = await nextStream();
    second.send({ callbacks: [execute("b"), execute("c")], withdrawnCallbackIds: ["b"] });
    expect(await second.nextAnswers()).toMatchObject([{ callbackId: "b", outcome: { value: { type: "AbortError" } } }]);
    expect(runs).toEqual(["a"]);
    finish();
    await nextStarted();
    expect(runs).toEqual(["a", "c"]);
  });

  it.each(["its stream breaks", "it closes"])("does not begin what it has queued once %s", async (event) => {
    const { executors, nextStarted, runs } = manualWork();
    const { host, stream, nextStream } = await scriptedHost({ executors, maxConcurrent: 1 });
    stream.deliver(execute("a"), execute("b"));
    const { finish } = await nextStarted();
    if (event === "it closes") {
      const closed = host.close();
      finish();
      await closed;
    } else {
      stream.end();
      const second = await nextStream();
      finish();
      await second.nextAnswers();
    }
    expect(runs).toEqual(["a"]);
  });

  it.each(["has ended", "still runs"])("runs anew a withdrawn action that %s when the stream breaks", async (state) => {
    const started = queue();
    const work = ({ signal }) => new Promise((resolve, reject) => started.push({ signal, resolve, reject }));
    const { sideflow, stream, nextStream } = await scriptedHost({ executors: { work } });
    stream.deliver(execute("a"));
    const first = await started.next();
    stream.send({ withdrawnCallbackIds: ["a"] });
    stream.end();
    await sideflow.nextWarning();
    if (state === "has ended") first.reject(first.signal.reason);
    const second = await nextStream();
    second.deliver(execute("a"));
    const again = await started.next();
    first.reject(first.signal.reason);
    again.resolve(completed());
    expect(await second.nextAnswers()).toMatchObject([{ callbackId: "a", outcome: { case: "executed" } }]);
  });

  it("offers a queue only if its limit was not chosen, and runs no more than 64 of what it is sent", async () => {
    const { executors, runs } = manualWork();
    const [usual, limited] = [await scriptedHost({ executors }), await scriptedHost({ maxConcurrent: 64 })];
    expect([usual, limited].map(({ stream }) => stream.hello.maxQueued)).toEqual([960, 0]);
    const callbacks = Array.from({ length: 100 }, (_, index) => execute(`c${index}`));
    usual.stream.send({ callbacks, withdrawnCallbackIds: ["c99"] });
    await usual.stream.nextAnswers();
    expect(runs).toHaveLength(64);
  });

  it("survives answers that are too large or cannot be encoded", async () => {
    const { ask } = await scriptedHost({
      executors: { work: () => completed({ text: "é".repeat(8 * 1024 * 1024) }), quick: () => completed() },
      chain: { tip: () => ({ height: -1n }) },
    });
    expect(await ask("execute", execute("a").request.value)).toMatchObject({
      case: "thrown",
      value: { type: "AnswerTooLarge", message: expect.stringContaining("at most 16777216") },
    });
    expect((await ask("chain", { request: { case: "tip", value: {} } })).value.type).toBe("MalformedAnswer");
    expect((await ask("execute", execute("b", "quick").request.value)).case).toBe("executed");
  });

  it("splits answers that only fit one at a time", async () => {
    const { stream } = await scriptedHost({ executors: { work: () => completed({ text: "x".repeat(9_000_000) }) } });
    stream.deliver(execute("a"), execute("b"));
    for (const callbackId of ["a", "b"]) {
      expect(await stream.nextAnswers()).toMatchObject([{ callbackId, outcome: { case: "executed" } }]);
    }
  });
});

describe("a host of a real sidecar", () => {
  it("may start first, and outlives a restart without running an action again", async () => {
    const { address, start } = restartableSidecar();
    const sideflow = connectFor(address);
    const { executors, nextStarted, runs } = manualWork();
    const host = attach(sideflow, { executors });
    expect(await sideflow.nextWarning()).toContain(`Waiting for the sidecar at ${address}`);
    const first = await start();
    const firstId = await host.id();
    await startDurably(sideflow, "run");
    const { action, finish } = await nextStarted();
    expect(action).toMatchObject({ runId: "run", attempt: 1, idempotencyKey: expect.stringContaining(action.visitId) });
    await first.stop();
    await sideflow.nextWarning();
    finish();
    await start();
    expect(await host.id()).not.toBe(firstId);
    expect(await stateOf(sideflow, "run")).toBe(RunState.COMPLETED);
    expect(runs).toHaveLength(1);
  });

  it("keeps an action's signal in a copy of the action", async () => {
    const { executors, nextStarted } = manualWork();
    const { stream } = await scriptedHost({ executors });
    stream.deliver(execute("a"));
    const { action } = await nextStarted();
    const copy = { ...action };
    stream.send({ withdrawnCallbackIds: ["a"] });
    await once(copy.signal, "abort");
    expect(action.signal.aborted).toBe(true);
  });

  it("aborts a cancelled action, and frees its place by answering", async () => {
    const { executors, nextStarted } = manualWork();
    const { sideflow } = await statelessHost({ executors, maxConcurrent: 1 });
    await startDurably(sideflow, "cancelled");
    const { action, finish } = await nextStarted();
    await Promise.all([once(action.signal, "abort"), sideflow.runs.cancelRun({ runId: "cancelled" })]);
    finish();
    await startDurably(sideflow, "next", workflow({ actionType: "quick" }));
    expect(await stateOf(sideflow, "next")).toBe(RunState.COMPLETED);
  });

  it("leaves unfinished actions to the next host when it closes, and uses up no retry", async () => {
    const started = queue();
    const work = ({ signal }) =>
      new Promise((_, reject) => started.push(signal) && signal.addEventListener("abort", reject));
    const { sideflow, host } = await statelessHost({ executors: { work } });
    await startDurably(sideflow, "run");
    const signal = await started.next();
    await host.close();
    expect(signal.aborted).toBe(true);
    await expect(host.id()).rejects.toThrow("The host is closed");
    attach(sideflow, { executors: { work: () => completed() } });
    expect(await stateOf(sideflow, "run")).toBe(RunState.COMPLETED);
  });

  it("sends the answers that are ready when it closes", async () => {
    const closed = queue();
    const work = () => setImmediate(() => closed.push(host.close())) && completed();
    const { sideflow, host } = await statelessHost({ executors: { work } });
    await startDurably(sideflow, "run");
    await closed.next();
    expect(await stateOf(sideflow, "run")).toBe(RunState.COMPLETED);
  });

  it("can be closed, by itself or with its connection, while it waits for a sidecar", async () => {
    const sideflow = connectFor(restartableSidecar().address);
    const [first, second] = [attach(sideflow, {}), attach(sideflow, {})];
    await sideflow.nextWarning();
    await first.close();
    sideflow.close();
    await expect(Promise.all([first.closed, second.closed])).resolves.toEqual([undefined, undefined]);
  });

  it("gives up when it is refused", async () => {
    const sideflow = connectFor((await startTestSidecar()).address);
    const host = attach(sideflow, { executors: { "sideflow.txflow": completed } });
    expect(await host.id().catch(errorDetail)).toMatchObject({ code: "INVALID_HELLO" });
    await expect(host.closed).rejects.toThrow("sideflow.txflow");
  });

  it("takes and gives data near the size limit", async () => {
    const { run } = await statelessHost({ executors: { work: ({ inputs }) => completed({ text: inputs.a }) } });
    const text = "x".repeat(3_000_000);
    const instance = await run(workflow({ inputs: { a: "context.text" } }), JSON.stringify({ text }));
    expect(instance.history[1].output.text === text).toBe(true);
  });
});

describe("connect", () => {
  it.each(["localhost", "http://localhost:7410", "localhost:99999", "unix:"])("refuses the address %s", (address) => {
    expect(() => connect(address)).toThrow("write HOST:PORT or unix:PATH");
  });
});
