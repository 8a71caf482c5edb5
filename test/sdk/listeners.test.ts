import { setImmediate as nextTurn } from "node:timers/promises";
import { completed, pending, stringifyJson } from "@sideflow/sdk";
import { describe, expect, it } from "vitest";
import { statelessHost, workflow } from "./support.js";

const recorder = (calls) => ({
  onWorkflowStarted: ({ status }) => calls.push(`started ${status}`),
  onNodeEntered: (_, node) => calls.push(`entered ${node.id}`),
  onNodeCompleted: (_, node, { output }) => calls.push(`completed ${node.id} ${output.n}`),
  onEdgeFollowed: (_, edge) => calls.push(`edge ${edge.id}`),
  onWorkflowCompleted: ({ status }) => calls.push(status),
  onWorkflowFailed: (_, error) => calls.push(error),
  onWorkflowCancelled: ({ status }) => calls.push(status),
});

describe("listeners", () => {
  it("are told of a run as it goes", async () => {
    const calls = [];
    const { run } = await statelessHost({
      executors: { work: () => completed({ n: 7 }) },
      listeners: [recorder(calls)],
    });
    await run();
    expect(calls.join(", ")).toBe(
      "started running, entered start, edge in, entered act, completed act 7, edge out, entered end, completed",
    );
  });

  it("are told of a failure, with the very exception, and of a cancel", async () => {
    const calls = [];
    const exception = new Error("Boom");
    const executors = { work: () => Promise.reject(exception), park: () => pending() };
    const { run, sideflow, host } = await statelessHost({ executors, listeners: [recorder(calls)] });
    await run();
    expect(calls.at(-1).cause).toBe(exception);
    const document = workflow({ actionType: "park" });
    const instanceJson = stringifyJson(await run(document));
    await sideflow.engine.cancelInstance({ document, instanceJson, host: await host.forCall() });
    expect(calls.at(-1)).toBe("cancelled");
  });

  it("run one after another from a copy of the list, past one that throws", async () => {
    const calls = [];
    const listeners = [
      { onWorkflowStarted: () => nextTurn().then(() => calls.push("slow")) },
      { onWorkflowStarted: () => Promise.reject(new Error("Boom")) },
      { onWorkflowStarted: () => calls.push("last") },
    ];
    const { run, sideflow } = await statelessHost({ executors: { work: () => completed() }, listeners });
    listeners.reverse();
    expect((await run()).status).toBe("completed");
    expect(calls).toEqual(["slow", "last"]);
    expect(await sideflow.nextWarning()).toMatch(/Listener 1 threw on WORKFLOW_STARTED.*Boom/);
  });
});
