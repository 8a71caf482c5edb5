import { setImmediate } from "node:timers/promises";
import { completed, failed } from "@sideflow/sdk";
import { CancelOutcome, ErrorPhase, RunKind, RunState } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { FakeClock } from "../../support/fake-clock.js";
import { attachRawHost } from "../../support/raw-host.js";
import { startTestSidecar } from "../../support/sidecar.js";
import { attachHost, documentAround, inline, instanceOf, refused } from "../support.js";

const RUN = { runId: "run" };
const start = ({ workflows }, type, fields, config) =>
  workflows.startWorkflow({ workflow: inline(documentAround(type, config)), ...RUN, ...fields });

describe("workflow runs", () => {
  it("are read with or without history, and an unknown one is not found", async () => {
    const sidecar = await startTestSidecar();
    const { runs } = sidecar;
    await start(sidecar, "human-task");
    expect(instanceOf((await runs.getRun(RUN)).run).history).toHaveLength(2);
    const { run } = await runs.getRun({ ...RUN, omitHistory: true });
    expect([run, instanceOf(run).history]).toMatchObject([
      { kind: RunKind.WORKFLOW, detail: { value: { historyOffset: 2n } } },
      [],
    ]);
    for (const call of [runs.getRun, runs.awaitRun, runs.cancelRun])
      expect(await refused(call({ runId: "x" }))).toBe("NotFound RUN_NOT_FOUND");
  });

  it("are awaited until the timeout, and then given as they stand", async () => {
    const clock = new FakeClock();
    const sidecar = await startTestSidecar({ clock });
    await start(sidecar, "human-task");
    let answer = null;
    void sidecar.runs.awaitRun({ ...RUN, timeout: { seconds: 5n } }).then((response) => {
      answer = response;
    });
    while (!answer) await clock.advance(1_000, setImmediate);
    expect(answer.run.state).toBe(RunState.WAITING);
    expect(await refused(sidecar.runs.awaitRun({ ...RUN, timeout: { seconds: -1n } }))).toBe(
      "InvalidArgument INVALID_ARGUMENT",
    );
  });

  it("tell those who await them when the sidecar stops", async () => {
    const sidecar = await startTestSidecar();
    await start(sidecar, "human-task");
    const awaiting = refused(sidecar.runs.awaitRun(RUN));
    await sidecar.runs.getRun(RUN);
    await sidecar.stop();
    expect(await awaiting).toBe("Unavailable SHUTTING_DOWN");
  });

  it("are listed newest first, by filter and in pages", async () => {
    const sidecar = await startTestSidecar();
    for (const runId of ["a", "b", "c"]) await start(sidecar, "human-task", { runId });
    await sidecar.runs.cancelRun({ runId: "b" });
    const list = async (filter) => (await sidecar.runs.listRuns(filter)).runs.map(({ id }) => id).join();
    const { nextPageToken: pageToken } = await sidecar.runs.listRuns({ pageSize: 2 });
    const filters = [{ name: "w" }, { pageToken }, { states: [RunState.CANCELLED] }, { kind: RunKind.EXECUTION }];
    expect(await Promise.all(filters.map(list))).toEqual(["c,b,a", "a", "b", ""]);
    expect(await refused(list({ states: [99] }))).toBe("InvalidArgument INVALID_ARGUMENT");
  });

  it("withdraw their action from its host when they are cancelled", async () => {
    const sidecar = await startTestSidecar();
    const host = await attachRawHost(sidecar.hosts, { actionTypes: ["work"] });
    await start(sidecar, "action");
    const callback = await host.next();
    const cancel = async () => (await sidecar.runs.cancelRun(RUN)).outcome;
    expect([await cancel(), await cancel()]).toEqual([CancelOutcome.REQUESTED, CancelOutcome.ALREADY_TERMINAL]);
    expect(await host.nextWithdrawn()).toBe(callback.id);
  });

  it.each(["", "end"])("need attention when they fail, until an operator reopens them at %j", async (targetNodeId) => {
    const sidecar = await startTestSidecar();
    const { runs, recovery } = sidecar;
    const answers = [failed(), completed()];
    await attachHost(sidecar, { executors: { work: () => answers.shift() } });
    const { run } = await start(sidecar, "action", { wait: { seconds: 100n } });
    expect(run).toMatchObject({ needsAttention: true, detail: { value: { error: { phase: ErrorPhase.EXECUTION } } } });
    expect((await recovery.listRunsNeedingAttention({})).runs).toMatchObject([{ id: "run" }]);
    await recovery.retryWorkflow({ ...RUN, targetNodeId });
    expect((await runs.awaitRun(RUN)).run).toMatchObject({ state: RunState.COMPLETED, needsAttention: false });
    expect(answers).toHaveLength(targetNodeId ? 1 : 0);
    expect(await refused(recovery.retryWorkflow(RUN))).toBe("FailedPrecondition RUN_NOT_FAILED");
  });
});
