/** Finds holds by their keys. */
import type { HoldStore, StoredHold } from "../../core/ports/store.js";
import { storedHold } from "../rows.js";
import { type Connection, prepare, prepareForList } from "../statements.js";

type Scope = { scope: string };

export function holdStore({ db, read }: Connection): HoldStore {
  const holdsIn = ({ scope }: Scope) => db.selectFrom("holds").where("scope", "=", scope);
  const onKeys = prepareForList((keys, given: Scope) =>
    holdsIn(given).selectAll().where("key", "in", keys).orderBy("key").orderBy("position"),
  );
  const between = prepare((given: Scope & { after: string; before: string; limit: number }) =>
    holdsIn(given)
      .selectAll()
      .where("key", ">", given.after)
      .where("key", "<", given.before)
      .orderBy("key")
      .limit(given.limit),
  );
  const keysIn = prepare((given: Scope & { limit: number }) =>
    holdsIn(given).select("key").distinct().orderBy("key").limit(given.limit),
  );

  return {
    async holdsOn(scope, keys) {
      const pages: StoredHold[][] = [];
      for (const statement of onKeys([...new Set(keys)], { scope }))
        pages.push((await read(statement)).map(storedHold));
      return pages.flat();
    },
    holdsBetween: async (scope, after, before, limit) =>
      (await read(between({ scope, after, before, limit }))).map(storedHold),
    heldKeys: async (scope, limit) => (await read(keysIn({ scope, limit }))).map(({ key }) => key),
  };
}
