/** How a sidecar gets its lease, and how that ends. */
import { POSTGRES_SCHEMA } from "../../schema.js";
import { firstKeyOf, insistent, RANGE_BITS } from "./waiting.js";

/** A sidecar has one group of writes under way in each of these at most. `writer.ts` says what goes where. */
export const CHANNELS = { prompt: 0, patient: 1, steps: 2 } as const;
export type ChannelName = keyof typeof CHANNELS;

const CHANNEL_NUMBERS = `unnest(array[${Object.values(CHANNELS)}])`;

/** The lock that a channel's group has for as long as it is under way. */
export function channelKey(sidecar: string, channel: string): string {
  return `${firstKeyOf("channel")} + (hashtextextended(${sidecar}, ${channel}) & ${2 ** RANGE_BITS - 1})`;
}

/**
 * It waits for the groups that the sidecar has under way, so it sees all their claims, and any later group finds no
 * lease. With `if_expired`, it spares a lease that one of those groups has renewed.
 */
const DISMISS = `
  create or replace function dismiss_2(sidecar text, if_expired boolean) returns void language plpgsql as $$
  declare
    freed text;
  begin
    perform pg_advisory_xact_lock(${channelKey("sidecar", "number")}) from ${CHANNEL_NUMBERS} number;
    delete from sidecars where id = sidecar and (expires_at < clock_timestamp() or not if_expired);
    if if_expired and not found then return; end if;
    for freed in
      update effects set claimed_by = null, is_repeat = true, blame = coalesce(blame, 0)
        where claimed_by = sidecar returning queue
    loop
      perform notify_1(sidecar, 'released', freed);
    end loop;
    perform notify_1(sidecar, 'announced', '');
  end $$`;

/** Gives the settings of a sidecar that this one may not work beside, unless one that is running has the same. */
const OBJECTOR = `
  create or replace function objector_2(me text, my_version bigint, mine jsonb) returns jsonb
    language sql set search_path = ${POSTGRES_SCHEMA} as $$
    select jsonb_build_object('version', settings_version, 'digests', settings)
    from (
      select * from sidecars where id != me and expires_at > clock_timestamp()
      order by settings = mine desc, settings_version desc limit 1) peer
    where settings != mine and settings_version >= my_version
  $$`;

/** Sidecars join one at a time, and not during a migration. `lock_store` sees to that, and no other write takes it. */
const JOIN = `
  create or replace function join_2(me text, lease_ms integer, my_version bigint, mine jsonb) returns jsonb
    language plpgsql set search_path = ${POSTGRES_SCHEMA} as $$
  declare
    peer jsonb;
    new_term bigint;
  begin
    perform lock_store();
    peer := objector_2(me, my_version, mine);
    if peer is not null then return jsonb_build_object('peer', peer); end if;
    perform leave_2(me);
    insert into sidecars (id, expires_at, settings_version, settings)
      values (me, clock_timestamp() + lease_ms * interval '1 ms', my_version, mine) returning term into new_term;
    insert into channels (sidecar, term, number) select me, new_term, ${CHANNEL_NUMBERS};
    return jsonb_build_object('term', new_term);
  end $$`;

export const MEMBERSHIP_FUNCTIONS = [
  DISMISS,
  insistent("leave_2(me text)", "perform dismiss_2(me, false)"),
  OBJECTOR,
  JOIN,
];
