import { ScheduleService, type TriggerScheduleRequest } from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import { readObject } from "../../core/json/data.js";
import type { Engine } from "../../runtime/engine.js";
import { inputOf } from "../../runtime/schedule/schedule-type.js";
import type { ScheduleCommand, Trigger } from "../../schedule/commands.js";
import { readRunPage } from "../run-pages.js";
import { type CallContext, type Service, service } from "../service.js";
import { optionalId, readCaller, readTimeMs, requiredText } from "../wire/requests.js";
import { readTerms, type ScheduleMessage, scheduleMessage } from "../wire/schedule.js";

type Named = { readonly name: string; readonly actor: string; readonly reason: string };

export function scheduleService({ schedules, runtime }: Engine): Service {
  const { runs, ports } = runtime;
  const read = (id: string): Promise<ScheduleMessage> =>
    runs.read(undefined, id, async (run) => scheduleMessage(run, await inputOf(ports.store, id)));

  const changer = (command: ScheduleCommand) => async (request: Named, context: CallContext) => ({
    schedule: await read(await schedules.command(readName(request), command, readCaller(request, context))),
  });

  function readTrigger({ occasion }: TriggerScheduleRequest): Trigger {
    const dueMs = occasion.case === "dueAt" ? readTimeMs("due_at", occasion.value) : undefined;
    if (dueMs !== undefined) return { kind: "trigger", dueMs };
    const key = occasion.case === "key" ? optionalId("key", occasion.value) : undefined;
    return { kind: "trigger", extraKey: key ?? ports.newId() };
  }

  return service(ScheduleService, {
    async addSchedule(request, context) {
      const input = readObject("The input", request.inputJson);
      const { id, created } = await schedules.add(readTerms(request), input, readCaller(request, context));
      return { schedule: await read(id), created };
    },

    getSchedule: async (request) => ({ schedule: await read(await schedules.idOf(readName(request))) }),

    async listSchedules(request) {
      const { records, nextPageToken } = await readRunPage(
        ports.store,
        { kind: "schedule", states: ["WAITING"] },
        request,
      );
      // One that has been removed has given up its key, though it may not have ended yet.
      const reads = records
        .filter(({ startKey }) => startKey)
        .map(({ id }) => runs.read(undefined, id, scheduleMessage));
      return { schedules: await Promise.all(reads), nextPageToken };
    },

    pauseSchedule: changer({ kind: "pauseSchedule" }),
    resumeSchedule: changer({ kind: "resumeSchedule" }),
    removeSchedule: changer({ kind: "removeSchedule" }),

    triggerSchedule: async (request, context) =>
      schedules.trigger(readName(request), readTrigger(request), readCaller(request, context), context.signal),
  });
}

function readName({ name }: Pick<Named, "name">): string {
  return requiredText("name", optionalId("name", name));
}
