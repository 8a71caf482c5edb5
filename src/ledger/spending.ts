/** Applies the wallets' rules to a body that is about to be stored. */

import type { Authority } from "../core/authority.js";
import { type Charge, OPEN_ENDED } from "../core/chain/charge.js";
import type { Hex } from "../core/chain/values.js";
import type { PinnedWallet, WalletRules } from "../core/chain/wallet.js";
import type { Payment } from "../core/ports/builder.js";
import type { WalletCharges } from "../core/ports/wallet-store.js";
import { breachOfCap, type Cap, capOf } from "./daily-cap.js";
import { outflowOf, type Spending } from "./outflow.js";
import { type Breach, breachOfAuthority, breachOfTransfer, type Use } from "./wallet-rules.js";

/** An entry whose rules apply, with what counts against its cap now. */
export interface Account extends PinnedWallet, WalletCharges {}

export interface Spend extends Pick<Charge, "purpose" | "under"> {
  readonly transaction: Spending & { readonly hash: Hex };
}

/** Two entries with one credential are one wallet, and it is charged once. */
export function chargesFor({ transaction, purpose, under }: Spend, accounts: readonly Account[]): Charge[] {
  const distinct = new Map(accounts.map((account) => [account.credential, account]));
  return [...distinct.values()]
    .map((account) => ({
      ...nextChargeOn(account),
      key: transaction.hash,
      purpose,
      under,
      amounts: outflowOf(account, transaction).total,
    }))
    .filter(({ amounts }) => amounts.length > 0);
}

export function nextChargeOn({ credential, lastSerial }: Account): Pick<Charge, "wallet" | "serial" | "untilMs"> {
  return { wallet: credential, serial: lastSerial + 1, untilMs: OPEN_ENDED };
}

/** Judges one output of a body that is yet to be built. */
export function breachOfPayment(payment: Payment, wallets: readonly WalletRules[]): Breach | undefined {
  return wallets
    .map((wallet) => (wallet.address === payment.address ? undefined : breachOfTransfer(wallet, payment)))
    .find(Boolean);
}

/** The caps of all these entries as one. */
export function capsOf(accounts: readonly Account[], nowMs: number): Cap {
  const caps = accounts.map((account) => capOf(account, account.charges, nowMs));
  return (amounts) => caps.map((cap) => cap(amounts)).find(Boolean);
}

export function breachOfSpend(
  spend: Spend & { readonly use: Use; readonly authority?: Authority },
  accounts: readonly Account[],
  nowMs: number,
): Breach | undefined {
  const charges = chargesFor(spend, accounts);
  const breachAt = (account: Account): Breach | undefined => {
    const { transfers } = outflowOf(account, spend.transaction);
    const charge = charges.find(({ wallet }) => wallet === account.credential);
    return (
      transfers.map((transfer) => breachOfTransfer(account, transfer)).find(Boolean) ??
      (charge && breachOfCap(account, account.charges, charge, nowMs))
    );
  };
  return breachOfAuthority(spend.use, accounts, spend.authority) ?? accounts.map(breachAt).find(Boolean);
}
