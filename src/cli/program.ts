/** The commands and their flags. Each command's code is loaded only when it runs. */
import { createRequire } from "node:module";
import { Command } from "commander";
import { Declarations, type Flag, refuseUnknownSubcommands } from "./declarations.js";
import type { ExitStatus, Io } from "./io.js";

const SIDECAR_SETTINGS = [
  "store",
  "lease",
  "settingsVersion",
  "keyFile",
  "grpc",
  "http",
  "settlementDepth",
  "transactionMarks",
  "maxValidity",
  "resumeAfterRestart",
  "hostPatience",
  "messageRetention",
  "runRetention",
  "shutdownGrace",
  "logLevel",
  "tokensFile",
  "allowUnauthenticated",
  "allowedHosts",
  "socketAccess",
  "tlsCert",
  "tlsKey",
  "tlsClientCa",
] as const;
const CHAIN_SETTINGS = [
  "chain",
  "chainRequestsPerSecond",
  "chainBurst",
  "chainRequestTimeout",
  "chainRetries",
  "chainBackoff",
  "chainSubmitUrl",
  "chainAuthoritativeAbsence",
] as const;
const CLIENT_SETTINGS = ["grpc", "tokenFile", "useTls", "serverCa", "clientCert", "clientKey"] as const;

const JSON_FLAG: Flag = ["--json", "print one JSON value, and all else on standard error"];
const INPUT: Flag = ["--input <json>", "the first context, or the bindings: a JSON object or @FILE"];
const LIMIT: Flag = ["--limit <count>", "list at most this many (default: 100)"];
const ERROR_HANDLER: Flag = ["--error-handler <name>", "a workflow's: retry (the default), fail, or a host's"];
const ACTOR: Flag = ["--actor <name>", "who asks, for the run's log"];
const REQUIRED_REASON: Flag = ["--reason <text>", "why, for the run's log", "required"];
const CHANGE: readonly Flag[] = [ACTOR, ["--reason <text>", "why, for the run's log"], JSON_FLAG];

export async function runProgram(argv: readonly string[], io: Io): Promise<ExitStatus> {
  const program = new Command("sideflow")
    .description("Runs durable workflows and Cardano transaction flows beside your application.")
    .version(createRequire(import.meta.url)("sideflow/package.json").version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
      outputError: () => {},
    });
  const commands = new Declarations(io);
  declareServers(program.commandsGroup("Serve:"), commands);
  declareLocal(program.commandsGroup("Work with a file:"), commands);
  declareStarts(program.commandsGroup("Start runs:"), commands);
  declareInspection(program.commandsGroup("Look at runs:"), commands);
  declareSteering(program.commandsGroup("Answer and cancel:"), commands);
  declareRepairs(program.commandsGroup("Repair:"), commands);
  await program.parseAsync(argv, { from: "user" });
  return commands.status;
}

function declareServers(program: Command, commands: Declarations): void {
  commands.add(program, "serve", "run the sidecar", {
    settings: [...SIDECAR_SETTINGS, ...CHAIN_SETTINGS],
    example: "serve --store runs.db --chain https://cardano-preprod.blockfrost.io/api/v0",
    load: async () => (await import("./commands/serve.js")).serve,
  });
  commands.add(program, "doctor", "check a set-up, given as to serve, and say what to mend", {
    flags: [
      ["--wallet <ref>", "a wallet to check, besides the catalog's and the hosts' (repeatable)", "repeatable"],
      ["--payments-per-day <count>", "for the estimate of requests (default: 100)"],
      JSON_FLAG,
    ],
    settings: [...new Set([...SIDECAR_SETTINGS, ...CHAIN_SETTINGS, ...CLIENT_SETTINGS])],
    example: "doctor --config sideflow.yaml --wallet account://treasury",
    load: async () => (await import("./commands/doctor.js")).doctor,
  });
  commands.add(program, "dev", "run the sidecar with an embedded devnet and its signer", {
    settings: [...SIDECAR_SETTINGS, "blockInterval", "fund"],
    example: "dev --block-interval 200ms",
    load: async () => (await import("./commands/dev.js")).dev,
  });
  const devnet = commands.add(program, "devnet", "run the devnet alone, behind the Blockfrost API and UTxO RPC", {
    settings: ["devnetHttp", "devnetUtxorpc", "blockInterval", "fund"],
    example: "devnet --http 127.0.0.1:7412",
    load: async () => (await import("./commands/devnet.js")).devnet,
  });
  commands.add(devnet, "address <name>", "print the address of the devnet's account://NAME", {
    flags: [JSON_FLAG],
    example: "devnet address treasury",
    load: async () => (await import("./commands/devnet-address.js")).devnetAddress,
  });
  refuseUnknownSubcommands(devnet);
}

function declareLocal(program: Command, commands: Declarations): void {
  commands.add(program, "validate <file>", "validate a workflow, or parse and preflight a TxFlow", {
    flags: [INPUT, JSON_FLAG],
    settings: [],
    example: "validate pay.yaml --input @input.json --config sideflow.yaml",
    load: async () => (await import("./commands/validate.js")).validate,
  });
  commands
    .add(program, "eval <expression>", "evaluate an expression", {
      flags: [
        ["--context <json>", "a JSON object or @FILE"],
        ["--event <json>", "likewise, for a receiver's expressions"],
        JSON_FLAG,
      ],
      example: `eval 'context.total > 100' --context '{"total": 250}'`,
      load: async () => (await import("./commands/eval.js")).evaluate,
    })
    .allowUnknownOption();
  commands.add(program, "convert <file>", "print a legacy TxFlow in portable form", {
    flags: [JSON_FLAG],
    example: "convert legacy.yaml > portable.yaml",
    load: async () => (await import("./commands/convert.js")).convert,
  });
  commands.add(program, "graph <file>", "print a workflow or a TxFlow as a Mermaid flowchart", {
    flags: [JSON_FLAG],
    example: "graph order.yaml",
    load: async () => (await import("./commands/graph.js")).graph,
  });
  commands.add(program, "run <file>", "try a file on a throwaway store and a fast devnet", {
    flags: [
      INPUT,
      ["--mock <file>", "a map from action types to their outputs"],
      ["--flow <file>", "a TxFlow for sideflow.txflow actions (repeatable)", "repeatable"],
      ["--patience <duration>", "how long to wait for timers, in all (default: 10s)"],
      JSON_FLAG,
    ],
    settings: ["fund"],
    example: "run order.yaml --mock mocks.yaml --flow pay.yaml",
    load: async () => (await import("./commands/run.js")).run,
  });
}

function declareStarts(program: Command, commands: Declarations): void {
  commands.add(program, "register <file>", "store a workflow or a TxFlow under its name", {
    flags: [JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "register pay.yaml",
    load: async () => (await import("./commands/register.js")).register,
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
      ["--wait <duration>", "wait up to this long for the run to end; exits 0 if it completed, 3 if it has not ended"],
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "start pay.yaml --input @input.json --key invoice-17 --wait 5m",
    load: async () => (await import("./commands/start.js")).start,
  });
  commands.add(program, "payout <file>", "pay the rows of a CSV file, wait, and print the receipts as CSV", {
    flags: [
      ["--from <ref>", "the reference that pays and signs", "required"],
      [
        "--key <key>",
        "a repeat with this key attaches, and a new key pays every row; with none, paid rows are refused",
      ],
      ["--only-new", "skip the rows that an earlier payout of this payer paid, or may yet pay"],
      ["--columns <columns>", "what each column holds, as in address,-,ada, or by header, as in address=Payee,ada=Net"],
      ["--unit <unit>", "what a column that is only called amount holds: ada or lovelace"],
      ["--min-ada <rule>", "for outputs with too little ada: refuse (the default) or top-up"],
      ["--dry-run", "give the transactions, fees and totals; sign, send and store nothing"],
      ["--retry <id>", "pay an expired or cancelled item after all (repeatable)", "repeatable"],
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "payout payroll.csv --from account://treasury --key payroll-june",
    load: async () => (await import("./commands/payout.js")).payout,
  });
  commands.add(program, "import <instance-file>", "take over an instance that another engine stored", {
    flags: [
      ["--definition <file>", "the definition that it started with"],
      ["--workflow <name>", "or the name that it is registered under"],
      ERROR_HANDLER,
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "import instance.json --definition order.json",
    load: async () => (await import("./commands/import.js")).importInstance,
  });
}

function declareInspection(program: Command, commands: Declarations): void {
  commands.add(program, "get <id>", "show a run, and what it is waiting for", {
    flags: [JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "get order-17 --json",
    load: async () => (await import("./commands/inspect.js")).get,
  });
  commands.add(program, "list", "list runs, newest first", {
    flags: [
      ["--kind <kind>", "workflow, txflow or payout"],
      ["--name <name>", "the definition's name"],
      ["--state <state>", "such as WAITING or FAILED (repeatable)", "repeatable"],
      ["--parent <id>", "the children of a run"],
      ["--attention", "those that need an operator, each with its cause"],
      LIMIT,
      JSON_FLAG,
    ],
    settings: CLIENT_SETTINGS,
    example: "list --state FAILED --name order",
    load: async () => (await import("./commands/inspect.js")).list,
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
    load: async () => (await import("./commands/inspect.js")).tasks,
  });
  commands.add(program, "receipts <id>", "print a payout's receipts as CSV, as they stand", {
    flags: [
      ["--state <state>", "PENDING, PAID, EXPIRED, CANCELLED or RECOVERY_REQUIRED (repeatable)", "repeatable"],
      JSON_FLAG,
    ],
    settings: CLIENT_SETTINGS,
    example: "receipts PAYOUT_ID --state EXPIRED --state CANCELLED",
    load: async () => (await import("./commands/receipts.js")).receipts,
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
    load: async () => (await import("./commands/watch.js")).watch,
  });
}

function declareSteering(program: Command, commands: Declarations): void {
  commands.add(program, "complete <id> <node>", "answer a task, or end a pending action", {
    flags: [
      ["--output <json>", "a JSON object or @FILE (default: {})"],
      ["--visit <id>", "only this visit, and not a later one of a loop"],
      ["--failed", "report a failure, for the error handler to decide on"],
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: `complete order-17 approve --output '{"approved": true}' --actor ada`,
    load: async () => (await import("./commands/steer.js")).complete,
  });
  commands.add(program, "publish <message>", "publish a message, given as a JSON object or @FILE", {
    flags: [["--id <id>", "makes the command safe to repeat"], ...CHANGE],
    settings: CLIENT_SETTINGS,
    example: `publish '{"type": "shipped", "orderId": 17}' --id shipped-17`,
    load: async () => (await import("./commands/steer.js")).publish,
  });
  commands.add(program, "cancel <id>", "ask a run to stop; nothing is undone", {
    flags: CHANGE,
    settings: CLIENT_SETTINGS,
    example: "cancel order-17 --reason 'ordered twice'",
    load: async () => (await import("./commands/steer.js")).cancel,
  });
}

function declareRepairs(program: Command, commands: Declarations): void {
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
    load: async () => (await import("./commands/repair.js")).recover,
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
    load: async () => (await import("./commands/reconcile.js")).reconcile,
  });
  commands.add(program, "backup <path>", "copy a running sidecar's store to a new file", {
    flags: [JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "backup sideflow-monday.db",
    load: async () => (await import("./commands/backup.js")).backup,
  });
  commands.add(program, "restore [backup]", "put a backup in the place of a stopped sidecar's store", {
    flags: [["--in-place", "take no backup: say that the store was put back from a snapshot or a dump"], JSON_FLAG],
    settings: ["store", "keyFile"],
    example: "restore sideflow-monday.db --store sideflow.db",
    load: async () => (await import("./commands/restore.js")).restore,
  });
  commands.add(program, "copy-store <file>", "copy a stopped SQLite store into the PostgreSQL at --store", {
    flags: [JSON_FLAG],
    settings: ["store"],
    example: "copy-store sideflow.db --store postgres://sideflow@db/orders",
    load: async () => (await import("./commands/copy-store.js")).copyStore,
  });
  commands.add(
    program,
    "resume <id>",
    "continue an execution past its completed steps, or a payout with its unpaid items",
    {
      flags: CHANGE,
      settings: CLIENT_SETTINGS,
      example: "resume invoice-17",
      load: async () => (await import("./commands/repair.js")).resume,
    },
  );
  commands.add(program, "retry <id>", "reopen a failed workflow", {
    flags: [["--redirect <node>", "go on at this node, not the one that failed"], ...CHANGE],
    settings: CLIENT_SETTINGS,
    example: "retry order-17 --redirect manual-review",
    load: async () => (await import("./commands/repair.js")).retry,
  });
  commands.add(program, "dismiss <id>", "clear a run's need for attention, once it is dealt with; no money moves", {
    flags: [ACTOR, REQUIRED_REASON, JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "dismiss invoice-17 --reason 'the supplier sent it back'",
    load: async () => (await import("./commands/repair.js")).dismiss,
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
      load: async () => (await import("./commands/repair.js")).abandon,
    },
  );
}
