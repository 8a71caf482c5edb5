/** What callers, and a parent workflow, can ask of a payout. */

import { type Cause, isGrave } from "../core/attention.js";
import { Refusal } from "../core/errors.js";
import { sizeOf } from "../core/ranges.js";
import { type HistoryWrite, hasEnded } from "../core/run.js";
import { addItems, type Chunk, seal } from "./drafting.js";
import type { PayoutDecision } from "./events.js";
import type { StoredItem } from "./item.js";
import { type Approval, cancel, execute, resume, retry } from "./machine.js";
import { type Parent, type Payout, runStateOf } from "./payout.js";
import type { PayoutPolicy } from "./policy.js";
import { isExecutable } from "./showing.js";

export type PayoutCommand =
  | { readonly kind: "addItems"; readonly candidates: Chunk["candidates"] }
  | { readonly kind: "seal"; readonly expectedCount?: number }
  /** The reply tells whether this command started it. */
  | ({ readonly kind: "execute" } & Omit<Approval, "policy">)
  /** A workflow's action takes it on and executes it or, when that action asks anew, resumes it. */
  | ({ readonly kind: "ask"; readonly parent: Parent } & Omit<Approval, "policy">)
  | { readonly kind: "cancel" | "resume" }
  /** Cancels it, unless it has been executed. */
  | { readonly kind: "decline" }
  | { readonly kind: "retryItems"; readonly itemIds: readonly string[] };

export const COMMANDS: readonly PayoutCommand["kind"][] = [
  "addItems",
  "seal",
  "execute",
  "ask",
  "cancel",
  "decline",
  "resume",
  "retryItems",
];

export interface Circumstances {
  readonly policy: PayoutPolicy;
  /** Those of the command's items that the payout has. */
  readonly items: readonly HistoryWrite<StoredItem>[];
  readonly reason?: string;
  /** Why one of its batches needs attention, if one does. */
  readonly batchCause?: Cause;
}

interface Outcome {
  readonly decision?: PayoutDecision;
  readonly reply: unknown;
}

/** The ids of the items that a command names. */
export function itemIdsIn(command: PayoutCommand): readonly string[] {
  if (command.kind === "addItems") return command.candidates.map(({ item }) => item.id);
  return command.kind === "retryItems" ? command.itemIds : [];
}

export function obey(payout: Payout, command: PayoutCommand, circumstances: Circumstances): Outcome {
  const outcome = outcomeOf(payout, command, circumstances);
  const { batchCause } = circumstances;
  const { queued } = outcome.decision?.state ?? payout;
  if (!isGrave(batchCause) || sizeOf(queued) <= sizeOf(payout.queued)) return outcome;
  const message = `Batch ${batchCause?.runId} has paid what it was not counted on to pay, so this could pay items twice. See whom it paid, dismiss its attention, and retry only the other items`;
  throw new Refusal("wrong-state", "PAYOUT_PAID_AFTER_ENDING", message);
}

function outcomeOf(payout: Payout, command: PayoutCommand, { policy, items, reason }: Circumstances): Outcome {
  switch (command.kind) {
    case "addItems": {
      const chunk = { candidates: command.candidates, known: items.map(({ entry }) => entry) };
      const { decision, problems } = addItems(payout, chunk, policy);
      return { decision, reply: { problems, itemCount: (decision?.state ?? payout).tally.itemCount } };
    }
    case "seal":
      return { decision: seal(payout, command.expectedCount), reply: undefined };
    case "execute": {
      const decision = execute(payout, { ...command, policy });
      return { decision, reply: decision !== undefined };
    }
    case "ask":
      return { decision: runFor(payout, command.parent, { ...command, policy }), reply: undefined };
    case "cancel": {
      const state = runStateOf(payout);
      if (hasEnded(state) && state !== "RECOVERY_REQUIRED") return { reply: "ALREADY_TERMINAL" };
      return { decision: cancel(payout, reason), reply: "REQUESTED" };
    }
    case "decline":
      return { decision: isExecutable(payout) ? cancel(payout, reason) : undefined, reply: null };
    case "resume":
      return { decision: resume(payout), reply: null };
    case "retryItems": {
      const found = new Set(items.map(({ entry }) => entry.id));
      const unknown = command.itemIds.find((id) => !found.has(id));
      if (unknown === undefined) return { decision: retry(payout, items), reply: null };
      throw new Refusal(
        "not-found",
        "PAYOUT_ITEM_NOT_FOUND",
        `Payout ${payout.id} has no item ${JSON.stringify(unknown.slice(0, 100))}`,
      );
    }
  }
}

export function belongsTo({ parent: owner }: Payout, { id, key }: Pick<Parent, "id" | "key">): boolean {
  return owner?.id === id && owner.key === key;
}

function runFor(payout: Payout, parent: Parent, approval: Approval): PayoutDecision | undefined {
  const owner = payout.parent;
  if (owner && !belongsTo(payout, parent))
    throw new Refusal(
      "conflict",
      "PAYOUT_CHILD_CONFLICT",
      `Another action, of workflow ${owner.id}, executed payout ${payout.id}`,
    );
  const adopted = { ...payout, parent };
  const started = execute(adopted, approval);
  // It may have failed since this very request started it, and that must be reported, not resumed.
  if (owner?.askId === parent.askId) return undefined;
  // What an operator cancelled before any workflow had it stays cancelled.
  return started ?? (owner && resume(adopted)) ?? { state: adopted, events: [], history: [] };
}
