/** Judges a payment before anything of it is stored, so that a refusal leaves its id free. */
import type { Authority } from "../../core/authority.js";
import type { Hex } from "../../core/chain/values.js";
import { refusingIfUnanswered } from "../../core/ports/chain.js";
import { FOR_GOOD } from "../../core/run.js";
import { Underway } from "../../core/underway.js";
import type { Cap } from "../../ledger/daily-cap.js";
import { breachOfPayment, capsOf } from "../../ledger/spending.js";
import { breachByName, refuseBreach, useOfPayer } from "../../ledger/wallet-rules.js";
import type { StoredItem } from "../../payout/item.js";
import { paymentMarkOf } from "../../payout/queue/found-payments.js";
import { claimKey } from "../../payout/queue/payment.js";
import { type PaymentRequest, storedItemOf } from "../../payout/queue/request.js";
import { withLeastFee } from "../../payout/queue/selection.js";
import { admitPayer } from "../../txflow/compile/batch.js";
import type { Context } from "../execution/context.js";
import { measureItems } from "../payout/items.js";

interface Standing {
  /** Its payment credential, once that is known. */
  readonly wallet?: Hex;
  readonly cap?: Cap;
}

export class Admission {
  /** Payments that come together share one reading of the day's charges. */
  readonly #reading = new Underway<Standing>();

  constructor(private readonly context: Context) {}

  async admit({ fromRef, item }: PaymentRequest): Promise<StoredItem> {
    const { chain, settings } = this.context;
    admitPayer(fromRef, (await refusingIfUnanswered(chain.info())).network, settings);
    return (await measureItems(this.context, [item])).map(storedItemOf)[0] as StoredItem;
  }

  /** Goes by the reference's own entry. The queue and the ledger judge the payment in full when its turn comes. */
  async refuseByRules(fromRef: string, item: StoredItem, authority: Authority | undefined): Promise<void> {
    const { wallets, chain } = this.context;
    const entries = wallets.rules.filter(({ ref }) => ref === fromRef);
    refuseBreach(breachByName(fromRef, entries, authority));
    if (entries.length === 0) return;
    const parameters = await refusingIfUnanswered(chain.parameters());
    const { wallet, cap } = await this.#reading.share(fromRef, () => this.#standingOf(fromRef));
    const breach = breachOfPayment(item, entries) ?? cap?.(withLeastFee(item.amounts, parameters));
    if (breach && !(wallet && (await this.#mayHavePaid(wallet, item)))) refuseBreach(breach);
  }

  async #standingOf(fromRef: string): Promise<Standing> {
    const { wallets, runtime } = this.context;
    const pinned = await wallets.pinned();
    const entry = pinned.find(({ ref }) => ref === fromRef);
    if (!entry) return {};
    const accounts = await wallets.accountsFor(useOfPayer(fromRef, entry.address), pinned);
    return { wallet: entry.credential, cap: capsOf(accounts, runtime.ports.clock.nowMs()) };
  }

  /** Under another reference, or before a restore. That very payment may be what has filled the cap. */
  async #mayHavePaid(wallet: Hex, item: StoredItem): Promise<boolean> {
    const { store } = this.context.runtime.ports;
    if (await store.holder(FOR_GOOD, claimKey(wallet, item.id))) return true;
    const { birth } = await store.readRestoreState();
    return birth !== undefined && (await store.foundPaying([paymentMarkOf(birth.secret, wallet, { item })])).length > 0;
  }
}
