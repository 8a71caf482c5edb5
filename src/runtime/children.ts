/**
 * How any parent runs a child. The parent has an effect for the child, which says once what is wanted and from then on
 * reports whenever the child moves. Whatever it does to the child is committed only while that effect is open.
 */
import { Refusal } from "../core/errors.js";
import type { StoredRun } from "../core/ports/store.js";
import type { Caller, ChildAnswer, ChildReport, Command, Effect, Objection } from "../core/run.js";
import type { Job, Rest } from "./run-type.js";
import type { Runtime } from "./runtime.js";

/** One child, as its parent's effect wants it. */
export interface Child {
  readonly id: string;
  /** Creates it. A child that exists before its parent takes it on has no such step. */
  create?(caller: Caller): Promise<Objection | undefined>;
  /** The command that makes it go on, or takes it on. A repeat of it must change nothing. */
  ask(): Command | Promise<Command>;
  /** The command that makes it stop, if that is no plain cancel. */
  readonly stop?: Command;
  /** Whether the parent needs its output, which may be large. */
  readonly isOutputWanted?: boolean;
  /** For a child that several of one parent's effects could name. */
  isFor?(stored: StoredRun): boolean;
}

/** Whose run has the child's id. */
type Holder = "absent" | "ours" | "another's";

export type ChildJob = Pick<
  Job<unknown, unknown, Effect & { readonly want: "run" | "cancel" }>,
  "run" | "effect" | "cursor"
>;

/** Marks an effect that has started, resumed or cancelled its child. When it is woken again, it only reads a report. */
export const TOLD: Required<Pick<Rest, "cursor">> = { cursor: 1 };

export const NEVER_STARTED: ChildReport = { state: "CANCELLED", liveAttempts: [], mayHavePaid: false };

export function callerFor(
  { run, effect }: Pick<Job<unknown, unknown, Effect>, "run" | "effect">,
  reason?: string,
): Caller {
  return { reason, cause: { runId: run.record.id, effectId: effect.id } };
}

export async function followChild(runtime: Runtime, job: ChildJob, child: Child): Promise<ChildAnswer> {
  const { commands, runs, ports } = runtime;
  const { record: parent } = job.run;
  const find = async (): Promise<Holder> => {
    const stored = await ports.store.run(child.id);
    if (!stored) return "absent";
    return stored.record.parentId === parent.id && (child.isFor?.(stored) ?? true) ? "ours" : "another's";
  };
  let found = await find();
  if (job.cursor !== TOLD.cursor && job.effect.want === "run") {
    const objection = await tellToRun(runtime, child, found, callerFor(job));
    if (found !== "ours") found = await find();
    // Anybody can start a run under the id that a child was going to get. That run must not pass for the child.
    if (found === "another's" && child.create) return { kind: "replace" };
    if (objection) return objection;
  } else if (job.cursor !== TOLD.cursor && found === "ours") {
    await commands.submit(
      child.id,
      child.stop ?? { kind: "cancel" },
      callerFor(job, `its parent ${parent.kind} no longer wants it`),
    );
  }
  if (found !== "ours") return { kind: "report", report: NEVER_STARTED };
  return runs.read(undefined, child.id, async (run) => {
    const { report, output } = runs.typeOf(run.record.kind).asChild ?? {};
    const summary = report?.(run.state, run.definition) ?? NEVER_STARTED;
    const isWanted = summary.state === "COMPLETED" && child.isOutputWanted;
    return { kind: "report", report: isWanted ? { ...summary, output: await output?.(run) } : summary };
  });
}

async function tellToRun(
  { commands }: Runtime,
  child: Child,
  found: Holder,
  caller: Caller,
): Promise<Objection | undefined> {
  try {
    if (child.create && found !== "ours") return found === "absent" ? await child.create(caller) : undefined;
    return await commands.submit<Objection | undefined>(child.id, await child.ask(), caller);
  } catch (error) {
    // A backend that is down is no fault of the request, so the parent's effect is tried again.
    if (!(error instanceof Refusal) || error.kind === "unavailable") throw error;
    return child.create && error.code === "RUN_DELETED" ? { kind: "replace" } : refusal(error);
  }
}

export function refusal({ code, message }: { readonly code: string; readonly message: string }): Objection {
  return { kind: "refused", code, message };
}
