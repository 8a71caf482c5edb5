import { type Schedule, ScheduleService, ScheduleStatus } from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import type { Action } from "../actions/actions.js";
import { judging, type Outcome } from "../actions/outcomes.js";
import { api } from "../data/api.js";

function whileIn(status: ScheduleStatus, runId: string, text: string): Outcome {
  return judging(runId, ({ detail }) =>
    detail.case === "schedule" && detail.value.status === status ? { tone: "quiet", text } : undefined,
  );
}

export function pause({ id, name }: Schedule): Action {
  return {
    method: ScheduleService.method.pauseSchedule,
    label: "Pause",
    title: "Pause this schedule?",
    subject: name,
    effects: ["Every due time is skipped until it is resumed, and is not caught up.", "Runs that have started go on."],
    async perform(caller) {
      await api.schedules.pauseSchedule({ name, ...caller });
      return whileIn(ScheduleStatus.PAUSED, id, "The schedule was paused.");
    },
  };
}

export function resume({ id, name }: Schedule): Action {
  return {
    method: ScheduleService.method.resumeSchedule,
    label: "Resume",
    title: "Resume this schedule?",
    subject: name,
    effects: ["It goes on with its next due time. Those of the pause are not caught up."],
    async perform(caller) {
      await api.schedules.resumeSchedule({ name, ...caller });
      return whileIn(ScheduleStatus.ACTIVE, id, "The schedule was resumed.");
    },
  };
}

export function trigger({ name, workflow }: Schedule): Action {
  return {
    method: ScheduleService.method.triggerSchedule,
    label: "Start an extra run",
    title: "Start an extra run now?",
    subject: name,
    effects: [
      `This starts 1 run of ${workflow}, besides those at its due times.`,
      "It pays whatever that workflow pays. The amount is not known until it runs.",
    ],
    async perform({ actor, reason, requestId }) {
      const occasion = { case: "key", value: requestId } as const;
      const { runId } = await api.schedules.triggerSchedule({ name, occasion, actor, reason });
      const text = runId ? "The run was started." : "The run was queued behind an earlier one.";
      return async () => ({ tone: "quiet", text });
    },
  };
}
