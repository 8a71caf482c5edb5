/** PostgreSQL's part of the first migration: the tallies of runs, and what sidecars need in order to share the store. */
import { FUNCTIONS } from "./001-postgres-functions.js";

const RUN_COUNTS = `
  create table run_counts (
    kind text collate "C", state text collate "C", needs_attention integer, count bigint not null,
    primary key (kind, state, needs_attention)
  );

  create function count_run() returns trigger language plpgsql set search_path from current as $$
  begin
    if tg_op != 'INSERT' then
      update run_counts set count = count - 1
        where kind = old.kind and state = old.state and needs_attention = old.needs_attention;
    end if;
    if tg_op != 'DELETE' then
      insert into run_counts values (new.kind, new.state, new.needs_attention, 1)
        on conflict (kind, state, needs_attention) do update set count = run_counts.count + 1;
    end if;
    return null;
  end $$;

  create trigger runs_added_or_deleted after insert or delete on runs for each row execute function count_run();
  create trigger runs_moved after update on runs for each row
    when (new.state != old.state or new.needs_attention != old.needs_attention) execute function count_run();`;

const SHARING = `
  -- A row is a lease. Its term is new each time that the sidecar joins, and fences off what it sent before.
  create table sidecars (
    id text primary key,
    term bigint generated always as identity,
    expires_at timestamptz not null,
    last_group bigint not null default 0,
    last_results jsonb,
    presence text
  ) with (fillfactor = 10);

  create table letters (
    position bigint generated always as identity primary key,
    recipient text not null references sidecars on delete cascade,
    body text not null
  );

  alter table effects add claimed_by text, add is_repeat boolean not null default false;
  create index effects_unclaimed on effects (queue, due_ms, position) where due_ms is not null and claimed_by is null;
  create index effects_claimed on effects (claimed_by) where claimed_by is not null;

  -- Rows come and go here all the time, and scans would wade through the dead ones.
  alter table effects set (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000);`;

export const POSTGRES_STATEMENTS = [RUN_COUNTS, SHARING, ...FUNCTIONS];
