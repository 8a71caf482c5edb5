/** Format 2 adds the causes of attention, the table of bodies, and the follower's point. */
import { type Kysely, sql } from "kysely";
import { Refusal } from "../../core/errors.js";
import type { DialectName } from "../schema.js";
import { migrateExecutions } from "./002-executions.js";
import { migrateRequests } from "./002-requests.js";

const tables = (text: string): string[] => [
  `alter table runs add attention ${text}`,
  `create table bodies (
    hash ${text} primary key, run_id ${text} not null, network ${text} not null, created_ms bigint not null,
    body ${text}, is_live integer not null, is_paid integer not null,
    fate ${text}, fate_height bigint, is_included integer not null default 0
  )`,
  "create index bodies_by_run on bodies (run_id)",
  `create index bodies_watched on bodies (network)
    where is_live = 1 or is_paid != is_included or (fate is null and body is not null)`,
  "create index bodies_by_fate on bodies (network, fate_height) where fate_height is not null",
  `create table spends (output ${text} not null, body_hash ${text} not null, primary key (output, body_hash))`,
  "create index spends_by_body on spends (body_hash)",
  `create table followers (network ${text} primary key, revision bigint not null)`,
  `create table blocks (
    network ${text} not null, height bigint not null, hash ${text} not null, slot bigint not null,
    primary key (network, height)
  )`,
];

/** A sidecar of format 1 that was only frozen must not write again, so the names that it calls are taken away. */
const POSTGRES_FUNCTIONS = [
  "select dismiss_1(id) from sidecars",
  "drop function join_1, write_1, perform_1, commit_1, claim_1, dismiss_1",
];

/**
 * Only a run's machine can say why it needs attention. So each run that may is given a notice to deliver, and the commit
 * that follows works out the cause and tells its ancestors.
 */
const REVIEW_ATTENTION = [
  `update runs set attention = '{"untoldSince":0}'
    where needs_attention = 1
      or (kind = 'payout' and state in ('FAILED', 'PARTIALLY_COMPLETED'))
      or (kind = 'execution' and state in ('FAILED', 'PARTIALLY_COMPLETED', 'CANCELLED')
        and exists (select 1 from bodies where run_id = runs.id and (is_live = 1 or is_paid = 1)))
      or (kind = 'workflow'
        and exists (select 1 from effects where run_id = runs.id and queue = 'workflow.message' and wake_key is null))`,
  `insert into effects (run_id, id, queue, due_ms)
    select id, 'notice-0', kind || '.notice', 0 from runs where attention is not null`,
];

export async function up(db: Kysely<unknown>, dialect: DialectName): Promise<void> {
  if (dialect === "postgres") await requireNoLease(db);
  const statements = dialect === "sqlite" ? tables("text") : [...POSTGRES_FUNCTIONS, ...tables('text collate "C"')];
  for (const statement of statements) await sql.raw(statement).execute(db);
  await migrateExecutions(db);
  await migrateRequests(db);
  for (const statement of REVIEW_ATTENTION) await sql.raw(statement).execute(db);
}

async function requireNoLease(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql`select from sidecars where expires_at > clock_timestamp()`.execute(db);
  if (rows.length === 0) return;
  const reason = "a sidecar of an earlier release is using it. Stop every sidecar, and then start the new ones";
  throw new Refusal("wrong-state", "STORE_IN_USE", reason);
}
