import { type Authority, authorityOf } from "../../core/authority.js";
import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import { refusingIfUnanswered } from "../../core/ports/chain.js";
import type { ItemPlace, ItemQuery } from "../../core/ports/store.js";
import type { Caller } from "../../core/run.js";
import type { Signal } from "../../core/signal.js";
import { breachByName, refuseBreach } from "../../ledger/wallet-rules.js";
import type { PayoutCommand } from "../../payout/commands.js";
import { draft, type ItemProblem, requireSealed } from "../../payout/drafting.js";
import { type Item, normalizeAddress } from "../../payout/item.js";
import { UnstoredList } from "../../payout/list.js";
import type { ItemState, Payout, Terms } from "../../payout/payout.js";
import { DEFAULT_PAYOUT_POLICY, type PayoutPolicy } from "../../payout/policy.js";
import type { Preview } from "../../payout/preview.js";
import { pageOf, type Receipt, receiptOf } from "../../payout/receipts.js";
import { admitPayer, admitWindow } from "../../txflow/compile/batch.js";
import type { Child } from "../children.js";
import type { Context } from "../execution/context.js";
import type { Runtime } from "../runtime.js";
import { type ChildJob, descentOf } from "../workflow/children.js";
import type { Leave } from "./as-child.js";
import { payoutChild } from "./as-child.js";
import { KEY_PREFIX, type PayoutType, readItems, storedList } from "./context.js";
import { type EarlierItem, findEarlierItems } from "./earlier-items.js";
import { measureItems, normalPayer, requireOnePage } from "./items.js";
import { preview } from "./payer.js";
import { payoutType } from "./payout-type.js";

export type Draft = Terms & Partial<Pick<Payout, "windowMs" | "name">>;

/** Payouts on a runtime. Constructing it registers their kind of run, so do that before the dispatcher starts. */
export class Payouts {
  readonly #type: PayoutType;
  readonly #dryRuns = new Set<UnstoredList>();

  constructor(
    private readonly runtime: Runtime,
    private readonly context: Context,
    private readonly policy: PayoutPolicy = DEFAULT_PAYOUT_POLICY,
  ) {
    this.#type = payoutType(context, policy);
    runtime.runs.register(this.#type);
  }

  async draft(key: string, written: Draft, caller: Caller = {}): Promise<{ id: string; created: boolean }> {
    const { runs, definitions, ports } = this.runtime;
    const terms = await this.#admit(written);
    const { windowMs, name } = written;
    const id = ports.newId();
    const identity = {
      id,
      name: name ?? "payout",
      startKey: KEY_PREFIX + key,
      requestDigest: sha256(JSON.stringify(terms)),
    };
    const definition = await definitions.save(this.#type, "payout");
    const creation = await runs.create(
      this.#type,
      { ...identity, definition },
      () => draft(id, terms, windowMs, name ?? key),
      caller,
    );
    if (creation.created) return { id, created: true };
    const { existing } = creation;
    const isSame = existing.requestDigest === identity.requestDigest;
    if (isSame && (windowMs === undefined || windowMs === (await this.get(existing.id)).windowMs))
      return { id: existing.id, created: false };
    const message = isSame
      ? `Payout ${existing.id} has this key, with another window. To attach to it, give none`
      : `Payout ${existing.id} has this key, with another payer or another rule for small outputs. A new key pays the list anew`;
    throw new Refusal("conflict", "PAYOUT_KEY_CONFLICT", message);
  }

  async addItems(
    id: string,
    items: readonly Item[],
    caller: Caller = {},
  ): Promise<{ problems: readonly ItemProblem[]; itemCount: number }> {
    return this.#submit(id, { kind: "addItems", candidates: await measureItems(this.context, items) }, caller);
  }

  seal(id: string, expectedCount?: number, caller: Caller = {}): Promise<void> {
    return this.#submit(id, { kind: "seal", expectedCount }, caller);
  }

  async preview(id: string, signal: Signal): Promise<Preview> {
    const payout = await this.get(id);
    requireSealed(payout);
    return refusingIfUnanswered(preview(this.context, storedList(this.runtime.ports.store, payout), signal));
  }

  /** Gives each chunk's problems and then, if there were none, the preview. It stores nothing. */
  async *dryRun(
    written: Draft,
    chunks: AsyncIterable<readonly Item[]>,
    signal: Signal,
  ): AsyncGenerator<{ problems: readonly ItemProblem[]; preview?: Preview }> {
    const list = new UnstoredList(this.runtime.ports.newId(), await this.#admit(written), this.policy);
    this.#dryRuns.add(list);
    try {
      let isSound = true;
      for await (const items of chunks) {
        this.#requireRoomBeside(list);
        const problems = list.add(await measureItems(this.context, items));
        isSound &&= problems.length === 0;
        yield { problems };
      }
      if (isSound)
        yield { problems: [], preview: await refusingIfUnanswered(preview(this.context, list.seal(), signal)) };
    } finally {
      this.#dryRuns.delete(list);
    }
  }

  earlierItems(query: ItemQuery, after: ItemPlace | undefined, limit: number): Promise<EarlierItem[]> {
    requireOnePage("item ids", query.itemIds);
    requireOnePage("addresses", query.addresses);
    const { fromRef, itemIds, addresses } = query;
    const normal = { fromRef: normalPayer(fromRef), itemIds, addresses: addresses.map(normalizeAddress) };
    return findEarlierItems(this.runtime.ports, normal, after, limit);
  }

  /** Tells whether this call started it. */
  async execute(id: string, digest: string, caller: Caller = {}): Promise<boolean> {
    return this.#submit(id, { kind: "execute", digest, ...(await this.#leaveFor(id, authorityOf(caller))) }, caller);
  }

  asChild(id: string, job: ChildJob): Child {
    return payoutChild(this.runtime.ports.store, id, job, () => this.#leaveFor(id, descentOf(job).authority));
  }

  get(id: string): Promise<Payout> {
    return this.runtime.runs.read(this.#type, id, ({ state }) => state);
  }

  /** With no `states`, those of all items. */
  receipts(id: string, afterPosition: number, limit: number, states: readonly ItemState[] = []): Promise<Receipt[]> {
    return this.runtime.runs.read(this.#type, id, async ({ state }) => {
      const items = await readItems(this.runtime.ports.store, id, pageOf(state, afterPosition, limit, states));
      return items.map((item) => receiptOf(state, item));
    });
  }

  async retry(id: string, itemIds: readonly string[], caller: Caller = {}): Promise<void> {
    requireOnePage("item ids", itemIds);
    if (itemIds.length === 0) throw new Refusal("invalid", "PAYOUT_REQUEST_INVALID", "Name at least one item to retry");
    await this.#submit(id, { kind: "retryItems", itemIds }, caller);
  }

  #submit<Reply>(id: string, command: PayoutCommand, caller: Caller): Promise<Reply> {
    return this.runtime.commands.submit(id, command, caller);
  }

  /** A caller who may not spend from the wallet is refused here, so that it cannot spoil a payout that awaits approval. */
  async #leaveFor(id: string, authority: Authority | undefined): Promise<Leave> {
    const { phase, terms, spendingIdentities } = await this.get(id);
    if (phase === "EXECUTED") return { spendingIdentities };
    refuseBreach(breachByName(terms.fromRef, this.context.wallets.rules, authority));
    const identities = await this.#admitPayer(terms.fromRef);
    // A round may last for a day, and a spending identity would stop all other payments for that long.
    if (this.context.wallets.isMultisig(terms.fromRef)) return { spendingIdentities: [], authority, isOneRound: true };
    return { spendingIdentities: identities, authority };
  }

  async #admit({ fromRef, minAda, windowMs }: Draft): Promise<Terms> {
    const { chain, settings } = this.context;
    await this.#admitPayer(fromRef);
    if (windowMs !== undefined)
      admitWindow(windowMs, (await refusingIfUnanswered(chain.info())).slotLengthMs, settings);
    return { fromRef: normalPayer(fromRef), minAda };
  }

  /** Gives the spending identities that it pays from. */
  async #admitPayer(fromRef: string): Promise<readonly string[]> {
    const { network } = await refusingIfUnanswered(this.context.chain.info());
    return admitPayer(fromRef, network, this.context.settings).spendingIdentities;
  }

  /** Dry runs keep their lists in memory, so together they may hold no more than one payout may. */
  #requireRoomBeside(list: UnstoredList): void {
    const held = [...this.#dryRuns].reduce((count, { size }) => count + size, 0);
    if (held === list.size || held < Math.max(this.policy.maxItems, DEFAULT_PAYOUT_POLICY.maxItems)) return;
    throw new Refusal("exhausted", "PAYOUT_DRY_RUNS_FULL", `Dry runs hold ${held} items. Try again when one has ended`);
  }
}
