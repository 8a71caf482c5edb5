/** Reads a task's `config.sideflow.approvals`. */
import { isArray, isObject, type Json } from "../../core/json/value.js";
import { asInt32, fieldOf, isBlank } from "./fields.js";

export interface Approvals {
  /** How many different people must answer true. */
  readonly required: number;
  /** The name of the output that holds a person's yes or no. */
  readonly output: string;
  /** Null if any approver may answer. */
  readonly from: readonly string[] | null;
}

export const DEFAULT_VERDICT_OUTPUT = "approved";
/** The head lists those who have approved, and must stay small. */
export const MAX_APPROVALS = 100;

const KEYS = ["required", "output", "from"];

/** Null if it is absent or malformed. A key that is not known may be a misspelt `from`, so it counts as malformed. */
export function readApprovals(written: Json): Approvals | null {
  if (!isObject(written) || [...written.keys()].some((key) => !KEYS.includes(key))) return null;
  const required = asInt32(fieldOf(written, "required")) ?? 0;
  const output = fieldOf(written, "output") ?? DEFAULT_VERDICT_OUTPUT;
  const from = fieldOf(written, "from");
  if (required < 1 || required > MAX_APPROVALS || !isName(output)) return null;
  if (from === null) return { required, output, from };
  return isArray(from) && from.every(isName) ? { required, output, from } : null;
}

/** Names are typed by hand, so "Ada" and "ada " are one person. */
export function personOf(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}

function isName(value: Json): value is string {
  return typeof value === "string" && !isBlank(value);
}
