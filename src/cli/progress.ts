/** The line that tells a person at a terminal how a run stands, while a command waits for it. */
import { setTimeout as sleep } from "node:timers/promises";
import { StepStatus } from "../../gen/ts/sideflow/v1/execution_pb.js";
import type { Run } from "../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../gen/ts/sideflow/v1/run_state_pb.js";
import type { Sideflow } from "./client.js";
import type { Output } from "./io.js";
import { present } from "./runs.js";

/** What a run waits for can change with no event, as when a host takes its callback, so the run is read again. */
const REFRESH_MS = 1_000;

export async function withProgress<Result>(
  { runs }: Sideflow,
  output: Output,
  runId: string,
  work: Promise<Result>,
): Promise<Result> {
  if (!output.hasTerminal) return work;
  const done = new AbortController();
  const { signal } = done;
  const startMs = Date.now();

  async function refresh(): Promise<void> {
    while (!signal.aborted) {
      // A fault is the work's to report, or to ride out.
      const reply = await runs.getRun({ runId, omitHistory: true }, { signal }).catch(() => undefined);
      if (signal.aborted) return;
      output.status(reply ? progressLine(present(reply.run), Date.now() - startMs) : "");
      await sleep(REFRESH_MS, undefined, { signal }).catch(() => {});
    }
  }

  void refresh();
  try {
    return await work;
  } finally {
    done.abort();
    output.status("");
  }
}

function progressLine({ state, detail, waitingFor: [wait, ...others] }: Run, elapsedMs: number): string {
  const steps = detail.case === "execution" ? detail.value.steps : [];
  const completed = steps.filter(({ status }) => status === StepStatus.COMPLETED).length;
  const parts = [
    `[${Math.floor(elapsedMs / 1_000)}s] ${RunState[state]}`,
    completed > 0 && `${completed} ${completed === 1 ? "step" : "steps"} done`,
    wait && `waiting for ${wait.description}`,
    others.length > 0 && `and ${others.length} more`,
  ];
  return parts.filter(Boolean).join(", ");
}
