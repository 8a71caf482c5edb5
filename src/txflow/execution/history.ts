/** An execution's history: one row for each step, at the step's index, and then bodies and signed bytes as they come. */
import type { Hex } from "../../core/chain/values.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { Plan } from "../compile/plan.js";
import type { Earmark, Step } from "./execution.js";

/** Enough to find an attempt of any run, and its body. */
export interface AttemptRef {
  readonly runId: string;
  readonly stepIndex: number;
  readonly txHash: Hex;
  readonly bodyRow: number;
}

/** Written when the execution starts, and again when the step leaves the head. In between, the head has the step. */
export interface StepRow {
  readonly kind: "step";
  readonly step: Step;
  /** The outputs that later steps name. */
  readonly named: readonly Omit<Earmark, "coinScope">[];
}

export interface BodyRow {
  readonly kind: "body";
  readonly transaction: BuiltTransaction;
  /** Our own attempts, of any run, that it descends from directly and that were live when it was built. */
  readonly parents: readonly AttemptRef[];
}

export interface SignedRow {
  readonly kind: "signed";
  readonly cbor: Hex;
  /** SHA-256 of the bytes. */
  readonly sha256: string;
}

export type Row = StepRow | BodyRow | SignedRow;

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
