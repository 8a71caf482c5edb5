import type { Address, BlockRef } from "../../core/chain/values.js";
import type { TransactionBuilder } from "../../core/ports/builder.js";
import type { Chain, ChainInfo } from "../../core/ports/chain.js";
import { isOnChain } from "../../core/ports/chain-reading.js";
import { type Dating, holdAfterFinding, lookAgainAfterMs } from "../../ledger/restore-hold.js";
import { settlementDepthOn } from "../../ledger/settlement-depth.js";
import type { Ports } from "../run-type.js";
import { HistoryReader, pointAt, type Reading } from "./history-reader.js";
import type { SharedRestoreState } from "./restore-state.js";

export interface Surroundings {
  readonly ports: Ports;
  readonly chain: Chain;
  readonly builder: TransactionBuilder;
  readonly state: SharedRestoreState;
  /** The operator's choice, if there is one. */
  readonly settlementDepth?: number;
  readonly maxValidityMs: number;
}

/** The tip of the moment at which a catch-up began, or a later one if that was rolled back. */
export interface Target extends Dating {
  readonly info: ChainInfo;
  readonly settlementDepth: number;
}

interface Wallet {
  readonly reader: HistoryReader;
  readonly firstTryMs: number;
  /** The tip at the last rereading. An index that always trails the tip will have reached it by the next. */
  earlierTip?: BlockRef;
  /** How the last reading that got through ended, and the moment up to which it was whole. */
  last?: { readonly kind: Reading["kind"]; readonly atMs: number };
  underWay?: Promise<Reading["kind"]>;
}

/** Brings wallets up to one moment: a start, a reconnection to the database, or the end of a hold. */
export class CatchUp {
  readonly #wallets = new Map<Address, Wallet>();
  #target?: Promise<Target | undefined>;

  /** With `isNew`, the store was born at that moment, and has nothing to catch up with. */
  constructor(
    private readonly around: Surroundings,
    private readonly momentMs: number,
    private readonly connectionId: string,
    readonly isNew: boolean,
  ) {}

  /** Gives nothing while the backend's tip is from before the moment. */
  async target(): Promise<Target | undefined> {
    this.#target ??= this.#findTarget();
    let target: Target | undefined;
    try {
      target = await this.#target;
      return target;
    } finally {
      if (!target) this.#target = undefined;
    }
  }

  /**
   * Anything but `behind` lets the wallet go on. Calls for one wallet share a reading. One that keeps building is read
   * again now and then, which moves its point on and finds what landed late. With a `maxAgeMs` of 0, the answer
   * is about the present tip.
   */
  read(address: Address, maxAgeMs = lookAgainAfterMs(this.around.maxValidityMs)): Promise<Reading["kind"]> {
    const { ports, chain, builder } = this.around;
    const wallet = this.#wallets.get(address) ?? {
      reader: new HistoryReader(ports.store, chain, builder, address),
      firstTryMs: ports.clock.nowMs(),
    };
    this.#wallets.set(address, wallet);
    wallet.underWay ??= this.#read(wallet, maxAgeMs).finally(() => {
      wallet.underWay = undefined;
    });
    return wallet.underWay;
  }

  /** How long the wallet has been trying to catch up, or 0 if it has caught up. */
  waitedMs(address: Address): number {
    const wallet = this.#wallets.get(address);
    return wallet && !wallet.last ? this.around.ports.clock.nowMs() - wallet.firstTryMs : 0;
  }

  async #read(wallet: Wallet, maxAgeMs: number): Promise<Reading["kind"]> {
    const { ports, chain } = this.around;
    const target = await this.target();
    if (!target) return "behind";
    if (!wallet.last) {
      // A new store has nothing to read. It notes the wallet all the same, so that a copy knows where to look.
      const point = pointAt(wallet.reader.address, { ...target, network: target.info.network, through: target.tip });
      const kind = await (this.isNew
        ? this.#save({ kind: "read", point, found: [] }, target)
        : this.#readThrough(wallet, target, target.tip));
      if (kind === "behind") {
        await this.#dropIfRolledBack(target);
        return kind;
      }
      if (kind === "unavailable")
        ports.log.warn(
          "The backend gives no history for a wallet, so a restore that nobody announced would go unnoticed",
        );
      wallet.last = { kind, atMs: this.momentMs };
    }
    const atMs = ports.clock.nowMs();
    if (Math.abs(atMs - wallet.last.atMs) < maxAgeMs) return wallet.last.kind;
    const { earlierTip } = wallet;
    wallet.earlierTip = await chain.tip();
    const kind = await this.#readThrough(wallet, target, wallet.earlierTip);
    if (kind === "behind" && earlierTip) await this.#readThrough(wallet, target, earlierTip);
    // The wallet has caught up already, so an index that trails today's tip holds no build back.
    wallet.last = { kind: kind === "behind" ? wallet.last.kind : kind, atMs };
    return maxAgeMs === 0 ? kind : wallet.last.kind;
  }

  /** No index will ever reach a block that was rolled back, so the next reading takes a new target. */
  async #dropIfRolledBack({ tip }: Target): Promise<void> {
    if (!(await isOnChain(this.around.chain, tip))) this.#target = undefined;
  }

  async #readThrough({ reader }: Wallet, target: Target, through: BlockRef): Promise<Reading["kind"]> {
    const { birth } = await this.around.state.read();
    const { info, settlementDepth } = target;
    const reading = await reader.read({ network: info.network, birth, through, settlementDepth });
    return reading.kind === "read" ? this.#save(reading, target) : reading.kind;
  }

  async #save({ point, found }: Reading & { kind: "read" }, target: Target): Promise<Reading["kind"]> {
    const { store, clock, log } = this.around.ports;
    const nowMs = clock.nowMs();
    const isSaved = await this.around.state.change(async ({ hold }) =>
      // After a failover, this point would pass over transactions that only the old database knew.
      (await store.connectionId()) === this.connectionId
        ? { wallet: point, found, hold: holdAfterFinding(hold, found, target, nowMs) }
        : undefined,
    );
    if (isSaved && found.length > 0)
      log.warn("The chain has marked transactions of a wallet that this store did not know", { count: found.length });
    return isSaved ? "read" : "behind";
  }

  async #findTarget(): Promise<Target | undefined> {
    const { chain, state, maxValidityMs } = this.around;
    const [info, { hash, height, slot }] = await Promise.all([chain.info(), chain.tip()]);
    const { network, slotZeroMs, slotLengthMs } = info;
    const tip = { hash, height, slot };
    // A backend that is still syncing gives an old tip. Only a block made since the moment shows that it is not.
    const isOld = network !== "devnet" && (slotZeroMs ?? Infinity) + (slot + 1) * slotLengthMs < this.momentMs;
    if (isOld && !this.isNew) return undefined;
    if (this.isNew)
      await state.change(({ birth }) =>
        birth.firstTip ? undefined : { birth: { ...birth, firstTip: { network, ...tip } } },
      );
    const settlementDepth = settlementDepthOn(network, this.around.settlementDepth);
    return { info, tip, settlementDepth, validitySlots: Math.ceil(maxValidityMs / slotLengthMs) };
  }
}
