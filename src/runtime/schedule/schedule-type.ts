/** Joins the schedule machine to the runtime. */
import { Refusal } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import type { RunStore } from "../../core/ports/store.js";
import { hasEnded, UNENDED_STATES } from "../../core/run.js";
import { Calendar } from "../../schedule/calendar.js";
import { COMMANDS, obey, type ScheduleCommand } from "../../schedule/commands.js";
import { passTime, type StartOutcome, settle } from "../../schedule/machine.js";
import {
  attentionOf,
  contextFor,
  effectsOf,
  labelOf,
  occasionKey,
  runStateOf,
  type Schedule,
  type ScheduleEffect,
  starterOf,
  waitOf,
} from "../../schedule/schedule.js";
import { callerFor } from "../children.js";
import { endWakeKey, type Job, noDefinition, type RunType } from "../run-type.js";
import type { WorkflowStarts } from "../workflow/starts.js";

export type ScheduleType = RunType<null, Schedule, ScheduleEffect>;

type StartJob = Job<null, Schedule, ScheduleEffect & { kind: "start" }>;

export function scheduleType(store: RunStore, starts: WorkflowStarts): ScheduleType {
  return {
    kind: "schedule",
    readDefinition: noDefinition,
    summarize: (schedule) => ({
      state: runStateOf(schedule),
      attention: attentionOf(schedule),
      releasesKey: schedule.status === "REMOVED",
    }),
    effects: (_, schedule) => effectsOf(schedule),
    holds: () => [],
    waitOf,
    commands: COMMANDS,
    async obey({ state }, command: ScheduleCommand, { nowMs }, caller) {
      const liveRunId = command.kind === "trigger" ? await liveRunOf(store, state) : undefined;
      return { decision: obey(state, command, { nowMs, caller, liveRunId }), reply: null };
    },
    performers: {
      due: {
        place: ({ dueMs }) => ({ dueMs }),
        async perform({ apply, effect: { dueMs } }) {
          // The clock may have been set back since the effect was found due.
          await apply(({ state }, { nowMs }) => (nowMs < dueMs ? {} : { decision: passTime(state, nowMs) }));
          return { untilMs: dueMs };
        },
      },
      start: {
        place: ({ label }) => ({ wakeKey: endWakeKey(label) }),
        async perform(job) {
          const outcome = await tryToStart(store, starts, job);
          if (outcome) await job.apply(({ state }) => ({ decision: settle(state, outcome) }));
        },
      },
    },
  };
}

export async function inputOf(store: RunStore, scheduleId: string): Promise<JsonObject> {
  const [entry] = await store.history(scheduleId, 0, 1);
  return (entry as { input: JsonObject }).input;
}

/** Gives nothing if the occasion has to wait for an earlier run. */
async function tryToStart(store: RunStore, starts: WorkflowStarts, job: StartJob): Promise<StartOutcome | undefined> {
  const { record, state } = job.run;
  const { occasion } = job.effect;
  const { name, workflow, handler, overlap } = state.terms;
  const startKey = occasionKey(name, occasion);
  // An earlier job may have started it and died. That run must not count as an overlap.
  const started = await store.runByKey(startKey);
  if (started) return { kind: "started", runId: started.record.id };
  if (state.status === "REMOVED") return { kind: "removed" };
  const runId = overlap === "ALLOW" ? undefined : await liveRunOf(store, state);
  if (runId !== undefined) return occasion.waits ? undefined : { kind: "overlap", runId };
  const context = contextFor(name, new Calendar(state.terms), occasion.dueMs, await inputOf(store, record.id));
  const caller = { ...callerFor(job), ...starterOf(state, occasion, record.labels) };
  try {
    return {
      kind: "started",
      ...(await starts.start({ source: { name: workflow }, startKey, context, handler, caller })),
    };
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind === "unavailable") throw error;
    return error.code === "RUN_DELETED" ? { kind: "started" } : { kind: "refused", message: error.message };
  }
}

/** A run of the schedule that has not ended, if there is one. */
export async function liveRunOf(store: RunStore, { terms, last }: Schedule): Promise<string | undefined> {
  const latest = last?.runId === undefined ? undefined : await store.record(last.runId);
  if (latest && !hasEnded(latest.state)) return latest.id;
  // An operator may have reopened an earlier one, or removed the schedule and added it again.
  const filter = { name: terms.workflow, labels: [labelOf(terms.name)], states: UNENDED_STATES };
  return (await store.listRuns({ kind: "workflow", ...filter }, Number.MAX_SAFE_INTEGER, 1))[0]?.id;
}
