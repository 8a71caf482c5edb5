import { groupBy } from "../../src/core/group-by.js";
import type { JsonObject } from "../../src/core/json/value.js";
import type { RunEvent } from "../../src/core/run.js";
import { MINUTE_MS } from "../../src/txflow/document/duration.js";
import type { View } from "../world/facts.js";
import type { Checker } from "./checker.js";

const dueAtOf = ({ details }: RunEvent): string => String(details?.get("dueAt"));

/** No due time starts two runs, and none is passed over in silence. Every simulated schedule is due each minute. */
export const schedules: Checker = (demand) => {
  /** By sequence number. */
  const events = new Map<number, RunEvent>();
  let scheduleId: string | undefined;

  function checkRuns(views: readonly View[], started: readonly RunEvent[]): void {
    const runs = views.flatMap(({ record: { id, startKey }, instance }) => {
      const schedule = (instance?.get("context") as JsonObject | undefined)?.get("schedule") as JsonObject | undefined;
      return schedule ? [{ id, dueAt: String(schedule.get("dueAt")), isExtra: startKey?.includes("@extra:") }] : [];
    });
    const regular = runs.filter(({ isExtra }) => !isExtra);
    for (const [dueAt, same] of groupBy(regular, (run) => run.dueAt))
      demand(same.length === 1, () => `${dueAt} has started ${same.map(({ id }) => id).join(" and ")}`);
    for (const { id, dueAt } of runs)
      demand(started.map(dueAtOf).includes(dueAt), () => `${id} was started for ${dueAt}, and no event says so`);
    for (const event of started) {
      const isTrue = runs.some(({ id, dueAt }) => id === event.details?.get("runId") || dueAt === dueAtOf(event));
      demand(isTrue, () => `an event says that ${dueAtOf(event)} has its run, and there is none`);
    }
  }

  function checkTimes(logged: readonly RunEvent[]): void {
    const timeOf = (type: string): number => logged.find((event) => event.type === type)?.timeMs ?? 0;
    const accounted = logged.filter(({ type }) => /_(RUN_STARTED|TIME_SKIPPED)$/.test(type)).map(dueAtOf);
    const firstMs = (Math.floor(timeOf("SCHEDULE_ADDED") / MINUTE_MS) + 1) * MINUTE_MS;
    for (let dueMs = firstMs; dueMs <= timeOf("SCHEDULE_REMOVED"); dueMs += MINUTE_MS) {
      const dueAt = new Date(dueMs).toISOString();
      demand(accounted.includes(dueAt), () => `${dueAt} was neither started nor skipped`);
    }
    const alarms = logged
      .filter(({ type }) => type === "ATTENTION_NEEDED")
      .map(({ details }) => details?.get("message"));
    for (const event of logged.filter(({ details }) => details?.get("cause") === "OVERLAP")) {
      // The commit that removes a schedule may skip a time too, and a removed one needs nobody.
      const isTold = alarms.includes(event.details?.get("message")) || event.timeMs === timeOf("SCHEDULE_REMOVED");
      demand(isTold, () => `${dueAtOf(event)} was skipped for an overlap, and nobody is told`);
    }
  }

  return (fact) => {
    if (fact.kind === "event") {
      if (fact.event.type === "SCHEDULE_ADDED") scheduleId = fact.event.runId;
      if (fact.event.runId === scheduleId) events.set(fact.event.sequence, fact.event);
    } else if (fact.kind === "end" && scheduleId !== undefined) {
      const logged = [...events.values()];
      checkRuns(
        [...fact.views.values()],
        logged.filter(({ type }) => type === "SCHEDULE_RUN_STARTED"),
      );
      checkTimes(logged);
    }
  };
};
