import type { Clock } from "../../src/core/ports/clock.js";
import type { World } from "../world/world.js";

/** Twice a lease, so that about half of the freezes cost one. */
const MAX_FREEZE_MS = 8_000;

/** One process of the sidecar, from its start to its crash. Nothing reaches a dead one, and nothing leaves it. */
export class Life {
  /** Its timers count true time, as a process's do, whatever the clock is set to meanwhile. */
  readonly clock: Clock;
  #isOver = false;
  /** While it is frozen: what has come for it. */
  #backlog?: (() => void)[];
  readonly #mourners = new Set<() => void>();

  constructor(
    private readonly world: World,
    nowMs: () => number,
  ) {
    this.clock = {
      nowMs,
      after: (delayMs, callback) => {
        let isWanted = true;
        const cancel = world.clock.after(delayMs, () => this.whenAwake(() => isWanted && callback()));
        return () => {
          isWanted = false;
          cancel();
        };
      },
    };
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  get isFrozen(): boolean {
    return this.#backlog !== undefined;
  }

  end(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    for (const mourner of this.#mourners) mourner();
  }

  /** Stops it for a while, as SIGSTOP does. It then goes on with all that has come meanwhile, in any order. */
  freeze(): void {
    if (this.#backlog) return;
    const { clock, random } = this.world;
    const backlog: (() => void)[] = [];
    this.#backlog = backlog;
    clock.after(random.between(1, MAX_FREEZE_MS), () => {
      this.#backlog = undefined;
      for (const callback of backlog) clock.after(random.between(0, 2), () => this.whenAwake(callback));
    });
  }

  /** Never calls back if it ends first. */
  whenAwake(callback: () => void): void {
    if (this.#isOver) return;
    if (this.#backlog) this.#backlog.push(callback);
    else callback();
  }

  /** Calls back at once if it has ended. Returns a function that cancels the call. */
  onEnd(mourner: () => void): () => void {
    if (this.#isOver) mourner();
    this.#mourners.add(mourner);
    return () => this.#mourners.delete(mourner);
  }

  /** Passes an outcome to this process. If it has died meanwhile, the promise never settles. */
  receive<Result>(outcome: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      outcome.then(
        (result) => this.whenAwake(() => resolve(result)),
        (error) => this.whenAwake(() => reject(error)),
      );
    });
  }
}
