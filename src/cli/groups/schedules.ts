import type { Command } from "commander";
import type { Declarations, Flag } from "../declarations.js";
import { CHANGE, CLIENT_SETTINGS, ERROR_HANDLER, JSON_FLAG, LABEL, LIMIT } from "./flags.js";

const TIMING: readonly Flag[] = [
  ["--cron <expression>", "minute, hour, day of the month, month and day of the week", "required"],
  ["--zone <zone>", "such as Europe/Berlin or UTC", "required"],
];

const CHANGES = [
  ["pause", "skip every due time until it is resumed"],
  ["resume", "go on with the next due time"],
  ["remove", "end a schedule; its runs go on"],
] as const;

export function declareSchedules(program: Command, commands: Declarations): void {
  const schedule = program.command("schedule").description("start a workflow at set times");
  commands.add(schedule, "add <name>", "start a registered workflow at each time of a cron expression", {
    flags: [
      ["--workflow <name>", "the workflow", "required"],
      ...TIMING,
      ["--input <json>", "each run's first context: a JSON object or @FILE"],
      ["--overlap <rule>", "while an earlier run has not ended: skip (the default), queue or allow"],
      ["--catch-up <rule>", "of the times that no sidecar saw, start the latest (the default), all or none"],
      ERROR_HANDLER,
      LABEL,
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "schedule add billing --workflow billing --cron '0 6 1 * *' --zone Europe/Berlin",
    load: async () => (await import("../commands/schedule.js")).add,
  });
  commands.add(schedule, "list", "list schedules, each with its next due time", {
    flags: [LIMIT, JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "schedule list",
    load: async () => (await import("../commands/schedule.js")).list,
  });
  commands.add(schedule, "trigger <name>", "start a run now", {
    flags: [
      ["--due <time>", "for a due time that has passed, such as a skipped one; it never gets two runs"],
      ["--key <key>", "makes an extra run safe to repeat; without it or --due, a repeat starts another"],
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "schedule trigger billing --due 2027-03-01T06:00+01:00",
    load: async () => (await import("../commands/schedule.js")).trigger,
  });
  for (const [verb, summary] of CHANGES) {
    commands.add(schedule, `${verb} <name>`, summary, {
      flags: CHANGE,
      settings: CLIENT_SETTINGS,
      example: `schedule ${verb} billing`,
      load: async () => (await import("../commands/schedule.js")).changer(`${verb}Schedule`),
    });
  }
  commands.add(schedule, "next", "print the next due times of an expression; it needs no sidecar", {
    flags: [
      ...TIMING,
      ["--after <time>", "a date or a time (default: now)"],
      ["--count <count>", "how many (default: 5)"],
      JSON_FLAG,
    ],
    example: "schedule next --cron '30 2 * * *' --zone Europe/Berlin --after 2027-03-27 --count 3",
    load: async () => (await import("../commands/schedule.js")).next,
  });
}
