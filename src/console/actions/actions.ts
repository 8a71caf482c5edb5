/** What an operator can do to a run, each with the words that say what will follow. */
import type { DescMethod } from "@bufbuild/protobuf";
import { type Attempt, AttemptState } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { type Payout, PayoutService, type Receipt } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { RecoveryService } from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import {
  CancelOutcome,
  CompensationChoice,
  type GraphNode,
  type Run,
  RunKind,
  RunService,
} from "../../../gen/ts/sideflow/v1/run_pb.js";
import { api } from "../data/api.js";
import { words } from "../data/format.js";
import { cancelOf } from "../runs/standing.js";
import { shareOf } from "../runs/sums.js";
import { cancelling, compensating, goingOn, judging, type Outcome, payingItem, untilItMoves } from "./outcomes.js";
import { MAY_PAY_MORE, type Stakes, stakesOfRun, stakesOfTransactions } from "./stakes.js";

export interface Action {
  /** What a token must allow. */
  readonly method: DescMethod;
  readonly label: string;
  readonly title: string;
  /** The id or hash of what it acts on. */
  readonly subject: string;
  readonly effects: readonly string[];
  /** For an action that moves money. `lead` says how sure the figures are. */
  readonly stakes?: { readonly lead: string; read(signal: AbortSignal): Promise<Stakes> };
  readonly isDestructive?: boolean;
  /** What the operator must accept first. */
  readonly risk?: string;
  readonly choice?: { readonly label: string; readonly options: readonly (readonly [value: string, text: string])[] };
  perform(caller: { actor: string; reason: string; requestId: string }, choice: string): Promise<Outcome>;
}

async function afterCancel(runId: string, { outcome }: { outcome: CancelOutcome }): Promise<Outcome> {
  if (outcome !== CancelOutcome.ALREADY_TERMINAL) return cancelling(runId);
  return untilItMoves(runId, { tone: "warning", text: "The run had ended already. Nothing was cancelled." });
}

export function cancel({ id, kind }: Run, nodes: readonly GraphNode[]): Action {
  const plain: Action = {
    method: RunService.method.cancelRun,
    label: "Cancel run",
    title: "Cancel this run?",
    subject: id,
    isDestructive: true,
    effects: [
      kind === RunKind.WORKFLOW
        ? "The workflow ends at once and for good. Its tasks close, and its children are cancelled."
        : "It stops at its next safe point, and builds no more transactions.",
      "Nothing is undone. A transaction that has been signed may still land.",
    ],
    perform: async (caller) => afterCancel(id, await api.runs.cancelRun({ runId: id, ...caller })),
  };
  if (!nodes.some(({ compensation, workflow }) => compensation || workflow)) return plain;
  return {
    ...plain,
    effects: [
      "The workflow stops for good. Its tasks close, and its children are cancelled.",
      "Completed visits that have a compensation are undone, newest first, in sub-workflows too. Actions under way and live transactions are awaited first.",
      "Where undoing could be wrong, the run asks for attention instead.",
    ],
    choice: {
      label: "Compensations",
      options: [
        [String(CompensationChoice.UNSPECIFIED), "Run them"],
        [String(CompensationChoice.FORCE), "Run them, even where that could be wrong"],
        [String(CompensationChoice.SKIP), "Skip them, and end at once"],
      ],
    },
    perform: async (caller, choice) =>
      afterCancel(id, await api.runs.cancelRun({ runId: id, compensation: Number(choice), ...caller })),
  };
}

export function retryCompensation({ id }: Run): Action {
  return {
    method: RecoveryService.method.retryWorkflow,
    label: "Retry",
    title: "Retry this compensation?",
    subject: id,
    effects: ["It is tried again with the same inputs and idempotency key, and the older ones follow."],
    async perform(caller) {
      await api.recovery.retryWorkflow({ runId: id, ...caller });
      return compensating(id);
    },
  };
}

export function retry({ id }: Run, nodes: readonly GraphNode[]): Action {
  const targets = nodes.filter(({ type }) => type !== "start");
  return {
    method: RecoveryService.method.retryWorkflow,
    label: "Retry",
    title: "Retry this workflow?",
    subject: id,
    effects: [
      "The workflow reopens, and its retry counts and timeouts start again. An action that was under way is delivered again.",
      "Where it failed, a payment goes on with the same child run, and skips what is paid.",
      MAY_PAY_MORE,
      "Going on at another node may skip checks and approvals, or repeat a payment that has completed.",
    ],
    stakes: { lead: "The payments that it has begun still owe", read: (signal) => stakesOfRun(id, signal) },
    choice: {
      label: "Go on",
      options: [["", "Where it failed"], ...targets.map((node) => [node.id, `At ${node.name || node.id}`] as const)],
    },
    async perform(caller, targetNodeId) {
      await api.recovery.retryWorkflow({ runId: id, targetNodeId, ...caller });
      return goingOn(id, "The workflow was reopened");
    },
  };
}

const PARTS: Partial<Record<RunKind, readonly [whole: string, part: string]>> = {
  [RunKind.PAYOUT]: ["payout", "item"],
  [RunKind.QUEUE]: ["queue", "payment"],
  [RunKind.PAYMENT]: ["payment", "payment"],
};

export function resume(run: Run): Action {
  const { id, kind } = run;
  const [whole, part] = PARTS[kind] ?? ["execution", "step"];
  return {
    method: RecoveryService.method.resumeExecution,
    label: "Resume",
    title: `Resume this ${whole}?`,
    subject: id,
    effects: [
      kind === RunKind.PAYMENT
        ? "It goes back into its wallet's queue, and is paid if the wallet's funds and rules allow."
        : `It reads the chain again, skips the ${part}s that are paid, and pays all that remain.`,
      "A transaction that may be out is sent again as it is. A new one is built only if both cannot land.",
      `No ${part} can be paid twice, unless it has been paid by other means or had an attempt abandoned.`,
      ...(cancelOf(run) ? ["This takes back the cancel."] : []),
    ],
    stakes: {
      lead: kind === RunKind.QUEUE ? "Its open batches pay" : "This pays",
      read: (signal) => stakesOfRun(id, signal),
    },
    async perform(caller) {
      await api.recovery.resumeExecution({ executionId: id, ...caller });
      return goingOn(id, `The ${whole} was resumed`);
    },
  };
}

/** A resume of a payout that somebody cancelled. */
export function payTheRest(payout: Run): Action {
  const action = resume(payout);
  const aboutParent = "Its workflow has ended, and stays so. Make sure that it has not paid these items another way.";
  return {
    ...action,
    label: "Pay the rest",
    title: "Pay the rest of this cancelled payout?",
    effects: payout.parentRunId ? [...action.effects, aboutParent] : action.effects,
  };
}

export function dismiss({ id, attention }: Run): Action {
  return {
    method: RecoveryService.method.dismissAttention,
    label: "Dismiss",
    title: "Has this been dealt with?",
    subject: id,
    effects: [
      `${attention?.message} (${attention?.code})`,
      "This run and all its descendants stop asking for attention, until there is a new cause.",
      "Nothing is resumed or undone. Only work that an internal fault stopped is tried again.",
    ],
    async perform(caller) {
      await api.recovery.dismissAttention({ runId: id, ...caller });
      return judging(id, (run) => (run.attention ? undefined : { tone: "quiet", text: "The cause was dismissed." }));
    },
  };
}

export function recover(executionId: string, { stepId, attemptNumber, transactionHash }: Attempt): Action {
  return {
    method: RecoveryService.method.recoverAttempt,
    label: "Recover",
    title: `Recover attempt ${attemptNumber} of ${stepId}?`,
    subject: transactionHash,
    effects: [
      "The transaction is looked up on the chain. If it is absent and has not expired, the same signed bytes are sent again, and may then pay.",
      "Nothing new is built, so no step can be paid twice.",
      "The execution stays stopped until it is resumed.",
    ],
    stakes: { lead: "The transaction pays", read: (signal) => stakesOfTransactions([transactionHash], signal) },
    async perform(caller) {
      const found = await api.recovery.recoverAttempt({ executionId, stepId, attemptNumber, ...caller });
      if (found.error) {
        const text = `Still unresolved: ${found.error.message} (${found.error.code})`;
        return untilItMoves(executionId, { tone: "warning", text });
      }
      const finding = found.resubmitted
        ? "The same transaction was sent again."
        : `The transaction was found: ${words(AttemptState[found.state]).toLowerCase()}.`;
      return untilItMoves(executionId, { tone: "busy", text: `${finding} Resume the execution to go on.` });
    },
  };
}

export function abandon(executionId: string, { stepId, attemptNumber, transactionHash }: Attempt): Action {
  return {
    method: RecoveryService.method.abandonAttempt,
    label: "Abandon",
    title: `Abandon attempt ${attemptNumber} of ${stepId}?`,
    subject: transactionHash,
    isDestructive: true,
    effects: [
      "You declare that this transaction will never land. It is no longer watched, sent or guarded against.",
      "This does not recall it, and cannot be undone.",
      "Resuming, or waiting for it to expire, is always safe. This is not.",
    ],
    risk: "I accept that if it lands after its step is built again, the step is paid twice.",
    async perform(caller) {
      await api.recovery.abandonAttempt({ executionId, stepId, attemptNumber, ...caller });
      return untilItMoves(executionId, { tone: "warning", text: "The attempt was abandoned." });
    },
  };
}

export function retryItem(payout: Payout, receipt: Receipt): Action {
  const { id: itemId = "", address } = receipt.item ?? {};
  return {
    method: PayoutService.method.retryPayoutItems,
    label: "Retry",
    title: "Pay this item after all?",
    subject: itemId,
    effects: [
      "No earlier transaction for this item can land, so it goes into a new one. Other items stay as they are.",
      "Make sure that it has not been paid by other means.",
    ],
    stakes: { lead: "This pays", read: async () => ({ ...shareOf(receipt), address }) },
    async perform(caller) {
      await api.payouts.retryPayoutItems({ payoutId: payout.id, itemIds: [itemId], ...caller });
      return payingItem(payout, itemId);
    },
  };
}
