import type { Fate, StoredBody } from "../../core/chain/body.js";
import type { Block, BlockRef, Hex } from "../../core/chain/values.js";
import { type Chain, type ChainInfo, unlessUnanswered } from "../../core/ports/chain.js";
import { heightOf, lastCommonBlock, rollForward } from "../../core/ports/chain-reading.js";
import type { Point } from "../../core/ports/ledger-store.js";
import { CommitConflict } from "../../core/ports/store.js";
import type { Bodies, Body } from "../../ledger/body.js";
import { inclusionsIn, lossesIn } from "../../ledger/fates.js";
import { isRivalSettled, suspectsAt } from "../../ledger/rivals.js";
import type { Reach } from "../../ledger/sighting.js";
import type { Ports } from "../run-type.js";
import type { BodyReader } from "./body-reader.js";

/** Cardano never rolls back more blocks than this. */
export const DEEPEST_ROLLBACK = 2_160;

/** What the store knows of the chain after a poll. */
export interface View {
  readonly info: ChainInfo;
  /** Absent if the backend has given no block yet. */
  readonly reach?: Reach;
  /** The bodies that were being watched, and any others that the poll met. */
  readonly bodies: ReadonlyMap<Hex, StoredBody>;
}

/**
 * The one reader of the chain for a store. Any sidecar may carry it on from the stored point: whichever stores a block
 * first has read it for all.
 */
export class Follower {
  #lastPoll: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly ports: Pick<Ports, "store" | "peers">,
    private readonly chain: Chain,
    private readonly reader: BodyReader,
  ) {}

  /** Begins after this call, so the view is at least as new as the chain was then. */
  poll(): Promise<View> {
    const view = this.#lastPoll.then(async () => {
      const info = await this.chain.info();
      for (;;) {
        const outcome = await this.#readOn(info).catch(unlessOvertaken);
        if (outcome) return outcome;
      }
    });
    this.#lastPoll = view.catch(() => {});
    return view;
  }

  /** Gives nothing if the point has moved, so that the read must begin again. */
  async #readOn(info: ChainInfo): Promise<View | undefined> {
    const { store } = this.ports;
    const { network } = info;
    const point = await store.point(network);
    // The tip comes before the bodies. A body that is stored later cannot be in a block up to this tip.
    const tip = await this.chain.tip();
    const watched = await store.watchedBodies(network);
    const fromHeight = watched.reduce<number | undefined>(
      (low, body) => Math.min(low ?? Infinity, body.fromHeight),
      undefined,
    );
    const blocks = await rollForward(this.chain, point.block, tip, fromHeight);
    if (!blocks && (await this.#rollBack(network, point, tip))) return undefined;
    const { bodies, fates } = await this.#learn(watched, point.block, blocks ?? []);
    const last = blocks?.at(-1) ?? point.block;
    if (last && (last !== point.block || fates.size > 0)) {
      const read = (blocks ?? []).map(({ hash, height, slot }) => ({ hash, height, slot }));
      const forgottenHeight = (point.block ?? last).height - DEEPEST_ROLLBACK;
      await store.saveProgress({ network, revision: point.revision, forgottenHeight, blocks: read, fates });
    } else if (this.ports.peers && (await store.point(network)).revision !== point.revision) return undefined;
    const isPartial = last !== point.block && last !== undefined && last.height < tip.height;
    return { info, bodies, reach: last && { tipHeight: last.height, isPartial } };
  }

  /** Takes the point back to where the chain forked. Tells whether it did. */
  async #rollBack(network: string, { revision }: Point, tip: BlockRef): Promise<boolean> {
    const { store, peers } = this.ports;
    const known = await store.knownBlocks(network);
    // This sidecar's backend may simply be behind another's. A real fork will show itself by a different block.
    if (peers && known.some(({ hash }) => hash === tip.hash)) return false;
    const keptHeight = (await lastCommonBlock(this.chain, known))?.height ?? (known.at(-1)?.height ?? 0) - 1;
    await store.saveProgress({ network, revision, keptHeight, blocks: [], fates: new Map() });
    return true;
  }

  async #learn(
    watched: readonly StoredBody[],
    point: BlockRef | undefined,
    blocks: readonly Block[],
  ): Promise<{ bodies: ReadonlyMap<Hex, StoredBody>; fates: ReadonlyMap<Hex, Fate> }> {
    const fates = new Map<Hex, Fate>();
    const tip = blocks.at(-1);
    if (!tip && !watched.some(lacksValidity))
      return { bodies: new Map(watched.map((body) => [body.hash, body])), fates };
    const bodies = new Map<Hex, Body>();
    await this.reader.add(bodies, watched);
    // A body is stored before it is signed, so looking after the blocks are read finds every one of ours in them.
    await this.reader.addByHash(
      bodies,
      blocks.flatMap(({ txHashes }) => txHashes),
    );
    const note = (found: ReadonlyMap<Hex, Fate>): void => {
      for (const [hash, fate] of found) {
        fates.set(hash, fate);
        bodies.set(hash, { ...(bodies.get(hash) as Body), fate });
      }
    };
    const read = point ? [point, ...blocks] : blocks;
    note(inclusionsIn(bodies, blocks));
    note(await this.#validities(bodies));
    note(lossesIn(bodies, read));
    const rivals = tip && (await unlessUnanswered(this.#rivals(bodies, tip.height)));
    if (rivals?.size) {
      note(rivals);
      note(lossesIn(bodies, read));
    }
    return { bodies, fates };
  }

  async #validities(bodies: Bodies): Promise<Map<Hex, Fate>> {
    const fates = new Map<Hex, Fate>();
    for (const { hash, fate } of [...bodies.values()].filter(lacksValidity)) {
      const seen = await unlessUnanswered(this.chain.observe(hash));
      if (fate?.kind === "included" && seen?.kind === "inBlock") fates.set(hash, { ...fate, valid: seen.valid });
    }
    return fates;
  }

  async #rivals(bodies: Bodies, tipHeight: number): Promise<Map<Hex, Fate>> {
    const fates = new Map<Hex, Fate>();
    for (const { body, input } of suspectsAt(bodies, tipHeight)) {
      const rival = fates.has(body.hash) ? undefined : await this.chain.spenderOf(input);
      const height = rival === undefined || rival === body.hash ? undefined : await heightOf(this.chain, rival);
      if (height !== undefined && isRivalSettled(body, height, tipHeight))
        fates.set(body.hash, { kind: "lost", height });
    }
    return fates;
  }
}

function lacksValidity({ fate }: StoredBody): boolean {
  return fate?.kind === "included" && fate.valid === undefined;
}

/** Another sidecar has stored its reading first. */
function unlessOvertaken(error: unknown): undefined {
  if (error instanceof CommitConflict) return undefined;
  throw error;
}
