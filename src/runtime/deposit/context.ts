/** What the parts of the deposit runtime share. */
import { Refusal } from "../../core/errors.js";
import type { Effect } from "../../core/run.js";
import type { Deposit } from "../../deposit/deposit.js";
import { decide, type Input } from "../../deposit/machine.js";
import type { Run, RunType } from "../run-type.js";
import type { Runtime } from "../runtime.js";

/** A deposit's one effect. It wakes the follower, and then rests for as long as the deposit waits. */
export interface WatchEffect extends Effect {
  readonly kind: "watch";
}

/** A deposit has no definition: its terms are in its head. */
export type DepositType = RunType<null, Deposit, WatchEffect>;
export type DepositRun = Run<null, Deposit>;

/** So many runs are changed at once. They share syncs. */
const RUNS_AT_ONCE = 250;

/** Gives the deposit as the input has left it, or nothing if it has ended meanwhile and retention has deleted it. */
export async function tell({ runs }: Runtime, runId: string, input: Input): Promise<Deposit | undefined> {
  try {
    return await runs.update(undefined, runId, (run, turn) => {
      const { state } = run as DepositRun;
      const decision = decide(state, input, turn);
      return { decision, reply: decision?.state ?? state };
    });
  } catch (error) {
    if (error instanceof Refusal && error.code === "RUN_NOT_FOUND") return undefined;
    throw error;
  }
}

export async function inBatches<Item>(items: readonly Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  for (let from = 0; from < items.length; from += RUNS_AT_ONCE)
    await Promise.all(items.slice(from, from + RUNS_AT_ONCE).map(work));
}
