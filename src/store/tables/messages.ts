import { type SelectQueryBuilder, sql } from "kysely";
import { writeJson } from "../../core/json/write.js";
import { type Correlation, DUE_NOW, type Message, type Store } from "../../core/ports/store.js";
import { encode } from "../codec.js";
import { turnLock } from "../locks.js";
import { storedMessage } from "../rows.js";
import type { NewRow, Tables } from "../schema.js";
import { type Connection, only, prepare } from "../statements.js";

type MessageStore = Pick<
  Store,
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

/** A message must not be deleted while it is being given a key. */
const SWEEPING = turnLock("old messages");

export function messageRow({ id, eventType, receivedMs, body, caller }: Message): NewRow<"messages"> {
  return { id, event_type: eventType, received_ms: receivedMs, body: writeJson(body), caller: encode(caller) };
}

export function messageStore({ db, read, write }: Connection): MessageStore {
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
    keyMessage: (position, key) => write(only(addKey({ key, position })), [SWEEPING]),
    message: async (id) => (await read(byId({ id }))).map(storedMessage)[0],
    messages: async (key, runId, after, limit) => (await read(byKey({ key, runId, after, limit }))).map(storedMessage),
    messageSizes: async (key, runId, after, limit) =>
      (await read(sizesByKey({ key, runId, after, limit }))).map(({ bytes }) => bytes),
    // It need not be settled. A message that comes in below it was being published at the time, and counts as earlier.
    lastMessagePosition: async () => (await read(newest({})))[0]?.position ?? 0,
    deleteMessages: (beforeMs, limit) =>
      write(
        function* () {
          return (yield removeOld({ beforeMs, limit })).changes;
        },
        [SWEEPING],
      ),
    saveCorrelation: (correlation) => write(only(addCorrelation(correlation))),
    correlations: (eventType) => read(correlations({ eventType })),
  };
}
