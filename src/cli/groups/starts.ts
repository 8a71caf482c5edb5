import type { Command } from "commander";
import type { Declarations } from "../declarations.js";
import { CHANGE, CLIENT_SETTINGS, ERROR_HANDLER, INPUT, JSON_FLAG, LABEL } from "./flags.js";

export function declareStarts(program: Command, commands: Declarations): void {
  commands.add(program, "register <file>", "store a workflow or a TxFlow under its name", {
    flags: [JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "register pay.yaml",
    load: async () => (await import("../commands/register.js")).register,
  });
  commands.add(program, "start [file]", "start a run on a sidecar", {
    flags: [
      ["--workflow <name>", "start a registered workflow, in place of a file"],
      ["--txflow <name>", "start a registered TxFlow, in place of a file"],
      INPUT,
      ["--key <key>", "makes the command safe to repeat; without it or --id, a repeat pays again"],
      ["--key-namespace <name>", "for a TxFlow's key (default: cli)"],
      ["--id <id>", "the run's id (default: a new UUID)"],
      ["--secret-ref <parameter=ref>", "how a host gives a sensitive value again (repeatable)", "repeatable"],
      ERROR_HANDLER,
      LABEL,
      ["--wait <duration>", "wait up to this long for the run to end; exits 0 if it completed, 3 if it has not ended"],
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "start pay.yaml --input @input.json --key invoice-17 --wait 5m",
    load: async () => (await import("../commands/start.js")).start,
  });
  commands.add(program, "payout <file>", "pay the rows of a CSV file, wait, and print the receipts as CSV", {
    flags: [
      ["--from <ref>", "the reference that pays and signs", "required"],
      [
        "--key <key>",
        "a repeat with this key attaches, and a new key pays every row; with none, paid rows are refused",
      ],
      ["--name <name>", "what lists and searches call it, such as 'June payroll'"],
      ["--only-new", "skip the rows that an earlier payout of this payer paid, or may yet pay"],
      ["--columns <columns>", "what each column holds, as in address,-,ada, or by header, as in address=Payee,ada=Net"],
      ["--unit <unit>", "what a column that is only called amount holds: ada or lovelace"],
      ["--min-ada <rule>", "for outputs with too little ada: refuse (the default) or top-up"],
      ["--window <duration>", "how long its transactions stay valid, and so how long signers have (default: 2h)"],
      ["--dry-run", "give the transactions, fees and totals; sign, send and store nothing"],
      ["--retry <id>", "pay an expired or cancelled item after all (repeatable)", "repeatable"],
      LABEL,
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "payout payroll.csv --from account://treasury --key payroll-june",
    load: async () => (await import("../commands/payout.js")).payout,
  });
  commands.add(program, "import <instance-file>", "take over an instance that another engine stored", {
    flags: [
      ["--definition <file>", "the definition that it started with"],
      ["--workflow <name>", "or the name that it is registered under"],
      ERROR_HANDLER,
      LABEL,
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "import instance.json --definition order.json",
    load: async () => (await import("../commands/import.js")).importInstance,
  });
}
