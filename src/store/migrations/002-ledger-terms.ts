/** Format 2 records what a store belongs to, and the settings under which each sidecar shares it. */
import { type Kysely, sql } from "kysely";
import type { DialectName } from "../schema.js";

const PROPERTIES = [
  "create table properties (name text primary key, value text not null)",
  // A store that has paid belongs to the network on which it last did.
  "insert into properties select 'network', network from bodies order by created_ms desc limit 1",
];

const JOINING = [
  "alter table sidecars add settings_version bigint, add settings jsonb",
  // Gives the settings of a sidecar that this one may not work beside, unless one that is running has the same.
  `create function objector_2(me text, my_version bigint, mine jsonb) returns jsonb
    language sql set search_path from current as $$
    select jsonb_build_object('version', settings_version, 'digests', settings)
    from (
      select * from sidecars where id != me and expires_at > clock_timestamp()
      order by settings = mine desc, settings_version desc limit 1) peer
    where settings != mine and settings_version >= my_version
  $$`,
  `create function join_if_agreed_2(me text, lease_ms integer, my_version bigint, mine jsonb) returns jsonb
    language plpgsql set search_path from current as $$
  declare
    peer jsonb;
    new_term bigint;
  begin
    perform lock_store();
    peer := objector_2(me, my_version, mine);
    if peer is not null then return jsonb_build_object('peer', peer); end if;
    new_term := join_2(me, lease_ms);
    update sidecars set settings_version = my_version, settings = mine where id = me;
    return jsonb_build_object('term', new_term);
  end $$`,
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  const statements = dialect === "postgres" ? [...PROPERTIES, ...JOINING] : PROPERTIES;
  for (const statement of statements) await sql.raw(statement).execute(db);
}
