import type { Address } from "../../core/chain/values.js";
import type { DatedBlock, DepositPoint, DepositProgress, LookBack } from "../../core/ports/deposit-store.js";
import { SCOPES, type Watcher, watcherOf } from "../../deposit/holds.js";
import { DEEPEST_ROLLBACK } from "../chain/follower.js";
import type { Context } from "../execution/context.js";
import type { ArrivalReader, Reading } from "./arrivals.js";
import { inBatches, tell } from "./context.js";
import { credit } from "./crediting.js";
import type { SettledBlocks } from "./settled-blocks.js";

const JOINERS_AT_ONCE = 10_000;
const LOOK_BACKS_AT_ONCE = 20_000;

export interface Readers {
  readonly blocks: SettledBlocks;
  readonly arrivals: ArrivalReader;
}

/**
 * One round of reading for deposits. The addresses share the stored point, but for those that a look-back has yet to
 * bring up to it. Outputs are credited first and the progress is stored afterwards, so a crash only repeats some reading.
 * Each write names the point's revision, so of several sidecars only one goes on from it.
 */
export class Round {
  /** Whether there is more to read at once. */
  hasMore = false;

  constructor(
    private readonly context: Context,
    private readonly readers: Readers,
    public point: DepositPoint,
  ) {}

  /**
   * Notes from which block each new deposit's address must be read. It always stores the point anew, so that no other
   * sidecar can go on with a reading that began before it knew of them. Tells whether all have been admitted.
   */
  async admit(network: string, settled: DatedBlock): Promise<boolean> {
    const { runtime } = this.context;
    const joiners = await watchersIn(this.context, SCOPES.joining, JOINERS_AT_ONCE);
    // The blocks that were made while nobody waited are passed over.
    const isUnwatched = (await watchersIn(this.context, SCOPES.watching, 1)).length === 0;
    if (joiners.length === 0 && !isUnwatched) return true;
    const block = isUnwatched && settled.height > this.point.block.height ? settled : this.point.block;
    const lookBacks: LookBack[] = [];
    for (const { address, sinceMs } of joiners) {
      const nextHeight = await this.readers.blocks.heightSince(sinceMs, block);
      if (nextHeight <= block.height) lookBacks.push({ address, nextHeight });
    }
    if (joiners.length > 0) await this.#save({ block, watchedHeight: block.height }, { lookBacks });
    else if (block !== this.point.block) await this.#save({ block });
    await inBatches(joiners, ({ runId, serial }) => tell(runtime, runId, { kind: "admitted", serial, network }));
    this.hasMore = joiners.length === JOINERS_AT_ONCE;
    return !this.hasMore;
  }

  /** An address that is behind is left to its look-back, so that its outputs are offered in their order. */
  async readOn(settled: DatedBlock): Promise<Reading> {
    const { store } = this.context.runtime.ports;
    const nextHeight = this.point.block.height + 1;
    const sought = async (limit: number): Promise<LookBack[]> =>
      (await store.heldKeys(SCOPES.watching, limit)).map((address) => ({ address, nextHeight }));
    const reading = await this.readers.arrivals.read(nextHeight, settled, sought);
    if (reading.kind !== "read") return reading;
    const { arrivals, through } = reading;
    const behind = await store.behindAmong([...new Set(arrivals.map(({ address }) => address))]);
    await credit(
      this.context,
      arrivals.filter(({ address }) => !behind.has(address)),
    );
    await this.#save({ block: through, watchedHeight: through.height });
    this.hasMore ||= through.height < settled.height;
    return reading;
  }

  /** The look-backs that are nearly done get a step of their own, so that they need not wait for a long one. */
  async lookBack(): Promise<void> {
    const { store } = this.context.runtime.ports;
    for (let floor of [this.point.block.height - DEEPEST_ROLLBACK, 0]) {
      for (;;) {
        const lookBacks = await store.lookBacks(floor, LOOK_BACKS_AT_ONCE);
        if (!lookBacks[0] || (await this.#step(lookBacks))) break;
        floor = lookBacks[0].nextHeight + 1;
      }
    }
  }

  /** Gives false if the backend cannot serve the lowest of them. */
  async #step(lookBacks: readonly LookBack[]): Promise<boolean> {
    const { store } = this.context.runtime.ports;
    const last = this.point.block;
    const watchers = (await store.holdsOn(SCOPES.watching, addressesOf(lookBacks))).map(watcherOf);
    const watched = new Set(addressesOf(watchers));
    const wanted = lookBacks.filter(({ address }) => watched.has(address));
    const reading = await this.readers.arrivals.lookBack(wanted, last);
    if (reading.kind === "behind") return true;
    if (reading.kind === "unavailable") {
      const lowest = new Set(addressesOf(wanted.filter(({ nextHeight }) => nextHeight === wanted[0]?.nextHeight)));
      const stuck = watchers.filter(({ address }) => lowest.has(address));
      await hinder(this.context, stuck, reading.reason);
      return false;
    }
    const nextHeight = reading.through.height + 1;
    const moved = new Set(addressesOf(wanted.filter((lookBack) => lookBack.nextHeight <= nextHeight)));
    await credit(
      this.context,
      reading.arrivals.filter(({ address }) => moved.has(address)),
    );
    const isDone = nextHeight > last.height;
    const passed = addressesOf(lookBacks).filter((address) => isDone || moved.has(address) || !watched.has(address));
    await this.#save({}, { passed, lookBacks: isDone ? [] : [...moved].map((address) => ({ address, nextHeight })) });
    this.hasMore ||= !isDone || lookBacks.length === LOOK_BACKS_AT_ONCE;
    return true;
  }

  async #save(change: Partial<DepositPoint>, rest: Omit<DepositProgress, "point"> = {}): Promise<void> {
    const point = { ...this.point, ...change, revision: this.point.revision + 1 };
    await this.context.runtime.ports.store.saveDepositProgress({ point, ...rest });
    this.point = point;
  }
}

export async function watchersIn({ runtime }: Context, scope: string, limit?: number): Promise<Watcher[]> {
  return (await runtime.ports.store.holds(scope, limit)).map(watcherOf);
}

/** Those whose addresses have been read as far as the point. */
export async function caughtUpAmong({ runtime }: Context, watchers: readonly Watcher[]): Promise<Watcher[]> {
  const behind = await runtime.ports.store.behindAmong(addressesOf(watchers));
  return watchers.filter(({ address }) => !behind.has(address));
}

/** Tells those that do not know yet why the backend cannot serve them. */
export async function hinder(context: Context, watchers: readonly Watcher[], reason: string): Promise<void> {
  const told = new Set((await watchersIn(context, SCOPES.hindered)).map(({ runId }) => runId));
  const untold = watchers.filter(({ runId }) => !told.has(runId));
  await inBatches(untold, ({ runId }) => tell(context.runtime, runId, { kind: "hindered", reason }));
}

function addressesOf(items: readonly { readonly address: Address }[]): Address[] {
  return items.map(({ address }) => address);
}
