import type { Command } from "commander";
import type { Declarations } from "../declarations.js";
import { ACTOR, BULK, CHANGE, CLIENT_SETTINGS, JSON_FLAG, REQUIRED_REASON } from "./flags.js";

export function declareRepairs(program: Command, commands: Declarations): void {
  commands.add(program, "recover <id>", "look a transaction up and, if it is absent, send the same bytes again", {
    flags: [
      ["--step <id>", "the step (default: any)"],
      ["--attempt <number>", "its attempt (default: the highest)"],
      ["--current-slot <slot>", "the chain's slot (default: ask the backend)"],
      ["--safety-margin <slots>", "slots to keep clear of the expiry (default: the flow's)"],
      ["--payload-ref <ref>", "how a host gives the signed transaction"],
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "recover invoice-17 --step pay",
    load: async () => (await import("../commands/repair.js")).recover,
  });
  commands.add(program, "reconcile", "after a restore: show the hold on payments, and what was found on the chain", {
    flags: [
      ["--release", "end the hold; a forgotten transaction that lands later may then be a second payment"],
      ACTOR,
      ["--reason <text>", "why, which --release requires"],
      JSON_FLAG,
    ],
    settings: CLIENT_SETTINGS,
    example: "reconcile --release --reason 'the old machine was off for two days'",
    load: async () => (await import("../commands/reconcile.js")).reconcile,
  });
  commands.add(program, "backup <path>", "copy a running sidecar's store to a new file", {
    flags: [JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "backup sideflow-monday.db",
    load: async () => (await import("../commands/backup.js")).backup,
  });
  commands.add(program, "restore [backup]", "put a backup in the place of a stopped sidecar's store", {
    flags: [["--in-place", "take no backup: say that the store was put back from a snapshot or a dump"], JSON_FLAG],
    settings: ["store", "keyFile"],
    example: "restore sideflow-monday.db --store sideflow.db",
    load: async () => (await import("../commands/restore.js")).restore,
  });
  commands.add(program, "copy-store <file>", "copy a stopped SQLite store into the PostgreSQL at --store", {
    flags: [JSON_FLAG],
    settings: ["store"],
    example: "copy-store sideflow.db --store postgres://sideflow@db/orders",
    load: async () => (await import("../commands/copy-store.js")).copyStore,
  });
  commands.add(
    program,
    "resume <id>",
    "continue an execution past its completed steps, a payout with its unpaid items, a payment or a queue",
    {
      flags: CHANGE,
      settings: CLIENT_SETTINGS,
      example: "resume invoice-17",
      load: async () => (await import("../commands/repair.js")).resume,
    },
  );
  commands.add(program, "retry [id]", "reopen a failed workflow, or all that a filter finds", {
    flags: [["--redirect <node>", "go on at this node, not the one that failed"], ...BULK, ...CHANGE],
    settings: CLIENT_SETTINGS,
    example: "retry order-17 --redirect manual-review",
    load: async () => (await import("../commands/repair.js")).retry,
  });
  commands.add(
    program,
    "migrate [id]",
    "move a workflow, or all that a filter finds, to the latest definition of a name",
    {
      flags: [
        ["--to <name>", "the registered workflow", "required"],
        ["--map <old=new>", "a node whose id has changed (repeatable)", "repeatable"],
        ["--dry-run", "say whether it could move, and change nothing"],
        ...BULK,
        ...CHANGE,
      ],
      settings: CLIENT_SETTINGS,
      example: "migrate order-17 --to order --map review=approve",
      load: async () => (await import("../commands/migrate.js")).migrate,
    },
  );
  commands.add(program, "dismiss [id]", "clear a run's need for attention, once it is dealt with; no money moves", {
    flags: [...BULK, ACTOR, REQUIRED_REASON, JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "dismiss invoice-17 --reason 'the supplier sent it back'",
    load: async () => (await import("../commands/repair.js")).dismiss,
  });
  commands.add(
    program,
    "abandon <id>",
    "declare that a transaction will never land; if it does, a step can be paid twice",
    {
      flags: [
        ["--step <id>", "the step", "required"],
        ["--attempt <number>", "its attempt", "required"],
        ACTOR,
        REQUIRED_REASON,
        JSON_FLAG,
      ],
      settings: CLIENT_SETTINGS,
      example: "abandon invoice-17 --step pay --attempt 1 --reason 'the test network that it was sent to was reset'",
      load: async () => (await import("../commands/repair.js")).abandon,
    },
  );
}
