/** A wallet's movements, from the chain, each with what the store knows of it. */
import { timeOf } from "../../core/chain/block-time.js";
import type { Address, BlockRef, Hex } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import { ChainError, refusingIfUnanswered } from "../../core/ports/chain.js";
import type { ChainHistory, HistoryRange } from "../../core/ports/chain-history.js";
import { isOnChain } from "../../core/ports/chain-reading.js";
import { sleep } from "../../core/ports/clock.js";
import { FOR_GOOD } from "../../core/run.js";
import type { Signal } from "../../core/signal.js";
import { creditKey } from "../../deposit/holds.js";
import { type Movement, movementsOf } from "../../ledger/movements.js";
import type { Context } from "../execution/context.js";
import { approversOf } from "../workflow/approvers.js";
import { itemsIn } from "./items.js";

/** An index that trails the tip is waited for so long. */
const INDEX_PATIENCE = { tries: 60, pauseMs: 1_000 };

export interface Period {
  readonly sinceMs: number;
  /** The first moment that is left out. */
  readonly untilMs: number;
}

export interface StatementLine extends Movement {
  readonly timeMs: number;
  readonly txHash: Hex;
  readonly blockHeight: number;
  readonly runId?: string;
  readonly itemId?: string;
  readonly approvers: readonly string[];
}

/** Gives the lines of one transaction at a time, oldest first. It throws if a rollback has made those that it gave wrong. */
export async function* readStatement(
  context: Context,
  address: Address,
  { sinceMs, untilMs }: Period,
  signal: Signal,
): AsyncGenerator<StatementLine[]> {
  const { chain } = context;
  const { history } = chain;
  const { network, slotZeroMs, slotLengthMs } = await refusingIfUnanswered(chain.info());
  if (!history || slotZeroMs === undefined) throw noHistory();
  const through = await refusingIfUnanswered(chain.tip());
  const txHashes = await refusingIfUnanswered(
    list(context, history, address, { fromHeight: 0, sinceMs, through }, signal),
  );

  async function place(txHash: Hex): Promise<{ readonly block: BlockRef; readonly timeMs: number }> {
    const seen = await chain.observe(txHash);
    if (seen.kind !== "inBlock") throw rolledBack();
    // Only the devnet has more to say of a block's time than its slot does.
    const [block = seen.block] = network === "devnet" ? await chain.readBlocks(seen.block.height, 1, []) : [];
    return { block: seen.block, timeMs: timeOf(block, { slotZeroMs: slotZeroMs as number, slotLengthMs }) };
  }

  let last: BlockRef | undefined;
  for (const txHash of txHashes) {
    signal.throwIfAborted();
    const { block, timeMs } = await refusingIfUnanswered(place(txHash));
    if (timeMs >= untilMs || block.height > through.height) break;
    if (timeMs < sinceMs) continue;
    const movements = await refusingIfUnanswered(movementsIn(context, history, address, txHash));
    const lines = await explain(context, txHash, movements);
    if (lines.length > 0) yield lines.map((line) => ({ timeMs, txHash, blockHeight: block.height, ...line }));
    last = block;
    await context.runtime.ports.giveWay();
  }
  if (last && !(await refusingIfUnanswered(isOnChain(chain, last)))) throw rolledBack();
}

async function list(
  { runtime }: Context,
  history: ChainHistory,
  address: Address,
  range: HistoryRange,
  signal: Signal,
): Promise<readonly Hex[]> {
  for (let tried = 0; tried < INDEX_PATIENCE.tries; tried++) {
    const listing = await history.list(address, range);
    if (listing.kind === "listed") return listing.txHashes;
    if (listing.kind === "unavailable") throw noHistory();
    await sleep(runtime.ports.clock, INDEX_PATIENCE.pauseMs, signal);
  }
  throw new ChainError("network", `Its index has not reached the block at ${range.through.height}`);
}

async function movementsIn(
  { builder }: Context,
  history: ChainHistory,
  address: Address,
  txHash: Hex,
): Promise<Movement[]> {
  // The bytes come last. If a rollback had left the inputs empty, they would be gone too.
  const inputs = await history.inputs(txHash);
  const cbor = await history.cbor(txHash);
  if (cbor === undefined) throw rolledBack();
  return movementsOf(address, await builder.readLanded(cbor), inputs);
}

/** A line is the item's that it pays, or the deposit's that it was credited to, or else that of the run that built it. */
async function explain(
  { runtime }: Context,
  txHash: Hex,
  movements: readonly Movement[],
): Promise<Omit<StatementLine, "timeMs" | "txHash" | "blockHeight">[]> {
  const { store } = runtime.ports;
  const builderId = await store.bodyOwner(txHash);
  const items = await itemsIn(store, txHash);
  const approvers = new Map<string | undefined, readonly string[]>([[undefined, []]]);
  const lines = [];
  for (const movement of movements) {
    const { outputIndex, amounts } = movement;
    const item = items.find((paid) => paid.outputIndex === outputIndex);
    const isReceived = outputIndex !== undefined && (amounts[0]?.quantity ?? 0n) > 0n;
    const depositId = isReceived ? await store.holder(FOR_GOOD, creditKey({ txHash, outputIndex })) : undefined;
    const payerId = item?.runId ?? builderId;
    if (payerId !== undefined && !approvers.has(payerId)) approvers.set(payerId, await approversOf(store, payerId));
    lines.push({
      runId: depositId ?? payerId,
      itemId: item?.entry.id,
      approvers: approvers.get(payerId) ?? [],
      ...movement,
    });
  }
  return lines;
}

function noHistory(): Refusal {
  const message = "The chain backend does not give an address's history with its times, so there can be no statement";
  return new Refusal("wrong-state", "HISTORY_UNAVAILABLE", message);
}

function rolledBack(): Refusal {
  const message = "The chain was rolled back while the statement was read, so it is incomplete. Ask again";
  return new Refusal("unavailable", "STATEMENT_ROLLED_BACK", message);
}
