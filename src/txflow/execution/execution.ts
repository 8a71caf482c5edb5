/** The state of a TxFlow execution. Only `Draft` changes one, and then only its own copy. */

import type { Cause } from "../../core/attention.js";
import type { Authority } from "../../core/authority.js";
import type { Settlement } from "../../core/chain/body.js";
import type { Quorum } from "../../core/chain/quorum.js";
import type { BlockRef, Hex, KeyScope, Witness } from "../../core/chain/values.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { Ranges } from "../../core/ranges.js";
import type { Caller, RunState } from "../../core/run.js";
import type { BindingValue, ExecutionSettings } from "../compile/plan.js";
import type { SpendingContention } from "../compile/policy.js";
import type { ExecutionError } from "./errors.js";

export interface Execution {
  readonly request: Request;
  state: RunState;
  error?: ExecutionError;
  readonly startedAtMs: number;
  completedAtMs?: number;
  /** The process that drives it. Any other must take it over first, since that one's calls may have been cut short. */
  driverId: string;
  /** Names the request with which its parent last started or resumed it. */
  askId?: string;
  cancellation?: { readonly reason?: string };
  /** The steps that have begun, in order, less those that are completed and settled. */
  steps: Step[];
  /** The index of the first step that has not begun. */
  nextStep: number;
  historyLength: number;
  /** The last number given to an effect. */
  serial: number;
  /** The number of the effect that watches its live attempts. */
  watchSerial: number;
  /** The one thing that it is doing. Absent once it has ended. */
  work?: Work;
  /** While set, what it knows of the chain may be stale, and it waits for a poll that begins at this time or later. */
  staleSinceMs?: number;
  recoveryCycles: number;
  /** Attempts that are being sent again beside the work, because the chain has not shown them. */
  resend?: { readonly serial: number; readonly txHashes: readonly Hex[] };
  /** Operators' requests to recover an attempt that are being carried out. */
  recoveries?: readonly Recovery[];
}

/** How an operator wants an attempt looked up and sent again. */
export interface RecoveryOptions {
  /** Taken on trust. Without it, the backend's tip is used. */
  readonly currentSlot?: bigint;
  /** The flow's own by default. */
  readonly resubmitSafetyMarginSlots?: bigint;
  /** A reference by which a host gives the signed bytes, in place of those in the store. */
  readonly payloadRef?: string;
}

export interface Recovery {
  /** Where the history will have its result. */
  readonly row: number;
  readonly stepId: string;
  /** As it stood when the operator asked. */
  readonly attempt: Attempt;
  readonly options: RecoveryOptions;
  readonly caller: Pick<Caller, "actor" | "reason" | "tokenName">;
}

/** What a parent tells its child of the payments that it is to make. */
export interface Inheritance {
  /** The way down to it from its root run, from which its bodies' marks are derived. */
  readonly lineage?: string;
  /** An execution with no parent has its caller's. */
  readonly authority?: Authority;
  /** For a payout's batch: the items that it pays, and the payout's share of the daily cap. */
  readonly items?: Ranges;
  readonly reservation?: string;
  /** For a batch of a multisig payout: names the round in which all its batches are signed. */
  readonly round?: string;
  /** For a queue's batch: the marks of its payments, in the order of their outputs. */
  readonly payments?: readonly Hex[];
}

/** What was fixed when the execution started. */
export interface Request extends Inheritance {
  readonly id: string;
  readonly hasKey: boolean;
  /** For an execution that has no document: where the history has its steps. */
  readonly planRow?: number;
  /** A keyed digest of the start request as it was written, which no setting or registration can change. */
  readonly callDigest: string;
  readonly definitionFingerprint: string;
  /** The backend's. No other network can tell anything about this execution's attempts. */
  readonly network: string;
  readonly settings: ExecutionSettings;
  readonly retryOnTimeout: boolean;
  readonly retryOnNetworkError: boolean;
  readonly settlementDepth: number;
  readonly contention: SpendingContention;
  readonly maxQueueWaitMs: number;
  /** Sorted. Empty under `ALLOW`. */
  readonly spendingIdentities: readonly string[];
  /** The first wallet that it spends from, by which it takes turns with other executions. */
  readonly wallet?: string;
  readonly bindings: readonly { readonly name: string; readonly value: BindingValue }[];
  readonly secrets: readonly SecretBinding[];
  /** A keyed digest of the bindings as the caller gave them. */
  readonly bindingsDigest: string;
}

export interface SecretBinding {
  readonly name: string;
  readonly digest: string;
  /** What to ask a host for. Without it, the value is asked of the parent workflow. */
  readonly ref?: string;
}

export type StepStatus = "PENDING" | "IN_PROGRESS" | "COMPLETED" | "FAILED" | "CANCELLED";

export interface Step {
  readonly index: number;
  readonly id: string;
  status: StepStatus;
  /** Attempt number n is at index n - 1. */
  readonly attempts: Attempt[];
  /** The number of the attempt that the step counts on. Absent while it needs a body. */
  current?: number;
  /**
   * When its wait for coins runs out. Building an earlier step again does not move it, or two batches that hold each
   * other's coins would renew their expired bodies, and their waits, over and over.
   */
  coinsUntilMs?: number;
  observedAtMs?: number;
  error?: ExecutionError;
}

export type AttemptState =
  | "BUILT"
  | "SIGNED"
  | "SUBMITTING"
  | "SUBMITTED"
  | "IN_BLOCK"
  | "CONFIRMED"
  | "ROLLED_BACK"
  | "SUPERSEDED"
  | "RECOVERY_REQUIRED"
  | "FAILED"
  | "CANCELLED";

export interface Inclusion {
  readonly block: BlockRef;
  readonly observedAtMs: number;
  rolledBack: boolean;
}

export interface Signer {
  readonly ref: string;
  readonly scopes: readonly KeyScope[];
  /** Its keys in those scopes. Absent while no host has described it. */
  readonly keyHashes?: readonly Hex[];
  /** It is one of several that can meet the quorum, so the body may go without it. */
  readonly isOptional?: boolean;
  readonly hasAnswered?: boolean;
  readonly refusal?: string;
}

/** A witness that has been verified against its attempt. */
export interface KeyWitness extends Witness {
  readonly keyHash: Hex;
}

/** An output that a later step names, and that coin selection must therefore leave alone. */
export interface Earmark {
  readonly outputIndex: number;
  readonly coinScope: string;
  /** The last step that names it. */
  readonly untilStep: number;
}

/** One transaction body. It is live, and may land whatever its state says, until it has a `settlement`. */
export interface Attempt {
  readonly number: number;
  readonly txHash: Hex;
  /** Where the history has its body. */
  readonly bodyRow: number;
  signedRow?: number;
  state: AttemptState;
  errorCode?: string;
  readonly validToSlot: number;
  /** The ada that was added to outputs to reach the ledger's minimum. Absent if there was none. */
  readonly topUps?: BuiltTransaction["topUps"];
  /** Our own live transactions whose outputs it spends or reads. */
  readonly parents: readonly Hex[];
  /** Set until those parents are known to have been sent, if some were still waiting in its round. */
  awaitsParents?: boolean;
  /** The addresses at which other builds need to know of it. */
  readonly coinScopes: readonly string[];
  readonly earmarks: readonly Earmark[];
  /** Those who are asked to sign. Like `witnesses`, it is emptied once the attempt is signed. */
  signers: readonly Signer[];
  witnesses?: readonly KeyWitness[];
  /** Both are set if a multisig script guards it. */
  readonly quorum?: Quorum;
  readonly expiresAtMs?: number;
  /** Inputs that the store lets no other run reserve. Once given up they are never taken again. */
  reservedInputs: readonly string[];
  /** Whether a node may have taken its signed bytes. */
  mayBeOut: boolean;
  /** No block below this height includes it. */
  readonly fromHeight: number;
  resendAtHeight: number;
  /** How often it has been sent again since it was last in a block. */
  resends?: number;
  /** The block that holds it now. */
  block?: BlockRef;
  /** The depth that was last announced. */
  depth?: number;
  readonly inclusions: Inclusion[];
  /** Set from when it leaves a block, or its run is resumed, until a block shows it. Nothing may build on it. */
  doubt?: Doubt;
  reincludeByMs?: number;
  settlement?: Settlement;
  /** It was built before a restore, and found on the chain afterwards. Its block may be below `fromHeight`. */
  isAdopted?: boolean;
  /** It counts against a wallet's daily cap. */
  isCharged?: boolean;
  /** It was settled as unpaid, and has landed since. */
  wasWrittenOff?: boolean;
}

export interface Doubt {
  /** Authoritative absences in a row. */
  absences: number;
  lastAbsenceMs?: number;
  /** An operator has asked to go on, so it may be sent again, and replaced once it is known not to land. */
  readonly isResumed?: boolean;
}

/** A place in the fair queue for something that runs share. */
export interface Ticket {
  readonly scope: string;
  /** Absent if it waits for as long as that takes. */
  readonly untilMs?: number;
  /** The run just ahead, whose leaving is the next thing worth waking for. */
  readonly behind?: string;
}

/** Why a step cannot be built yet. */
export type Blocker =
  | { readonly kind: "host"; readonly ref: string }
  | { readonly kind: "coins"; readonly ticket: Ticket; readonly isFirst: boolean }
  /** Its wallet's history has yet to be read. */
  | { readonly kind: "catchUp" }
  | { readonly kind: "restoreHold"; readonly cause: Cause }
  /** No body can be built that excludes the step's earlier attempts. The next block may change that. */
  | { readonly kind: "earlierAttempt"; readonly height: number };

export interface Tries {
  /** Failures that count against the retry policy. */
  readonly failures: number;
  readonly notBeforeMs?: number;
  /** What the backend last said, if that is why the work is being tried again. */
  readonly lastFault?: string;
  /** Set while the backend turns each try away in a manner that uses up none. */
  readonly turnedAway?: { readonly sinceMs: number; readonly isTooLong: boolean };
}

export interface BuildTask extends Tries {
  readonly kind: "build";
  readonly step: number;
  readonly blocker?: Blocker;
}

export interface SignTask {
  readonly kind: "sign";
  readonly step: number;
  readonly txHash: Hex;
  readonly asks?: readonly Ask[];
  /** Only a head with no `asks` was given these two. The witnesses are from the signers that it no longer lists. */
  readonly witnesses?: readonly Witness[];
  readonly notBeforeMs?: number;
}

/** The callback to one signer. */
export interface Ask {
  readonly ref: string;
  readonly serial: number;
  readonly notBeforeMs?: number;
}

export interface SendTask extends Tries {
  readonly kind: "submit" | "lookUp";
  readonly step: number;
  readonly txHash: Hex;
  /** An earlier send may have landed, so a refusal of this one proves nothing. */
  readonly isUncertain: boolean;
  /** The one lookup and resend that needs no retry policy has been used. */
  readonly isReconciling: boolean;
}

export type Task =
  | { readonly kind: "queue"; readonly identity: number; readonly ticket: Ticket }
  | { readonly kind: "look" }
  | BuildTask
  | SignTask
  | { readonly kind: "parents"; readonly step: number; readonly txHash: Hex }
  | SendTask
  | { readonly kind: "confirm"; readonly step: number; readonly txHash: Hex; readonly untilMs: number };

/** A task with the number that makes its effect's id unique. */
export type Work = Task & { readonly serial: number };

export function currentAttempt({ attempts, current }: Step): Attempt | undefined {
  return current === undefined ? undefined : attempts[current - 1];
}

export function isLive(attempt: Attempt): boolean {
  return attempt.settlement === undefined;
}

/** Whether it is a multisig body that is still good, and has yet to be sent. People's work on it is not thrown away. */
export function isWorthKeeping(attempt: Attempt): boolean {
  const { quorum, mayBeOut, errorCode } = attempt;
  return quorum !== undefined && isLive(attempt) && !mayBeOut && errorCode !== "TXFLOW_SUBMISSION_REJECTED";
}

/** Why a restore keeps it from building, if one does. */
export function restoreHoldOf({ work }: Execution): Cause | undefined {
  return work?.kind === "build" && work.blocker?.kind === "restoreHold" ? work.blocker.cause : undefined;
}

export function liveAttempts({ steps }: Execution): Attempt[] {
  return steps.flatMap(({ attempts }) => attempts.filter(isLive));
}

/** The index of the first step that is not completed, or the number of steps. */
export function firstUnfinished({ steps, nextStep }: Execution): number {
  return steps.find(({ status }) => status !== "COMPLETED")?.index ?? nextStep;
}
