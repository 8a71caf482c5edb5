import { type SelectQueryBuilder, sql } from "kysely";
import { writeJson } from "../../core/json/write.js";
import { CommitConflict, type Correlation, DUE_NOW, type Store } from "../../core/ports/store.js";
import { encode } from "../codec.js";
import { storedMessage } from "../rows.js";
import type { NewRow, Tables } from "../schema.js";
import { type Connection, firstOf, only, prepare } from "../statements.js";
import { waker } from "./effects.js";

type MessageStore = Pick<
  Store,
  | "saveMessage"
  | "keyMessage"
  | "message"
  | "messages"
  | "messageSizes"
  | "lastMessagePosition"
  | "deleteMessages"
  | "saveCorrelation"
  | "correlations"
>;

type Page = { key: string; runId: string; after: number; limit: number };

export function messageStore({ db, read, write }: Connection): MessageStore {
  const wake = waker({ db });
  const insert = prepare(({ id, event_type, received_ms, body, caller }: NewRow<"messages">) =>
    db
      .insertInto("messages")
      .values({ id, event_type, received_ms, body, caller })
      .onConflict((conflict) => conflict.doNothing())
      .returning("position"),
  );
  const addKey = prepare(({ key, position }: { key: string; position: number }) =>
    db
      .insertInto("message_keys")
      .columns(["key", "message"])
      // Selected, not given, because retention may have deleted the message since it was read.
      .expression((eb) =>
        eb
          .selectFrom("messages")
          .select([eb.val(key).as("key"), "position"])
          .where("position", "=", position),
      )
      .onConflict((conflict) => conflict.doNothing()),
  );
  const byId = prepare(({ id }: { id: string }) => db.selectFrom("messages").selectAll().where("id", "=", id));
  const underKey = ({ key, runId, after, limit }: Page): SelectQueryBuilder<Tables, "messages", object> =>
    db
      .selectFrom("message_keys")
      .innerJoin("messages", "messages.position", "message_keys.message")
      .leftJoin("consumed_messages as consumed", (join) =>
        join.onRef("consumed.message", "=", "messages.position").on("consumed.run_id", "=", runId),
      )
      .where("key", "=", key)
      .where("message_keys.message", ">", after)
      .where("consumed.run_id", "is", null)
      .orderBy("message_keys.message")
      .limit(limit) as unknown as SelectQueryBuilder<Tables, "messages", object>;
  const byKey = prepare((page: Page) => underKey(page).selectAll("messages"));
  const sizesByKey = prepare((page: Page) => underKey(page).select(sql<number>`octet_length(body)`.as("bytes")));
  const newest = prepare(() => db.selectFrom("messages").select("position").orderBy("position", "desc").limit(1));
  const removeOld = prepare(({ beforeMs, limit }: { beforeMs: number; limit: number }) =>
    db.deleteFrom("messages").where("position", "in", (eb) =>
      eb
        .selectFrom("messages as old")
        .select("old.position")
        .where("old.received_ms", "<", beforeMs)
        .where(({ not, exists, selectFrom }) =>
          not(
            exists(
              selectFrom("message_keys")
                .innerJoin("effects", "effects.wake_key", "message_keys.key")
                .select("effects.id")
                .whereRef("message_keys.message", "=", "old.position")
                .where("effects.due_ms", "=", DUE_NOW),
            ),
          ),
        )
        .limit(limit),
    ),
  );
  const addCorrelation = prepare(({ eventType, expression }: Correlation) =>
    db
      .insertInto("correlations")
      .values({ event_type: eventType, expression })
      .onConflict((conflict) => conflict.doNothing()),
  );
  const correlations = prepare(({ eventType }: { eventType: string }) =>
    db.selectFrom("correlations").select(["event_type as eventType", "expression"]).where("event_type", "=", eventType),
  );

  return {
    saveMessage({ id, eventType, receivedMs, body, caller }, keys) {
      const row = { id, event_type: eventType, received_ms: receivedMs, body: writeJson(body), caller: encode(caller) };
      return write(function* () {
        const saved = yield* firstOf(insert(row));
        if (!saved) return new CommitConflict("duplicate");
        for (const key of keys) yield addKey({ key, position: saved.position });
        return yield* wake(keys);
      });
    },
    keyMessage: (position, key) => write(only(addKey({ key, position }))),
    message: async (id) => (await read(byId({ id }))).map(storedMessage)[0],
    messages: async (key, runId, after, limit) => (await read(byKey({ key, runId, after, limit }))).map(storedMessage),
    messageSizes: async (key, runId, after, limit) =>
      (await read(sizesByKey({ key, runId, after, limit }))).map(({ bytes }) => bytes),
    lastMessagePosition: async () => (await read(newest({})))[0]?.position ?? 0,
    deleteMessages: (beforeMs, limit) =>
      write(function* () {
        return (yield removeOld({ beforeMs, limit })).changes;
      }),
    saveCorrelation: (correlation) => write(only(addCorrelation(correlation))),
    correlations: (eventType) => read(correlations({ eventType })),
  };
}
