import type { Pausable } from "../core/pausable.js";
import type { Ports } from "./run-type.js";

/** How long computations may hold the event loop before calls, answers and commits get their turn. */
const SLICE_MS = 25;
/** A call needs several turns to be read, committed and answered. So a line that far overran its slice sits out this many. */
const TURNS_OF_REST = 8;

/** Goes on with a computation while the slice lasts, and tells whether it has ended. */
type Task = () => boolean;

interface Line {
  readonly tasks: Task[];
  usedMs: number;
  turnsToRest: number;
}

/**
 * Shares the one thread among computations whose cost the input decides. A step's budget bounds one of them, but a
 * thousand in a row would still stall the sidecar. So once they have used up a slice, the rest wait for a later turn of
 * the event loop. They wait in a line for each owner, such as a definition, and the line that has had the least time goes
 * next. The clock only decides when something is computed, never what comes of it.
 */
export class Pacer {
  readonly #lines = new Map<unknown, Line>();
  #usedMs = 0;
  #isServing = false;

  constructor(private readonly ports: Pick<Ports, "clock" | "giveWay">) {}

  /** For a computation that cannot be paused. Usually there is time left, and it runs at once. */
  call<Result>(owner: unknown, compute: () => Result): Result | Promise<Result> {
    if (this.#hasTimeFor(owner)) return this.#timed(compute);
    return new Promise((resolve, reject) =>
      this.#enqueue(owner, reject, () => {
        resolve(this.#timed(compute));
        return true;
      }),
    );
  }

  run<Result>(owner: unknown, computation: Pausable<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const advance = (): IteratorResult<undefined, Result> => computation.next();
      const task = (): boolean => {
        let next = this.#timed(advance);
        while (!next.done && this.#usedMs < SLICE_MS) next = this.#timed(advance);
        if (next.done) resolve(next.value);
        return next.done === true;
      };
      if (!this.#hasTimeFor(owner) || !task()) this.#enqueue(owner, reject, task);
    });
  }

  /** Texts of about one size share a line. So large ones are in memory one at a time, and hold up no small one. */
  read<Result>(text: string, reading: Pausable<Result>): Promise<Result> {
    return this.run(Math.clz32(text.length), reading);
  }

  #hasTimeFor(owner: unknown): boolean {
    return this.#usedMs < SLICE_MS && !this.#lines.has(owner);
  }

  #timed<Result>(compute: () => Result): Result {
    const startMs = this.ports.clock.nowMs();
    try {
      return compute();
    } finally {
      this.#usedMs += Math.max(0, this.ports.clock.nowMs() - startMs);
    }
  }

  #enqueue(owner: unknown, fail: (error: unknown) => void, task: Task): void {
    const line = this.#lines.get(owner) ?? { tasks: [], usedMs: 0, turnsToRest: 0 };
    this.#lines.set(owner, line);
    line.tasks.push(() => {
      try {
        return task();
      } catch (error) {
        fail(error);
        return true;
      }
    });
    if (!this.#isServing) void this.#serve();
  }

  async #serve(): Promise<void> {
    this.#isServing = true;
    while (this.#lines.size > 0) {
      await this.ports.giveWay();
      this.#usedMs = 0;
      this.#serveOneSlice();
    }
    this.#isServing = false;
  }

  /** Of lines that have had the same time, the newest goes first, so a crowd that came earlier does not hold it up. */
  #serveOneSlice(): void {
    for (const [owner, line] of [...this.#lines].reverse().sort(([, a], [, b]) => a.usedMs - b.usedMs)) {
      if (line.turnsToRest-- > 0) continue;
      const beforeMs = this.#usedMs;
      while (this.#usedMs < SLICE_MS && line.tasks[0]?.()) line.tasks.shift();
      const spentMs = this.#usedMs - beforeMs;
      line.usedMs += spentMs;
      line.turnsToRest = spentMs > 2 * SLICE_MS ? TURNS_OF_REST : 0;
      if (line.tasks.length === 0) this.#lines.delete(owner);
    }
  }
}
