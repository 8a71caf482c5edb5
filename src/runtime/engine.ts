import { Refusal } from "../core/errors.js";
import type { RunRecord } from "../core/ports/store.js";
import type { Caller } from "../core/run.js";
import type { PayoutPolicy } from "../payout/policy.js";
import type { Execution } from "../txflow/execution/execution.js";
import { PAYOUT_ACTION_TYPE } from "../workflow/definition/definition.js";
import { dismiss } from "./attention.js";
import { EventLog } from "./event-log.js";
import { Executions, type ExecutionsOptions } from "./execution/executions.js";
import { Payouts } from "./payout/payouts.js";
import type { Runtime } from "./runtime.js";
import { routeChildren } from "./workflow/children.js";
import { Workflows } from "./workflow/workflows.js";

export interface EngineOptions extends ExecutionsOptions {
  readonly messageRetentionMs: number;
  readonly payoutPolicy?: PayoutPolicy;
}

export type CancelOutcome = "REQUESTED" | "ALREADY_REQUESTED" | "ALREADY_TERMINAL";

/** Every kind of run on one runtime, and the calls that concern more than one kind. */
export class Engine {
  readonly executions: Executions;
  readonly payouts: Payouts;
  readonly workflows: Workflows;
  readonly events: EventLog;

  constructor(
    readonly runtime: Runtime,
    private readonly options: EngineOptions,
  ) {
    this.executions = new Executions(runtime, options);
    this.payouts = new Payouts(runtime, this.executions.batches, options.payoutPolicy);
    const children = routeChildren(this.executions.children, { [PAYOUT_ACTION_TYPE]: this.payouts.children });
    this.workflows = new Workflows(runtime, children);
    this.events = new EventLog(runtime);
  }

  async start(): Promise<void> {
    await this.runtime.start();
    this.executions.watches.start();
    this.workflows.messages.startSweeping(this.options.messageRetentionMs);
  }

  stop(): void {
    this.workflows.messages.stopSweeping();
    this.executions.watches.stop();
    this.runtime.stop();
  }

  async cancel(runId: string, caller: Caller): Promise<CancelOutcome> {
    switch ((await this.#steerable(runId)).kind) {
      case "payout":
        return this.payouts.cancel(runId, caller);
      case "execution":
        return this.executions.cancel(runId, caller);
      case "workflow": {
        const outcome = await this.workflows.command(runId, { kind: "cancel" }, caller);
        return outcome === "applied" ? "REQUESTED" : "ALREADY_TERMINAL";
      }
    }
  }

  async resume(runId: string, caller: Caller): Promise<void> {
    const runs = (await this.#steerable(runId)).kind === "payout" ? this.payouts : this.executions;
    return this.workflows.childResumes.ifAwaited(runId, caller, (guarded) => runs.resume(runId, guarded));
  }

  dismiss(runId: string, caller: Caller): Promise<void> {
    return dismiss(this.runtime.ports.store, this.runtime.runs, runId, caller);
  }

  async retryItems(payoutId: string, itemIds: readonly string[], caller: Caller): Promise<void> {
    await this.#steerable(payoutId);
    const retry = (guarded: Caller): Promise<void> => this.payouts.retry(payoutId, itemIds, guarded);
    return this.workflows.childResumes.ifAwaited(payoutId, caller, retry);
  }

  /** A batch's items may have moved to another batch, so resuming it could pay them twice. */
  async #steerable(runId: string): Promise<RunRecord> {
    const { record, state } = await this.runtime.runs.read(undefined, runId, (run) => run);
    if (record.kind !== "execution" || !(state as Execution).request.isBatch) return record;
    const message = `This execution is a batch of payout ${record.parentId}. Cancel or resume that payout instead`;
    throw new Refusal("wrong-state", "PAYOUT_BATCH", message);
  }
}
