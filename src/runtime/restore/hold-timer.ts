import { isOpen } from "../../core/chain/restore.js";
import type { BlockRef } from "../../core/chain/values.js";
import { messageOf } from "../../core/errors.js";
import { datedByNextBlock, datedByTip, hasRunOut } from "../../ledger/restore-hold.js";
import type { Surroundings, Target } from "./catch-up.js";

/** The pause between looks grows, since a hold usually lasts a day. It is never much longer than the time that is left. */
const PAUSE_MS = { first: 1_000, growth: 1.5, last: 600_000 };

/** Ends the store's hold once the chain has passed its last slot at the settlement depth. */
export class HoldTimer {
  #cancel?: () => void;
  #isStopped = false;

  constructor(
    private readonly around: Surroundings,
    private readonly target: () => Promise<Target | undefined>,
  ) {}

  /** Does nothing if it is running already. It stops by itself once there is no hold. */
  start(): void {
    if (!this.#cancel) this.#plan(0, PAUSE_MS.first);
  }

  stop(): void {
    this.#isStopped = true;
    this.#cancel?.();
  }

  /** Gives the time that the hold has left at least, or nothing if there is no hold now. */
  async look(): Promise<number | undefined> {
    const { ports, chain, state } = this.around;
    if (!isOpen((await state.read()).hold)) return undefined;
    const target = await this.target();
    if (!target) return 0;
    const { settlementDepth } = target;
    const tip = await chain.tip();
    const blockAt = async (height: number): Promise<BlockRef | undefined> =>
      height < 0 || height > tip.height ? undefined : (await chain.readBlocks(height, 1, []))[0];
    const settled = await blockAt(tip.height - settlementDepth);
    let leftMs: number | undefined;
    await state.change(async ({ hold }) => {
      leftMs = undefined;
      if (!isOpen(hold)) return undefined;
      let dated = hold.untilSlot === undefined ? datedByTip(hold, target) : hold;
      const next = await blockAt((dated.datedAtHeight ?? Infinity) + 1);
      if (next) dated = datedByNextBlock(dated, next, target);
      if (hasRunOut(dated, settled)) return { hold: { ...dated, endedMs: ports.clock.nowMs() } };
      leftMs = ((dated.untilSlot ?? 0) - (settled?.slot ?? 0)) * target.info.slotLengthMs;
      return dated === hold ? undefined : { hold: dated };
    });
    return leftMs;
  }

  #plan(delayMs: number, pauseMs: number): void {
    const { clock, log } = this.around.ports;
    if (this.#isStopped) return;
    this.#cancel = clock.after(delayMs, async () => {
      const leftMs = await this.look().catch((error: unknown) => {
        log.warn("The end of the hold on payments could not be looked for", { error: messageOf(error) });
        return Number.POSITIVE_INFINITY;
      });
      this.#cancel = undefined;
      const nextPauseMs = Math.min(Math.round(pauseMs * PAUSE_MS.growth), PAUSE_MS.last);
      if (leftMs !== undefined) this.#plan(Math.min(pauseMs, Math.max(leftMs, PAUSE_MS.first)), nextPauseMs);
    });
  }
}
