/** Labels say what a run belongs to, such as `customer=acme`. They are given at its start, and its children inherit them. */
import { Refusal } from "./errors.js";
import { LIMITS } from "./limits.js";

/** Each is `KEY=VALUE`. They are sorted, and no key comes twice. */
export type Labels = readonly string[];

/** Only Sideflow gives a run a label whose key begins so. */
const OWN_LABEL_PREFIX = "sideflow.";

/** A schedule gives its runs this label, with its name as the value. */
export const SCHEDULE_LABEL_PREFIX = `${OWN_LABEL_PREFIX}schedule=`;

const KEY = /^[\p{L}\p{N}][\p{L}\p{N}._/-]*$/u;
const UNPRINTABLE = /[\p{Cc}\p{Surrogate}]/u;

/** Reads the labels of a filter. Gives nothing for none. */
export function readLabels(written: Readonly<Record<string, string>>): Labels | undefined {
  const entries = Object.entries(written);
  if (entries.length === 0) return undefined;
  if (entries.length > LIMITS.labels)
    throw refusal(`There are ${entries.length} labels; the limit is ${LIMITS.labels}`);
  return entries.map(([key, value]) => labelOf(key, value)).sort();
}

/** The same, for the labels that a caller gives to a new run. */
export function readNewLabels(written: Readonly<Record<string, string>>): Labels | undefined {
  const labels = readLabels(written);
  const own = labels?.find((label) => label.startsWith(OWN_LABEL_PREFIX));
  if (own) throw refusal(`The label ${quote(own)} begins with "${OWN_LABEL_PREFIX}", which is kept for Sideflow's own`);
  return labels;
}

export function isScheduleLabel(label: string): boolean {
  return label.startsWith(SCHEDULE_LABEL_PREFIX);
}

export function labelEntries(labels: Labels = []): [key: string, value: string][] {
  return labels.map((label) => [keyOf(label), label.slice(label.indexOf("=") + 1)]);
}

/** Where both have a key, `own` wins. */
export function withInherited(own: Labels | undefined, inherited: Labels | undefined): Labels | undefined {
  if (!own || !inherited) return own ?? inherited;
  const ownKeys = new Set(own.map(keyOf));
  return [...own, ...inherited.filter((label) => !ownKeys.has(keyOf(label)))].sort();
}

function labelOf(key: string, value: string): string {
  const label = `${key}=${value}`;
  if (new TextEncoder().encode(label).length > LIMITS.labelBytes)
    throw refusal(`The label ${quote(label)} is longer than the limit of ${LIMITS.labelBytes} bytes`);
  if (!KEY.test(key))
    throw refusal(`The label key ${quote(key)} must begin with a letter or digit, and hold only those and . _ / -`);
  if (UNPRINTABLE.test(value))
    throw refusal(`The label ${quote(label)} holds a control character or malformed Unicode`);
  return label;
}

function keyOf(label: string): string {
  return label.slice(0, label.indexOf("="));
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, 100));
}

function refusal(message: string): Refusal {
  return new Refusal("invalid", "INVALID_LABEL", message);
}
