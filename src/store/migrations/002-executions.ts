/**
 * Brings each stored execution to format 2: its attempts become bodies, and its open steps move to their own rows. The
 * shapes and rules are written out here as they stood, because a migration must not change when the machines do.
 */
import { type Kysely, sql } from "kysely";
import { decode, encode } from "../codec.js";

interface Attempt {
  readonly number: number;
  readonly txHash: string;
  readonly bodyRow: number;
  readonly signedRow?: number;
  readonly state: string;
  readonly parents: readonly string[];
  readonly mayBeOut: boolean;
  readonly fromHeight: number;
  readonly block?: { readonly height: number };
  readonly doubt?: unknown;
  readonly settlement?: string;
  readonly lostAtHeight?: number;
}

interface Step {
  readonly index: number;
  readonly status: string;
  readonly current?: number;
  readonly attempts: readonly Attempt[];
}

interface Execution {
  readonly request: { id: string; network: string; settlementDepth: number; isBatch?: boolean; settings: object };
  readonly state: string;
  readonly steps: readonly Step[];
  readonly nextStep: number;
  readonly historyLength: number;
}

type Row = { step: Step; transaction: { inputs: readonly { txHash: string; outputIndex: number }[] } };

const PAGE = 100;
const UNENDED = ["QUEUED", "RUNNING", "WAITING"];

export async function migrateExecutions(db: Kysely<unknown>): Promise<void> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page = sql<{ position: number; head: string; created_ms: number }>`
      select position, head, created_ms from runs where kind = 'execution' and position > ${after} order by position limit ${PAGE}`;
    const { rows } = await page.execute(db);
    for (const { head, created_ms } of rows) await migrateOne(db, decode(head) as Execution, created_ms);
    after = rows.at(-1)?.position as number | undefined;
  }
  // The table of bodies does what these holds did.
  await sql`delete from holds where scope like 'transaction:%'`.execute(db);
}

async function migrateOne(db: Kysely<unknown>, execution: Execution, createdMs: number): Promise<void> {
  const { isBatch, ...request } = execution.request;
  const { id } = request;
  const stored = await sql<{
    entry: string;
  }>`select entry from history where run_id = ${id} order by entry_index`.execute(db);
  const rows = stored.rows.map(({ entry }) => decode(entry) as Row);
  const open = new Map(execution.steps.map((step) => [step.index, step]));
  for (const step of rows.slice(0, execution.nextStep).map((row, index) => open.get(index) ?? row.step)) {
    for (const attempt of step.attempts)
      await addBody(db, execution, step, attempt, rows[attempt.bodyRow] as Row, createdMs);
    if (!open.has(step.index) || step.attempts.length === 0) continue;
    const entry = encode({ kind: "step", step, named: [] });
    await sql`update history set entry = ${entry} where run_id = ${id} and entry_index = ${step.index}`.execute(db);
  }
  const historyLength = await migrateRequests(db, id, execution.historyLength);
  const settings = isBatch ? { ...request.settings, recoveredBy: "parent" } : request.settings;
  const steps = execution.steps.map((step) => (step.attempts.length > 0 ? step.index : step));
  const head = encode({ ...execution, request: { ...request, settings }, steps, historyLength });
  await sql`update runs set head = ${head}, history_length = ${historyLength} where id = ${id}`.execute(db);
}

async function addBody(
  db: Kysely<unknown>,
  { request, state }: Execution,
  step: Step,
  attempt: Attempt,
  row: Row,
  createdMs: number,
): Promise<void> {
  const { id: runId, network, settlementDepth } = request;
  const { txHash: hash, bodyRow, signedRow, parents, fromHeight, settlement, mayBeOut } = attempt;
  const isCurrent = attempt.number === step.current;
  const isStopped = state === "RECOVERY_REQUIRED" || state === "CANCELLED" || step.status === "FAILED";
  const mayBeResent = !isStopped && isCurrent && settlement === undefined && mayBeOut;
  const standing = standingOf(state, attempt, isCurrent);
  const places = { hash, runId, stepIndex: step.index, network, bodyRow, signedRow };
  const body = encode({
    ...places,
    parents,
    fromHeight,
    settlementDepth,
    standing,
    isCurrent,
    mayBeResent,
    settlement,
  });
  const fate = fateOf(attempt);
  const [isLive, isPaid] = [Number(settlement === undefined), Number(settlement === "INCLUDED")];
  // Format 1 let a body be built again once it was settled unpaid. The attempt that may pay, or has, keeps the hash.
  await sql`delete from bodies where hash = ${hash} and is_live = 0 and is_paid = 0`.execute(db);
  await sql`insert into bodies (hash, run_id, network, created_ms, body, is_live, is_paid, fate, fate_height, is_included)
    values (${hash}, ${runId}, ${network}, ${createdMs}, ${body}, ${isLive}, ${isPaid}, ${fate ? encode(fate) : null}, ${fate?.height ?? null}, ${isPaid})
    on conflict do nothing`.execute(db);
  for (const { txHash, outputIndex } of row.transaction.inputs)
    await sql`insert into spends values (${`${txHash}#${outputIndex}`}, ${hash}) on conflict do nothing`.execute(db);
}

function standingOf(
  state: string,
  { block, settlement, mayBeOut, doubt, ...attempt }: Attempt,
  isCurrent: boolean,
): string | undefined {
  if (block) return "inBlock";
  if (settlement !== undefined) return undefined;
  if (!UNENDED.includes(state)) return mayBeOut ? "stray" : undefined;
  return isCurrent && attempt.state === "SUBMITTED" && !doubt ? "submitted" : "reserved";
}

/** A live attempt gets none. The follower finds its fate by reading on from its `fromHeight`. */
function fateOf({
  settlement,
  block,
  lostAtHeight,
}: Attempt): { readonly height: number; [field: string]: unknown } | undefined {
  if (settlement === "INCLUDED" && block) return { kind: "included", height: block.height, block, valid: true };
  return lostAtHeight === undefined
    ? undefined
    : { kind: settlement === "EXPIRED" ? "expired" : "lost", height: lostAtHeight };
}

/**
 * Format 1 kept only the reply to a request, and not what was asked. The reply's shape tells which commands it can have
 * answered. A recovery's result moves to the history, so this gives the history's new length.
 */
export async function migrateRequests(db: Kysely<unknown>, runId: string, historyLength: number): Promise<number> {
  const { rows } = await sql<{
    id: string;
    reply: string;
  }>`select id, reply from requests where run_id = ${runId}`.execute(db);
  let length = historyLength;
  for (const { id, reply: text } of rows) {
    const { reply } = decode(text) as { reply: unknown };
    let receipt: object = { kinds: ["resume", "abandon"], outcome: null };
    if (typeof reply === "string")
      receipt = /^[A-Z_]+$/.test(reply)
        ? { kinds: ["cancel"], outcome: reply }
        : { kinds: ["retryItems"], outcome: null };
    else if (reply) {
      const entry = encode({ kind: "recovery", result: reply });
      await sql`insert into history (run_id, entry_index, entry) values (${runId}, ${length}, ${entry})`.execute(db);
      receipt = { kinds: ["recover"], outcome: length++ };
    }
    await sql`update requests set reply = ${encode({ reply: receipt })} where run_id = ${runId} and id = ${id}`.execute(
      db,
    );
  }
  return length;
}
