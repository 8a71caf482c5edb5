/** Looks a payment up by its item's id, its recipient or its transaction. It asks only the store's indexes. */
import type { StoredBody } from "../../core/chain/body.js";
import { type Address, type Amount, formatOutputRef, type Hex } from "../../core/chain/values.js";
import type { PayeeRow } from "../../core/ports/books-store.js";
import { QUEUED_PAYER, type Store, type StoredRun } from "../../core/ports/store.js";
import { includes } from "../../core/ranges.js";
import { FOR_GOOD, type RunKind } from "../../core/run.js";
import type { Deposit } from "../../deposit/deposit.js";
import { creditKey, creditKeyBounds } from "../../deposit/holds.js";
import { normalizeAddress, paymentOf } from "../../payout/item.js";
import { type ItemState, itemStateOf, type Payout } from "../../payout/payout.js";
import { type Payment, reportOf, statesOf } from "../../payout/queue/payment.js";
import type { Context } from "../execution/context.js";
import { itemsIn, type Listed } from "./items.js";

export interface Finding {
  readonly kind: RunKind;
  readonly runId: string;
  /** Absent once retention has deleted the run. */
  readonly name?: string;
  readonly createdMs: number;
  readonly fromRef?: string;
  readonly itemId?: string;
  readonly address?: Address;
  readonly amounts: readonly Amount[];
  readonly state: ItemState | "FAILED";
  /** While it is pending, the transaction that was last built for it. */
  readonly txHash?: Hex;
  readonly outputIndex?: number;
  readonly blockHeight?: number;
}

/** Newest first. An id may look like a hash or an address, so the text is tried as each of the three. */
export async function find(context: Context, written: string, limit: number): Promise<Finding[]> {
  const { store } = context.runtime.ports;
  const text = written.trim();
  const address = normalizeAddress(text);
  const txHash = /^[0-9a-f]{64}$/i.test(text) ? text.toLowerCase() : undefined;
  const items = [
    ...(await store.itemsWith("id", written, limit)),
    ...(text === written ? [] : await store.itemsWith("id", text, limit)),
    ...(await store.itemsWith("address", address, limit)),
    ...(txHash ? await itemsIn(store, txHash) : []),
  ] as Listed[];
  const payees = [
    ...(await store.payeesAt(address, limit)).map((payee) => ({ address, ...payee })),
    ...(txHash ? await store.payeesIn(txHash) : []),
  ];
  const runs = new Map<string, StoredRun | undefined>();
  const findings = txHash ? await creditsIn(store, txHash) : [];
  for (const item of new Map(items.map((each) => [`${each.index} ${each.runId}`, each])).values()) {
    if (!runs.has(item.runId)) runs.set(item.runId, await store.run(item.runId));
    findings.push(await itemFinding(store, item, runs.get(item.runId)));
  }
  for (const payee of new Map(payees.map((each) => [formatOutputRef(each), each])).values())
    findings.push(await payeeFinding(context, payee));
  return findings.sort((one, other) => other.createdMs - one.createdMs).slice(0, limit);
}

async function itemFinding(store: Store, item: Listed, stored: StoredRun | undefined): Promise<Finding> {
  const { runId, index, payer, entry } = item;
  const isQueued = payer.startsWith(QUEUED_PAYER);
  const finding: Finding = {
    kind: isQueued ? "payment" : "payout",
    runId,
    name: stored?.record.name,
    createdMs: (stored?.record ?? (await store.deletedRun(runId)))?.createdMs ?? 0,
    fromRef: isQueued ? payer.slice(QUEUED_PAYER.length) : payer,
    itemId: entry.id,
    state: "PAID",
    ...paymentOf(entry),
    ...entry.proof,
  };
  if (!stored || entry.proof) return finding;
  if (isQueued) {
    const payment = stored.head as Payment;
    const { item: state } = statesOf(payment);
    return { ...finding, state, txHash: reportOf(payment).liveAttempts.at(-1), ...payment.item.proof };
  }
  const payout = stored.head as Payout;
  const txHash = payout.batches.find(({ items }) => includes(items, index))?.liveAttempts.at(-1);
  return { ...finding, state: itemStateOf(payout, index, entry), txHash };
}

async function payeeFinding({ runtime, bodies }: Context, payee: PayeeRow & { address?: Address }): Promise<Finding> {
  const { store } = runtime.ports;
  const [body] = await store.bodies([payee.txHash]);
  return {
    kind: "execution",
    name: (await store.record(payee.runId))?.name,
    address: payee.address ?? (body && (await bodies.unlessDeleted(body))?.outputs[payee.outputIndex]?.address),
    state: stateOf(body),
    blockHeight: body?.settlement === "INCLUDED" ? body.fate?.height : undefined,
    ...payee,
  };
}

/** Retention keeps the payees of a body that it deletes only if that has paid. */
function stateOf(body: StoredBody | undefined): ItemState {
  if (!body || body.settlement === "INCLUDED") return "PAID";
  return body.settlement === undefined ? "PENDING" : "EXPIRED";
}

async function creditsIn(store: Store, txHash: Hex): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { key, runId } of await store.holdsBetween(
    FOR_GOOD,
    ...creditKeyBounds(txHash),
    Number.MAX_SAFE_INTEGER,
  )) {
    const stored = await store.run(runId);
    const deposit = stored?.head as Deposit | undefined;
    const credit = deposit?.credits.find((each) => creditKey(each) === key);
    findings.push({
      kind: "deposit",
      runId,
      name: stored?.record.name,
      createdMs: (stored?.record ?? (await store.deletedRun(runId)))?.createdMs ?? 0,
      address: deposit?.terms.address,
      amounts: credit?.amounts ?? [],
      state: credit?.isRolledBack ? "RECOVERY_REQUIRED" : "PAID",
      txHash,
      outputIndex: Number(key.slice(key.indexOf("#") + 1)),
      blockHeight: credit?.block.height,
    });
  }
  return findings;
}
