/** The schema for each `type` of the settings table. */
import { z } from "zod";
import { parseAddress } from "../../api/address.js";
import { ROLES } from "../../api/roles.js";
import { CAPABILITIES, DEFAULT_POLICY, type Policy, SPENDING_CONTENTIONS } from "../../txflow/compile/policy.js";
import { MODES, MONITORING_HORIZONS, ROLLBACK_ACTIONS } from "../../txflow/document/flow.js";
import { LOG_LEVELS } from "../system.js";
import { address, boolean, count, durationMs, list, map, oneOf, scalar, text } from "./values.js";

const URL_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

const policy = map({
  strictSettings: boolean,
  maxSteps: count(1),
  allowedNetworks: list(text),
  allowedModes: list(oneOf(MODES)),
  allowedResourcePrefixes: list(text),
  allowedRollbackActions: list(oneOf(ROLLBACK_ACTIONS)),
  allowedRollbackHorizons: list(oneOf(MONITORING_HORIZONS)),
  requireValidityInterval: boolean,
  maxValidityWindowSlots: count(0),
  maxRetryAttempts: count(1),
  maxConfirmationTimeout: durationMs(1),
  maxRollbackRecoveryCycles: count(0),
  maxRequestedValidityWindow: durationMs(1),
  defaultValidityWindow: durationMs(1),
  spendingContention: oneOf(SPENDING_CONTENTIONS),
  maxQueueWait: durationMs(0),
  allowConcurrentSpendingOptOut: boolean,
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

const catalogEntry = map({
  ref: scalar("a reference such as account://treasury", (ref) => (URL_SCHEME.test(ref) ? ref : undefined)),
  network: text.optional(),
  capabilities: list(oneOf(CAPABILITIES)),
  spendingIdentity: text.optional(),
});

const token = map({
  name: scalar("a name of up to 100 letters, digits and ._@-", (name) => /^[\w.@-]{1,100}$/.exec(name)?.[0]),
  role: oneOf(ROLES),
  token: scalar("16 or more printable ASCII characters, with no space", (secret) => /^[!-~]{16,}$/.exec(secret)?.[0]),
});

export const SCHEMAS = {
  text: text.optional(),
  secret: text.optional(),
  store: scalar("the path of a SQLite file; no other database is supported", (path) =>
    path.trim() === "" || URL_SCHEME.test(path) ? undefined : path,
  ).optional(),
  address,
  addressOrOff: scalar("HOST:PORT, unix:PATH or off", (written) => (written === "off" ? null : parseAddress(written))),
  chain: scalar("an http or https URL with no user or password in it, or the word host", (written) => {
    if (written === "host") return written;
    const { protocol, username, password } = new URL(written);
    return /^https?:$/.test(protocol) && !username && !password ? written : undefined;
  }).optional(),
  boolean,
  count: count(1),
  duration: durationMs(0),
  period: durationMs(1),
  optionalPeriod: durationMs(1).optional(),
  // An empty list that stood for "no tokens" would open the sidecar to anyone.
  tokens: z.array(token, "a list").min(1, "a list of at least one token").optional(),
  socketAccess: oneOf(["owner", "group"]),
  logLevel: oneOf(LOG_LEVELS),
  list: list(text).default([]),
  policy: z.optional(policy).transform((written) => written ?? DEFAULT_POLICY),
  catalog: list(catalogEntry).optional(),
};
