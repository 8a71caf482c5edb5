/**
 * Format 2 remembers each definition that a name has pointed at. Of the earlier ones, a store knows only those that
 * its runs use, and it takes the ones whose runs may still go on.
 */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const statements = (text: string): string[] => [
  `create table definition_versions (
    kind ${text} not null, name ${text} not null, digest ${text} not null, version bigint not null,
    primary key (kind, name, digest)
  )`,
  `insert into definition_versions
    select kind, name, definition_digest, row_number() over (partition by kind, name order by min(position))
    from runs join definition_names using (kind, name)
    where definition_digest != digest and state not in ('COMPLETED', 'CANCELLED')
    group by kind, name, definition_digest`,
  `insert into definition_versions
    select kind, name, digest,
      (select count(*) + 1 from definition_versions earlier where earlier.kind = names.kind and earlier.name = names.name)
    from definition_names names`,
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  for (const statement of statements(dialect === "sqlite" ? "text" : 'text collate "C"'))
    await sql.raw(statement).execute(db);
}
