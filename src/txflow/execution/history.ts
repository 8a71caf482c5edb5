/** An execution's history: one row for each step, at the step's index, and then bodies and signed bytes as they come. */
import type { Hex } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { Plan } from "../compile/plan.js";
import type { ExecutionError } from "./errors.js";
import type { AttemptState, Earmark, Execution, Inclusion, Step } from "./execution.js";

/** Written when the execution starts, and again whenever the step changes once it has an attempt. */
export interface StepRow {
  readonly kind: "step";
  readonly step: Step;
  /** The outputs that later steps name. Once the step has an attempt, they are in its earmarks instead. */
  readonly named: readonly Omit<Earmark, "coinScope">[];
}

export interface BodyRow {
  readonly kind: "body";
  readonly transaction: BuiltTransaction;
}

export interface SignedRow {
  readonly kind: "signed";
  readonly cbor: Hex;
  /** SHA-256 of the bytes. */
  readonly sha256: string;
}

export interface PlanRow {
  readonly kind: "plan";
  readonly steps: Plan["steps"];
}

export interface RecoveryResult {
  readonly stepId: string;
  readonly attemptNumber: number;
  /** `RECOVERY_REQUIRED` means that it is still unresolved. */
  readonly state: AttemptState;
  readonly transactionHash: Hex;
  readonly resubmitted: boolean;
  readonly error?: ExecutionError;
  /** The block that it was newly seen in. */
  readonly inclusion?: Readonly<Inclusion>;
}

export interface RecoveryRow {
  readonly kind: "recovery";
  /** Absent until the recovery has ended. */
  readonly result?: RecoveryResult;
}

export type Row = StepRow | PlanRow | BodyRow | SignedRow | RecoveryRow;

export function signedRow(cbor: Hex): SignedRow {
  return { kind: "signed", cbor, sha256: sha256(Buffer.from(cbor, "hex")) };
}

export function firstRows({ steps }: Pick<Plan, "steps">): StepRow[] {
  const lastUses = new Map(steps.map(({ id, outputs }) => [id, { outputs, byIndex: new Map<number, number>() }]));
  for (const [user, { spends, reads }] of steps.entries()) {
    for (const { step, output } of [...spends, ...reads]) {
      const producer = lastUses.get(step);
      const outputIndex = producer?.outputs.get(output);
      if (outputIndex !== undefined) producer?.byIndex.set(outputIndex, user);
    }
  }
  return steps.map(({ id }, index) => ({
    kind: "step",
    step: { index, id, status: "PENDING", attempts: [] },
    named: Array.from(lastUses.get(id)?.byIndex ?? [], ([outputIndex, untilStep]) => ({ outputIndex, untilStep })),
  }));
}

/**
 * An execution as its run's own row stores it. A step that has an attempt is there only by its index, so that a commit
 * writes the steps that it changed and not all that are live.
 */
export interface Head extends Omit<Execution, "steps"> {
  readonly steps: readonly (Step | number)[];
}

export function headOf(execution: Execution): Head {
  return { ...execution, steps: execution.steps.map((step) => (step.attempts.length > 0 ? step.index : step)) };
}

/** `read` gives so many rows of the history from an index on. */
export async function executionOf(
  head: Head,
  read: (from: number, count: number) => Promise<Row[]>,
): Promise<Execution> {
  const indexes = head.steps.filter((step) => typeof step === "number");
  const [first = 0, last = -1] = [indexes[0], indexes.at(-1)];
  const rows = indexes.length === 0 ? [] : ((await read(first, last - first + 1)) as StepRow[]);
  return {
    ...head,
    steps: head.steps.map((step) => (typeof step === "number" ? (rows[step - first] as StepRow).step : step)),
  };
}
