import { Code } from "@connectrpc/connect";
import { describe, expect, it } from "vitest";
import { ErrorPhase, ResultStatus } from "../../gen/ts/sideflow/v1/common_pb.js";
import { WaitKind } from "../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../gen/ts/sideflow/v1/run_state_pb.js";
import { attachRawHost, completed } from "../support/raw-host.js";
import { tempStorePath } from "../support/runtime.js";
import { startTestSidecar } from "../support/sidecar.js";

const oneAction = () =>
  JSON.stringify({
    id: "one",
    name: "One",
    nodes: [
      { id: "start", type: "start" },
      { id: "work", type: "action", config: { actionType: "work" } },
      { id: "end", type: "end" },
    ],
    edges: [
      { id: "a", source: "start", target: "work" },
      { id: "b", source: "work", target: "end" },
    ],
  });
const WORKER = { name: "worker", actionTypes: ["work"] };
const STRANGER = { actionTypes: ["play"], errorHandlers: ["work"], resourceRefs: ["*"], chainProvider: true };

const start = (sidecar, runId) =>
  sidecar.workflows.startWorkflow({ workflow: { case: "document", value: oneAction() }, runId });
const ended = async (sidecar, runId) => (await sidecar.runs.awaitRun({ runId })).run;
const waits = async (sidecar, runId) => (await sidecar.runs.getRun({ runId })).run.waitingFor;
const contextOf = (run) => JSON.parse(run.detail.value.instanceJson).context;

describe("callbacks over Attach", () => {
  it("says which action type a run waits for, and then which host has it", async () => {
    const sidecar = await startTestSidecar();
    await start(sidecar, "r");
    expect(await waits(sidecar, "r")).toMatchObject([{ kind: WaitKind.HOST, subject: "work", nodeId: "work" }]);

    const host = await attachRawHost(sidecar.hosts, WORKER);
    const callback = await host.next();
    expect(callback.request.value).toMatchObject({ runId: "r", visitId: "1", attempt: 1, idempotencyKey: "r:1" });
    expect(await waits(sidecar, "r")).toMatchObject([{ kind: WaitKind.ANSWER, hostId: host.id, hostName: "worker" }]);

    await host.answer(callback, completed());
    expect((await ended(sidecar, "r")).state).toBe(RunState.COMPLETED);
  });

  it("delivers the same callback to another host when the first is lost, and uses up no retry", async () => {
    const sidecar = await startTestSidecar();
    const first = await attachRawHost(sidecar.hosts, WORKER);
    await start(sidecar, "r");
    const callback = await first.next();
    const second = await attachRawHost(sidecar.hosts, WORKER);
    first.drop();
    expect(await second.next()).toEqual(callback);
  });

  it("takes an answer on any stream that offers its action type, once, and tells the later one that it was superseded", async () => {
    const sidecar = await startTestSidecar();
    const asked = await attachRawHost(sidecar.hosts, WORKER);
    await start(sidecar, "r");
    const callback = await asked.next();
    const other = await attachRawHost(sidecar.hosts, WORKER);
    await other.answer(callback, completed('{"by": "other"}'));
    expect(await asked.nextWithdrawn()).toBe(callback.id);
    await asked.answer(callback, completed('{"by": "asked"}'));
    expect(await asked.nextSuperseded()).toBe(callback.id);
    expect(contextOf(await ended(sidecar, "r"))).toEqual({ by: "other" });
  });

  it("takes the answer to a callback from before a restart, without asking again", async () => {
    const storePath = tempStorePath();
    const before = await startTestSidecar({ storePath });
    const host = await attachRawHost(before.hosts, WORKER);
    await start(before, "a/b");
    const callback = await host.next();
    await before.stop();
    expect((await host.ended).code).toBe(Code.Unavailable);

    const after = await startTestSidecar({ storePath });
    const back = await attachRawHost(after.hosts, WORKER, [
      { callbackId: callback.id, outcome: completed('{"n": 1}') },
    ]);
    expect(contextOf(await ended(after, "a/b"))).toEqual({ n: 1 });
    await back.answer({ id: "%/nonsense" }, completed());
    expect(await back.nextSuperseded()).toBe("%/nonsense");
  });

  it("takes no answer from a host that does not offer what the callback needs", async () => {
    const sidecar = await startTestSidecar();
    const asked = await attachRawHost(sidecar.hosts, WORKER);
    const stranger = await attachRawHost(sidecar.hosts, STRANGER);
    await start(sidecar, "r");
    const callback = await asked.next();
    await stranger.answer(callback, completed('{"by": "stranger"}'));
    await Promise.race([stranger.nextSuperseded(), asked.nextWithdrawn()]);
    await asked.answer(callback, completed('{"by": "asked"}'));
    expect(contextOf(await ended(sidecar, "r"))).toEqual({ by: "asked" });
  });

  it("takes none from such a host after a restart either, and still takes the right host's", async () => {
    const storePath = tempStorePath();
    const before = await startTestSidecar({ storePath });
    const host = await attachRawHost(before.hosts, WORKER);
    await start(before, "r");
    const { id: callbackId } = await host.next();
    await before.stop();

    const after = await startTestSidecar({ storePath });
    const answers = (by) => [{ callbackId, outcome: completed(JSON.stringify({ by })) }];
    const stranger = await attachRawHost(after.hosts, STRANGER, answers("stranger"));
    await Promise.race([stranger.nextSuperseded(), ended(after, "r")]);
    await attachRawHost(after.hosts, WORKER, answers("worker"));
    expect(contextOf(await ended(after, "r"))).toEqual({ by: "worker" });
  });

  it("takes a provider's answer on its next stream, though another host has since listed the action type", async () => {
    const sidecar = await startTestSidecar();
    const provider = await attachRawHost(sidecar.hosts, { executorProvider: true });
    await start(sidecar, "r");
    const { id: callbackId } = await provider.next();
    const worker = await attachRawHost(sidecar.hosts, WORKER);
    provider.drop();
    await worker.next();
    await attachRawHost(sidecar.hosts, { executorProvider: true }, [{ callbackId, outcome: completed('{"n": 1}') }]);
    expect(contextOf(await ended(sidecar, "r"))).toEqual({ n: 1 });
  });

  it("takes the answers of a stateless call only from the host that the call names", async () => {
    const sidecar = await startTestSidecar();
    const [named, other] = [await attachRawHost(sidecar.hosts, WORKER), await attachRawHost(sidecar.hosts, WORKER)];
    const started = sidecar.engine.startInstance({ document: oneAction(), host: { hostId: named.id } });
    const callback = await named.next();
    await other.answer(callback, completed('{"by": "other"}'));
    await Promise.race([other.nextSuperseded(), started]);
    await named.answer(callback, completed('{"by": "named"}'));
    expect(JSON.parse((await started).instanceJson).context).toEqual({ by: "named" });
  });

  it("sends a host no more than it can take, and counts a withdrawn callback until it is answered", async () => {
    const sidecar = await startTestSidecar();
    const host = await attachRawHost(sidecar.hosts, { ...WORKER, maxConcurrent: 1 });
    for (const runId of ["a", "b", "c", "d"]) await start(sidecar, runId);
    const first = await host.next();
    await sidecar.runs.cancelRun({ runId: "a" });
    expect(await host.nextWithdrawn()).toBe(first.id);
    expect(await waits(sidecar, "b")).toMatchObject([{ kind: WaitKind.HOST }]);
    expect(host.received).toHaveLength(1);

    await host.answer(first, completed());
    for (const _ of "bcd") await host.answer(await host.next(), completed());
    expect(host.received.map(({ request }) => request.value.runId)).toEqual(["a", "b", "c", "d"]);
  });

  it("asks every provider before it gives up on an action type", async () => {
    const sidecar = await startTestSidecar();
    const providers = [
      await attachRawHost(sidecar.hosts, { executorProvider: true }),
      await attachRawHost(sidecar.hosts, { executorProvider: true }),
    ];
    await start(sidecar, "r");
    await Promise.all(providers.map(async (host) => host.answer(await host.next(), { case: "noExecutor", value: {} })));
    expect((await ended(sidecar, "r")).detail.value.error.phase).toBe(ErrorPhase.EXECUTOR_LOOKUP);
  });

  it("fails an oversized callback by name, while the others flow", async () => {
    const sidecar = await startTestSidecar();
    const host = await attachRawHost(sidecar.hosts, { ...WORKER, errorHandlers: ["mine"] });
    const document = oneAction();
    const stateless = { document, host: { hostId: host.id, errorHandler: "mine" } };
    const started = sidecar.engine.startInstance(stateless);
    await host.answer(await host.next(), { case: "executed", value: { result: { status: ResultStatus.PENDING } } });
    // A handler is sent the whole instance of a stateless call, which may be nearly as large as a message.
    const instance = JSON.parse((await started).instanceJson);
    instance.history[0].output = { big: "x".repeat(15.5 * 1024 * 1024) };
    const result = { status: ResultStatus.FAILED };
    const failed = sidecar.engine.completeInstanceNode({
      ...stateless,
      instanceJson: JSON.stringify(instance),
      result,
    });
    await start(sidecar, "small");
    expect((await host.next()).request.value.runId).toBe("small");
    expect(JSON.parse((await failed).instanceJson).failureReason).toMatch(
      /The callback has \d+ bytes, more than the limit/,
    );
  });

  it("treats an answer of the wrong kind as a thrown error", async () => {
    const sidecar = await startTestSidecar();
    const host = await attachRawHost(sidecar.hosts, WORKER);
    await start(sidecar, "r");
    await host.answer(await host.next(), { case: "notified", value: {} });
    expect((await ended(sidecar, "r")).detail.value.error.cause.type).toBe("WrongAnswer");
  });

  it("takes outstanding answers while it stops, and delivers nothing new", async () => {
    const storePath = tempStorePath();
    const sidecar = await startTestSidecar({ storePath });
    const host = await attachRawHost(sidecar.hosts, WORKER);
    await start(sidecar, "early");
    const callback = await host.next();
    const stopped = sidecar.stop(60_000);
    expect((await fetch(`${sidecar.httpUrl}/readyz`)).status).toBe(503);
    await start(sidecar, "late");
    await host.answer(callback, completed());
    await stopped;
    expect(host.received).toHaveLength(1);

    const after = await startTestSidecar({ storePath });
    expect((await after.runs.getRun({ runId: "early" })).run.state).toBe(RunState.COMPLETED);
  });

  it.each([
    [undefined, "must have a hello"],
    [{ actionTypes: [" "] }, "blank"],
    [{ errorHandlers: ["retry"] }, "built in"],
    [{ maxConcurrent: 10_001 }, "limit is 10000"],
  ])("refuses the hello %j", async (hello, reason) => {
    const sidecar = await startTestSidecar();
    await expect(attachRawHost(sidecar.hosts, hello)).rejects.toThrow(reason);
  });
});
