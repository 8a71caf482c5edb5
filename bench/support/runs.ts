import type { Sideflow } from "@sideflow/sdk";
import { type Run, RunState } from "@sideflow/sdk/v1";

const BATCH = 500;

export async function register({ workflows }: Sideflow, document: string): Promise<{ case: "name"; value: string }> {
  const { name, diagnostics } = await workflows.registerWorkflow({ document });
  if (!name) throw new Error(`A workflow of the benchmark is invalid: ${diagnostics[0]?.message}`);
  return { case: "name", value: name };
}

/** Starts the runs `PREFIX0`, `PREFIX1` and so on, each with its number as `context.key`. */
export async function startMany(client: Sideflow, document: string, prefix: string, count: number): Promise<void> {
  const workflow = await register(client, document);
  for (let from = 0; from < count; from += BATCH) {
    const keys = Array.from({ length: Math.min(BATCH, count - from) }, (_, offset) => from + offset);
    const starts = keys.map((key) => ({
      workflow,
      runId: prefix + key,
      contextJson: `{"key":${key}}`,
      omitHistory: true,
    }));
    const { results } = await client.workflows.startWorkflows({ starts });
    for (const { outcome } of results) if (outcome.case !== "started") throw new Error(outcome.value?.message);
  }
}

export function checkCompleted(run: Pick<Run, "state"> | undefined): void {
  if (run?.state !== RunState.COMPLETED) throw new Error(`A run is ${RunState[run?.state ?? 0]}, not completed`);
}
