import type { Fate, StoredBody } from "../../core/chain/body.js";
import type { Block, BlockRef, Hex } from "../../core/chain/values.js";
import { BrokenInvariant } from "../../core/errors.js";
import type { Chain, ChainInfo } from "../../core/ports/chain.js";
import { lastCommonBlock, rollForward } from "../../core/ports/chain-reading.js";
import type { Point } from "../../core/ports/ledger-store.js";
import { CommitConflict } from "../../core/ports/store.js";
import type { Body } from "../../ledger/body.js";
import { firstHeightToRead } from "../../ledger/fates.js";
import { settlementDepthOn } from "../../ledger/settlement-depth.js";
import type { Reach } from "../../ledger/sighting.js";
import type { Ports } from "../run-type.js";
import type { BodyReader } from "./body-reader.js";
import { Findings, needsIndex } from "./findings.js";

/** Cardano never rolls back more blocks than this. */
export const DEEPEST_ROLLBACK = 2_160;

interface Knowledge {
  /** The bodies that were being watched, and any others that the poll met. */
  readonly bodies: ReadonlyMap<Hex, StoredBody>;
  /** By run id, why a body of that run could not be read. The other runs go on without it. */
  readonly faults?: ReadonlyMap<string, BrokenInvariant>;
}

/** What the store knows of the chain after a poll. */
export interface View extends Knowledge {
  readonly info: ChainInfo;
  /** Absent if the backend has given no block yet. */
  readonly reach?: Reach;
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
    private readonly settlementDepth: number | undefined,
  ) {}

  /** Begins after this call, so the view is at least as new as the chain was then. */
  poll(): Promise<View> {
    const view = this.#lastPoll.then(async () => {
      const info = await this.chain.info();
      for (let isAgain = false; ; isAgain = true) {
        const outcome = await this.#readOn(info, isAgain).catch(unlessOvertaken);
        if (outcome) return outcome;
      }
    });
    this.#lastPoll = view.catch(() => {});
    return view;
  }

  /** Gives nothing if the point has moved, so that the read must begin again. */
  async #readOn(info: ChainInfo, isAgain: boolean): Promise<View | undefined> {
    const { store, peers } = this.ports;
    const { network } = info;
    const point = await store.point(network);
    // The tip comes before the bodies. A body that is stored later cannot be in a block up to this tip.
    const tip = await this.chain.tip();
    const watched = await store.watchedBodies(network);
    const fromHeight = firstHeightToRead(watched);
    // Just after a rollback, a body may land lower than it could have when it was built.
    const readsAll = isAgain && point.block !== undefined && fromHeight !== undefined;
    const sought = async (): Promise<Hex[]> =>
      (await store.watchedBodies(network)).flatMap(({ hash, fate }) => (fate?.kind === "included" ? [] : hash));
    const blocks = await rollForward(this.chain, point.block, tip, readsAll ? 0 : fromHeight, sought);
    if (!blocks && (await this.#rollBack(network, point, tip))) return undefined;
    const { fates, ...knowledge } = await this.#learn(network, watched, point.block, blocks ?? []);
    const last = blocks?.at(-1) ?? point.block;
    if (last && (last !== point.block || fates.size > 0)) {
      const read = (blocks ?? []).map(({ hash, height, slot }) => ({ hash, height, slot }));
      const forgottenHeight = (point.block ?? last).height - DEEPEST_ROLLBACK;
      await store.saveProgress({ network, revision: point.revision, forgottenHeight, blocks: read, fates });
    } else if (peers && (await store.point(network)).revision !== point.revision) return undefined;
    const isPartial = last !== point.block && last !== undefined && last.height < tip.height;
    return { info, reach: last && { tipHeight: last.height, isPartial }, ...knowledge };
  }

  /** Takes the point back to where the chain forked. Tells whether it did. */
  async #rollBack(network: string, { revision, block }: Point, tip: BlockRef): Promise<boolean> {
    const { store, peers } = this.ports;
    const known = await store.knownBlocks(network);
    // A tip that we have already read may only mean a backend that has fallen behind. That is the likelier cause if it is
    // far back, or if another sidecar's backend gave us the point. A real fork will show itself by a different block.
    const depth = settlementDepthOn(network, this.settlementDepth);
    const isFarBack = (block?.height ?? 0) - tip.height > depth;
    const mayBeBehind = peers !== undefined || isFarBack;
    if (mayBeBehind && known.some(({ hash }) => hash === tip.hash)) return false;
    // If no block that we know still stands, the fork may begin lower, where an adopted body can lie unsettled.
    const belowAll = Math.max(-1, (known.at(-1)?.height ?? 0) - 1 - depth);
    const keptHeight = (await lastCommonBlock(this.chain, known))?.height ?? belowAll;
    await store.saveProgress({ network, revision, keptHeight, blocks: [], fates: new Map() });
    return true;
  }

  async #learn(
    network: string,
    watched: readonly StoredBody[],
    point: BlockRef | undefined,
    blocks: readonly Block[],
  ): Promise<Knowledge & { readonly fates: ReadonlyMap<Hex, Fate> }> {
    if (blocks.length === 0 && !watched.some(needsIndex))
      return { bodies: new Map(watched.map((body) => [body.hash, body])), fates: new Map() };
    const watchedHashes = new Set(watched.map(({ hash }) => hash));
    // A body is stored before it is signed, so looking after the blocks are read finds every one of ours in them.
    const met = await this.ports.store.bodies(
      blocks.flatMap(({ txHashes }) => txHashes.filter((hash) => !watchedHashes.has(hash))),
    );
    const bodies = new Map<Hex, Body>();
    const faults = new Map<string, BrokenInvariant>();
    await this.reader.add(bodies, [...watched, ...met], ({ runId }, error) => {
      if (!(error instanceof BrokenInvariant)) throw error;
      faults.set(runId, error);
    });
    const findings = new Findings(this.chain, bodies, settlementDepthOn(network, this.settlementDepth));
    await findings.read(point, blocks);
    return { bodies, faults, fates: findings.fates };
  }
}

/** Another sidecar has stored its reading first. */
function unlessOvertaken(error: unknown): undefined {
  if (error instanceof CommitConflict) return undefined;
  throw error;
}
