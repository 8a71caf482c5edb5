import type { BodyWrite } from "../../core/chain/body.js";
import type { Charge, ChargeEnd } from "../../core/chain/charge.js";
import { formatOutputRef, type Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import { type Json, jsonObject } from "../../core/json/value.js";
import { type Decision, type EventDraft, type HistoryWrite, hasEnded, type Turn } from "../../core/run.js";
import type { ExecutionSettings } from "../compile/plan.js";
import { bodyOf } from "./bodies.js";
import { chargeEndsOf } from "./charges.js";
import { type Attempt, currentAttempt, type Execution, isLive, type Step, type Task, type Work } from "./execution.js";
import type { BodyRow, Row } from "./history.js";
import { copyOf, hasSameFields, isSameStep } from "./step-copy.js";

export type ExecutionEventType =
  | "EXECUTION_CREATED"
  | "COMPILATION_COMPLETED"
  | "EXECUTION_QUEUED"
  | "EXECUTION_STARTED"
  | "STEP_STARTED"
  | "SIGNATURES_REQUESTED"
  | "WITNESS_ADDED"
  | "SIGNER_REFUSED"
  | "TRANSACTION_PREPARED"
  | "TRANSACTION_ADOPTED"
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

/** One decision in the making: a copy of the state to change, and the events and rows that go with it. */
export class Draft {
  readonly execution: Execution;
  /** Those of the bodies that it adds. */
  readonly charges: Charge[] = [];
  readonly #events: EventDraft[] = [];
  readonly #history: HistoryWrite<Row>[] = [];
  readonly #archived: Step[] = [];
  /** What each new body spends. */
  readonly #inputs = new Map<Hex, string[]>();

  constructor(
    readonly outline: Outline,
    private readonly before: Execution,
    readonly turn: Turn,
  ) {
    this.execution = { ...before, steps: before.steps.map(copyOf) };
  }

  get settings(): ExecutionSettings {
    return this.execution.request.settings;
  }

  get isActive(): boolean {
    return !hasEnded(this.execution.state);
  }

  /** Only the steps that changed are written. The others stay the very objects that they were. */
  finish(): Decision<Execution, Row> {
    const { execution, before } = this;
    const originals = new Map(before.steps.map((step) => [step.index, step]));
    const bodies: BodyWrite[] = [];
    const chargeEnds: ChargeEnd[] = [];
    const write = (step: Step): Step => {
      const original = originals.get(step.index);
      const isSame = original !== undefined && isSameStep(original, step);
      if (!isSame && step.attempts.length > 0)
        this.#history.push({ index: step.index, entry: { kind: "step", step, named: [] } });
      if (!isSame || execution.state !== before.state) bodies.push(...this.#changedBodies(original, step));
      if (!isSame && original) chargeEnds.push(...chargeEndsOf(original, step, this.turn.nowMs));
      return isSame ? original : step;
    };
    this.#archived.forEach(write);
    execution.steps = execution.steps.map(write);
    return {
      state: execution,
      events: this.#events,
      history: this.#history,
      bodies,
      charges: this.charges,
      chargeEnds,
    };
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

  replace(index: number, entry: Row): void {
    this.#history.push({ index, entry });
  }

  appendBody(row: BodyRow): number {
    this.#inputs.set(row.transaction.hash, row.transaction.inputs.map(formatOutputRef));
    return this.append(row);
  }

  /** Notes that a step is leaving the state, and that from now on only its row has it. */
  archive(step: Step): void {
    this.#archived.push(step);
  }

  /** Call it before an attempt becomes live. An effect's id is never used again, so a new watch needs a new one. */
  ensureWatch(): void {
    const { execution } = this;
    if (!execution.steps.some(({ attempts }) => attempts.some(isLive))) execution.watchSerial = ++execution.serial;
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

  #changedBodies(original: Step | undefined, step: Step): BodyWrite[] {
    // A step may build the bytes of an abandoned attempt again. The later attempt then speaks for the body.
    const latest = new Map(step.attempts.map((attempt) => [attempt.txHash, attempt]));
    return [...latest.values()].flatMap((attempt) => {
      const body = bodyOf(this.execution, step, attempt);
      const earlier = original?.attempts[attempt.number - 1];
      const isSame = original && earlier && hasSameFields(bodyOf(this.before, original, earlier), body);
      return isSame ? [] : [{ body, inputs: this.#inputs.get(attempt.txHash) }];
    });
  }
}

function exact(details: Details): EventDraft["details"] {
  const entries = Object.entries(details).map(([key, value]) => [
    key,
    typeof value === "number" ? BigInt(value) : value,
  ]);
  return jsonObject(Object.fromEntries(entries));
}
