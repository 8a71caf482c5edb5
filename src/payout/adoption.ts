/** What a workflow's action must show before it may take a payout on. */
import { Refusal } from "../core/errors.js";
import type { JsonObject } from "../core/json/value.js";
import { belongsTo } from "./commands.js";
import type { Parent, Payout } from "./payout.js";
import { reportOf } from "./summary.js";

/** The digest by which the action's inputs approve this payout. */
export function approvedDigest(payoutId: string, inputs: JsonObject): string {
  const digest = inputs.get("digest");
  if (inputs.get("payoutId") === payoutId && typeof digest === "string") return digest;
  throw new Refusal("invalid", "PAYOUT_REQUEST_INVALID", "The action needs the inputs payoutId and digest, as text");
}

/** Until its visit completes, an action may turn to another payout only if the earlier ones have paid nothing. */
export function requireUnpaid(earlier: Payout, action: Parent): void {
  if (!belongsTo(earlier, action) || !reportOf(earlier).mayHavePaid) return;
  const message = `This action began with payout ${earlier.id}, which has paid or may still pay`;
  throw new Refusal("conflict", "PAYOUT_CHILD_CONFLICT", message);
}
