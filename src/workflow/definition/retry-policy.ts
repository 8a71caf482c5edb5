/** Declared retry policies. The error handler decides whether to retry; a policy says when, and how often. */
import { isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { NS_PER_MS, parseDuration } from "./duration.js";
import { asInt32, asNumber, fieldOf, INT32_MAX } from "./fields.js";
import { show } from "./show.js";

export type RetryPolicy = ValidRetryPolicy | MalformedRetryPolicy;

export interface ValidRetryPolicy {
  readonly kind: "valid";
  readonly source: JsonObject;
  /** Counts the first attempt. */
  readonly maxAttempts: number;
  readonly delayNs: bigint;
  readonly backoff: "fixed" | "exponential";
  readonly multiplier: number;
  readonly maxDelayNs: bigint | null;
  readonly jitter: boolean;
}

export interface MalformedRetryPolicy {
  readonly kind: "malformed";
  /** The messages of all its defects. */
  readonly reason: string;
  readonly defects: readonly RetryDefect[];
}

interface RetryDefect {
  readonly code: string;
  /** Absent if the policy as a whole is wrong. */
  readonly field?: string;
  readonly message: string;
}

interface FieldRule {
  readonly field: string;
  readonly code: string;
  readonly expected: string;
  readonly isRequired?: true;
  accepts(value: Json, policy: JsonObject): boolean;
}

const DEFAULT_MULTIPLIER = 2;
const DEFAULT_MAX_DELAY_MS = 365 * 24 * 60 * 60 * 1000;

const FIELD_RULES: readonly FieldRule[] = [
  {
    field: "maxAttempts",
    code: "INVALID_RETRY_MAX_ATTEMPTS",
    expected: `a whole number from 1 to ${INT32_MAX}`,
    isRequired: true,
    accepts: (value) => (asInt32(value) ?? 0) >= 1,
  },
  {
    field: "delay",
    code: "INVALID_RETRY_DELAY",
    expected: 'an upper-case duration with no sign, such as "PT0.5S"',
    accepts: (value) => parseRetryDuration(value) !== null,
  },
  {
    field: "backoff",
    code: "INVALID_RETRY_BACKOFF",
    expected: '"fixed" or "exponential"',
    accepts: (value) => value === "fixed" || value === "exponential",
  },
  {
    field: "multiplier",
    code: "INVALID_RETRY_MULTIPLIER",
    expected: 'a number above 1, used only with backoff "exponential"',
    accepts: (value, policy) => (asNumber(value) ?? 0) > 1 && policy.get("backoff") === "exponential",
  },
  {
    field: "maxDelay",
    code: "INVALID_RETRY_MAX_DELAY",
    expected: 'an upper-case duration with no sign, above zero and no less than the delay, such as "PT5M"',
    accepts(value, policy) {
      const maxDelayNs = parseRetryDuration(value) ?? 0n;
      return maxDelayNs > 0n && maxDelayNs >= (parseRetryDuration(fieldOf(policy, "delay")) ?? 0n);
    },
  },
  {
    field: "jitter",
    code: "INVALID_RETRY_JITTER",
    expected: "true or false",
    accepts: (value) => typeof value === "boolean",
  },
];

export const RETRY_FIELDS: readonly string[] = FIELD_RULES.map(({ field }) => field);

/** Null if no policy is declared. */
export function readRetryPolicy(source: Json): RetryPolicy | null {
  if (source === null) return null;
  if (!isObject(source)) {
    const message = `retry must be an object such as {"maxAttempts": 3}, but is ${show(source)}`;
    return malformed([{ code: "INVALID_RETRY_POLICY", message }]);
  }
  const defects = FIELD_RULES.filter((rule) => isBroken(rule, source)).map(({ field, code, expected }) => ({
    code,
    field,
    message: `retry.${field} must be ${expected}, but is ${show(source.get(field))}`,
  }));
  if (defects.length > 0) return malformed(defects);
  return {
    kind: "valid",
    source,
    maxAttempts: Number(source.get("maxAttempts")),
    delayNs: parseRetryDuration(fieldOf(source, "delay")) ?? 0n,
    backoff: source.get("backoff") === "exponential" ? "exponential" : "fixed",
    multiplier: asNumber(fieldOf(source, "multiplier")) ?? DEFAULT_MULTIPLIER,
    maxDelayNs: parseRetryDuration(fieldOf(source, "maxDelay")),
    jitter: source.get("jitter") === true,
  };
}

/**
 * Whole milliseconds to wait after the 1-based `failedAttempt`. `random` gives a number in [0, 1) and is called only
 * for jitter. Under a very large `maxDelay` the result can reach past the last date that a `Date` holds.
 */
export function retryDelayMs(policy: ValidRetryPolicy, failedAttempt: number, random: () => number): number {
  const baseMs = Number(policy.delayNs / NS_PER_MS);
  // The growth can overflow to infinity, and zero times that is not a number.
  if (baseMs === 0) return 0;
  const growth = policy.backoff === "exponential" ? policy.multiplier ** (failedAttempt - 1) : 1;
  const capMs = policy.maxDelayNs === null ? DEFAULT_MAX_DELAY_MS : Number(policy.maxDelayNs / NS_PER_MS);
  const delayMs = Math.floor(Math.min(baseMs * growth, capMs));
  return policy.jitter ? Math.floor(random() * (delayMs + 1)) : delayMs;
}

function isBroken(rule: FieldRule, policy: JsonObject): boolean {
  const value = fieldOf(policy, rule.field);
  return value === null ? rule.isRequired === true : !rule.accepts(value, policy);
}

function malformed(defects: readonly RetryDefect[]): MalformedRetryPolicy {
  return { kind: "malformed", reason: defects.map(({ message }) => message).join("; "), defects };
}

/** Stricter than other durations: no lower case, sign or comma, and a point needs digits after it. */
function parseRetryDuration(value: Json): bigint | null {
  return typeof value === "string" && !/[-+,a-z]|\.S/.test(value) ? parseDuration(value) : null;
}
