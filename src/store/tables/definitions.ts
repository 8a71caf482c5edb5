import { sql } from "kysely";
import type { DefinitionName, DefinitionStore } from "../../core/ports/definition-store.js";
import { CommitConflict } from "../../core/ports/store.js";
import { type Lock, turnLock } from "../locks.js";
import type { NewRow } from "../schema.js";
import { type Connection, firstOf, prepare } from "../statements.js";

/** A name is changed on condition that others are as they were seen, and its versions are numbered by counting. */
const NAMING: Lock = turnLock("names");

export function definitionStore({ db, read, write }: Connection): DefinitionStore {
  const insert = prepare(({ digest, text }: NewRow<"definitions">) =>
    db
      .insertInto("definitions")
      .values({ digest, text })
      .onConflict((conflict) => conflict.doNothing()),
  );
  const point = prepare(({ kind, name, digest, by_operator, registered_by }: NewRow<"definition_names">) =>
    db
      .insertInto("definition_names")
      .values({ kind, name, digest, by_operator, registered_by })
      .onConflict((conflict) =>
        conflict
          .columns(["kind", "name"])
          .doUpdateSet({ digest, by_operator, registered_by })
          .where(sql<boolean>`excluded.by_operator = 1 or excluded.digest != definition_names.digest`),
      ),
  );
  const addVersion = prepare(({ kind, name, digest }: DefinitionName & { digest: string }) => {
    const version = db
      .selectFrom("definition_versions")
      .select(sql<number>`count(*) + 1`.as("next"))
      .where((eb) => eb.and({ kind, name }));
    return db
      .insertInto("definition_versions")
      .values({ kind, name, digest, version })
      .onConflict((conflict) => conflict.doNothing());
  });
  const byDigest = prepare(({ digest }: { digest: string }) =>
    db.selectFrom("definitions").selectAll().where("digest", "=", digest),
  );
  const byName = prepare(({ kind, name }: DefinitionName) =>
    db
      .selectFrom("definition_names")
      .select(["digest", "by_operator", "registered_by"])
      .where("kind", "=", kind)
      .where("name", "=", name),
  );

  return {
    saveDefinition: (definition, naming) =>
      write(
        function* () {
          for (const seen of naming?.provided ?? []) {
            if ((yield* firstOf(byName(seen)))?.digest !== seen.digest) return new CommitConflict("revision");
          }
          yield insert(definition);
          if (!naming) return undefined;
          const { kind, name, isOperator, tokenName = null } = naming;
          yield addVersion({ kind, name, digest: definition.digest });
          yield point({
            kind,
            name,
            digest: definition.digest,
            by_operator: isOperator ? 1 : 0,
            registered_by: tokenName,
          });
          return undefined;
        },
        naming ? [NAMING] : [],
      ),
    definition: async (digest) => (await read(byDigest({ digest })))[0],
    latestDigest: async (kind, name) => (await read(byName({ kind, name })))[0]?.digest,
    async versions(name, offset, limit) {
      const page = db
        .selectFrom("definition_versions as known")
        .innerJoin("definition_names as names", (join) =>
          join.onRef("names.kind", "=", "known.kind").onRef("names.name", "=", "known.name"),
        )
        .selectAll("known")
        .select("names.digest as latest")
        .where((eb) => eb.and({ "known.name": name }))
        .orderBy("known.name")
        .orderBy("known.kind")
        .orderBy("version", "desc")
        .limit(limit)
        .offset(offset);
      return (await read(page.compile())).map(({ latest, ...row }) => ({ ...row, isLatest: row.digest === latest }));
    },
    async nameEntry({ kind, name }) {
      const [row] = await read(byName({ kind, name }));
      if (!row) return { kind, name };
      return {
        kind,
        name,
        digest: row.digest,
        isOperator: row.by_operator === 1,
        tokenName: row.registered_by ?? undefined,
      };
    },
  };
}
