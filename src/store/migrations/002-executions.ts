/**
 * Brings each stored execution to format 2: its attempts become bodies, and its open steps move to their own rows. The
 * shapes and rules are written out here as they stood, because a migration must not change when the machines do.
 */
import { type Kysely, type RawBuilder, sql } from "kysely";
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
}

type Row = { step: Step; transaction: { inputs: readonly { txHash: string; outputIndex: number }[] } };
type RunRow = { position: number; head: string; created_ms: number };
type BodyColumns = Record<string, string | number | null>;
type Db = Kysely<Record<"bodies" | "spends", BodyColumns>>;

/** The rows that a page of executions adds. They are written together, since each statement is a trip to the database. */
interface Additions {
  readonly bodies: Map<string, BodyColumns>;
  readonly spends: { output: string; body_hash: string }[];
}

const PAGE = 100;
const ROWS_AT_ONCE = 1_000;
const UNENDED = ["QUEUED", "RUNNING", "WAITING"];

export async function migrateExecutions(db: Kysely<unknown>): Promise<void> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: RawBuilder<RunRow> = sql`select position, head, created_ms from runs
      where kind = 'execution' and position > ${after} order by position limit ${PAGE}`;
    const { rows } = await page.execute(db);
    const additions: Additions = { bodies: new Map(), spends: [] };
    for (const run of rows) await migrateOne(db, run, additions);
    await write(db as Db, additions);
    after = rows.at(-1)?.position;
  }
  // The table of bodies does what these holds did.
  await sql`delete from holds where scope like 'transaction:%'`.execute(db);
}

async function migrateOne(db: Kysely<unknown>, run: RunRow, additions: Additions): Promise<void> {
  const execution = decode(run.head) as Execution;
  const { isBatch, ...request } = execution.request;
  const { id } = request;
  const history = sql<{ entry: string }>`select entry from history where run_id = ${id} order by entry_index`;
  const rows = (await history.execute(db)).rows.map(({ entry }) => decode(entry) as Row);
  const open = new Map(execution.steps.map((step) => [step.index, step]));
  for (const step of rows.slice(0, execution.nextStep).map((row, index) => open.get(index) ?? row.step)) {
    for (const attempt of step.attempts) {
      const { txHash: hash } = attempt;
      const known = additions.bodies.get(hash);
      // Format 1 let a body be built again once it was settled unpaid. The attempt that may pay, or has, keeps the hash.
      if (!known?.is_live && !known?.is_paid)
        additions.bodies.set(hash, columnsOf(execution, step, attempt, run.created_ms));
      for (const { txHash, outputIndex } of (rows[attempt.bodyRow] as Row).transaction.inputs)
        additions.spends.push({ output: `${txHash}#${outputIndex}`, body_hash: hash });
    }
    if (!open.has(step.index) || step.attempts.length === 0) continue;
    const entry = encode({ kind: "step", step, named: [] });
    await sql`update history set entry = ${entry} where run_id = ${id} and entry_index = ${step.index}`.execute(db);
  }
  // Most executions have completed and settled, and the head of such a one is the same in both formats.
  if (!isBatch && open.size === 0) return;
  const settings = isBatch ? { ...request.settings, recoveredBy: "parent" } : request.settings;
  const steps = execution.steps.map((step) => (step.attempts.length > 0 ? step.index : step));
  const head = encode({ ...execution, request: { ...request, settings }, steps });
  await sql`update runs set head = ${head} where id = ${id}`.execute(db);
}

async function write(db: Db, { bodies, spends }: Additions): Promise<void> {
  for (const rows of chunksOf([...bodies.values()])) {
    // An earlier page may have had one of these hashes. The rule is the same as within a page.
    const hashes = rows.map(({ hash }) => String(hash));
    await db.deleteFrom("bodies").where("hash", "in", hashes).where(sql<boolean>`is_live + is_paid = 0`).execute();
    await db
      .insertInto("bodies")
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  for (const rows of chunksOf(spends))
    await db
      .insertInto("spends")
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
}

function* chunksOf<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let from = 0; from < items.length; from += ROWS_AT_ONCE) yield items.slice(from, from + ROWS_AT_ONCE);
}

function columnsOf({ request, state }: Execution, step: Step, attempt: Attempt, createdMs: number): BodyColumns {
  const { id: runId, network, settlementDepth } = request;
  const { txHash: hash, bodyRow, signedRow, parents, fromHeight, settlement, mayBeOut } = attempt;
  const [isLive, isPaid] = [settlement === undefined, settlement === "INCLUDED"];
  const isCurrent = attempt.number === step.current && (isLive || isPaid);
  const isStopped = state === "RECOVERY_REQUIRED" || state === "CANCELLED" || step.status === "FAILED";
  const mayBeResent = !isStopped && isCurrent && isLive && mayBeOut;
  const standing = standingOf(state, attempt, isCurrent);
  const facts = { hash, runId, stepIndex: step.index, network, bodyRow, signedRow, parents, fromHeight };
  const fate = fateOf(attempt);
  return {
    hash,
    run_id: runId,
    network,
    created_ms: createdMs,
    body: encode({ ...facts, settlementDepth, standing, isCurrent, mayBeResent, settlement }),
    is_live: Number(isLive),
    is_paid: Number(isPaid),
    fate: fate ? encode(fate) : null,
    fate_height: fate?.height ?? null,
    is_included: Number(isPaid),
  };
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
