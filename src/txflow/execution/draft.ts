import type { Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import { type Json, jsonObject } from "../../core/json/value.js";
import { type Decision, type EventDraft, type HistoryWrite, hasEnded, type Turn } from "../../core/run.js";
import type { ExecutionSettings } from "../compile/plan.js";
import { type Attempt, currentAttempt, type Execution, type Step, type Task, type Work } from "./execution.js";
import type { Row } from "./history.js";

export type ExecutionEventType =
  | "EXECUTION_CREATED"
  | "COMPILATION_COMPLETED"
  | "EXECUTION_QUEUED"
  | "EXECUTION_STARTED"
  | "STEP_STARTED"
  | "TRANSACTION_PREPARED"
  | "TRANSACTION_SUBMITTING"
  | "TRANSACTION_SUBMITTED"
  | "TRANSACTION_IN_BLOCK"
  | "CONFIRMATION_DEPTH_CHANGED"
  | "TRANSACTION_CONFIRMED"
  | "STEP_COMPLETED"
  | "STEP_FAILED"
  | "TRANSACTION_ROLLBACK_SUSPECTED"
  | "TRANSACTION_ROLLED_BACK"
  | "EXECUTION_COMPLETED"
  | "EXECUTION_FAILED"
  | "EXECUTION_CANCELLED"
  | "RECOVERY_REQUIRED"
  | "RECOVERY_STARTED"
  | "RECOVERY_COMPLETED"
  | "EXECUTION_RESUMED"
  | "ATTEMPT_ABANDONED";

/** Numbers are whole, and are written as integers. */
type Details = Readonly<Record<string, Json | undefined>>;

/** What the machine needs of a definition. It is kept out of the head, which must not grow with the flow. */
export interface Outline {
  readonly steps: readonly { readonly id: string }[];
}

/** One decision in the making: a copy of the head to change, and the events and history rows that go with it. */
export class Draft {
  readonly execution: Execution;
  readonly #events: EventDraft[] = [];
  readonly #history: HistoryWrite<Row>[] = [];

  constructor(
    readonly outline: Outline,
    execution: Execution,
    readonly turn: Turn,
  ) {
    this.execution = { ...execution, steps: execution.steps.map(copyOf) };
  }

  get settings(): ExecutionSettings {
    return this.execution.request.settings;
  }

  get isActive(): boolean {
    return !hasEnded(this.execution.state);
  }

  get decision(): Decision<Execution, Row> {
    return { state: this.execution, events: this.#events, history: this.#history };
  }

  emit(type: ExecutionEventType, details?: Details): void {
    this.#events.push({ type, details: details && exact(details) });
  }

  emitFor(stepId: string, txHash: Hex | undefined, type: ExecutionEventType, details?: Details): void {
    this.#events.push({ type, stepId, transactionHash: txHash, details: details && exact(details) });
  }

  /** Gives the row's index. */
  append(entry: Row): number {
    const index = this.execution.historyLength++;
    this.#history.push({ index, entry });
    return index;
  }

  /** Moves a step out of the head, to its own row. */
  archive(step: Step): void {
    this.#history.push({ index: step.index, entry: { kind: "step", step, named: [] } });
  }

  /** Closes the effect of the work so far, and opens one for this task. */
  begin(task: Task): void {
    this.execution.work = { ...task, serial: ++this.execution.serial };
  }

  /** The work that an effect's outcome answers. The runtime passes on no outcome of an effect that has closed. */
  work<Kind extends Work["kind"]>(kind: Kind): Work & { readonly kind: Kind } {
    const { work } = this.execution;
    invariant(work?.kind === kind, `an outcome of ${kind} came while the work was ${work?.kind}`);
    return work as Work & { readonly kind: Kind };
  }

  step(index: number): Step {
    const step = this.execution.steps.find((open) => open.index === index);
    invariant(step, `step ${index} is not in the head`);
    return step;
  }

  /** A step, and the attempt that it counts on. */
  attemptAt(index: number): { readonly step: Step; readonly attempt: Attempt } {
    const step = this.step(index);
    const attempt = currentAttempt(step);
    invariant(attempt, `step ${step.id} has no attempt`);
    return { step, attempt };
  }
}

/** Copies all that is not `readonly`. It is many times faster than `structuredClone`, which tells in a long pipeline. */
function copyOf(step: Step): Step {
  const attempts = step.attempts.map((attempt) => ({
    ...attempt,
    ...(attempt.doubt && { doubt: { ...attempt.doubt } }),
    inclusions: attempt.inclusions.map((inclusion) => ({ ...inclusion })),
  }));
  return { ...step, attempts };
}

function exact(details: Details): EventDraft["details"] {
  const entries = Object.entries(details).map(([key, value]) => [
    key,
    typeof value === "number" ? BigInt(value) : value,
  ]);
  return jsonObject(Object.fromEntries(entries));
}
