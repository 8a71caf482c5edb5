import type { SlotTimes } from "../../core/chain/block-time.js";
import type { ChainHistory } from "../../core/ports/chain-history.js";
import type { DatedBlock, DepositPoint } from "../../core/ports/deposit-store.js";
import { SCOPES, type Watcher } from "../../deposit/holds.js";
import { settlementDepthOn } from "../../ledger/settlement-depth.js";
import { DEEPEST_ROLLBACK, type View } from "../chain/follower.js";
import type { Context } from "../execution/context.js";
import { ArrivalReader, NO_HISTORY } from "./arrivals.js";
import { inBatches, tell } from "./context.js";
import { takeBackCredits } from "./deep-rollback.js";
import { caughtUpAmong, hinder, type Readers, Round, watchersIn } from "./round.js";
import { SettledBlocks } from "./settled-blocks.js";

/** A public network is all but never this long without a block. A backend whose tip is older is still catching up. */
const LONGEST_GAP_MS = 600_000;

/** The follower's part that serves deposits. It reads only settled blocks, so an ordinary rollback never concerns it. */
export class DepositReading {
  #readers?: Readers & { readonly madeFor: string };

  constructor(private readonly context: Context) {}

  /** `closers` must have been read before the poll that gave `view`. Tells whether there is more to read at once. */
  async readOn({ info, reach }: View, closers: readonly Watcher[]): Promise<boolean> {
    const { runtime, chain, settings } = this.context;
    const { network, slotZeroMs, slotLengthMs } = info;
    const { history } = chain;
    if (!history) return this.#hinderAll(NO_HISTORY);
    if (slotZeroMs === undefined) return this.#hinderAll("the chain backend does not say when its slots begin");
    if (!reach) return false;
    const stored = await runtime.ports.store.depositPoint();
    const readers = this.#readersFor(history, { slotZeroMs, slotLengthMs }, stored?.rewinds ?? 0);
    const standing = stored && (await this.#standingOf(stored.block, readers.blocks, reach.tipHeight));
    if (stored && standing === "gone") return this.#rewind(stored, { slotZeroMs, slotLengthMs }, reach.tipHeight);
    const settledHeight = Math.max(0, reach.tipHeight - settlementDepthOn(network, settings.settlementDepth));
    const settled =
      stored && stored.block.height >= settledHeight ? stored.block : await readers.blocks.at(settledHeight);
    if (!settled || standing === "unknown") return false;

    const round = new Round(
      this.context,
      readers,
      stored ?? { revision: 0, block: settled, watchedHeight: 0, rewinds: 0 },
    );
    if (!(await round.admit(network, settled))) return true;
    const lack = await this.#readForward(round, settled, history);
    if (lack !== undefined) return this.#hinderAll(lack);
    await round.lookBack();
    if (round.point.block.height >= settledHeight && !reach.isPartial) {
      const tip = network === "devnet" || closers.length === 0 ? undefined : await readers.blocks.read(reach.tipHeight);
      await this.#release(closers, network === "devnet" ? Infinity : (tip?.timeMs ?? 0) + LONGEST_GAP_MS);
    }
    return round.hasMore || reach.isPartial;
  }

  /** Gives the reason if the backend cannot. */
  async #readForward(round: Round, settled: DatedBlock, history: ChainHistory): Promise<string | undefined> {
    if (round.point.block.height < settled.height) {
      const reading = await round.readOn(settled);
      return reading.kind === "unavailable" ? reading.reason : undefined;
    }
    // There is nothing to read, but a host's provider that has no history need not wait for a block to say so.
    const [watcher] = history.wholeBlocks ? [] : await watchersIn(this.context, SCOPES.watching, 1);
    const range = { fromHeight: settled.height, sinceMs: 0, through: settled };
    return watcher && (await history.list(watcher.address, range)).kind === "unavailable" ? NO_HISTORY : undefined;
  }

  /** All that is settled has been read, so those whose time is up can end, and the backend hinders nobody. */
  async #release(closers: readonly Watcher[], seenUntilMs: number): Promise<void> {
    const { context } = this;
    await inBatches(await caughtUpAmong(context, closers), ({ runId, serial }) =>
      tell(context.runtime, runId, { kind: "caughtUp", serial, seenUntilMs }),
    );
    await inBatches(await caughtUpAmong(context, await watchersIn(context, SCOPES.hindered)), ({ runId }) =>
      tell(context.runtime, runId, { kind: "hindered", reason: undefined }),
    );
  }

  async #hinderAll(reason: string): Promise<false> {
    for (const scope of [SCOPES.joining, SCOPES.watching])
      await hinder(this.context, await watchersIn(this.context, scope), reason);
    return false;
  }

  /** A shorter chain may only be a backend that is behind. It is another chain if its tip is newer than our block. */
  async #standingOf(block: DatedBlock, blocks: SettledBlocks, tipHeight: number): Promise<"kept" | "gone" | "unknown"> {
    this.context.chain.remember?.(block);
    const found = await blocks.read(Math.min(block.height, tipHeight));
    if (found?.height === block.height) return found.hash === block.hash ? "kept" : "gone";
    return found && found.timeMs > block.timeMs ? "gone" : "unknown";
  }

  /** Where the chain forked is not known, so the point goes back as far as any fork can reach. */
  async #rewind(point: DepositPoint, times: SlotTimes, tipHeight: number): Promise<boolean> {
    const { runtime, chain } = this.context;
    const blocks = new SettledBlocks(chain, times);
    const block = await blocks.at(Math.max(0, Math.min(point.block.height, tipHeight) - DEEPEST_ROLLBACK));
    if (!block) return false;
    runtime.ports.log.warn("The chain has been rolled back past the settlement depth, so deposits are checked again");
    await takeBackCredits(runtime, blocks, block.height, tipHeight);
    const rewound = { revision: point.revision + 1, block, watchedHeight: block.height, rewinds: point.rewinds + 1 };
    await runtime.ports.store.saveDepositProgress({ point: rewound });
    return true;
  }

  #readersFor(history: ChainHistory, times: SlotTimes, rewinds: number): Readers {
    const madeFor = `${times.slotZeroMs} ${times.slotLengthMs} ${rewinds}`;
    if (this.#readers?.madeFor !== madeFor) {
      const blocks = new SettledBlocks(this.context.chain, times);
      this.#readers = { madeFor, blocks, arrivals: new ArrivalReader(this.context, history, blocks) };
    }
    return this.#readers;
  }
}
