/** Finds holds by their keys. */

import type { HoldStore } from "../../core/ports/store.js";
import { storedHold } from "../rows.js";
import type { Row } from "../schema.js";
import { type Connection, prepare, prepareForList } from "../statements.js";

type Scope = { scope: string };

export function holdStore({ db, read }: Connection): HoldStore {
  const holdsIn = ({ scope }: Scope) => db.selectFrom("holds").where("scope", "=", scope);
  // With an `order by`, SQLite would walk through the whole scope in order to spare itself a sort.
  const onKeys = prepareForList((keys, given: Scope) => holdsIn(given).selectAll().where("key", "in", keys));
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
      const pages: Row<"holds">[][] = [];
      for (const statement of onKeys([...new Set(keys)], { scope })) pages.push(await read(statement));
      return pages
        .flat()
        .sort((one, other) => one.position - other.position)
        .map(storedHold);
    },
    holdsBetween: async (scope, after, before, limit) =>
      (await read(between({ scope, after, before, limit }))).map(storedHold),
    heldKeys: async (scope, limit) => (await read(keysIn({ scope, limit }))).map(({ key }) => key),
  };
}
