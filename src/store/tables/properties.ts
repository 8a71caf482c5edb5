import { randomBytes } from "node:crypto";
import { type Expression, sql } from "kysely";
import type { Upkeep } from "../../core/ports/upkeep.js";
import { turnLock } from "../locks.js";
import type { Row } from "../schema.js";
import { type Connection, firstOf, prepare, type Statement } from "../statements.js";
import { holdOfBackup } from "./restores.js";

type Property = Row<"properties">;
type PropertyStore = Pick<Upkeep, "bindNetwork" | "lastRestore">;

/**
 * Marks a store that is not open as an older copy. It will hold its payments and refuse earlier cursors, and it may be
 * served even if it was retired. Each statement has at most one parameter, written as `?`.
 */
export function restoreMarks(nowMs: number): Statement[] {
  return [
    holdOfBackup(nowMs),
    { sql: "delete from properties where name in ('restore', 'retired')", parameters: [] },
    { sql: "insert into properties values ('restore', ?)", parameters: [randomBytes(6).toString("hex")] },
  ];
}

/** `hasPeers` tells whether another sidecar is using the store. */
export function propertyStore(
  { db, read, write }: Connection,
  hasPeers: Expression<boolean> = sql`false`,
): PropertyStore {
  const get = prepare(({ name }: Pick<Property, "name">) =>
    db.selectFrom("properties").select("value").where("name", "=", name),
  );
  const set = prepare(({ name, value }: Property) =>
    db
      .insertInto("properties")
      .values({ name, value })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ value })),
  );
  const idsIn = (table: "runs" | "tombstones") => db.selectFrom(table).select("id").where("id", ">", "");
  // A mistyped URL at the first start must not spoil a store that has nothing in it, so that one is not bound yet.
  const boundNetwork = prepare(() =>
    db
      .selectFrom("properties")
      .select("value")
      .where("name", "=", "network")
      .where(({ or, exists }) => or([hasPeers, exists(idsIn("runs")), exists(idsIn("tombstones"))])),
  );
  return {
    bindNetwork: (network) =>
      write(
        function* () {
          const bound = yield* firstOf(boundNetwork({}));
          if (!bound) yield set({ name: "network", value: network });
          return bound?.value ?? network;
        },
        [turnLock("network")],
      ),
    lastRestore: async () => (await read(get({ name: "restore" })))[0]?.value ?? "",
  };
}
