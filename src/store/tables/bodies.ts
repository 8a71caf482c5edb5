import { sql } from "kysely";
import type { BodyRecord, Fate, StoredBody } from "../../core/chain/body.js";
import type { LedgerStore } from "../../core/ports/ledger-store.js";
import { decode } from "../codec.js";
import type { Row } from "../schema.js";
import { type Connection, prepare, prepareForList, type Statement } from "../statements.js";

type BodyStore = Omit<LedgerStore, "hasBodyInReach" | "point" | "knownBlocks" | "saveProgress">;
type BodyColumns = Pick<Row<"bodies">, "hash" | "body" | "fate">;

/** Written as in the index that it uses, so that the planner can tell that the index applies. */
export const IS_WATCHED = sql<boolean>`(is_live = 1 or is_paid != is_included or (fate is null and body is not null))`;

export function bodyStore({ db, read }: Connection): BodyStore {
  const bodies = db.selectFrom("bodies").select(["hash", "body", "fate"]).where("body", "is not", null);
  const byHashes = prepareForList((hashes) => bodies.where("hash", "in", hashes));
  const bySpends = prepareForList((outputs) =>
    bodies
      .innerJoin("spends", "body_hash", "hash")
      .where("output", "in", outputs)
      .where(sql<boolean>`is_paid = 1 and is_included = 1`),
  );
  const watched = prepare(({ network }: { network: string }) =>
    bodies.where("network", "=", network).where(IS_WATCHED),
  );
  const ofRun = prepare(({ runId }: { runId: string }) => bodies.where("run_id", "=", runId));
  const owner = prepare(({ hash }: { hash: string }) =>
    db.selectFrom("bodies").select("run_id").where("hash", "=", hash),
  );
  const live = db
    .selectFrom("bodies")
    .select(({ fn }) => [fn.countAll<number>().as("count"), fn.min<number | null>("created_ms").as("oldestMs")])
    .where(IS_WATCHED)
    .where("is_live", "=", 1);

  async function readAll(statements: readonly Statement<BodyColumns>[]): Promise<StoredBody[]> {
    const found = new Map<string, StoredBody>();
    for (const statement of statements) for (const row of await read(statement)) found.set(row.hash, storedBody(row));
    return [...found.values()];
  }

  return {
    bodies: (hashes) => readAll(byHashes(hashes)),
    bodiesOf: (runId) => readAll([ofRun({ runId })]),
    settledSpenders: (outputRefs) => readAll(bySpends(outputRefs)),
    watchedBodies: (network) => readAll([watched({ network })]),
    bodyOwner: async (hash) => (await read(owner({ hash })))[0]?.run_id,
    async countLiveBodies() {
      const [row] = await read(live.compile());
      return { count: row?.count ?? 0, oldestMs: row?.oldestMs ?? undefined };
    },
  };
}

function storedBody({ body, fate }: BodyColumns): StoredBody {
  return { fate: fate === null ? undefined : (decode(fate) as Fate), ...(decode(body ?? "") as BodyRecord) };
}
