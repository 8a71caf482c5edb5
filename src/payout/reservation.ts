/** Holds all that a payout has yet to pay to its wallet's rules at once, so that it is refused whole or not at all. */
import { sumOf } from "../core/chain/amounts.js";
import { type Amount, LOVELACE } from "../core/chain/values.js";
import type { PinnedWallet } from "../core/chain/wallet.js";
import { LIMITS } from "../core/limits.js";
import { pagesOf } from "../core/ranges.js";
import { breachOfCap } from "../ledger/daily-cap.js";
import { type Account, breachOfPayment, nextChargeOn } from "../ledger/spending.js";
import type { Breach } from "../ledger/wallet-rules.js";
import { paymentOf } from "./item.js";
import type { PackOutcome } from "./machine.js";
import type { Purse } from "./next-batch.js";
import type { Packer } from "./packer.js";
import type { Payout } from "./payout.js";
import { Rehearsal } from "./rehearsal.js";

/** What the queued items would take from the wallet, with fees, or the first rule that one of them breaks. */
export async function shareOf(
  { queued }: Payout,
  { packer, purse }: { readonly packer: Packer; readonly purse: Purse },
  wallets: readonly PinnedWallet[],
  giveWay: () => Promise<void>,
): Promise<Amount[] | Breach> {
  let totals: Amount[] = [];
  for (const numbers of pagesOf(queued, LIMITS.pageSize)) {
    for (const item of await packer.list.read(numbers)) {
      const payment = paymentOf(item);
      const breach = breachOfPayment(payment, wallets);
      if (breach) return { ...breach, message: `Item ${JSON.stringify(item.id)}: ${breach.message}` };
      if (payment.address !== packer.address) totals = sumOf([...totals, ...payment.amounts]);
    }
    await giveWay();
  }
  if (!wallets.some(({ maxPerDay }) => maxPerDay?.[LOVELACE] !== undefined)) return totals;
  const cost = await new Rehearsal(packer.withHighestFees(), purse.choices.at(-1) ?? [], giveWay).costOf(queued);
  // A list that cannot be built fails for that reason when its first batch is packed.
  return sumOf([...totals, { unit: LOVELACE, quantity: cost.kind === "cost" ? withSpareFee(cost) : 0n }]);
}

/** The wallet's coins change meanwhile. A batch that needs more inputs holds fewer items, so one more batch may be needed. */
function withSpareFee({ feeLovelace, transactionCount }: { feeLovelace: bigint; transactionCount: number }): bigint {
  return feeLovelace + feeLovelace / BigInt(Math.max(1, transactionCount));
}

/** A payout spends from one address, so `accounts` are all entries for one wallet. */
export function reserve(
  { id, serial }: Payout,
  amounts: readonly Amount[],
  accounts: readonly Account[],
  nowMs: number,
): PackOutcome {
  const key = `${id} reservation ${serial}`;
  const capped = accounts.filter(({ maxPerDay }) => maxPerDay);
  if (!capped[0]) return { kind: "reserved", key, charges: [] };
  const charge = { ...nextChargeOn(capped[0]), key, purpose: key, amounts };
  const breach = capped.map((account) => breachOfCap(account, account.charges, charge, nowMs)).find(Boolean);
  return breach ? refusedFor(breach) : { kind: "reserved", key, charges: [charge] };
}

export function refusedFor({ code, message }: Breach): PackOutcome {
  return { kind: "failed", problem: { code, message: `${message}. So none of the unpaid items was paid` } };
}
