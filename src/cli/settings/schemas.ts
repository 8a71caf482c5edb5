/** The schema for each `type` of the settings table. */

import { z } from "zod";
import { parseAddress } from "../../api/address.js";
import { ROLES } from "../../core/authority.js";
import { DEFAULT_PAYOUT_POLICY } from "../../payout/policy.js";
import { isPostgresUrl } from "../../store/location.js";
import { CAPABILITIES, DEFAULT_POLICY, type Policy, SPENDING_CONTENTIONS } from "../../txflow/compile/policy.js";
import { MODES, MONITORING_HORIZONS, ROLLBACK_ACTIONS } from "../../txflow/document/flow.js";
import { LOG_LEVELS } from "../system.js";
import { address, boolean, count, durationMs, list, map, oneOf, scalar, script, text } from "./values.js";
import { caps, reference, wallets } from "./wallets.js";

const URL_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

/** No transaction costs less, so a smaller ceiling was meant as ada, or as no limit. */
const LEAST_FEE_LOVELACE = 100_000;

const feeLovelace = count(LEAST_FEE_LOVELACE).transform(BigInt);

const policy = map({
  strictSettings: boolean.describe("Refuse a request above a cap, and do not lower it"),
  maxSteps: count(1).describe("The most steps in a flow"),
  allowedNetworks: list(text).describe("An empty list allows any network"),
  allowedModes: list(oneOf(MODES)).describe("The modes that flows may run in"),
  allowedResourcePrefixes: list(text).describe("What references must begin with; empty allows any"),
  allowedRollbackActions: list(oneOf(ROLLBACK_ACTIONS)).describe("What flows may do on a rollback"),
  allowedRollbackHorizons: list(oneOf(MONITORING_HORIZONS)).describe("How long flows may watch for one"),
  requireValidityInterval: boolean.describe("Every step must write both of its slots"),
  maxValidityWindowSlots: count(0).describe("The most slots between those two; 0 is no limit"),
  maxFeeLovelace: feeLovelace.describe("The highest fee of any transaction"),
  maxRetryAttempts: count(1).describe("Caps retry.max_attempts"),
  maxConfirmationTimeout: durationMs(1).describe("Caps confirmation.timeout"),
  maxRollbackRecoveryCycles: count(0).describe("Caps rollback.max_recovery_cycles"),
  maxRequestedValidityWindow: durationMs(1).describe("Caps validity.window"),
  defaultValidityWindow: durationMs(1).describe("How long a transaction is valid, if its flow does not say"),
  spendingContention: oneOf(SPENDING_CONTENTIONS).describe("What a flow does when its funds are in use"),
  maxQueueWait: durationMs(0).describe("How long a flow waits for funds that are in use"),
  allowConcurrentSpendingOptOut: boolean.describe("Let a start ask not to queue for its funds"),
})
  .partial()
  .transform(
    ({ maxConfirmationTimeout, maxRequestedValidityWindow, defaultValidityWindow, maxQueueWait, ...rest }): Policy => ({
      ...DEFAULT_POLICY,
      ...rest,
      maxConfirmationTimeoutMs: maxConfirmationTimeout ?? DEFAULT_POLICY.maxConfirmationTimeoutMs,
      maxRequestedValidityWindowMs: maxRequestedValidityWindow,
      defaultValidityWindowMs: defaultValidityWindow ?? DEFAULT_POLICY.defaultValidityWindowMs,
      maxQueueWaitMs: maxQueueWait ?? DEFAULT_POLICY.maxQueueWaitMs,
    }),
  );

const payoutPolicy = map({
  maxItems: count(1).describe("The most items in a payout"),
  maxPerItem: caps.describe("By unit: the most that one item may get"),
  maxPerPayout: caps.describe("By unit: the most that one payout may pay"),
}).partial();

const catalogEntry = map({
  ref: scalar("a reference such as account://treasury", (ref) => (URL_SCHEME.test(ref) ? ref : undefined)),
  network: text.optional().describe("The network that the reference is for"),
  capabilities: list(oneOf(CAPABILITIES)).describe("What flows may do with it"),
  spendingIdentity: text.optional().describe("Flows that share one take turns to spend"),
});

const token = map({
  name: scalar("a name of up to 100 letters, digits and ._@-", (name) => /^[\w.@-]{1,100}$/.exec(name)?.[0]),
  role: oneOf(ROLES),
  token: scalar("16 or more printable ASCII characters, with no space", (secret) => /^[!-~]{16,}$/.exec(secret)?.[0]),
  wallets: list(reference).optional().describe("The references that its runs may spend from; any, if left out"),
});

const UTXORPC_URL = /^utxorpc(?:\+tls)?:\/\/(?:[\w.-]+|\[[\da-fA-F:.]+\]):\d+\/?$/;

const HEADER_NAME = /^(?!grpc-|(?:te|host|connection|content-type)$)[\w-]+$/i;
const HEADER_VALUE = /^[!-~](?:[ -~]*[!-~])?$/;
const HEADERS = "a map from header names, other than gRPC's own, to printable ASCII";

// The map is checked as a whole, since an error that quoted a name could show a key that was written in its place.
const headers = z
  .record(z.string(), z.unknown().meta({ type: "string" }), HEADERS)
  .refine(
    (written) =>
      Object.entries(written).every(
        ([name, value]) => HEADER_NAME.test(name) && typeof value === "string" && HEADER_VALUE.test(value),
      ),
    HEADERS,
  )
  .transform((written) => written as Record<string, string>);

/** A variable gives a list as text. */
function splitAtCommas(written: unknown): unknown {
  return typeof written === "string" ? written.split(",").map((item) => item.trim()) : written;
}

export const SCHEMAS = {
  text: text.optional(),
  secret: text.optional(),
  store: scalar("the path of a SQLite file, or a postgres:// URL", (location) =>
    location.trim() === "" || (location.includes("://") && !isPostgresUrl(location)) ? undefined : location,
  ).optional(),
  address,
  addressOrOff: scalar("HOST:PORT, unix:PATH or off", (written) => (written === "off" ? null : parseAddress(written))),
  optionalAddress: address.optional(),
  headers: headers.optional(),
  chain: scalar(
    "an http or https URL with no user or password in it, utxorpc[+tls]://HOST:PORT, or the word host",
    (written) => {
      if (written === "host") return written;
      const { protocol, username, password } = new URL(written);
      if (protocol.startsWith("utxorpc")) return UTXORPC_URL.exec(written)?.[0];
      return /^https?:$/.test(protocol) && !username && !password ? written : undefined;
    },
  ).optional(),
  boolean,
  count: count(1),
  optionalCount: count(1).optional(),
  countOrZero: count(0),
  duration: durationMs(0),
  period: durationMs(1),
  lease: durationMs(1).refine((leaseMs) => leaseMs >= 1_000 && leaseMs <= 3_600_000, "a duration from 1s to 1h"),
  optionalPeriod: durationMs(1).optional(),
  // An empty list that stood for "no tokens" would open the sidecar to anyone.
  tokens: z.array(token, "a list").min(1, "a list of at least one token").optional(),
  socketAccess: oneOf(["owner", "group"]),
  logLevel: oneOf(LOG_LEVELS),
  list: list(text).default([]),
  policy: z.optional(policy).transform((written) => written ?? DEFAULT_POLICY),
  payoutPolicy: z.optional(payoutPolicy).transform((written) => ({ ...DEFAULT_PAYOUT_POLICY, ...written })),
  wallets: wallets.default([]),
  catalog: list(catalogEntry).optional(),
  scripts: z.preprocess(splitAtCommas, list(script)).default([]),
};
