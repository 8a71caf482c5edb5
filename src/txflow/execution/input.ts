/** Everything that can move an execution: the outcomes of its effects, what the chain shows, and callers' commands. */

import type { Cause } from "../../core/attention.js";
import type { Charge } from "../../core/chain/charge.js";
import type { BlockRef, Hex } from "../../core/chain/values.js";
import type { ChainError, Patience, SubmitOutcome } from "../../core/ports/chain.js";
import type { Sighting } from "../../ledger/sighting.js";
import type { ExecutionError } from "./errors.js";
import type { Attempt, Recovery, Step } from "./execution.js";
import type { BodyRow, SignedRow } from "./history.js";
import type { Answer } from "./signatures.js";

export type BackendFault = {
  readonly kind: "backendFault";
  readonly fault: ChainError["kind"];
  readonly message: string;
} & Patience;

/** The backend has this attempt of the step, in its mempool or in a block. */
type Found = { readonly kind: "found"; readonly txHash: Hex };

export type QueueOutcome = { readonly kind: "first" } | { readonly kind: "behind"; readonly runId: string };

export interface Built
  extends Pick<Attempt, "parents" | "signers" | "expiresAtMs" | "coinScopes" | "earmarks" | "reservedInputs"> {
  readonly kind: "built";
  readonly body: BodyRow;
  readonly tipHeight: number;
  readonly awaitsParents?: boolean;
  /** What it takes from the wallets that have rules. */
  readonly charges?: readonly Charge[];
}

export type BuildOutcome =
  | Built
  /** The step was paid before a restore, by this transaction. */
  | { readonly kind: "adopted"; readonly built: Built; readonly signed: SignedRow }
  | { readonly kind: "catchingUp" }
  | { readonly kind: "held"; readonly cause: Cause }
  | { readonly kind: "holdEnded" }
  | Found
  | BackendFault
  | { readonly kind: "needsHost"; readonly ref: string }
  /** A host cannot give what the step needs just now. */
  | { readonly kind: "unavailable" }
  | { readonly kind: "coinsTaken"; readonly coinScope: string }
  | { readonly kind: "cannotConflict"; readonly tipHeight: number }
  | { readonly kind: "failed"; readonly error: ExecutionError };

export interface Signing {
  readonly txHash: Hex;
  readonly answer: Answer;
  /** Set if the witnesses are enough with this answer. */
  readonly assembly?: SignedRow | { readonly kind: "invalid"; readonly message: string };
}

export type LookUpOutcome = Found | BackendFault | { readonly kind: "absent" };

/** One poll of the chain. An attempt of which it can say nothing has no sighting. */
export interface ChainReport {
  /** When the poll began. */
  readonly atMs: number;
  /** Of the last block that was read. Absent if the poll failed. */
  readonly tipHeight?: number;
  /** There are more blocks to read. */
  readonly isPartial?: boolean;
  readonly sightings: readonly Sighting[];
}

export interface AttemptKey {
  readonly stepId: string;
  readonly attemptNumber: number;
}

/** What an explicit recovery learned. */
export type Finding =
  | { readonly kind: "inBlock"; readonly block: BlockRef }
  | { readonly kind: "inMempool" | "resent" }
  | { readonly kind: "unresolved"; readonly error: ExecutionError };

export type Input =
  | { readonly kind: "queued"; readonly outcome: QueueOutcome }
  | { readonly kind: "built"; readonly outcome: BuildOutcome }
  | ({ readonly kind: "signed" } & Signing)
  | { readonly kind: "signerUnavailable"; readonly ref: string }
  | { readonly kind: "parentsSent" }
  | { readonly kind: "submitted"; readonly outcome: SubmitOutcome }
  | { readonly kind: "lookedUp"; readonly outcome: LookUpOutcome }
  | { readonly kind: "resent" }
  | { readonly kind: "polled"; readonly report: ChainReport }
  /** The chain contradicts how these attempts were settled. `steps` are theirs, as the history has them. */
  | { readonly kind: "contradicted"; readonly txHashes: readonly Hex[]; readonly steps: readonly Step[] }
  /** `network` is the backend's, if it could say. */
  | { readonly kind: "restarted"; readonly driverId: string; readonly goesOn: boolean; readonly network?: string }
  | { readonly kind: "cancel"; readonly reason?: string }
  | { readonly kind: "resume"; readonly driverId: string; readonly askId?: string }
  | ({ readonly kind: "abandon" } & AttemptKey)
  | ({ readonly kind: "recover" } & Omit<Recovery, "row">)
  | { readonly kind: "recovered"; readonly row: number; readonly finding: Finding };
