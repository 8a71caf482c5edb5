import { createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { connect, parseJson, stringifyJson } from "@sideflow/sdk";
import { type StartWorkflowResponse, WorkflowService } from "@sideflow/sdk/v1";
import { generateLoads } from "../support/load.js";

const address = process.argv.at(-1);
const workflows = process.argv.includes("--unary")
  ? createClient(WorkflowService, createGrpcTransport({ baseUrl: `http://${address}` }))
  : connect(address).workflows;

function contextOf({ run }: StartWorkflowResponse): unknown {
  return run?.detail.case === "workflow" && parseJson<{ context: unknown }>(run.detail.value.instanceJson).context;
}

await generateLoads(async (contexts) => {
  const starts = contexts.map((context) => ({
    workflow: { case: "name", value: "bench" } as const,
    contextJson: stringifyJson(context),
    wait: { seconds: 60n },
    // The peers, too, answer with the result alone.
    omitHistory: true,
  }));
  const [only] = starts;
  if (only && starts.length === 1) return [contextOf(await workflows.startWorkflow(only))];
  const { results } = await workflows.startWorkflows({ starts });
  return results.map(({ outcome }) => (outcome.case === "started" ? contextOf(outcome.value) : outcome.value?.message));
});
