/** Says what the blocks that one poll has read prove about each live attempt. Where they prove nothing, it says so. */
import type { BlockRef, Hex } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import { type Execution, isLive } from "../../txflow/execution/execution.js";
import type { BodyRow } from "../../txflow/execution/history.js";
import type { Sighting } from "../../txflow/execution/input.js";
import { countsAbsences } from "../../txflow/execution/sightings.js";
import type { BlockWindow } from "./block-window.js";
import type { Context } from "./context.js";
import { type FoundAttempt, type Lineage, refTo } from "./records.js";

type Loss = Omit<Sighting & { kind: "lost" }, "kind" | "txHash">;

export interface SurveyInputs {
  readonly window: BlockWindow;
  readonly tip: BlockRef;
  readonly isPartial: boolean;
  readonly authoritativeAbsence: boolean;
  readonly lineage: Lineage;
  /** Attempts whose inputs were already looked at with this tip. The survey adds to it. */
  readonly searched: Set<Hex>;
}

export class Survey {
  /** What this poll has found lost, so that a whole line of descendants settles with it. */
  readonly #losses = new Map<Hex, Loss>();

  constructor(
    private readonly context: Context,
    private readonly inputs: SurveyInputs,
  ) {}

  async of(execution: Execution): Promise<Sighting[]> {
    const sightings: Sighting[] = [];
    for (const step of execution.steps) {
      for (const attempt of step.attempts.filter(isLive)) {
        const sighting = await this.#sight({ execution, step, attempt });
        if (sighting) sightings.push(sighting);
      }
    }
    return sightings;
  }

  async #sight(found: FoundAttempt): Promise<Sighting | undefined> {
    const { window, isPartial, authoritativeAbsence } = this.inputs;
    const { execution, step, attempt } = found;
    const { txHash } = attempt;
    const block = window.blockOf(txHash);
    if (block) {
      const valid = attempt.block?.hash === block.hash || (await this.#ask(() => this.#isValid(found)));
      return valid === undefined ? undefined : { kind: "inBlock", txHash, block, valid };
    }
    if (!window.covers(attempt.fromHeight) || (isPartial && attempt.block)) return undefined;
    const loss = await this.#ask(() => this.#lossOf(found));
    if (loss) {
      this.#losses.set(txHash, loss);
      return { kind: "lost", txHash, ...loss };
    }
    const asks = authoritativeAbsence && !isPartial && countsAbsences(execution, step, attempt);
    const seen = asks ? await this.#ask(() => this.context.chain.observe(txHash)) : undefined;
    return { kind: "missing", txHash, isAbsent: seen?.kind === "absent" };
  }

  /** A block lists a transaction whose script failed like any other, so for one with collateral the index must say. */
  async #isValid(found: FoundAttempt): Promise<boolean | undefined> {
    const { transaction } = await this.context.records.body(refTo(found));
    if (transaction.collateral.length === 0) return true;
    const seen = await this.context.chain.observe(transaction.hash);
    return seen.kind === "inBlock" ? seen.valid : undefined;
  }

  /** For an attempt that is in none of the blocks that could hold it. */
  async #lossOf(found: FoundAttempt): Promise<Loss | undefined> {
    const { window, tip, searched } = this.inputs;
    const { attempt, execution } = found;
    const { settlementDepth } = execution.request;
    const settled = window.at(tip.height - settlementDepth);
    if (!settled) return undefined;
    if (settled.slot >= attempt.validToSlot) return { settlement: "EXPIRED", height: settled.height };
    // What follows costs calls to the backend, and a rival that came after this body was built cannot be settled yet.
    if (settled.height < attempt.fromHeight + settlementDepth) return undefined;
    const body = await this.context.records.body(refTo(found));
    const inherited = await this.#lossOfParent(body, settled.height);
    if (inherited || searched.has(attempt.txHash)) return inherited;
    const loss = await this.#lossToRival(body, settled.height);
    if (!loss) searched.add(attempt.txHash);
    return loss;
  }

  async #lossOfParent({ parents }: BodyRow, settledHeight: number): Promise<Loss | undefined> {
    const { window, lineage } = this.inputs;
    for (const parent of parents.filter(({ txHash }) => !window.blockOf(txHash))) {
      const { settlement, lostAtHeight: height } = (await lineage.find(parent))?.attempt ?? {};
      const isRecorded = height !== undefined && (settlement === "EXPIRED" || settlement === "CONFLICTED");
      const loss = isRecorded ? { settlement, height } : this.#losses.get(parent.txHash);
      if (loss && loss.height <= settledHeight) return loss;
    }
    return undefined;
  }

  async #lossToRival({ transaction }: BodyRow, settledHeight: number): Promise<Loss | undefined> {
    for (const input of transaction.inputs) {
      const rival = await this.context.chain.spenderOf(input);
      const height = rival === undefined || rival === transaction.hash ? undefined : await this.#heightOf(rival);
      if (height !== undefined && height <= settledHeight) return { settlement: "CONFLICTED", height };
    }
    return undefined;
  }

  /** The index only points the way. The block itself has to list the transaction. */
  async #heightOf(txHash: Hex): Promise<number | undefined> {
    const { chain } = this.context;
    const known = this.inputs.window.blockOf(txHash);
    if (known) return known.height;
    const seen = await chain.observe(txHash);
    if (seen.kind !== "inBlock") return undefined;
    const [block] = await chain.readBlocks(seen.block.height, 1);
    return block?.txHashes.includes(txHash) ? block.height : undefined;
  }

  /** A call that fails proves nothing. */
  async #ask<Answer>(call: () => Promise<Answer>): Promise<Answer | undefined> {
    try {
      return await call();
    } catch (error) {
      if (error instanceof ChainError) return undefined;
      throw error;
    }
  }
}
