import { LRUCache } from "lru-cache";
import type { BodyRecord, StoredBody } from "../../core/chain/body.js";
import type { Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { RunCommit, Store } from "../../core/ports/store.js";
import { type Body, isLive } from "../../ledger/body.js";
import type { Row } from "../../txflow/execution/history.js";
import type { Run } from "../run-type.js";
import type { RunsListener } from "../runs.js";

const CACHED_CBOR_CHARACTERS = 16_000_000;

type Place = Pick<BodyRecord, "hash" | "runId" | "bodyRow" | "signedRow" | "settlement">;
type OnFault = (body: StoredBody, error: unknown) => undefined;

/** Reads the bodies of any run straight from the store, and keeps the transactions of the live ones in memory. */
export class BodyReader implements RunsListener {
  readonly #transactions = new LRUCache<Hex, BuiltTransaction>({
    maxSize: CACHED_CBOR_CHARACTERS,
    sizeCalculation: ({ unsignedCbor }) => unsignedCbor.length,
  });

  constructor(private readonly store: Store) {}

  committed(_run: Run, { bodies = [] }: RunCommit): void {
    for (const { body } of bodies) if (!isLive(body)) this.#transactions.delete(body.hash);
  }

  async transaction({ hash, runId, bodyRow, settlement }: Place): Promise<BuiltTransaction> {
    const transaction = this.#transactions.get(hash) ?? (await this.row(runId, bodyRow, "body")).transaction;
    if (settlement === undefined) this.#transactions.set(hash, transaction);
    return transaction;
  }

  /** Retention may have deleted a settled body's run since the body was read. */
  unlessDeleted(body: StoredBody, onFault?: OnFault): Promise<BuiltTransaction | undefined> {
    return this.transaction(body).catch(async (error: unknown) => {
      if (!(await this.store.run(body.runId))) return undefined;
      return onFault ? onFault(body, error) : Promise.reject(error);
    });
  }

  async signedCbor({ hash, runId, signedRow }: Place): Promise<Hex> {
    invariant(signedRow !== undefined, `transaction ${hash} is not signed`);
    return (await this.row(runId, signedRow, "signed")).cbor;
  }

  async row<Kind extends Row["kind"]>(runId: string, index: number, kind: Kind): Promise<Row & { kind: Kind }> {
    const [row] = (await this.store.history(runId, index, 1)) as Row[];
    invariant(row?.kind === kind, `row ${index} of run ${runId} is no ${kind}`);
    return row as Row & { kind: Kind };
  }

  /** Adds those of these hashes that are bodies of ours. */
  async addByHash(bodies: Map<Hex, Body>, hashes: readonly Hex[], onFault?: OnFault): Promise<void> {
    const wanted = hashes.filter((hash) => !bodies.has(hash));
    if (wanted.length > 0) await this.add(bodies, await this.store.bodies(wanted), onFault);
  }

  /** Adds these, and with each live one its parents, as the ledger needs. With `onFault`, one that fails is left out. */
  async add(bodies: Map<Hex, Body>, stored: readonly StoredBody[], onFault?: OnFault): Promise<void> {
    for (const body of stored) {
      const transaction = this.#transactions.get(body.hash) ?? (await this.unlessDeleted(body, onFault));
      if (transaction) bodies.set(body.hash, { transaction, ...body });
    }
    const live = stored.filter((body) => isLive(body) && bodies.has(body.hash));
    await this.addByHash(
      bodies,
      live.flatMap(({ parents }) => parents),
      onFault,
    );
  }
}
