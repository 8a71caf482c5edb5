/** The settings on which the sidecars of one store must agree. */
import { keyedDigest, sha256 } from "../core/digest.js";
import type { SharedSettings } from "../store/postgres/agreement.js";
import type { SettingName } from "./settings/table.js";

interface Options extends Partial<Record<SettingName | "maxValidityMs", unknown>> {
  readonly settingsVersion?: number;
  readonly secretKey?: Uint8Array;
}

export function sharedSettings(options: Options): SharedSettings {
  const { settingsVersion = 1, secretKey, policy, payoutPolicy, catalog, datumlessScripts, settlementDepth } = options;
  const values: Partial<Record<SettingName, unknown>> = {
    // The key itself must not be in the store.
    keyFile: secretKey && keyedDigest(secretKey, "The key of a Sideflow store"),
    policy,
    payoutPolicy,
    wallets: options.wallets,
    catalog,
    datumlessScripts,
    settlementDepth,
    transactionMarks: options.transactionMarks,
    maxValidity: options.maxValidityMs,
  };
  const digests = Object.entries(values).map(([name, value]) => [name, sha256(spelling(value))]);
  return { version: settingsVersion, digests: Object.fromEntries(digests) };
}

/** The same for equal values. Every list in these settings is a set, so its order is ignored too. */
function spelling(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(String(value));
  if (Array.isArray(value)) return `[${value.map(spelling).sort()}]`;
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([name, member]) => `${name}:${spelling(member)}`).sort()}}`;
}
