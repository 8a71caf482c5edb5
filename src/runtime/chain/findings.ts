import type { Fate, StoredBody } from "../../core/chain/body.js";
import type { Block, BlockRef, Hex } from "../../core/chain/values.js";
import { type Chain, unlessUnanswered } from "../../core/ports/chain.js";
import { locate } from "../../core/ports/chain-reading.js";
import type { Body } from "../../ledger/body.js";
import { inclusionsIn, lossesIn } from "../../ledger/fates.js";
import { isRivalSettled, roundBetween, suspectsAt } from "../../ledger/rivals.js";

/** Works out the fates that some new blocks decide, and asks the backend's index what the blocks alone cannot tell. */
export class Findings {
  readonly fates = new Map<Hex, Fate>();

  /** `bodies` is brought up to date with each fate that is found. */
  constructor(
    private readonly chain: Chain,
    private readonly bodies: Map<Hex, Body>,
    private readonly settlementDepth: number,
  ) {}

  async read(point: BlockRef | undefined, blocks: readonly Block[]): Promise<void> {
    for (const [hash, fate] of inclusionsIn(this.bodies, blocks)) this.#note(hash, fate);
    await unlessUnanswered(this.#askValidities());
    const tip = blocks.at(-1);
    await unlessUnanswered(this.#locateAdopted(tip ?? point));
    if (!tip) return;
    const read = point ? [point, ...blocks] : blocks;
    await this.#noteLosses(read, tip.height);
    const known = this.fates.size;
    const round = roundBetween(point?.height ?? -1, tip.height, this.settlementDepth);
    if (round !== undefined) await unlessUnanswered(this.#askRivals(tip.height, round));
    if (this.fates.size > known) await this.#noteLosses(read, tip.height);
  }

  async #locateAdopted(tip: BlockRef | undefined): Promise<void> {
    if (tip)
      for (const { hash } of [...this.bodies.values()].filter(lacksBlock)) await this.#noteIfLanded(hash, tip.height);
  }

  async #askValidities(): Promise<void> {
    for (const { hash, fate } of [...this.bodies.values()].filter(lacksValidity)) {
      const seen = await this.chain.observe(hash);
      if (fate?.kind === "included" && seen.kind === "inBlock") this.#note(hash, { ...fate, valid: seen.valid });
    }
  }

  /**
   * The follower passes over blocks in which it expects nothing. An abandoned body may be in one, and so may any body after
   * a deep rollback. So none is taken for expired until the index has been asked for it.
   */
  async #noteLosses(blocks: readonly BlockRef[], tipHeight: number): Promise<void> {
    const losses = lossesIn(this.bodies, blocks);
    for (const [hash, { kind }] of losses) {
      const isFound = kind === "expired" && (await unlessUnanswered(this.#noteIfLanded(hash, tipHeight)));
      if (isFound === undefined) return;
      if (isFound) return this.#noteLosses(blocks, tipHeight);
    }
    for (const [hash, fate] of losses) this.#note(hash, fate);
  }

  async #askRivals(tipHeight: number, round: number): Promise<void> {
    for (const { body, input } of suspectsAt(this.bodies, tipHeight, round)) {
      const spender = this.fates.has(body.hash) ? undefined : await this.chain.spenderOf(input);
      if (spender === body.hash) await this.#noteIfLanded(spender, tipHeight);
      const height = spender && spender !== body.hash && (await locate(this.chain, spender))?.block.height;
      if (typeof height === "number" && isRivalSettled(body, height, tipHeight))
        this.#note(body.hash, { kind: "lost", height });
    }
  }

  /** A block above the tip that we have read will be read in its turn. */
  async #noteIfLanded(hash: Hex, tipHeight: number): Promise<boolean> {
    const found = await locate(this.chain, hash);
    if (!found || found.block.height > tipHeight) return false;
    this.#note(hash, { kind: "included", height: found.block.height, ...found });
    return true;
  }

  #note(hash: Hex, fate: Fate): void {
    this.fates.set(hash, fate);
    this.bodies.set(hash, { ...(this.bodies.get(hash) as Body), fate });
  }
}

/** Whether there is something to ask the index about a body, even if no block has come. */
export function needsIndex(body: StoredBody): boolean {
  return lacksValidity(body) || lacksBlock(body);
}

function lacksBlock({ isAdopted, fate }: StoredBody): boolean {
  return isAdopted === true && !fate;
}

function lacksValidity({ fate }: StoredBody): boolean {
  return fate?.kind === "included" && fate.valid === undefined;
}
