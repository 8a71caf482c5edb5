import type { Cause } from "../../core/attention.js";
import { type Discovery, type FoundTransaction, isOpen, type RestoreHold } from "../../core/chain/restore.js";
import type { Address, Hex } from "../../core/chain/values.js";
import { messageOf } from "../../core/errors.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import { ChainError, unlessUnanswered } from "../../core/ports/chain.js";
import type { Caller } from "../../core/run.js";
import { CATCH_UP_STALLED } from "../../core/wait.js";
import { purposeOf, type Subject } from "../../ledger/marks.js";
import { causeOfHolding, causeOfStall, lookAgainAfterMs } from "../../ledger/restore-hold.js";
import { adoptedElsewhere } from "./adopted-batches.js";
import { CatchUp, type Surroundings } from "./catch-up.js";
import type { Reading } from "./history-reader.js";
import { HoldTimer } from "./hold-timer.js";

/** How long a build waits for its wallet to catch up before it lets other builds have its place. */
const PATIENCE_MS = 2_000;
const FAULT_PAUSE_MS = 30_000;

/** What a build must know before it begins. */
export interface Briefing {
  readonly secret: Hex;
  /** The transactions that may already have done what it is about to. */
  readonly found: readonly FoundTransaction[];
  /** Why it may build nothing. It may still adopt. */
  readonly held?: Cause;
}

export interface Reconciliation {
  readonly hold?: RestoreHold;
  readonly discoveries: readonly Discovery[];
  /** Why the wallets could not all be read just now, if they could not. */
  readonly problem?: string;
}

const PROBLEMS: Record<Reading["kind"], string | undefined> = {
  read: undefined,
  behind: "The backend's index has not reached the tip yet",
  unavailable: "The backend gives no wallet's history",
};

/** Keeps a store that has been restored from paying again what it has forgotten. */
export class Reconciler {
  readonly #timer: HoldTimer;
  #current?: { readonly term: string; readonly catchUp: CatchUp };

  constructor(
    private readonly around: Surroundings,
    readonly hasMarks: boolean,
  ) {
    this.#timer = new HoldTimer(around, async () => (await this.#catchUp()).target());
  }

  /**
   * How long a held run rests before it looks again. It is woken when its hold changes, and looks only to find what has
   * landed since. But nothing tells of a backend that has been mended, so a run that waits for one looks sooner.
   */
  pauseMsAfter(cause: Cause | "backendFault" | undefined): number {
    const needsBackend = cause === "backendFault" || cause?.code === CATCH_UP_STALLED;
    return Math.min(lookAgainAfterMs(this.around.maxValidityMs), needsBackend ? FAULT_PAUSE_MS : Infinity);
  }

  /** The backend may be down, so this does not wait for it. The first build asks again. */
  async start(): Promise<void> {
    const catchUp = await this.#catchUp();
    if (catchUp.isNew) catchUp.target().catch(() => {});
    const { state } = this.around;
    if (isOpen((await state.read()).hold)) this.#timer.start();
    // This wakes the held runs, whose pauses may be by a clock that has since been set back. Without it they only rest on.
    if (!catchUp.isNew) await state.change(() => ({})).catch(() => {});
  }

  stop(): void {
    this.#timer.stop();
  }

  /** Gives nothing, after a pause, if a wallet has yet to catch up. One that takes too long over that is held. */
  async brief(addresses: readonly Address[], subject: Subject): Promise<Briefing | undefined> {
    const { ports, state } = this.around;
    const catchUp = await this.#catchUp();
    const readings = await this.#patiently(Promise.all(addresses.map((address) => catchUp.read(address))));
    const stall = causeOfStall(Math.max(0, ...addresses.map((address) => catchUp.waitedMs(address))));
    if (!readings && !stall) return undefined;
    const { birth, hold } = await state.read();
    if (!readings) return { secret: birth.secret, found: [], held: stall };
    // The hold may have ended meanwhile, and what landed during it is still to be read.
    if (!isOpen(hold) && catchUp !== (await this.#catchUp())) return this.brief(addresses, subject);
    if (isOpen(hold)) this.#timer.start();
    const canBeRead = this.hasMarks && !readings.includes("unavailable");
    const unexplained = await Promise.all(addresses.map((address) => ports.store.hasUnexplained(address)));
    const held = causeOfHolding(hold, { canBeRead, hasUnexplained: unexplained.includes(true) });
    return { secret: birth.secret, found: await ports.store.foundFor(purposeOf(birth.secret, subject)), held };
  }

  /** Ask after `brief`, whose findings leave out what has been adopted. */
  adoptedElsewhere(payments: readonly Hex[], batchId: string): Promise<Hex | undefined> {
    return adoptedElsewhere(this.around.ports.store, payments, batchId);
  }

  /** Call it after an adoption, which may have explained the last transaction that held a wallet. */
  async wakeIfExplained({ inputs, collateral }: BuiltTransaction): Promise<void> {
    const { ports, state } = this.around;
    for (const address of new Set([...inputs, ...collateral].map((input) => input.address)))
      if (!(await ports.store.hasUnexplained(address)))
        await state.change(({ hold }) => (isOpen(hold) ? undefined : {}));
  }

  /** Reads every wallet that the store knows, and tells how things stand. */
  async reconcile(): Promise<Reconciliation> {
    const problem = await this.#readAll().catch((error: unknown) => {
      if (!(error instanceof ChainError)) throw error;
      return `The backend cannot be read: ${error.message}`;
    });
    return { ...(await this.report()), problem };
  }

  /** Ends the hold, and lets every wallet go on. What has been found is still adopted by a run that it matches. */
  async release({ actor, reason, tokenName }: Caller): Promise<Reconciliation> {
    const { ports, chain, state } = this.around;
    const release = { actor, reason, tokenName, tipHeight: (await unlessUnanswered(chain.tip()))?.height };
    const endedMs = ports.clock.nowMs();
    await state.change(({ hold }) => hold && { hold: { ...hold, endedMs, release }, releasesWallets: true });
    ports.log.warn("An operator has released the hold on payments", { actor, reason, tokenName });
    return this.report();
  }

  /** What has been found so far. */
  async report(): Promise<Reconciliation> {
    const { ports, state } = this.around;
    return { hold: (await state.read()).hold, discoveries: await ports.store.discoveries() };
  }

  async #readAll(): Promise<string | undefined> {
    const { ports, chain } = this.around;
    await this.#timer.look();
    const catchUp = await this.#catchUp();
    for (const address of await ports.store.wallets((await chain.info()).network)) {
      const problem = PROBLEMS[await catchUp.read(address, 0)];
      if (problem) return problem;
    }
    this.#timer.start();
    return chain.history ? undefined : PROBLEMS.unavailable;
  }

  /** Every wallet is read anew after a reconnection to the database, and after a hold has ended. */
  async #catchUp(): Promise<CatchUp> {
    const { ports, state } = this.around;
    const connectionId = await ports.store.connectionId();
    const stored = await state.read();
    const term = `${connectionId} ${stored.hold?.endedMs}`;
    if (this.#current?.term !== term)
      this.#current = {
        term,
        catchUp: new CatchUp(this.around, ports.clock.nowMs(), connectionId, state.isNew(stored, connectionId)),
      };
    return this.#current.catchUp;
  }

  /** A reading goes on after this has given up on it. A passing fault of the backend only prolongs the wait. */
  #patiently(readings: Promise<Reading["kind"][]>): Promise<Reading["kind"][] | undefined> {
    const { clock, log } = this.around.ports;
    return new Promise((resolve, reject) => {
      const cancel = clock.after(PATIENCE_MS, () => resolve(undefined));
      readings.then(
        (kinds) => {
          if (kinds.includes("behind")) return;
          cancel();
          resolve(kinds);
        },
        (error: unknown) => {
          if (error instanceof ChainError && error.kind !== "denied")
            return log.warn("A wallet's history cannot be read", { error: messageOf(error) });
          cancel();
          reject(error);
        },
      );
    });
  }
}
