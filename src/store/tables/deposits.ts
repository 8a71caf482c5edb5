import { sql } from "kysely";
import { groupBy } from "../../core/group-by.js";
import type { DepositPoint, DepositProgress, DepositStore } from "../../core/ports/deposit-store.js";
import { CommitConflict } from "../../core/ports/store.js";
import { decode, encode } from "../codec.js";
import { turnLock } from "../locks.js";
import type { NewRow } from "../schema.js";
import { type Connection, prepare, prepareForList, type Steps } from "../statements.js";

type Height = { height: number };

export function depositStore({ db, read, write }: Connection): DepositStore {
  const current = prepare(() => db.selectFrom("deposit_point").select("point").where("id", "=", 1));
  const advance = prepare(({ revision, point }: Omit<NewRow<"deposit_point">, "id">) =>
    db
      .insertInto("deposit_point")
      .values({ id: 1, revision, point })
      .onConflict((conflict) =>
        conflict
          .column("id")
          .doUpdateSet({ revision, point })
          .where(sql<boolean>`deposit_point.revision + 1 = ${revision}`),
      ),
  );
  const lookBacks = db.selectFrom("look_backs").select(["address", "next_height as nextHeight"]);
  const lowest = prepare(({ height, limit }: Height & { limit: number }) =>
    lookBacks.where("next_height", ">=", height).orderBy("next_height").limit(limit),
  );
  const among = prepareForList((addresses) => lookBacks.where("address", "in", addresses));
  const dropAbove = prepareForList((addresses, { height }: Height) =>
    db.deleteFrom("look_backs").where("address", "in", addresses).where("next_height", ">", height),
  );
  const add = prepareForList((addresses, { height }: Height) =>
    db
      .insertInto("look_backs")
      .values(addresses.map((address) => ({ address, next_height: height })))
      .onConflict((conflict) => conflict.doNothing()),
  );

  function* save({ point, passed = [], lookBacks: begun = [] }: DepositProgress): Steps<CommitConflict | undefined> {
    if ((yield advance({ revision: point.revision, point: encode(point) })).changes === 0)
      return new CommitConflict("revision");
    for (const statement of dropAbove(passed, { height: -1 })) yield statement;
    for (const [height, group] of groupBy(begun, ({ nextHeight }) => nextHeight)) {
      const addresses = group.map(({ address }) => address);
      for (const statement of [...dropAbove(addresses, { height }), ...add(addresses, { height })]) yield statement;
    }
    return undefined;
  }

  return {
    depositPoint: async () => (await read(current({}))).map(({ point }) => decode(point) as DepositPoint)[0],
    saveDepositProgress: (progress) => write(() => save(progress), [turnLock("deposits")]),
    lookBacks: (height, limit) => read(lowest({ height, limit })),
    async behindAmong(addresses) {
      const behind = new Set<string>();
      for (const statement of among(addresses)) for (const { address } of await read(statement)) behind.add(address);
      return behind;
    },
  };
}
