import type { Birth, FoundTransaction } from "../../core/chain/restore.js";
import type { Address, BlockRef, Hex } from "../../core/chain/values.js";
import type { TransactionBuilder } from "../../core/ports/builder.js";
import type { Chain } from "../../core/ports/chain.js";
import type { ChainHistory } from "../../core/ports/chain-history.js";
import { isOnChain } from "../../core/ports/chain-reading.js";
import type { RestoreStore, WalletPoint } from "../../core/ports/restore-store.js";
import { readMark } from "../../ledger/marks.js";

export type Reading =
  | { readonly kind: "read"; readonly point: WalletPoint; readonly found: readonly FoundTransaction[] }
  | { readonly kind: "behind" }
  | { readonly kind: "unavailable" };

export interface Scope {
  readonly network: string;
  readonly birth: Birth;
  readonly through: BlockRef;
  readonly settlementDepth: number;
}

/** Blocks above the point may yet be replaced, so the next reading goes over them again. */
export function pointAt(address: Address, { network, through, settlementDepth }: Omit<Scope, "birth">): WalletPoint {
  return { network, address, height: Math.max(0, through.height - settlementDepth) };
}

/** Looks through one wallet's history for marked transactions that the store does not know. */
export class HistoryReader {
  /** What a reading that was cut short has looked at, so that the next need not ask again. */
  readonly #examined = new Map<Hex, FoundTransaction | undefined>();

  constructor(
    private readonly store: RestoreStore,
    private readonly chain: Chain,
    private readonly builder: TransactionBuilder,
    readonly address: Address,
  ) {}

  async read({ network, birth, through, settlementDepth }: Scope): Promise<Reading> {
    const { store, address } = this;
    const { history } = this.chain;
    if (!history) return { kind: "unavailable" };
    const point = pointAt(address, { network, through, settlementDepth });
    const bornAt = birth.firstTip?.network === network ? birth.firstTip.height - settlementDepth : undefined;
    const fromHeight = Math.min((await store.walletPoint(network, address))?.height ?? bornAt ?? 0, point.height);
    const sinceMs = bornAt === undefined ? birth.createdMs : 0;
    if (birth.firstTip?.network === network) this.chain.remember?.(birth.firstTip);
    const listing = await history.list(address, { fromHeight: Math.max(0, fromHeight), sinceMs, through });
    if (listing.kind !== "listed") return listing;
    const found: FoundTransaction[] = [];
    // A body is stored before it is signed, so looking after the listing finds every one of ours in it.
    for (const hash of await store.unknownAmong(address, listing.txHashes)) {
      const outcome = this.#examined.has(hash) ? this.#examined.get(hash) : await this.#examine(history, hash);
      if (outcome === "gone") return { kind: "behind" };
      this.#examined.set(hash, outcome);
      if (outcome && !(await this.#isBeforeBirth(birth, network, outcome.block))) found.push(outcome);
    }
    this.#examined.clear();
    return { kind: "read", point, found };
  }

  /**
   * What happened before a store was created is not its concern. But if its first tip has been rolled back, the blocks
   * that took that one's place may hold its own payments.
   */
  async #isBeforeBirth({ firstTip }: Birth, network: string, { height }: BlockRef): Promise<boolean> {
    return firstTip?.network === network && height <= firstTip.height && isOnChain(this.chain, firstTip);
  }

  /** Anybody can copy a mark, so it counts only on a valid transaction that names the wallet's own input. */
  async #examine(history: ChainHistory, hash: Hex): Promise<FoundTransaction | "gone" | undefined> {
    const { address, builder } = this;
    const cbor = await history.cbor(hash);
    if (cbor === undefined) return "gone";
    const metadatum = await builder.metadatumOfMark(cbor);
    if (metadatum === undefined) return undefined;
    const inputs = await history.inputs(hash);
    // This comes after the inputs, which a rollback would have left empty.
    const seen = await this.chain.observe(hash);
    if (seen.kind !== "inBlock") return "gone";
    if (!seen.valid || !inputs.some((input) => input.address === address)) return undefined;
    const transaction = await builder.describeSigned(cbor, inputs);
    return { address, mark: readMark(metadatum), block: seen.block, transaction };
  }
}
