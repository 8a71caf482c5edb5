/** Who may spend from a wallet, and what one payment may take. `daily-cap.ts` has the rule that spans payments. */

import type { Authority } from "../core/authority.js";
import { amountsText } from "../core/chain/amounts.js";
import type { SignerRef } from "../core/chain/transaction-plan.js";
import type { Address } from "../core/chain/values.js";
import { credentialOf, type PinnedWallet, type WalletRules } from "../core/chain/wallet.js";
import { Refusal } from "../core/errors.js";
import type { Spending, Transfer } from "./outflow.js";

/** A rule that would be broken, with the figures. */
export interface Breach {
  readonly code: string;
  readonly message: string;
}

/** For a breach that shows before anything is stored. */
export function refuseBreach(breach: Breach | undefined): void {
  if (breach)
    throw new Refusal(breach.code === "WALLET_MAX_PER_DAY" ? "wrong-state" : "forbidden", breach.code, breach.message);
}

/** Says which wallets something would spend from, by whatever names they go. */
export interface Use {
  /** Of the inputs and the collateral. */
  readonly addresses: readonly Address[];
  readonly signers: readonly SignerRef[];
}

export function useOf({ inputs, collateral }: Spending, signers: readonly SignerRef[]): Use {
  return { addresses: [...new Set([...inputs, ...collateral].map(({ address }) => address))], signers };
}

/** That of a payout or a queue, which spends from one address and asks only that wallet to sign. */
export function useOfPayer(ref: string, address: Address): Use {
  return { addresses: [address], signers: [{ ref, scope: "payment" }] };
}

/**
 * The entries whose rules apply. A signature counts as a use, since a stake key can send rewards away without an input.
 * One that is given for a multisig wallet which is being spent from is a use of that wallet only.
 */
export function walletsIn({ addresses, signers }: Use, wallets: readonly PinnedWallet[]): PinnedWallet[] {
  const spentFrom = new Set(addresses.map(credentialOf));
  const spenders = wallets.filter(({ credential }) => spentFrom.has(credential));
  const signing = signers.filter((signer) => !spenders.some((wallet) => signsFor(signer, wallet)));
  return wallets.filter((wallet) => spenders.includes(wallet) || signing.some(({ ref }) => ref === wallet.ref));
}

/** `used` are the entries that `walletsIn` gave. */
export function breachOfAuthority(
  use: Use,
  used: readonly PinnedWallet[],
  authority: Authority = {},
): Breach | undefined {
  const stranger = authority.wallets && unlistedIn(use, used, authority.wallets);
  if (stranger) return notPermitted(stranger);
  return used.map((wallet) => breachOfRoute(wallet, authority)).find(Boolean);
}

/** As much of that as a payer's name alone tells, so that a call can be refused before anything is stored. */
export function breachByName(
  ref: string,
  rules: readonly WalletRules[],
  authority: Authority = {},
): Breach | undefined {
  if (authority.wallets?.includes(ref) === false) return notPermitted(ref);
  const entry = rules.find((wallet) => wallet.ref === ref);
  return entry && breachOfRoute(entry, authority);
}

export function breachOfTransfer(wallet: WalletRules, { address, amounts }: Transfer): Breach | undefined {
  const { ref, allowedRecipients, maxPerPayment = {} } = wallet;
  const recipient = address ?? "deposits, a donation or a burn";
  if (allowedRecipients && !allowedRecipients.some((allowed) => allowed === address)) {
    const message = `${amountsText(amounts)} would go from ${ref} to ${recipient}, which is not in its allowedRecipients`;
    return { code: "WALLET_RECIPIENT_NOT_ALLOWED", message };
  }
  const over = amounts.find(({ unit, quantity }) => quantity > (maxPerPayment[unit] ?? quantity));
  if (!over) return undefined;
  const message = `${amountsText([over])} would go from ${ref} to ${recipient}, and its maxPerPayment is ${maxPerPayment[over.unit]}`;
  return { code: "WALLET_MAX_PER_PAYMENT", message };
}

/** Gives nothing unless a host describes an entry with another payment credential than it is pinned to. */
export function breachOfPin(
  ref: string,
  address: Address | undefined,
  wallets: readonly PinnedWallet[],
): Breach | undefined {
  const entry = wallets.find((wallet) => wallet.ref === ref);
  if (!entry || address === undefined || credentialOf(address) === entry.credential) return undefined;
  const message = `A host describes ${ref} as ${address}, but it is pinned to ${entry.address}. If its key has changed, give the new address in the setting wallets`;
  return { code: "WALLET_MISDESCRIBED", message };
}

function breachOfRoute({ ref, onlyThrough }: WalletRules, { workflows = [] }: Authority): Breach | undefined {
  if (!onlyThrough || onlyThrough.some((name) => workflows.includes(name))) return undefined;
  const message = `${ref} has onlyThrough, so it pays only for runs of ${onlyThrough.join(" or ")}. Start one by its name, once an operator has registered it and all that it runs`;
  return { code: "WALLET_ONLY_THROUGH", message };
}

/** Nothing is spent without a signature, so the signers tell what a token uses even where no entry names the wallet. */
function unlistedIn(
  { addresses, signers }: Use,
  used: readonly PinnedWallet[],
  listed: readonly string[],
): string | undefined {
  const own = used.filter(({ ref }) => listed.includes(ref));
  const isOwn = (credential: string): boolean => own.some((wallet) => wallet.credential === credential);
  // A multisig wallet's signers may have funds of their own, which the token must not reach through them.
  const lenders = addresses.map(credentialOf).every(isOwn) ? own : [];
  const isPermitted = (signer: SignerRef): boolean =>
    listed.includes(signer.ref) ||
    signer.ref.startsWith("policy://") ||
    lenders.some((wallet) => signsFor(signer, wallet));
  return (used.find(({ credential }) => !isOwn(credential)) ?? signers.find((signer) => !isPermitted(signer)))?.ref;
}

function signsFor({ ref, scope }: SignerRef, { signers = [] }: WalletRules): boolean {
  return scope === "payment" && signers.includes(ref);
}

function notPermitted(ref: string): Breach {
  return { code: "WALLET_NOT_PERMITTED", message: `The token that asked for this does not list ${ref} in its wallets` };
}
