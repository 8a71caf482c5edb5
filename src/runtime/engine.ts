import type { Caller } from "../core/run.js";
import { EventLog } from "./event-log.js";
import type { Runtime } from "./runtime.js";
import { Workflows } from "./workflow/workflows.js";

export interface EngineSettings {
  readonly messageRetentionMs: number;
}

export type CancelOutcome = "REQUESTED" | "ALREADY_REQUESTED" | "ALREADY_TERMINAL";

/** Every kind of run on one runtime. */
export class Engine {
  readonly workflows: Workflows;
  readonly events: EventLog;

  constructor(
    readonly runtime: Runtime,
    private readonly settings: EngineSettings,
  ) {
    this.workflows = new Workflows(runtime, undefined as never);
    this.events = new EventLog(runtime);
  }

  async start(): Promise<void> {
    await this.runtime.dispatcher.start();
    this.workflows.messages.startSweeping(this.settings.messageRetentionMs);
  }

  stop(): void {
    this.workflows.messages.stopSweeping();
    this.runtime.dispatcher.stop();
  }

  async cancel(runId: string, caller: Caller): Promise<CancelOutcome> {
    const outcome = await this.workflows.command(runId, { kind: "cancel" }, caller);
    return outcome === "applied" ? "REQUESTED" : "ALREADY_TERMINAL";
  }
}
