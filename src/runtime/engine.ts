import { Refusal } from "../core/errors.js";
import type { Caller } from "../core/run.js";
import { EventLog } from "./event-log.js";
import { Executions, type ExecutionsOptions } from "./execution/executions.js";
import type { Runtime } from "./runtime.js";
import { Workflows } from "./workflow/workflows.js";

export interface EngineOptions extends ExecutionsOptions {
  readonly messageRetentionMs: number;
}

export type CancelOutcome = "REQUESTED" | "ALREADY_REQUESTED" | "ALREADY_TERMINAL";

/** Every kind of run on one runtime, and the calls that concern more than one kind. */
export class Engine {
  readonly executions: Executions;
  readonly workflows: Workflows;
  readonly events: EventLog;

  constructor(
    readonly runtime: Runtime,
    private readonly options: EngineOptions,
  ) {
    this.executions = new Executions(runtime, options);
    this.workflows = new Workflows(runtime, this.executions.children);
    this.events = new EventLog(runtime);
  }

  async start(): Promise<void> {
    await this.runtime.dispatcher.start();
    this.workflows.messages.startSweeping(this.options.messageRetentionMs);
  }

  stop(): void {
    this.workflows.messages.stopSweeping();
    this.runtime.dispatcher.stop();
  }

  async cancel(runId: string, caller: Caller): Promise<CancelOutcome> {
    switch (await this.runtime.runs.read(undefined, runId, ({ record }) => record.kind)) {
      case "execution":
        return this.executions.cancel(runId, caller);
      case "workflow": {
        const outcome = await this.workflows.command(runId, { kind: "cancel" }, caller);
        return outcome === "applied" ? "REQUESTED" : "ALREADY_TERMINAL";
      }
    }
  }

  /** A parent that has been told of its child's failure may pay by another way, so only that parent may resume it. */
  async resume(executionId: string, caller: Caller): Promise<void> {
    const { parentId, state } = await this.runtime.runs.read(undefined, executionId, ({ record }) => record);
    if (parentId === undefined || state === "COMPLETED") return this.executions.resume(executionId, caller);
    if (!(await this.workflows.allowsResumeOf(parentId, executionId))) {
      const message = `Workflow ${parentId} no longer waits for this child, and would not see it pay. Retry that workflow`;
      throw new Refusal("wrong-state", "CHILD_NOT_AWAITED", message);
    }
    return this.executions.resume(executionId, caller);
  }
}
