/** What an action would pay. Its dialog reads this afresh, and cannot be confirmed without it. */
import type { ExecutionResult } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { api } from "../data/api.js";
import { standingInclusion } from "../execution/fate.js";
import { readFamily } from "../runs/family.js";
import { hasEnded } from "../runs/standing.js";
import { type Share, total, unpaidOf } from "../runs/sums.js";

/** More than one transaction can hold. */
const MOST_OUTPUTS = 1_000;

/** A workflow's stakes are those of the children that it has started, so they are no upper bound. */
export const MAY_PAY_MORE =
  "Payments that have not begun are not counted: the failed node, a for-each's other items and later nodes may pay more.";

export interface Stakes extends Share {
  /** Steps of a TxFlow that have no transaction yet, so that their amounts are not known. */
  readonly unbuiltSteps?: number;
  /** The one recipient, if there is only one. */
  readonly address?: string;
  /** Whether there are child runs that were not read. */
  readonly isPartial?: boolean;
}

/** What going on with a run would pay. For a workflow, that is what its children that have stopped still owe. */
export async function stakesOfRun(runId: string, signal: AbortSignal): Promise<Stakes> {
  const { run, children, hasMoreChildren } = await readFamily(runId, "brief", signal);
  const stopped = children.filter((child) => hasEnded(child) && child.state !== RunState.COMPLETED);
  const all = await Promise.all([run, ...stopped].map((each) => ownStakes(each, signal)));
  const address = run.detail.case === "payment" ? run.detail.value.receipt?.item?.address : undefined;
  return { ...sumOfStakes(all), address, isPartial: hasMoreChildren };
}

export function sumOfStakes(all: readonly Stakes[]): Stakes {
  return { ...total(all), unbuiltSteps: all.reduce((sum, each) => sum + (each.unbuiltSteps ?? 0), 0) };
}

/** What these transactions pay to others, without change and fees. */
export async function stakesOfTransactions(hashes: readonly string[], signal: AbortSignal): Promise<Stakes> {
  const found = await Promise.all(
    hashes.map((text) => api.books.findPayments({ text, limit: MOST_OUTPUTS }, { signal })),
  );
  const outputs = found.flatMap(({ payments }) => payments).filter(({ kind }) => kind !== RunKind.DEPOSIT);
  return total(
    outputs.map(({ amount }) => {
      const tokens = Object.entries(amount?.tokens ?? {}).map(([unit, text]) => ({ unit, quantity: BigInt(text) }));
      return { itemCount: 1, amounts: [{ unit: "lovelace", quantity: amount?.lovelace ?? 0n }, ...tokens] };
    }),
  );
}

/** It leaves the run's children out. The run needs its detail. */
export function ownStakes(run: Run, signal: AbortSignal): Stakes | Promise<Stakes> {
  if (run.detail.case === "execution") return stakesOfSteps(run.detail.value, signal);
  if (run.kind !== RunKind.QUEUE) return unpaidOf(run);
  return stakesOfTransactions(run.waitingFor.map(({ transactionHash }) => transactionHash).filter(Boolean), signal);
}

async function stakesOfSteps({ executionId, attempts }: ExecutionResult, signal: AbortSignal): Promise<Stakes> {
  const { nodes } = await api.runs.getRunDefinition({ runId: executionId }, { signal });
  const unpaid = nodes
    .map(({ id }) => attempts.filter(({ stepId }) => stepId === id))
    .filter((own) => !own.some(standingInclusion));
  const hashes = unpaid.flatMap((own) => own.at(-1)?.transactionHash ?? []);
  return { ...(await stakesOfTransactions(hashes, signal)), unbuiltSteps: unpaid.length - hashes.length };
}
