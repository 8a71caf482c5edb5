import type { Command } from "commander";
import type { Declarations } from "../declarations.js";
import { CLIENT_SETTINGS, FILTERS, JSON_FLAG, LIMIT } from "./flags.js";

export function declareInspection(program: Command, commands: Declarations): void {
  commands.add(program, "get <id>", "show a run, and what it is waiting for", {
    flags: [JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "get order-17 --json",
    load: async () => (await import("../commands/inspect.js")).get,
  });
  commands.add(program, "list", "list runs, newest first", {
    flags: [
      ...FILTERS,
      ["--count", "print only how many there are"],
      ["--oldest-first", "begin with the oldest"],
      LIMIT,
      JSON_FLAG,
    ],
    settings: CLIENT_SETTINGS,
    example: "list --state FAILED --name order",
    load: async () => (await import("../commands/inspect.js")).list,
  });
  commands.add(program, "definitions [name]", "list registered workflows and TxFlows, with each version's live runs", {
    flags: [LIMIT, JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "definitions order",
    load: async () => (await import("../commands/definitions.js")).definitions,
  });
  commands.add(program, "tasks", "list open human tasks", {
    flags: [
      ["--workflow <name>", "of one workflow"],
      ["--run <id>", "of one run"],
      ["--claimed-by <name>", "claimed by one person, or if empty, by nobody"],
      LIMIT,
      JSON_FLAG,
    ],
    settings: CLIENT_SETTINGS,
    example: "tasks --workflow order",
    load: async () => (await import("../commands/inspect.js")).tasks,
  });
  commands.add(program, "receipts <id>", "print a payout's receipts as CSV, as they stand", {
    flags: [
      ["--state <state>", "PENDING, PAID, EXPIRED, CANCELLED or RECOVERY_REQUIRED (repeatable)", "repeatable"],
      JSON_FLAG,
    ],
    settings: CLIENT_SETTINGS,
    example: "receipts PAYOUT_ID --state EXPIRED --state CANCELLED",
    load: async () => (await import("../commands/receipts.js")).receipts,
  });
  commands.add(program, "watch [id]", "follow one run to its end, or all runs", {
    flags: [
      ["--after <sequence>", "for one run: begin after this event"],
      ["--from-start", "for all runs: begin with the oldest event, not the next"],
      ["--cursor <cursor>", "for all runs: go on from where a watch stopped"],
      ["--json-lines", "print each event as a line of JSON"],
      ["--json", "print the events as one JSON array, when the watch ends"],
    ],
    settings: CLIENT_SETTINGS,
    example: "watch order-17",
    load: async () => (await import("../commands/watch.js")).watch,
  });
}
