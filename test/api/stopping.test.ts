import { setTimeout as delay } from "node:timers/promises";
import { completed } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { startTestSidecar } from "../support/sidecar.js";
import { graph } from "../workflow/definition/build.js";
import { attachHost, documentAround, inline, refused } from "./support.js";

const HOUR_MS = 3_600_000;

/** Its host's first action tells it to stop. Every action outlasts a turn of the event loop. */
async function stoppedByItsFirstAction() {
  const sidecar = await startTestSidecar();
  const work = async () => {
    void sidecar.stop(HOUR_MS);
    await delay(5);
    return completed();
  };
  return { ...sidecar, host: await attachHost(sidecar, { executors: { work } }) };
}

describe("a sidecar that is stopping", () => {
  it("lets a stateless call finish all its actions", async () => {
    const { engine, host } = await stoppedByItsFirstAction();
    const document = writeJson(graph("start>a a>b b>c c>end"));
    const { instanceJson } = await engine.startInstance({ document, host: await host.forCall() });
    expect(JSON.parse(instanceJson).status).toBe("completed");
  });

  it("gives a waiting start the result of the answer that it took", async () => {
    const { workflows } = await stoppedByItsFirstAction();
    const { run } = await workflows.startWorkflow({
      workflow: inline(documentAround("action")),
      wait: { seconds: 600n },
    });
    expect(run.state).toBe(RunState.COMPLETED);
  });

  it("does not wait out its grace for a start whose run cannot end", async () => {
    const { workflows, stop } = await stoppedByItsFirstAction();
    const start = workflows.startWorkflow({ workflow: inline(graph("start>a a>b b>end")), wait: { seconds: 600n } });
    expect(await refused(start)).toBe("Unavailable SHUTTING_DOWN");
    await stop();
  });
});
