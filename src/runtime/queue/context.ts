/** What the parts of the queue's runtime share. */
import { Refusal } from "../../core/errors.js";
import type { Store } from "../../core/ports/store.js";
import { CommitConflict } from "../../core/ports/store.js";
import type { Effect } from "../../core/run.js";
import type { StoredItem } from "../../payout/item.js";
import { lineScope, type Order } from "../../payout/queue/payment.js";
import type { PaymentCommand } from "../../payout/queue/payment-machine.js";
import type { Queue } from "../../payout/queue/queue.js";
import type { Waiting } from "../../payout/queue/selection.js";
import { callerFor } from "../children.js";
import type { Context } from "../execution/context.js";
import type { Job, Performer } from "../run-type.js";

export type QueueJob<E extends Effect> = Job<null, Queue, E>;
export type QueuePerformer<E extends Effect> = Performer<null, Queue, E>;

/** Several transactions' worth, so that a batch is full even if many are passed over. */
const LINE_READ = 1_000;

export function queueKey(fromRef: string): string {
  return `queue:${fromRef}`;
}

export async function readLine(store: Store, fromRef: string): Promise<Waiting[]> {
  return (await store.holds(lineScope(fromRef), LINE_READ)).map(({ runId, data }) => ({ runId, ...(data as Order) }));
}

/** A paid payment's item is there even after retention has deleted its run. */
export async function readItem(store: Store, runId: string): Promise<StoredItem | undefined> {
  return (await store.history(runId, 0, 1))[0] as StoredItem | undefined;
}

/**
 * Sends each payment its command, on condition that the queue's effect is still open, and gives the replies. It waits for
 * all even if one fails, so that none is still on its way when the job is done again.
 */
export async function tellAll(
  { runtime }: Context,
  job: QueueJob<Effect>,
  commands: readonly (readonly [runId: string | undefined, command: PaymentCommand])[],
): Promise<unknown[]> {
  const tell = (runId: string, command: PaymentCommand): Promise<unknown> =>
    runtime.commands.submit(runId, command, callerFor(job)).catch((error: unknown) => {
      if (error instanceof Refusal && error.code === "RUN_NOT_FOUND") return undefined;
      // Another reference's queue has just taken the same id. The second try finds that out.
      if (error instanceof CommitConflict && error.reason === "hold") return tell(runId, command);
      throw error;
    });
  const replies = commands.map(([runId, command]) => (runId === undefined ? undefined : tell(runId, command)));
  await Promise.allSettled(replies);
  return Promise.all(replies);
}
