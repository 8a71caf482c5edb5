import { describe, expect, it } from "vitest";
import { HOLD, inSequence } from "./support/documents.js";
import { KITS } from "./support/kits.js";
import { attachHost, startHost } from "./support/programs.js";
import { closedGate, Sidecar, socketAddress, startSidecar } from "./support/sidecar.js";

describe.each(KITS)("$name: crashes", (kit) => {
  async function startHolding() {
    const sidecar = await startSidecar();
    const host = await attachHost(kit, sidecar);
    const gate = closedGate();
    const runId = await sidecar.startWorkflow(inSequence(HOLD), { context: gate });
    const [, key] = await host.waitFor(/^holding (.+)$/m);
    return { sidecar, host, gate, runId, key };
  }

  it("attaches to a sidecar that starts after it", async () => {
    const sidecar = new Sidecar(["serve"], socketAddress());
    startHost(kit, sidecar.address);
    await sidecar.turnOneAway();
    await sidecar.start();
    expect((await sidecar.runWorkflow(inSequence("echo"))).state).toBe("COMPLETED");
  });

  it("is killed in mid-action, and the next host gets the action with the same key", async () => {
    const { sidecar, host, gate, runId, key } = await startHolding();
    await host.stop("SIGKILL");
    gate.open();
    const next = startHost(kit, sidecar.address);
    expect((await sidecar.ended(runId)).state).toBe("COMPLETED");
    await expect.poll(() => next.lines("holding")).toEqual([key]);
  });

  it("comes back by itself after the sidecar is killed, and does not start a running action again", async () => {
    const { sidecar, host, gate, runId, key } = await startHolding();
    await sidecar.process.stop("SIGKILL");
    await sidecar.start();
    await expect.poll(() => sidecar.hosts()).toMatchObject([{ unanswered: 1 }]);
    // Callbacks arrive in order, so by the end of this run the host has seen the redelivery.
    await sidecar.runWorkflow(inSequence("echo"));
    gate.open();
    expect((await sidecar.ended(runId)).state).toBe("COMPLETED");
    expect(host.lines("holding")).toEqual([key]);
  });

  it("delivers an answer that it finished while the sidecar was down", async () => {
    const { sidecar, host, gate, runId, key } = await startHolding();
    await sidecar.process.stop("SIGKILL");
    await sidecar.turnOneAway();
    gate.open();
    await host.waitFor(/^released /m);
    await sidecar.start();
    expect((await sidecar.ended(runId)).state).toBe("COMPLETED");
    expect(host.lines("holding")).toEqual([key]);
  });
});
