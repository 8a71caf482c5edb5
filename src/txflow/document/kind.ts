import { isObject, type Json } from "../../core/json/value.js";

/** `TX_PLAN` is a single transaction outside any flow, which Sideflow recognises only to refuse it by name. */
export type DocumentKind = "TX_FLOW" | "TX_PLAN" | "UNKNOWN";

export function documentKind(root: Json): DocumentKind {
  if (!isObject(root)) return "UNKNOWN";
  if (root.get("kind") === "TxFlow" || root.has("flow")) return "TX_FLOW";
  return root.has("transaction") ? "TX_PLAN" : "UNKNOWN";
}
