import type { Command } from "commander";
import type { Declarations } from "../declarations.js";
import { BULK, CHANGE, CLIENT_SETTINGS } from "./flags.js";

export function declareSteering(program: Command, commands: Declarations): void {
  commands.add(program, "complete <id> <node>", "answer a task, or end a pending action", {
    flags: [
      ["--output <json>", "a JSON object or @FILE (default: {})"],
      ["--visit <id>", "only this visit, and not a later one of a loop"],
      ["--failed", "report a failure, for the error handler to decide on"],
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: `complete order-17 approve --output '{"approved": true}' --actor ada`,
    load: async () => (await import("../commands/steer.js")).complete,
  });
  commands.add(program, "publish <message>", "publish a message, given as a JSON object or @FILE", {
    flags: [["--id <id>", "makes the command safe to repeat"], ...CHANGE],
    settings: CLIENT_SETTINGS,
    example: `publish '{"type": "shipped", "orderId": 17}' --id shipped-17`,
    load: async () => (await import("../commands/steer.js")).publish,
  });
  commands.add(program, "cancel [id]", "ask a run, or all that a filter finds, to stop and to compensate", {
    flags: [
      ["--no-compensation", "end a workflow at once, and undo nothing"],
      ["--force-compensation", "compensate even where that could be wrong"],
      ...BULK,
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "cancel order-17 --reason 'ordered twice'",
    load: async () => (await import("../commands/steer.js")).cancel,
  });
}
