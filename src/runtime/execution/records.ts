/** Reads attempts and their bodies, of any run, straight from the store. It takes no run's lock. */
import { LRUCache } from "lru-cache";
import type { Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type { Store } from "../../core/ports/store.js";
import { type Attempt, type Execution, isLive, type Step } from "../../txflow/execution/execution.js";
import type { AttemptRef, BodyRow, Row } from "../../txflow/execution/history.js";
import { transactionScope } from "../../txflow/execution/holds.js";
import type { Member } from "../../txflow/execution/line.js";

const CACHED_CBOR_CHARACTERS = 16_000_000;

export interface FoundAttempt {
  readonly execution: Execution;
  readonly step: Step;
  readonly attempt: Attempt;
}

export function refTo({ execution, step, attempt }: FoundAttempt): AttemptRef {
  return { runId: execution.request.id, stepIndex: step.index, txHash: attempt.txHash, bodyRow: attempt.bodyRow };
}

export class Records {
  readonly #bodies = new LRUCache<string, BodyRow>({
    maxSize: CACHED_CBOR_CHARACTERS,
    sizeCalculation: ({ transaction }) => transaction.unsignedCbor.length,
  });

  constructor(readonly store: Store) {}

  async row<Kind extends Row["kind"]>(runId: string, index: number, kind: Kind): Promise<Row & { kind: Kind }> {
    const [row] = (await this.store.history(runId, index, 1)) as Row[];
    invariant(row?.kind === kind, `row ${index} of run ${runId} is no ${kind}`);
    return row as Row & { kind: Kind };
  }

  async body({ runId, bodyRow }: Pick<AttemptRef, "runId" | "bodyRow">): Promise<BodyRow> {
    const key = `${bodyRow}/${runId}`;
    const cached = this.#bodies.get(key);
    if (cached) return cached;
    const body = await this.row(runId, bodyRow, "body");
    this.#bodies.set(key, body);
    return body;
  }

  forgetBodies(runId: string, { attempts }: Step): void {
    for (const { bodyRow } of attempts) this.#bodies.delete(`${bodyRow}/${runId}`);
  }

  async signedCbor(runId: string, { signedRow, txHash }: Attempt): Promise<Hex> {
    invariant(signedRow !== undefined, `transaction ${txHash} is not signed`);
    return (await this.row(runId, signedRow, "signed")).cbor;
  }

  async step(execution: Execution, index: number): Promise<Step> {
    const open = execution.steps.find((step) => step.index === index);
    return open ?? (await this.row(execution.request.id, index, "step")).step;
  }

  /** Our own live attempt with this hash, if there is one. */
  async liveAttempt(txHash: Hex): Promise<AttemptRef | undefined> {
    const [hold] = await this.store.holds(transactionScope(txHash));
    return hold?.data as AttemptRef | undefined;
  }
}

/** Follows attempts across runs for the length of one job or poll, reading each run's head once. */
export class Lineage {
  readonly #heads = new Map<string, Execution | undefined>();

  constructor(
    private readonly records: Records,
    known: Iterable<Execution>,
  ) {
    for (const execution of known) this.#heads.set(execution.request.id, execution);
  }

  /** Gives nothing if the run is no longer stored. */
  async find({ runId, stepIndex, bodyRow }: AttemptRef): Promise<FoundAttempt | undefined> {
    if (!this.#heads.has(runId)) this.#heads.set(runId, (await this.records.store.run(runId))?.head as Execution);
    const execution = this.#heads.get(runId);
    const step = execution && (await this.records.step(execution, stepIndex));
    const attempt = step?.attempts.find((candidate) => candidate.bodyRow === bodyRow);
    return execution && step && attempt && { execution, step, attempt };
  }

  /** Those of these attempts, and of the attempts that they descend from, that are live. */
  async line(refs: readonly AttemptRef[]): Promise<Member[]> {
    const members: Member[] = [];
    const toVisit = new Map(refs.map((ref) => [ref.txHash, ref]));
    // A map's iterator goes on to the entries that are added meanwhile.
    for (const ref of toVisit.values()) {
      const found = await this.find(ref);
      if (!found || !isLive(found.attempt)) continue;
      const { transaction, parents } = await this.records.body(ref);
      members.push(transaction);
      for (const parent of parents) toVisit.set(parent.txHash, parent);
    }
    return members;
  }
}
