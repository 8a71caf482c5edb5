import type { Caller } from "../core/run.js";
import type { PayoutPolicy } from "../payout/policy.js";
import { DEPOSIT_ACTION_TYPE, PAYMENT_ACTION_TYPE, PAYOUT_ACTION_TYPE } from "../workflow/definition/definition.js";
import type { CancelChoice } from "../workflow/durable/contract.js";
import { Deposits } from "./deposit/deposits.js";
import { EventLog } from "./event-log.js";
import { Executions, type ExecutionsOptions } from "./execution/executions.js";
import { MissingHosts } from "./missing-hosts.js";
import { Payouts } from "./payout/payouts.js";
import { Payments } from "./queue/payments.js";
import type { Runtime } from "./runtime.js";
import { Schedules } from "./schedule/schedules.js";
import type { ChildOf } from "./workflow/children.js";
import { Workflows } from "./workflow/workflows.js";

export interface EngineOptions extends ExecutionsOptions {
  readonly messageRetentionMs: number;
  readonly hostPatienceMs?: number;
  readonly payoutPolicy?: PayoutPolicy;
}

export type CancelOutcome = "REQUESTED" | "ALREADY_REQUESTED" | "ALREADY_TERMINAL";

/** Every kind of run on one runtime, and the calls that concern more than one kind. */
export class Engine {
  readonly executions: Executions;
  readonly payouts: Payouts;
  readonly payments: Payments;
  readonly deposits: Deposits;
  readonly workflows: Workflows;
  readonly schedules: Schedules;
  readonly events: EventLog;
  readonly #missingHosts?: MissingHosts;

  constructor(
    readonly runtime: Runtime,
    private readonly options: EngineOptions,
  ) {
    this.executions = new Executions(runtime, options);
    this.payouts = new Payouts(runtime, this.executions.context, options.payoutPolicy);
    this.payments = new Payments(this.executions.context);
    this.deposits = new Deposits(this.executions.context);
    const parts = new Map<string, { asChild: ChildOf }>([
      [PAYOUT_ACTION_TYPE, this.payouts],
      [PAYMENT_ACTION_TYPE, this.payments],
      [DEPOSIT_ACTION_TYPE, this.deposits],
    ]);
    this.workflows = new Workflows(runtime, (id, job) =>
      (parts.get(job.effect.actionType) ?? this.executions).asChild(id, job),
    );
    this.schedules = new Schedules(runtime, this.workflows.starts);
    this.events = new EventLog(runtime);
    if (options.hostPatienceMs) this.#missingHosts = new MissingHosts(runtime, options.hostPatienceMs);
  }

  async start(): Promise<void> {
    await this.runtime.start();
    await this.executions.open();
    this.deposits.polling.wake();
    this.#missingHosts?.start();
    this.workflows.messages.startSweeping(this.options.messageRetentionMs);
  }

  stop(): void {
    this.workflows.messages.stopSweeping();
    this.executions.close();
    this.deposits.polling.stop();
    this.#missingHosts?.stop();
    this.runtime.stop();
  }

  /** The answer only acknowledges the request. The run tells where it stopped. */
  async cancel(runId: string, caller: Caller = {}, compensation?: CancelChoice): Promise<CancelOutcome> {
    const command = { kind: "cancel", compensation };
    const { commands } = this.runtime;
    const reply = await commands.submit<CancelOutcome | "applied" | "unchanged" | "alreadyEnded">(
      runId,
      command,
      caller,
    );
    if (reply === "applied") return "REQUESTED";
    if (reply === "unchanged") return "ALREADY_REQUESTED";
    return reply === "alreadyEnded" ? "ALREADY_TERMINAL" : reply;
  }

  /** Does nothing to an execution, payout or payment that is running or has completed. */
  async resume(runId: string, caller: Caller = {}): Promise<void> {
    await this.runtime.commands.submit(runId, { kind: "resume" }, caller);
  }
}
