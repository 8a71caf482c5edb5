import { ChainError, type Traffic } from "../../core/ports/chain.js";
import type { Clock } from "../../core/ports/clock.js";
import type { Log } from "../../core/ports/log.js";

interface Kind {
  readonly cause: Traffic["fault"];
  readonly meaning: string;
  /** How long to send nothing, after this many refusals in a row before this one. */
  pauseMs(earlier: number, nowMs: number): number;
}

const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000];
/** The quota resets at midnight UTC. With no margin, a clock that runs fast would call too soon and lose another day. */
const QUOTA_MARGIN_MS = 5 * MINUTE_MS;
/** A waiting run asks again at least this often, so that it soon goes on after a restart with another project id. */
const LONGEST_WAIT_MS = MINUTE_MS;

const FORBIDDEN: Kind = {
  cause: "forbidden",
  meaning: "the project id was refused, or a gateway turned the call away",
  pauseMs: (earlier) => Math.min(1_000 * 2 ** earlier, 5 * MINUTE_MS),
};

const KINDS: Readonly<Record<number, Kind>> = {
  401: FORBIDDEN,
  402: {
    cause: "quota",
    meaning: "the daily quota is used up; calls resume at 00:05 UTC",
    pauseMs: (_, nowMs) => DAY_MS - ((nowMs - QUOTA_MARGIN_MS) % DAY_MS),
  },
  403: FORBIDDEN,
  418: {
    cause: "banned",
    meaning: "this client is banned for sending too many requests",
    pauseMs: (earlier) => Math.min(5 * MINUTE_MS * 2 ** earlier, 60 * MINUTE_MS),
  },
};

/** Keeps calls away from a server that refuses this client, since calling on can earn a ban. After a pause, one may try. */
export class Denial {
  #current?: { readonly kind: Kind; readonly message: string; readonly earlier: number; readonly sinceMs: number };
  /** The one request that is finding out whether the denial is over. */
  #trial?: Promise<unknown>;

  constructor(
    private readonly clock: Clock,
    private readonly log?: Log,
  ) {}

  get cause(): Traffic["fault"] {
    return this.#current?.kind.cause;
  }

  /** Throws `ChainError` during a pause, and for a reply that begins one. */
  async around<Reply extends { readonly status: number }>(request: () => Promise<Reply>): Promise<Reply> {
    while (this.#trial) await this.#trial;
    this.check();
    const before = this.#current;
    const noted = request().then((reply) => {
      // Requests that were in flight together are refused together, and count as one.
      if (this.#current === before) this.#note(reply.status);
      if (reply.status in KINDS) this.check();
      return reply;
    });
    const endTrial = (): void => {
      this.#trial = undefined;
    };
    if (before) this.#trial = noted.then(endTrial, endTrial);
    return noted;
  }

  /** Throws `ChainError` during a pause. */
  check(): void {
    if (!this.#current) return;
    const { kind, message, earlier, sinceMs } = this.#current;
    const nowMs = this.clock.nowMs();
    const leftMs = sinceMs + kind.pauseMs(earlier, sinceMs) - nowMs;
    // A clock that has been set back must not prolong the pause.
    if (leftMs > 0 && nowMs >= sinceMs) throw new ChainError("denied", message, Math.min(leftMs, LONGEST_WAIT_MS));
  }

  #note(status: number): void {
    const [kind, before] = [KINDS[status], this.#current];
    if (!kind) {
      if (before) this.log?.info("Blockfrost takes calls again");
      this.#current = undefined;
      return;
    }
    const message = `Blockfrost answered ${status}: ${kind.meaning}`;
    const earlier = before?.kind === kind ? before.earlier + 1 : 0;
    if (earlier === 0) this.log?.error(message);
    this.#current = { kind, message, earlier, sinceMs: this.clock.nowMs() };
  }
}
