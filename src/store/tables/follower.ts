import { sql } from "kysely";
import type { LedgerStore, Progress } from "../../core/ports/ledger-store.js";
import { CommitConflict } from "../../core/ports/store.js";
import { encode } from "../codec.js";
import { turnLock } from "../locks.js";
import type { NewRow, Row } from "../schema.js";
import { type Connection, prepare, type Steps } from "../statements.js";
import { IS_WATCHED } from "./bodies.js";

type FollowerStore = Pick<LedgerStore, "hasBodyInReach" | "point" | "knownBlocks" | "saveProgress">;
type Height = { network: string; height: number };
type FateColumns = Pick<Row<"bodies">, "hash" | "fate" | "fate_height" | "is_included">;

export function followerStore({ db, read, write }: Connection): FollowerStore {
  const revisionOf = prepare(({ network }: { network: string }) =>
    db.selectFrom("followers").select("revision").where("network", "=", network),
  );
  const newest = prepare(({ network, limit }: { network: string; limit: number }) =>
    db
      .selectFrom("blocks")
      .select(["hash", "height", "slot"])
      .where("network", "=", network)
      .orderBy("height", "desc")
      .limit(limit),
  );
  const fateAbove = prepare(({ network, height }: Height) =>
    db.selectFrom("bodies").select("hash").where("network", "=", network).where("fate_height", ">", height).limit(1),
  );
  const awaitsFate = prepare(({ network }: { network: string }) =>
    db
      .selectFrom("bodies")
      .select("hash")
      .where("network", "=", network)
      .where(IS_WATCHED)
      .where("fate", "is", null)
      .limit(1),
  );
  const advance = prepare(({ network, revision }: NewRow<"followers">) =>
    db
      .insertInto("followers")
      .values({ network, revision })
      .onConflict((conflict) =>
        conflict.column("network").doUpdateSet({ revision }).where(sql<boolean>`followers.revision + 1 = ${revision}`),
      ),
  );
  const dropBlocks = (side: "<" | ">") =>
    prepare(({ network, height }: Height) =>
      db.deleteFrom("blocks").where("network", "=", network).where("height", side, height),
    );
  const [dropBelow, dropAbove] = [dropBlocks("<"), dropBlocks(">")];
  const voidFatesAbove = prepare(({ network, height }: Height) =>
    db
      .updateTable("bodies")
      .set({ fate: null, fate_height: null, is_included: 0 })
      .where("network", "=", network)
      .where("fate_height", ">", height),
  );
  const addBlock = prepare(({ network, height, hash, slot }: NewRow<"blocks">) =>
    db.insertInto("blocks").values({ network, height, hash, slot }),
  );
  const setFate = prepare(({ hash, fate, fate_height, is_included }: FateColumns) =>
    db
      .updateTable("bodies")
      .set({ fate, fate_height, is_included })
      .where("hash", "=", hash)
      .where("body", "is not", null),
  );

  function* save(progress: Progress): Steps<CommitConflict | undefined> {
    const { network, revision, keptHeight, forgottenHeight, blocks, fates } = progress;
    if ((yield advance({ network, revision: revision + 1 })).changes === 0) return new CommitConflict("revision");
    if (keptHeight !== undefined) {
      yield dropAbove({ network, height: keptHeight });
      yield voidFatesAbove({ network, height: keptHeight });
    }
    if (forgottenHeight !== undefined) yield dropBelow({ network, height: forgottenHeight });
    for (const block of blocks) yield addBlock({ network, ...block });
    for (const [hash, fate] of fates) {
      const isIncluded = fate.kind === "included" && fate.valid !== false;
      yield setFate({ hash, fate: encode(fate), fate_height: fate.height, is_included: Number(isIncluded) });
    }
    return undefined;
  }

  return {
    async hasBodyInReach(depth) {
      for (const { network } of await read(db.selectFrom("followers").select("network").compile())) {
        if ((await read(awaitsFate({ network }))).length > 0) return true;
        const [tip] = await read(newest({ network, limit: 1 }));
        if (tip && (await read(fateAbove({ network, height: tip.height - depth }))).length > 0) return true;
      }
      return false;
    },
    async point(network) {
      // The revision comes first. If a write falls between the reads, the next write from this point is refused.
      const [follower] = await read(revisionOf({ network }));
      const [block] = await read(newest({ network, limit: 1 }));
      return { revision: follower?.revision ?? 0, block };
    },
    knownBlocks: (network) => read(newest({ network, limit: Number.MAX_SAFE_INTEGER })),
    saveProgress: (progress) => write(() => save(progress), [turnLock("follower")]),
  };
}
