import {
  type FoundTransaction,
  type Reconciliation,
  ReconciliationSchema,
  type RestoreHold,
} from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import { invariant } from "../../core/errors.js";
import { type CallerFlags, callerOf } from "../arguments.js";
import { withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import { messageJson, timeText } from "../show/messages.js";
import { tableLines } from "../show/table.js";

/** Otherwise an empty list would pass for proof that nothing was forgotten. */
const UNREAD_WALLETS =
  "A wallet that this copy of the store has never used is read only once a run asks to pay from it";

export async function reconcile(invocation: Invocation<CallerFlags & { release?: boolean }>): Promise<ExitStatus> {
  const { options, output } = invocation;
  if (options.release && !options.reason?.trim()) throw new Misuse("--release needs --reason");
  if (!options.release && options.reason !== undefined) throw new Misuse("--reason goes with --release");
  const { reconciliation } = await withSidecar<{ reconciliation?: Reconciliation }>(invocation, ({ recovery }) =>
    options.release ? recovery.releaseHold(callerOf(options)) : recovery.reconcile({}),
  );
  invariant(reconciliation, "the sidecar's answer is empty");
  const { hold, transactions, problem } = reconciliation;
  output.result(messageJson(ReconciliationSchema, reconciliation), [
    holdLine(hold),
    ...(problem ? [`Not every wallet could be read. ${problem}`] : []),
    ...transactionLines(transactions),
    ...(hold?.active ? [UNREAD_WALLETS] : []),
  ]);
  return EXIT.success;
}

function holdLine(hold: RestoreHold | undefined): string {
  if (!hold) return "Payments are not held";
  const { active, cause, since, untilSlot, endedAt, releasedBy, releaseReason } = hold;
  if (releaseReason)
    return `The hold was released at ${timeText(endedAt)} by ${releasedBy || "an operator"}: ${releaseReason}`;
  if (!active) return `The hold ran out at ${timeText(endedAt)}`;
  const why = cause === "backup" ? "the store was opened from a backup" : "the store had forgotten a transaction";
  const until =
    untilSlot === undefined ? "The backend has yet to give a tip" : `It ends once slot ${untilSlot} is settled`;
  return `Payments are held since ${timeText(since)}, because ${why}. ${until}`;
}

function transactionLines(transactions: readonly FoundTransaction[]): string[] {
  if (transactions.length === 0) return ["No forgotten transaction has been found"];
  const rows = transactions.map(({ transactionHash, blockHeight, wallet, runId, holdsWallet }) => {
    const unexplained = holdsWallet ? "none; it holds its wallet" : "none; released";
    return [transactionHash, String(blockHeight), runId || unexplained, wallet];
  });
  return tableLines([["TRANSACTION", "BLOCK", "MATCH", "WALLET"], ...rows]);
}
