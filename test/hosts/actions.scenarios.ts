import { ErrorPhase, ResultStatus, WaitKind } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { HOLD, inflate, inSequence } from "./support/documents.js";
import { KITS } from "./support/kits.js";
import { attachHost } from "./support/programs.js";
import { closedGate, socketAddress, startSidecar } from "./support/sidecar.js";

describe.each(KITS)("$name: actions", (kit) => {
  async function start(address = undefined) {
    const sidecar = await startSidecar(["serve"], address);
    return { sidecar, host: await attachHost(kit, sidecar) };
  }

  it("says what it offers, and tells an executor which visit it serves", async () => {
    const { sidecar } = await start();
    const [{ hello }] = await sidecar.hosts();
    expect(hello).toMatchObject({ name: kit.name, maxConcurrent: 4, executorProvider: true, chainProvider: false });
    expect(hello.errorHandlers.toSorted()).toEqual(["legacy", "structured", "throwing"]);

    const runId = await sidecar.startWorkflow(inSequence({ id: "who", actionType: "identify" }));
    const { context } = await sidecar.ended(runId);
    const { visits } = await sidecar.client.workflows.listHistory({ runId });
    const { visitId } = visits.find(({ entryJson }) => JSON.parse(entryJson).nodeId === "who");
    expect(context).toEqual({
      nodeId: "who",
      runId,
      visitId,
      attempt: 1,
      idempotencyKey: expect.stringContaining(runId),
    });
  });

  it("keeps numbers and text exact, over a Unix socket", async () => {
    const { sidecar } = await start(socketAddress());
    const numbers = ["9007199254740993", "-9223372036854775809", "123456789012345678901234567890", "2.0", "2", "0.1"];
    const values = `[${numbers},"é ☃ 😀 <\\"\\n>",null,true,{"nested":[1.0]}]`;
    const workflow = inSequence({ actionType: "echo", inputs: { echoed: "context.values" } });
    const { instanceJson } = await sidecar.runWorkflow(workflow, { context: `{"values":${values}}` });
    expect(instanceJson).toContain(`"echoed":${values}`);
  });

  it("asks the provider for an action type that nobody lists", async () => {
    const { sidecar } = await start();
    const provided = await sidecar.runWorkflow(inSequence({ actionType: "provided", inputs: { answer: "6 * 7" } }));
    expect(provided).toMatchObject({ state: "COMPLETED", context: { answer: 42 } });

    const { error: none } = await sidecar.runWorkflow(inSequence("unknown"));
    expect(none).toMatchObject({
      phase: ErrorPhase.EXECUTOR_LOOKUP,
      message: "No executor found for action type: unknown",
    });

    const { error: threw } = await sidecar.runWorkflow(inSequence("unprovidable"));
    expect(threw).toMatchObject({ phase: ErrorPhase.EXECUTOR_LOOKUP, cause: { message: "lookup broke" } });
  });

  it("parks on a pending result until a call completes the node", async () => {
    const { sidecar } = await start();
    const runId = await sidecar.startWorkflow(inSequence("pend"));
    const waits = async () => (await sidecar.client.runs.getRun({ runId })).run.waitingFor;
    await expect.poll(waits).toMatchObject([{ kind: WaitKind.COMPLETION }]);
    await sidecar.client.workflows.completeNode({ runId, nodeId: "pend", result: { status: ResultStatus.COMPLETED } });
    expect(await sidecar.ended(runId)).toMatchObject({ state: "COMPLETED" });
  });

  it("runs four callbacks at once, and frees the place of one that is withdrawn", async () => {
    const { sidecar, host } = await start();
    const context = closedGate();
    const runIds = [];
    while (runIds.length < 6) runIds.push(await sidecar.startWorkflow(inSequence(HOLD), { context }));
    await expect.poll(() => host.lines("holding")).toHaveLength(4);

    const [firstKey] = host.lines("holding");
    const cancelled = runIds.find((runId) => firstKey.includes(runId));
    await sidecar.client.runs.cancelRun({ runId: cancelled });
    await expect.poll(() => host.lines("holding")).toHaveLength(5);
    expect(host.lines("withdrawn")).toEqual([firstKey]);

    context.open();
    for (const runId of runIds) {
      expect((await sidecar.ended(runId)).state).toBe(runId === cancelled ? "CANCELLED" : "COMPLETED");
    }
    expect(host.lines("holding")).toHaveLength(6);
  });

  it("carries payloads near the limits, and fails a bigger one by name while the stream lives on", async () => {
    const { sidecar } = await start();
    const [{ id }] = await sidecar.hosts();

    // The padding takes the callback well past the 4 MiB that a gRPC client accepts by default.
    const bytes = LIMITS.dataBytes - 1024;
    const echo = { actionType: "echo", inputs: { text: "context.text" }, padding: "x".repeat(2_000_000) };
    const near = await sidecar.runWorkflow(inSequence(inflate(bytes), echo));
    expect(near.error).toBeUndefined();
    expect(near.context.text).toHaveLength(bytes);

    const { error } = await sidecar.runWorkflow(inSequence(inflate(LIMITS.rpcMessageBytes)));
    expect(error).toMatchObject({ phase: ErrorPhase.EXECUTION, message: expect.stringMatching(/16777216|16 MiB/) });

    expect((await sidecar.runWorkflow(inSequence("echo"))).state).toBe("COMPLETED");
    expect(await sidecar.hosts()).toMatchObject([{ id }]);
  });
});
