/**
 * Works out where each stored run is, and what it waits for. The shapes and rules are written out here as they stood,
 * because a migration must not change when the machines do.
 */
import { type Kysely, type RawBuilder, sql } from "kysely";
import { groupBy } from "../../core/group-by.js";
import { nodeTag, waitTag } from "../../core/tags.js";
import type { WaitKind } from "../../core/wait.js";
import { decode } from "../codec.js";
import type { Tables } from "../schema.js";

/** What is read of a head, of whichever kind. */
interface Head {
  readonly branches?: readonly { readonly nodeId: string }[];
  readonly children?: readonly { readonly nodeId: string; readonly want?: string }[];
  readonly failure?: { readonly error?: { readonly nodeId?: string } };
  readonly work?: {
    readonly kind: string;
    readonly blocker?: { readonly kind: string };
    readonly notBeforeMs?: number;
    readonly lastFault?: string;
  };
  readonly packing?: { readonly holdUp?: string };
  readonly batches?: readonly { readonly serial: number; readonly want: string; readonly isSent?: boolean }[];
}

type RunRow = { position: number; id: string; kind: string; state: string; head: string };
type EffectRow = { run_id: string; id: string; queue: string };
type Rule = WaitKind | ((head: Head, effect: EffectRow) => WaitKind | undefined);

const PAGE = 200;
const ROWS_AT_ONCE = 1_000;
const HOLD_UPS: Record<string, WaitKind> = { host: "HOST", identity: "FUNDS", coins: "FUNDS" };

/** By the effect's queue. */
const WAITS: Record<string, Rule> = {
  "workflow.timer": "TIMER",
  "workflow.task": "TASK",
  "workflow.completion": "COMPLETION",
  "workflow.message": "MESSAGE",
  "workflow.child": "CHILD",
  "execution.queue": "FUNDS",
  "execution.submit": "CHAIN",
  "execution.lookUp": "CHAIN",
  "execution.build": ({ work }) => {
    if (work?.lastFault) return "CHAIN";
    return work?.blocker?.kind === "coins" ? "FUNDS" : work?.notBeforeMs ? "TIMER" : "CHAIN";
  },
  "execution.watch": ({ work }) => {
    if (!work || work.blocker?.kind === "earlierAttempt") return "SETTLEMENT";
    return work.kind === "look" ? "CHAIN" : work.kind === "confirm" ? "CONFIRMATION" : undefined;
  },
  "payout.caller": "OPERATOR",
  "payout.pack": ({ packing }) => HOLD_UPS[packing?.holdUp ?? ""] ?? "CHAIN",
  "payout.batch": ({ batches }, { id }) => {
    const batch = batches?.find(({ serial }) => id === `batch-${serial}`);
    return batch?.isSent || batch?.want === "cancel" ? "SETTLEMENT" : "CHILD";
  },
};

export async function migrateWhereabouts(untyped: Kysely<unknown>): Promise<void> {
  const db = untyped as Kysely<Tables>;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: RawBuilder<RunRow> = sql`select position, id, kind, state, head from runs where position > ${after}
      and (state in ('FAILED', 'RECOVERY_REQUIRED') or exists (select 1 from effects where run_id = runs.id))
      order by position limit ${PAGE}`;
    const { rows } = await page.execute(db);
    if (rows.length > 0) await migratePage(db, rows);
    after = rows.at(-1)?.position;
  }
}

async function migratePage(db: Kysely<Tables>, runs: readonly RunRow[]): Promise<void> {
  const ids = runs.map(({ id }) => id);
  const open = await db.selectFrom("effects").select(["run_id", "id", "queue"]).where("run_id", "in", ids).execute();
  const effects = groupBy(open, ({ run_id }) => run_id);
  const found = runs.map((run) => ({ ...run, tags: whereaboutsOf(run, effects.get(run.id) ?? []) }));
  for (const [whereabouts, alike] of groupBy(found, ({ tags }) => tags.join("\n"))) {
    const positions = alike.map(({ position }) => position);
    if (whereabouts) await db.updateTable("runs").set({ whereabouts }).where("position", "in", positions).execute();
  }
  const entries = found
    .filter(({ kind, state }) => kind !== "workflow" || state !== "RUNNING")
    .flatMap(({ position, tags }) => tags.map((tag) => ({ tag, position })));
  while (entries.length > 0) await db.insertInto("run_tags").values(entries.splice(0, ROWS_AT_ONCE)).execute();
}

function whereaboutsOf({ state, head: text }: RunRow, effects: readonly EffectRow[]): string[] {
  // All that is needed is on the first line. An earlier migration may have written that anew, with short names.
  const head = decode(text.split("\n", 1)[0] as string) as Head;
  const kinds = effects.flatMap((effect) => {
    const rule = effect.queue.includes(":") ? "HOST" : WAITS[effect.queue];
    return (typeof rule === "function" ? rule(head, effect) : rule) ?? [];
  });
  if (state === "RECOVERY_REQUIRED") kinds.push("OPERATOR");
  const branches = state === "COMPLETED" || state === "CANCELLED" ? [] : (head.branches ?? []);
  const awaited = head.children?.filter(({ want }) => want) ?? [];
  const nodeIds = [...branches, ...awaited].map(({ nodeId }) => nodeId).concat(head.failure?.error?.nodeId ?? []);
  return [...new Set([...nodeIds.map(nodeTag), ...kinds.map(waitTag)])];
}
