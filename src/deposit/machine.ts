/** What moves a deposit: its parent's requests, and what the follower finds. */

import { isOnNetwork } from "../core/chain/address.js";
import { excessOf } from "../core/chain/amounts.js";
import { formatOutputRef, type Hex } from "../core/chain/values.js";
import { type JsonObject, jsonObject } from "../core/json/value.js";
import type { Decision, EventDraft, Turn } from "../core/run.js";
import { type Credit, type Deposit, isWaiting, missingFrom } from "./deposit.js";
import { type Arrival, matches } from "./matching.js";
import { amountFields, receivedFields } from "./summary.js";
import type { Terms } from "./terms.js";

/** The amounts, one for each asset of each output, at which a deposit gives up. Its output must fit in a context. */
export const MAX_CREDITED_AMOUNTS = 10_000;

export type Input =
  /** Starts it again with what it has been credited. */
  | { readonly kind: "ask"; readonly askId: string; readonly terms: Terms }
  | { readonly kind: "cancel" }
  /** Its time is up. The sidecar may have been down, so it ends only after a last look at the chain. */
  | { readonly kind: "close" }
  | { readonly kind: "admitted"; readonly serial: number; readonly network: string }
  /** Outputs at its address that no other run has, oldest first. It takes no more of them than it needs. */
  | { readonly kind: "offered"; readonly arrivals: readonly Arrival[] }
  /** All that is settled has been read. `seenUntilMs` is how late a time the backend is known to have caught up with. */
  | { readonly kind: "caughtUp"; readonly serial: number; readonly seenUntilMs: number }
  | { readonly kind: "hindered"; readonly reason: string | undefined }
  | { readonly kind: "rolledBack"; readonly blockHashes: ReadonlySet<Hex> };

type DepositDecision = Decision<Deposit, never>;

export function start(id: string, sinceMs: number, askId: string, terms: Terms, turn: Turn): DepositDecision {
  return begin({ id, terms, sinceMs, phase: "joining", credits: [], askId, serial: 1 }, turn);
}

/** Gives nothing for an input that changes nothing. */
export function decide(deposit: Deposit, input: Input, turn: Turn): DepositDecision | undefined {
  if (input.kind === "ask") return restart(deposit, input, turn);
  if (input.kind === "rolledBack") return takeBack(deposit, input.blockHashes);
  if (!isWaiting(deposit) || ("serial" in input && input.serial !== deposit.serial)) return undefined;
  const { phase, closedMs, hindrance } = deposit;
  switch (input.kind) {
    case "cancel":
      return end(deposit, "cancelled", turn);
    case "close":
      if (hindrance !== undefined) return end(deposit, "cancelled", turn);
      return closedMs === undefined ? decision({ ...deposit, closedMs: turn.nowMs }) : undefined;
    case "admitted":
      return phase === "joining" ? admit(deposit, input.network, turn) : undefined;
    case "offered":
      return phase === "watching" ? take(deposit, input.arrivals, turn) : undefined;
    case "caughtUp": {
      const hasLooked = phase === "watching" && closedMs !== undefined && closedMs <= input.seenUntilMs;
      return hasLooked ? end(deposit, "cancelled", turn) : undefined;
    }
    case "hindered":
      if (input.reason !== undefined && closedMs !== undefined) return end(deposit, "cancelled", turn);
      return input.reason === hindrance ? undefined : decision({ ...deposit, hindrance: input.reason });
  }
}

function begin(deposit: Deposit, turn: Turn): DepositDecision {
  const { address, amounts, memo } = deposit.terms;
  const started = { type: "DEPOSIT_STARTED", details: jsonObject({ address, ...amountFields(amounts), memo }) };
  return afterCredits(deposit, [started], turn);
}

function restart(deposit: Deposit, { askId, terms }: Input & { kind: "ask" }, turn: Turn): DepositDecision | undefined {
  const { id, sinceMs, credits, serial, phase } = deposit;
  const isDone = phase === "completed" && missingFrom({ ...deposit, terms }).length === 0;
  if (askId === deposit.askId || isDone) return undefined;
  return begin({ id, terms, sinceMs, phase: "joining", credits, askId, serial: serial + 1 }, turn);
}

function admit(deposit: Deposit, network: string, turn: Turn): DepositDecision {
  const { address } = deposit.terms;
  if (isOnNetwork(address, network)) return decision({ ...deposit, phase: "watching" });
  const error = { code: "DEPOSIT_OTHER_NETWORK", message: `${address} is not an address of the network ${network}` };
  return end({ ...deposit, error }, "failed", turn);
}

function take(deposit: Deposit, arrivals: readonly Arrival[], turn: Turn): DepositDecision | undefined {
  const { terms, sinceMs, closedMs = Infinity } = deposit;
  const credits = new Map(deposit.credits.map((credit) => [formatOutputRef(credit), credit]));
  const events: EventDraft[] = [];
  let [missing, room] = [missingFrom(deposit), roomIn(deposit)];
  for (const arrival of arrivals) {
    if (missing.length === 0 || room <= 0) break;
    const { txHash, outputIndex, address, amounts, block } = arrival;
    const earlier = credits.get(formatOutputRef(arrival));
    const isWanted = address === terms.address && matches({ sinceMs, memo: terms.memo }, arrival);
    if (!isWanted || block.timeMs > closedMs || (earlier && !earlier.isRolledBack)) continue;
    const credit = {
      txHash,
      outputIndex,
      amounts,
      block: { hash: block.hash, height: block.height, slot: block.slot },
    };
    credits.set(formatOutputRef(credit), credit);
    events.push(creditEvent("DEPOSIT_CREDITED", credit));
    missing = excessOf(missing, amounts);
    room -= amounts.length;
  }
  return events.length === 0 ? undefined : afterCredits({ ...deposit, credits: [...credits.values()] }, events, turn);
}

function afterCredits(deposit: Deposit, events: readonly EventDraft[], turn: Turn): DepositDecision {
  if (missingFrom(deposit).length === 0) return end(deposit, "completed", turn, events);
  if (roomIn(deposit) > 0) return decision(deposit, events);
  const message = `It has been paid in ${deposit.credits.length} outputs, and can take no more. They do not add up to its amount`;
  return end({ ...deposit, error: { code: "DEPOSIT_TOO_MANY_OUTPUTS", message } }, "failed", turn, events);
}

function roomIn({ credits }: Deposit): number {
  return credits.reduce((room, { amounts }) => room - amounts.length, MAX_CREDITED_AMOUNTS);
}

function takeBack(deposit: Deposit, blockHashes: ReadonlySet<Hex>): DepositDecision | undefined {
  const isGone = ({ block, isRolledBack }: Credit): boolean => !isRolledBack && blockHashes.has(block.hash);
  const events = deposit.credits.filter(isGone).map((credit) => creditEvent("DEPOSIT_ROLLED_BACK", credit));
  const credits = deposit.credits.map((credit) => (isGone(credit) ? { ...credit, isRolledBack: true } : credit));
  return events.length === 0 ? undefined : decision({ ...deposit, credits }, events);
}

function end(
  deposit: Deposit,
  phase: "completed" | "cancelled" | "failed",
  { nowMs }: Turn,
  earlier: readonly EventDraft[] = [],
): DepositDecision {
  const details: JsonObject = jsonObject({ ...receivedFields(deposit), ...deposit.error });
  const ended = { ...deposit, phase, closedMs: undefined, hindrance: undefined, endedMs: nowMs };
  return decision(ended, [...earlier, { type: `DEPOSIT_${phase.toUpperCase()}`, details }]);
}

function creditEvent(type: string, { txHash, outputIndex, amounts }: Credit): EventDraft {
  const details = jsonObject({ outputIndex: BigInt(outputIndex), ...amountFields(amounts) });
  return { type, transactionHash: txHash, details };
}

function decision(state: Deposit, events: readonly EventDraft[] = []): DepositDecision {
  return { state, events, history: [] };
}
