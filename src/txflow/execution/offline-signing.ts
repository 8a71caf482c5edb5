/** Signing with a key that no host has: what its holder is shown, and whether the witness that comes back is taken. */
import type { Hex } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import { hasEnded } from "../../core/run.js";
import type { Attempt, Execution, KeyWitness, Step } from "./execution.js";
import { hasWitness, needsOf, type Party, partiesOf, wantedKeys } from "./signatures.js";
import { awaitingSignatures } from "./signing.js";

export interface WaitingBody extends Pick<Attempt, "validToSlot" | "expiresAtMs"> {
  readonly executionId: string;
  readonly stepId: string;
  readonly attemptNumber: number;
  readonly transactionHash: Hex;
  readonly cborHex: Hex;
  readonly summary: string;
  readonly needs: string;
  readonly parties: readonly Party[];
}

/** Hands in a witness that has been verified against this body of the execution. */
export interface WitnessCommand {
  readonly kind: "witness";
  readonly txHash: Hex;
  readonly witness: KeyWitness;
  /** Absent if the backend could not say. */
  readonly tipSlot?: number;
}

export type WitnessOutcome = "ADDED" | "REPEATED" | "NOT_NEEDED";

export function waitingBodyOf(
  executionId: string,
  { step, attempt }: { readonly step: Step; readonly attempt: Attempt },
  { unsignedCbor, summary }: BuiltTransaction,
): WaitingBody {
  const { number: attemptNumber, txHash: transactionHash, validToSlot, expiresAtMs } = attempt;
  const place = { executionId, stepId: step.id, attemptNumber, transactionHash };
  const signatures = { needs: needsOf(attempt), parties: partiesOf(attempt) };
  return { ...place, cborHex: unsignedCbor, summary, validToSlot, expiresAtMs, ...signatures };
}

/** Throws a `Refusal` unless the witness is of use, or would have been had it come sooner than the others. */
export function judgeWitness(execution: Execution, { txHash, witness, tipSlot = 0 }: WitnessCommand): WitnessOutcome {
  const attempt = execution.steps.flatMap(({ attempts }) => attempts).findLast((known) => known.txHash === txHash);
  // A step leaves the head once it is paid for good.
  if (!attempt || attempt.block) return "NOT_NEEDED";
  if (attempt.settlement || tipSlot >= attempt.validToSlot)
    throw notAwaited(txHash, "has expired or can no longer land");
  if (attempt.signedRow !== undefined && attempt.state !== "BUILT") return "NOT_NEEDED";
  if (!awaitingSignatures(execution).some((waiting) => waiting.attempt === attempt)) {
    const { request, state } = execution;
    throw notAwaited(txHash, hasEnded(state) ? `belongs to ${request.id}, which is ${state}` : "has been replaced");
  }
  if (wantedKeys(attempt).includes(witness.keyHash)) return hasWitness(attempt, witness.keyHash) ? "REPEATED" : "ADDED";
  const message = `The witness is from key ${witness.keyHash}, but transaction ${txHash} needs ${needsOf(attempt)}`;
  throw new Refusal("invalid", "WITNESS_KEY_UNKNOWN", message);
}

function notAwaited(txHash: Hex, why: string): Refusal {
  return new Refusal("wrong-state", "WITNESS_NOT_AWAITED", `The witness is valid, but transaction ${txHash} ${why}`);
}
