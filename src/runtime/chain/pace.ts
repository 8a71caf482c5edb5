/** The mean time between blocks on the public networks. No chain is taken to be slower. */
const SLOWEST_BLOCK_MS = 20_000;
/** A longer gap between two blocks is a stall, which says nothing of the pace. */
const LONGEST_GAP_MS = 3 * SLOWEST_BLOCK_MS;
/** The pace is that of about the last `most` blocks, and is unknown before `least` have come. */
const COUNTED_BLOCKS = { least: 4, most: 100 };
/** Blocks come at random times, so a poll comes a little sooner than the next block is expected. */
const EAGERNESS = 0.85;

interface Advance {
  readonly blocks: number;
  readonly tookMs: number;
}

/** Learns how quickly a chain grows from the tips that polls see, so that it is not asked much more often than that. */
export class Pace {
  readonly #advances: Advance[] = [];
  #last?: { readonly height: number; readonly atMs: number };
  #blockMs = 0;

  get tipHeight(): number | undefined {
    return this.#last?.height;
  }

  /** How long the tip had stood still, if a poll at this time found it unchanged. */
  stillForMs(atMs: number): number {
    return atMs - (this.#last?.atMs ?? atMs);
  }

  note(height: number, atMs: number): void {
    const last = this.#last;
    if (last?.height === height) return;
    this.#last = { height, atMs };
    // A rollback, or a clock that was set back, gives no measure.
    if (!last || height < last.height || atMs < last.atMs) return;
    const blocks = height - last.height;
    this.#advances.push({ blocks, tookMs: Math.min(atMs - last.atMs, blocks * LONGEST_GAP_MS) });
    while (totalOf(this.#advances.slice(1)).blocks >= COUNTED_BLOCKS.most) this.#advances.shift();
    // The slowest is left out, so that one pause of a quick devnet does not slow the polls that follow it.
    const total = totalOf(this.#advances.toSorted((a, b) => b.tookMs - a.tookMs).slice(1));
    if (total.blocks >= COUNTED_BLOCKS.least) this.#blockMs = Math.min(total.tookMs / total.blocks, SLOWEST_BLOCK_MS);
  }

  /** How long to wait for a block that is this many ahead. It goes half the way, so that it seldom waits too long. */
  pauseMs(blocksAhead: number): number {
    return Math.floor(this.#blockMs * EAGERNESS * Math.max(1, blocksAhead / 2));
  }
}

function totalOf(advances: readonly Advance[]): Advance {
  const sumOf = (field: keyof Advance): number => advances.reduce((sum, advance) => sum + advance[field], 0);
  return { blocks: sumOf("blocks"), tookMs: sumOf("tookMs") };
}
