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
export const ERROR_HANDLER: Flag = ["--error-handler <name>", "a workflow's: retry (the default), fail, or a host's"];
export const ACTOR: Flag = ["--actor <name>", "who asks, for the run's log"];
export const REQUIRED_REASON: Flag = ["--reason <text>", "why, for the run's log", "required"];
export const CHANGE: readonly Flag[] = [ACTOR, ["--reason <text>", "why, for the run's log"], JSON_FLAG];
