/** Which items a transaction of ours pays. */
import type { Hex } from "../../core/chain/values.js";
import type { ItemRow } from "../../core/ports/books-store.js";
import { QUEUED_PAYER, type Store } from "../../core/ports/store.js";
import { batchNumberOf } from "../../payout/batch.js";
import type { StoredItem } from "../../payout/item.js";
import type { Payout } from "../../payout/payout.js";
import type { Payment } from "../../payout/queue/payment.js";
import type { Manifest } from "../../payout/queue/queue.js";
import { readItems } from "../payout/context.js";

export interface Listed extends ItemRow {
  readonly entry: StoredItem;
}

export interface Paying extends Listed {
  readonly outputIndex: number;
}

/** An item names its transaction only once that is settled. Until then its open batch does. */
export async function itemsIn(store: Store, txHash: Hex): Promise<Paying[]> {
  // The batch comes first. If it closes between the two reads, the second finds its items.
  const open = await openBatchItems(store, txHash);
  const paid = (await store.itemsPaidIn(txHash)) as Listed[];
  const proven = paid.map((item) => ({ outputIndex: item.entry.proof?.outputIndex ?? 0, ...item }));
  const byOutput = new Map([...open, ...proven].map((item) => [item.outputIndex, item]));
  return [...byOutput.values()].sort((one, other) => one.outputIndex - other.outputIndex);
}

async function openBatchItems(store: Store, txHash: Hex): Promise<Paying[]> {
  const batchId = await store.bodyOwner(txHash);
  const parentId = batchId === undefined ? undefined : (await store.record(batchId))?.parentId;
  const kind = parentId === undefined ? undefined : (await store.record(parentId))?.kind;
  if (batchId === undefined || parentId === undefined) return [];
  if (kind === "payout") return payoutItems(store, parentId, batchNumberOf(batchId));
  return kind === "queue" ? queuedItems(store, parentId, batchNumberOf(batchId)) : [];
}

async function payoutItems(store: Store, runId: string, number: number): Promise<Paying[]> {
  const payout = (await store.run(runId))?.head as Payout | undefined;
  const batch = payout?.batches.find((open) => open.number === number);
  if (!payout || !batch) return [];
  const payer = payout.terms.fromRef;
  return (await readItems(store, runId, batch.items)).map((item, outputIndex) => ({
    runId,
    payer,
    outputIndex,
    ...item,
  }));
}

async function queuedItems(store: Store, queueId: string, number: number): Promise<Paying[]> {
  const items: Paying[] = [];
  const [manifest] = (await store.history(queueId, number - 1, 1)) as Manifest[];
  for (const [outputIndex, { runId }] of manifest?.members.entries() ?? []) {
    const payment = runId === undefined ? undefined : ((await store.run(runId))?.head as Payment | undefined);
    if (!payment) continue;
    const payer = QUEUED_PAYER + payment.terms.fromRef;
    items.push({ runId: payment.id, index: 0, payer, entry: payment.item, outputIndex });
  }
  return items;
}
