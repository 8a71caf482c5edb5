import type { Birth, FoundTransaction, RestoreHold } from "../../core/chain/restore.js";
import { RESTORE_WAKE_KEY, type RestoreChange, type RestoreStore } from "../../core/ports/restore-store.js";
import { CommitConflict, type WokenQueues } from "../../core/ports/store.js";
import { decode, encode } from "../codec.js";
import { turnLock, wakeLocks } from "../locks.js";
import type { NewRow } from "../schema.js";
import { type Connection, prepare, prepareForList, type Statement, type Steps } from "../statements.js";
import { waker } from "./effects.js";

/** Makes a copy of a store hold its payments from its next start. */
export function holdOfBackup(sinceMs: number): Statement {
  return {
    sql: `insert into restore_state (id, revision, hold) values (1, 1, ?)
      on conflict (id) do update set revision = restore_state.revision + 1, hold = excluded.hold`,
    parameters: [encode({ cause: "backup", sinceMs } satisfies RestoreHold)],
  };
}

export function restoreStore({ db, read, write }: Connection): Omit<RestoreStore, "connectionId"> {
  const wake = waker({ db });
  const state = db.selectFrom("restore_state").selectAll().where("id", "=", 1).compile();
  const point = prepare(({ network, address }: { network: string; address: string }) =>
    db.selectFrom("wallets").selectAll().where("network", "=", network).where("address", "=", address),
  );
  const found = db.selectFrom("found_transactions as found").leftJoin("bodies", "bodies.hash", "found.hash");
  const unadopted = found.where("bodies.hash", "is", null);
  const byPurpose = prepare(({ purpose }: { purpose: string }) =>
    unadopted.select("found.found").where("purpose", "=", purpose).orderBy("height").orderBy("found.hash"),
  );
  const byPayments = prepareForList((purposes) =>
    db.selectFrom("found_payments").select(["address", "hash"]).where("purpose", "in", purposes),
  );
  const byHash = prepare(({ address, hash }: { address: string; hash: string }) =>
    db.selectFrom("found_transactions").select("found").where("address", "=", address).where("hash", "=", hash),
  );
  const addPayment = prepare(({ purpose, address, hash }: NewRow<"found_payments">) =>
    db
      .insertInto("found_payments")
      .values({ purpose, address, hash })
      .onConflict((conflict) => conflict.doNothing()),
  );
  const unexplained = prepare(({ address }: { address: string }) =>
    unadopted.select("found.hash").where("address", "=", address).where("is_released", "=", 0).limit(1),
  );
  const known = prepareForList((hashes, { address }: { address: string }) =>
    db
      .selectFrom("bodies")
      .select("hash")
      .where("hash", "in", hashes)
      .union(
        db.selectFrom("found_transactions").select("hash").where("address", "=", address).where("hash", "in", hashes),
      ),
  );

  function* save(change: RestoreChange): Steps<WokenQueues | CommitConflict> {
    const { revision, birth, hold, wallet, found = [], releasesWallets } = change;
    const row = { revision: revision + 1, birth: birth ? encode(birth) : null, hold: hold ? encode(hold) : null };
    const upsert = db
      .insertInto("restore_state")
      .values({ id: 1, ...row })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(row).where("restore_state.revision", "=", revision));
    const onlyMovesPoint = wallet !== undefined && found.length === 0;
    if (!onlyMovesPoint && (yield upsert.compile()).changes === 0) return new CommitConflict("revision");
    if (wallet) {
      yield db
        .insertInto("wallets")
        .values(wallet)
        .onConflict((conflict) => conflict.columns(["network", "address"]).doUpdateSet({ height: wallet.height }))
        .compile();
    }
    for (const each of found) {
      const { address, transaction, block, mark } = each;
      const keys = { address, hash: transaction.hash, height: block.height, purpose: mark.purpose };
      yield db
        .insertInto("found_transactions")
        .values({ ...keys, is_released: 0, found: encode(each) })
        .onConflict((conflict) => conflict.doNothing())
        .compile();
      for (const purpose of mark.payments ?? []) yield addPayment({ purpose, address, hash: transaction.hash });
    }
    if (releasesWallets) yield db.updateTable("found_transactions").set({ is_released: 1 }).compile();
    return onlyMovesPoint ? [] : yield* wake([RESTORE_WAKE_KEY]);
  }

  return {
    async readRestoreState() {
      const [{ revision = 0, birth = null, hold = null } = {}] = await read(state);
      return {
        revision,
        birth: birth === null ? undefined : (decode(birth) as Birth),
        hold: hold === null ? undefined : (decode(hold) as RestoreHold),
      };
    },
    saveRestoreState: (change) => write(() => save(change), [turnLock("restore"), ...wakeLocks([RESTORE_WAKE_KEY])]),
    walletPoint: async (network, address) => (await read(point({ network, address })))[0],
    async wallets(network) {
      const rows = await read(db.selectFrom("wallets").select("address").where("network", "=", network).compile());
      return rows.map(({ address }) => address);
    },
    async unknownAmong(address, txHashes) {
      const unknown = new Set(txHashes);
      for (const statement of known(txHashes, { address }))
        for (const { hash } of await read(statement)) unknown.delete(hash);
      return [...unknown];
    },
    foundFor: async (purpose) =>
      (await read(byPurpose({ purpose }))).map((row) => decode(row.found) as FoundTransaction),
    async foundPaying(purposes) {
      const places = (await Promise.all(byPayments(purposes).map((statement) => read(statement)))).flat();
      const distinct = new Map(places.map((place) => [place.hash, place]));
      const rows = (await Promise.all(Array.from(distinct.values(), (place) => read(byHash(place))))).flat();
      return rows.map((row) => decode(row.found) as FoundTransaction).sort((a, b) => a.block.height - b.block.height);
    },
    hasUnexplained: async (address) => (await read(unexplained({ address }))).length > 0,
    async discoveries() {
      const all = found.select(["found.hash", "address", "height", "run_id", "is_released"]).orderBy("height");
      return (await read(all.orderBy("found.hash").compile())).map(({ run_id, is_released, ...rest }) => ({
        ...rest,
        runId: run_id ?? undefined,
        isReleased: is_released === 1,
      }));
    },
  };
}
