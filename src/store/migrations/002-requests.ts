/**
 * Brings the requests of executions and payouts to format 2. Format 1 kept only the reply to each, and not what was asked,
 * but the reply's shape tells which commands it can have answered. A workflow's requests need no change.
 */
import { type Kysely, sql } from "kysely";
import { decode, encode } from "../codec.js";

export async function migrateRequests(db: Kysely<unknown>): Promise<void> {
  const requests = sql<{ run_id: string; id: string; reply: string }>`
    select run_id, requests.id, reply from requests join runs on runs.id = run_id where kind != 'workflow'`;
  for (const { run_id, id, reply } of (await requests.execute(db)).rows) {
    const receipt = encode({ reply: await receiptOf(db, run_id, (decode(reply) as { reply: unknown }).reply) });
    await sql`update requests set reply = ${receipt} where run_id = ${run_id} and id = ${id}`.execute(db);
  }
}

async function receiptOf(db: Kysely<unknown>, runId: string, reply: unknown): Promise<object> {
  if (!reply) return { kinds: ["resume", "abandon"], outcome: null };
  if (typeof reply !== "string") return { kinds: ["recover"], outcome: await appendRecovery(db, runId, reply) };
  const isDigest = /^[0-9a-f]{64}$/.test(reply);
  return isDigest
    ? { kinds: ["retryItems"], itemsDigest: reply, outcome: null }
    : { kinds: ["cancel"], outcome: reply };
}

/** A recovery's result moves to the end of its execution's history. This gives its index there. */
async function appendRecovery(db: Kysely<unknown>, runId: string, result: unknown): Promise<number> {
  const { rows } = await sql<{ head: string }>`select head from runs where id = ${runId}`.execute(db);
  const execution = decode(rows[0]?.head ?? "") as { historyLength: number };
  const index = execution.historyLength++;
  const entry = encode({ kind: "recovery", result });
  await sql`insert into history (run_id, entry_index, entry) values (${runId}, ${index}, ${entry})`.execute(db);
  await sql`update runs set head = ${encode(execution)}, history_length = ${index + 1} where id = ${runId}`.execute(db);
  return index;
}
