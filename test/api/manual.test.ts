import { readFileSync } from "node:fs";
import { RunState } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { startTestSidecar } from "../support/sidecar.js";
import { instanceOf, post, waitsOf } from "./support.js";

const page = readFileSync(new URL("../../docs/durable-runs.md", import.meta.url), "utf8");

it("takes the run of the manual page on durable runs to its end", async () => {
  const sidecar = await startTestSidecar();
  const { diagnostics } = await sidecar.workflows.registerWorkflow({ document: /```yaml\n(.*?)```/s.exec(page)[1] });
  expect(diagnostics).toEqual([]);
  for (const [, call, body, kind] of page.matchAll(/^\| `(\w+)` \| `(\{.*\})` \| (?:`(\w+)`|nothing) \|$/gm)) {
    expect((await post(sidecar, `WorkflowService/${call}`, JSON.parse(body))).status, call).toBe(200);
    await expect.poll(async () => (await waitsOf(sidecar, "o-7"))[0]?.kind, { timeout: 60_000 }).toBe(kind);
  }
  const { run } = await sidecar.runs.getRun({ runId: "o-7" });
  expect([run.state, instanceOf(run).currentNodeId]).toEqual([RunState.COMPLETED, "shipped"]);
});
