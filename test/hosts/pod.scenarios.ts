/** The sidecar's own manners. Any kit shows them, so they run with the first one only. */
import { describe, expect, it } from "vitest";
import { MAX_CALLBACK_BYTES } from "../../src/host/attached-host.js";
import { HOLD, inflate, inSequence } from "./support/documents.js";
import { KITS } from "./support/kits.js";
import { attachHost } from "./support/programs.js";
import { closedGate, startSidecar } from "./support/sidecar.js";

const [kit] = KITS;

describe("the sidecar in a pod", () => {
  // The limit leaves no room for a timeout of minutes, such as TCP's own.
  it("gives a frozen host's action to another, and keeps the idle ones attached", { timeout: 60_000 }, async () => {
    const sidecar = await startSidecar();
    const frozen = await attachHost(kit, sidecar);
    const context = closedGate();
    const runId = await sidecar.startWorkflow(inSequence(HOLD), { context });
    const [, key] = await frozen.waitFor(/^holding (.+)$/m);
    const idle = [];
    for (const each of KITS) idle.push(await attachHost(each, sidecar));
    const [, ...idleIds] = (await sidecar.hosts()).map(({ id }) => id);

    frozen.child.kill("SIGSTOP");
    context.open();
    expect((await sidecar.ended(runId)).state).toBe("COMPLETED");
    await expect.poll(() => idle.flatMap((host) => host.lines("holding"))).toEqual([key]);
    // They have been silent for longer than the one that was dropped.
    expect((await sidecar.hosts()).map(({ id }) => id)).toEqual(idleIds);
  });

  it("fails one oversized callback by name, while the others flow", async () => {
    const sidecar = await startSidecar();
    await attachHost(kit, sidecar);
    const [{ id }] = await sidecar.hosts();
    const context = closedGate();
    const held = await sidecar.startWorkflow(inSequence(HOLD), { context });

    // The handler's callback holds the instance, with four copies of this text: three in its history.
    const outputs = ["a", "b", "c"].map((nodeId) => inflate(4_000_000, nodeId));
    const { instanceJson } = await sidecar.client.engine.startInstance({
      document: JSON.stringify(inSequence(...outputs, "fail")),
      host: { hostId: id, errorHandler: "structured" },
    });
    expect(JSON.parse(instanceJson).failureReason).toContain(`more than the limit of ${MAX_CALLBACK_BYTES}`);

    context.open();
    expect((await sidecar.ended(held)).state).toBe("COMPLETED");
    expect(await sidecar.hosts()).toMatchObject([{ id }]);
  });

  it("on SIGTERM delivers nothing new, takes the outstanding answer, and exits 0", async () => {
    const sidecar = await startSidecar(["serve", "--shutdown-grace", "5m"]);
    const host = await attachHost(kit, sidecar);
    const context = closedGate();
    const runId = await sidecar.startWorkflow(inSequence(HOLD, { ...HOLD, id: "next" }), { context });
    const [, key] = await host.waitFor(/^holding (.+)$/m);

    const stopped = sidecar.process.stop("SIGTERM");
    await expect.poll(async () => (await fetch(`http://${sidecar.process.http}/readyz`)).status).toBe(503);
    context.open();
    expect((await stopped).status).toBe(0);
    await host.stop("SIGKILL");
    expect(host.lines("holding")).toEqual([key]);

    await sidecar.start();
    const { run } = await sidecar.client.runs.getRun({ runId });
    expect(run.waitingFor).toMatchObject([{ nodeId: "next" }]);
  });
});
