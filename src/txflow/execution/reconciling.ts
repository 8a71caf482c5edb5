/** The rules of an operator's recovery: what a look at the chain proves, and when the same bytes may be sent again. */
import type { Hex } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import type { TransactionBuilder } from "../../core/ports/builder.js";
import type { Observation, SubmitOutcome } from "../../core/ports/chain.js";
import { failure } from "./errors.js";
import type { Attempt, Recovery, Request } from "./execution.js";
import type { SignedRow } from "./history.js";
import type { Finding } from "./input.js";

export function unresolved(message: string, code = "TXFLOW_RECOVERY_OBSERVATION_FAILED"): Finding {
  return { kind: "unresolved", error: failure("RECOVERY", message, code) };
}

/** Gives nothing if the transaction is absent. */
export function findingOnSight({ txHash }: Attempt, seen: Observation): Finding | undefined {
  if (seen.kind === "inBlock" && !seen.valid) return unresolved(`A script of ${txHash} failed`, "TXFLOW_SCRIPT_FAILED");
  return seen.kind === "absent" ? undefined : seen;
}

/** Gives nothing if there is still time to send it. */
export function findingOnExpiry({ attempt, options }: Recovery, request: Request, slot: bigint): Finding | undefined {
  const margin = options.resubmitSafetyMarginSlots ?? request.settings.validity.resubmitSafetyMarginSlots;
  if (slot + margin < attempt.validToSlot) return undefined;
  const message = `Transaction ${attempt.txHash} expires at slot ${attempt.validToSlot}; it is slot ${slot}, and the margin is ${margin}`;
  return unresolved(message, "TXFLOW_VALIDITY_WINDOW_EXPIRED");
}

/** A host fetches bytes and does not vouch for them, and the store's own may be damaged. Both are checked. */
export async function verifiedPayload(
  builder: TransactionBuilder,
  { attempt: { txHash }, options }: Recovery,
  signed: SignedRow,
  cbor: Hex | undefined,
): Promise<Hex | Finding> {
  if (cbor === undefined)
    return unresolved(`TXFLOW_PAYLOAD_RESOLVER_REQUIRED: no host gave the payload ${options.payloadRef}`);
  const bytes = Buffer.from(cbor, "hex");
  if (sha256(bytes) !== signed.sha256)
    return unresolved("TXFLOW_PAYLOAD_DIGEST_MISMATCH: these are not the bytes that were signed");
  const verified = bytes.toString("hex");
  if ((await builder.hashOf(verified)) === txHash) return verified;
  return unresolved(`TXFLOW_TRANSACTION_HASH_MISMATCH: the bytes are not transaction ${txHash}`);
}

export function findingOnResend({ txHash }: Attempt, outcome: SubmitOutcome, quote: (text: string) => string): Finding {
  if (outcome.kind === "accepted") return { kind: "resent" };
  const message = `Sending ${txHash} again did not succeed: ${quote(outcome.reason)}`;
  return outcome.kind === "unknown" ? unresolved(message) : unresolved(message, "TXFLOW_IDENTICAL_RESUBMISSION_FAILED");
}
