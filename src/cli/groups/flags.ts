/** The flags and settings that several commands share. */
import type { Flag } from "../declarations.js";

export const SIDECAR_SETTINGS = [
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
export const CHAIN_SETTINGS = [
  "chain",
  "chainRequestsPerSecond",
  "chainBurst",
  "chainRequestTimeout",
  "chainRetries",
  "chainBackoff",
  "chainSubmitUrl",
  "chainAuthoritativeAbsence",
] as const;
export const CLIENT_SETTINGS = ["grpc", "tokenFile", "useTls", "serverCa", "clientCert", "clientKey"] as const;

export const JSON_FLAG: Flag = ["--json", "print one JSON value, and all else on standard error"];
export const INPUT: Flag = ["--input <json>", "the first context, or the bindings: a JSON object or @FILE"];
export const LIMIT: Flag = ["--limit <count>", "list at most this many (default: 100)"];
export const LABEL: Flag = ["--label <key=value>", "for lists to find the run by (repeatable)", "repeatable"];
export const FILTERS: readonly Flag[] = [
  ["--kind <kind>", "such as workflow, txflow, payout or payment"],
  ["--name <name>", "the definition's name"],
  ["--definition <digest>", "one version of a definition"],
  ["--state <state>", "such as WAITING or FAILED (repeatable)", "repeatable"],
  ["--label <key=value>", "those that have this label (repeatable)", "repeatable"],
  ["--since <time>", "started then or later: a date, a time, or how long ago, such as 2h"],
  ["--until <time>", "started before then"],
  ["--node <id>", "workflows that are at this node, or failed there"],
  ["--waiting-for <kind>", "such as task, message, timer, host or funds"],
  ["--parent <id>", "the children of a run"],
  ["--attention", "those that need an operator"],
];
/** For a command that takes a filter in place of a run's id. */
export const BULK: readonly Flag[] = [
  ...FILTERS,
  ["--yes", "change every run that the filter finds; without it, count them"],
];
export const ERROR_HANDLER: Flag = ["--error-handler <name>", "a workflow's: retry (the default), fail, or a host's"];
export const ACTOR: Flag = ["--actor <name>", "who asks, for the run's log"];
export const REQUIRED_REASON: Flag = ["--reason <text>", "why, for the run's log", "required"];
export const CHANGE: readonly Flag[] = [ACTOR, ["--reason <text>", "why, for the run's log"], JSON_FLAG];
