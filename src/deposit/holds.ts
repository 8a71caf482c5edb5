/** The holds by which the follower finds deposits without loading them, and by which an output stays one run's. */
import { type Address, formatOutputRef, type OutputRef } from "../core/chain/values.js";
import { FOR_GOOD, type Hold } from "../core/run.js";
import { type Deposit, isWaiting } from "./deposit.js";

/** The key of a hold in `watching` is its address. */
export const SCOPES = {
  joining: "deposits:joining",
  watching: "deposits:watching",
  closing: "deposits:closing",
  hindered: "deposits:hindered",
} as const;

/** A waiting deposit, as each of those holds describes it. */
export interface Watcher {
  readonly runId: string;
  readonly serial: number;
  readonly address: Address;
  readonly sinceMs: number;
  readonly memo?: string;
}

export interface CreditNote {
  readonly height: number;
}

const CREDIT_PREFIX = "credit:";

export function creditKey(output: OutputRef): string {
  return CREDIT_PREFIX + formatOutputRef(output);
}

/** The keys of a transaction's credits, or of all credits, lie between these two. */
export function creditKeyBounds(txHash = ""): [after: string, before: string] {
  return [CREDIT_PREFIX + txHash, `${CREDIT_PREFIX}${txHash}~`];
}

export function watcherOf({ runId, data }: Hold & { readonly runId: string }): Watcher {
  return { runId, ...(data as Omit<Watcher, "runId">) };
}

export function holdsOf(deposit: Deposit): Hold[] {
  const { phase, terms, serial, sinceMs, closedMs, hindrance } = deposit;
  const credits = deposit.credits.map((credit): Hold => {
    const data: CreditNote = { height: credit.block.height };
    return { scope: FOR_GOOD, key: creditKey(credit), exclusive: true, data };
  });
  if (!isWaiting(deposit)) return credits;
  const data: Omit<Watcher, "runId"> = { serial, address: terms.address, sinceMs, memo: terms.memo };
  const hold = (scope: string, key = String(serial)): Hold => ({ scope, key, exclusive: false, data });
  return [
    ...credits,
    phase === "joining" ? hold(SCOPES.joining) : hold(SCOPES.watching, terms.address),
    ...(closedMs === undefined ? [] : [hold(SCOPES.closing)]),
    ...(hindrance === undefined ? [] : [hold(SCOPES.hindered)]),
  ];
}
