import type { Store } from "../../core/ports/store.js";
import type { NewRow } from "../schema.js";
import { type Connection, prepare } from "../statements.js";

type DefinitionStore = Pick<Store, "saveDefinition" | "definition" | "latestDigest">;

export function definitionStore({ db, read, write }: Connection): DefinitionStore {
  const insert = prepare(({ digest, text }: NewRow<"definitions">) =>
    db
      .insertInto("definitions")
      .values({ digest, text })
      .onConflict((conflict) => conflict.doNothing()),
  );
  const point = prepare(({ kind, name, digest }: NewRow<"definition_names">) =>
    db
      .insertInto("definition_names")
      .values({ kind, name, digest })
      .onConflict((conflict) => conflict.columns(["kind", "name"]).doUpdateSet({ digest })),
  );
  const byDigest = prepare(({ digest }: { digest: string }) =>
    db.selectFrom("definitions").selectAll().where("digest", "=", digest),
  );
  const byName = prepare(({ kind, name }: Omit<NewRow<"definition_names">, "digest">) =>
    db.selectFrom("definition_names").select("digest").where("kind", "=", kind).where("name", "=", name),
  );

  return {
    saveDefinition: (definition, name) =>
      write(function* () {
        yield insert(definition);
        if (name) yield point({ ...name, digest: definition.digest });
      }),
    definition: async (digest) => (await read(byDigest({ digest })))[0],
    latestDigest: async (kind, name) => (await read(byName({ kind, name })))[0]?.digest,
  };
}
