/** Stores a message. PostgreSQL does the same in `postgres/functions/operations.ts`. */
import { CommitConflict, type Store } from "../../core/ports/store.js";
import type { NewRow } from "../schema.js";
import { type Connection, firstOf, prepare } from "../statements.js";
import { waker } from "../tables/effects.js";
import { messageRow } from "../tables/messages.js";

export function publishStore({ db, write }: Connection): Pick<Store, "saveMessage"> {
  const wake = waker({ db });
  const insert = prepare(({ id, event_type, received_ms, body, caller }: NewRow<"messages">) =>
    db
      .insertInto("messages")
      .values({ id, event_type, received_ms, body, caller })
      .onConflict((conflict) => conflict.doNothing())
      .returning("position"),
  );
  const addKey = prepare(({ key, message }: NewRow<"message_keys">) =>
    db.insertInto("message_keys").values({ key, message }),
  );
  return {
    saveMessage(message, keys) {
      const row = messageRow(message);
      return write(function* () {
        const saved = yield* firstOf(insert(row));
        if (!saved) return new CommitConflict("duplicate");
        for (const key of new Set(keys)) yield addKey({ key, message: saved.position });
        return yield* wake(keys);
      });
    },
  };
}
