/** Chooses the payments for a queue's next batch. One that cannot be paid is refused or passed over, and the rest go on. */
import { amountsText, excessOf, sumOf } from "../../core/chain/amounts.js";
import { type Amount, LOVELACE, type ProtocolParameters } from "../../core/chain/values.js";
import { rangesOf } from "../../core/ranges.js";
import { PAYMENT_MARK_BYTES } from "../../ledger/marks.js";
import { type Account, breachOfPayment, capsOf } from "../../ledger/spending.js";
import { breachOfAuthority, useOfPayer } from "../../ledger/wallet-rules.js";
import { balanceOf } from "../funds.js";
import { paymentOf } from "../item.js";
import type { ItemList } from "../list.js";
import type { Purse } from "../next-batch.js";
import type { Packer } from "../packer.js";
import type { Problem } from "../policy.js";
import type { Order } from "./payment.js";
import type { Queue } from "./queue.js";

export interface Waiting extends Order {
  readonly runId: string;
}

export interface Surroundings {
  /** Its list is `listOf` the payments that are chosen from. */
  readonly packer: Packer<ItemList>;
  readonly purse: Purse;
  readonly accounts: readonly Account[];
  readonly overheadBytes: number;
  readonly nowMs: number;
  giveWay(): Promise<void>;
}

export interface Selection {
  readonly chosen: readonly Waiting[];
  readonly refused: ReadonlyMap<string, Problem>;
  readonly overheadBytes: number;
}

export function listOf({ id, terms }: Queue, line: readonly Waiting[]): ItemList {
  const items = line.map(({ item }) => ({ ...item, bytes: item.bytes + PAYMENT_MARK_BYTES }));
  return { id, kind: "queue", terms, read: async (ranges) => ranges.flatMap(([from, to]) => items.slice(from, to)) };
}

/** What an output takes from its wallet at the least, if it goes alone. */
export function withLeastFee(amounts: readonly Amount[], { feeFixedLovelace }: ProtocolParameters): Amount[] {
  return sumOf([{ unit: LOVELACE, quantity: feeFixedLovelace }, ...amounts]);
}

/** Sums leave out most of the fee, so the builder has the last word. Where it fails, halving finds the payment at fault. */
export async function select(line: readonly Waiting[], around: Surroundings): Promise<Selection> {
  const { packer, purse, overheadBytes, giveWay } = around;
  const refused = new Map<string, Problem>();
  const places = await screen(line, around, refused);
  // After one is taken out, those behind it are tried alone until one passes, since they may all have the same fault.
  for (let [most, isProbing] = [places.length, false]; places.length > 0; await giveWay()) {
    const packed = await packer.pack(rangesOf(places.slice(0, most)), overheadBytes, purse.choices);
    if (packed.kind === "packed" && isProbing) {
      [most, isProbing] = [places.length, false];
    } else if (packed.kind === "packed") {
      const chosen = places.slice(0, packed.itemCount).map((place) => line[place] as Waiting);
      return { chosen, refused, overheadBytes: packed.overheadBytes };
    } else if (most > 1) {
      most = Math.ceil(most / 2);
    } else {
      const { runId } = line[places.shift() ?? 0] as Waiting;
      if (packed.cause !== "insufficientFunds")
        refused.set(runId, { code: "PAYMENT_BUILD_FAILED", message: packed.message });
      else if (!purse.isContended) refused.set(runId, unaffordable(packed.message));
      isProbing = true;
    }
  }
  return { chosen: [], refused, overheadBytes };
}

/** Gives the places of the payments that can go together, and adds to `refused` those that cannot even go alone. */
async function screen(
  line: readonly Waiting[],
  around: Surroundings,
  refused: Map<string, Problem>,
): Promise<number[]> {
  const { packer, purse, accounts, nowMs, giveWay } = around;
  const { fromRef } = packer.list.terms;
  const use = useOfPayer(fromRef, packer.address);
  const { parameters } = packer.setting;
  const balance = Array.from(balanceOf(purse.choices.at(-1) ?? []), ([unit, quantity]) => ({ unit, quantity }));
  const breachOfCaps = capsOf(accounts, nowMs);

  const places: number[] = [];
  let total: readonly Amount[] = withLeastFee([], parameters);
  for (const [place, { runId, item, authority, mostInBatch }] of line.entries()) {
    const payment = paymentOf(item);
    const [alone, together] = [withLeastFee(payment.amounts, parameters), sumOf([...total, ...payment.amounts])];
    const lacking = excessOf(alone, balance);
    const problem =
      breachOfAuthority(use, accounts, authority) ??
      breachOfPayment(payment, accounts) ??
      breachOfCaps(alone) ??
      (lacking.length > 0 && !purse.isContended ? unaffordable(`${fromRef} lacks ${amountsText(lacking)}`) : undefined);
    // Payments from a batch that was refused go only with each other, so that the one at fault holds up no new ones.
    const isAlike = mostInBatch === line[places[0] ?? place]?.mostInBatch && places.length < (mostInBatch ?? Infinity);
    if (problem) {
      refused.set(runId, problem);
      await giveWay();
    } else if (isAlike && !breachOfCaps(together) && excessOf(together, balance).length === 0) {
      places.push(place);
      total = together;
    }
  }
  return places;
}

function unaffordable(reason: string): Problem {
  return { code: "PAYMENT_INSUFFICIENT_FUNDS", message: `${reason}. Fund the wallet, and resume the payment` };
}
