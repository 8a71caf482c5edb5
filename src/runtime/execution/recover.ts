/** Reconciles one stored attempt on an operator's request. It never builds, and never continues the execution. */

import type { Hex } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import type { Caller } from "../../core/run.js";
import type { Signal } from "../../core/signal.js";
import { type ExecutionError, failure, RESOURCE_BUSY } from "../../txflow/execution/errors.js";
import type { Attempt, AttemptState, Execution, Inclusion, Step } from "../../txflow/execution/execution.js";
import type { Row, SignedRow } from "../../txflow/execution/history.js";
import { identityScope } from "../../txflow/execution/holds.js";
import type { Finding } from "../../txflow/execution/input.js";
import { stateAfter } from "../../txflow/execution/recovery.js";
import { stepsOf } from "../../txflow/execution/result.js";
import { callIdOf } from "../run-type.js";
import { type Context, decideOn, type ExecutionType, resourceOffer } from "./context.js";

interface FoundAttempt {
  readonly execution: Execution;
  readonly step: Step;
  readonly attempt: Attempt;
}

export interface AttemptChoice {
  readonly executionId: string;
  /** Of the attempts that match this and `attemptNumber`, the highest numbered is taken. */
  readonly stepId?: string;
  readonly attemptNumber?: number;
}

export interface RecoverRequest extends AttemptChoice {
  /** Taken on trust. Without it, the backend's tip is used. */
  readonly currentSlot?: bigint;
  /** The flow's own by default. */
  readonly resubmitSafetyMarginSlots?: bigint;
  /** A reference by which a host gives the signed bytes, in place of those in the store. */
  readonly payloadRef?: string;
  /** Withdraws the question to the host about `payloadRef`. */
  readonly signal?: Signal;
}

export interface RecoveryResult {
  readonly stepId: string;
  readonly attemptNumber: number;
  /** `RECOVERY_REQUIRED` means that it is still unresolved. */
  readonly state: AttemptState;
  readonly transactionHash: Hex;
  readonly resubmitted: boolean;
  readonly error?: ExecutionError;
  /** The block that it was newly seen in. */
  readonly inclusion?: Readonly<Inclusion>;
}

const OBSERVATION_FAILED = "TXFLOW_RECOVERY_OBSERVATION_FAILED";

export async function recover(
  context: Context,
  type: ExecutionType,
  request: RecoverRequest,
  caller: Caller,
): Promise<RecoveryResult> {
  const { runs, ports } = context.runtime;
  const { executionId, currentSlot = 0n, resubmitSafetyMarginSlots = 0n } = request;
  if (currentSlot < 0n || resubmitSafetyMarginSlots < 0n) {
    throw new Refusal("invalid", "TXFLOW_REQUEST_INVALID", "The current slot and the safety margin cannot be negative");
  }
  const repeated = caller.requestId === undefined ? undefined : await ports.store.reply(executionId, caller.requestId);
  if (repeated) return repeated.reply as RecoveryResult;
  const found = await runs.read(type, executionId, ({ state }) => choose(context, state, request));
  await requireIdentitiesFree(context, found.execution);
  const { step, attempt } = found;
  const key = { stepId: step.id, attemptNumber: attempt.number };
  const { txHash } = attempt;
  await runs.update(
    type,
    executionId,
    (run, turn) => ({ ...decideOn(run, { kind: "recoveryStarted", txHash, ...key }, turn), reply: undefined }),
    { ...caller, requestId: undefined },
  );
  const finding = await reconcile(context, found, request);
  return runs.update(
    type,
    executionId,
    (run, turn) => {
      const isNew =
        finding.kind === "inBlock" && !attempt.inclusions.some(({ block }) => block.hash === finding.block.hash);
      const reply: RecoveryResult = {
        ...key,
        state: stateAfter(finding),
        transactionHash: txHash,
        resubmitted: finding.kind === "resent",
        error: finding.kind === "unresolved" ? { ...finding.error, stepId: step.id } : undefined,
        inclusion: isNew ? { block: finding.block, observedAtMs: turn.nowMs, rolledBack: false } : undefined,
      };
      return { ...decideOn(run, { kind: "recovered", txHash, finding, ...key }, turn), reply };
    },
    caller,
  );
}

/** Among equal numbers, the later step wins. */
export async function choose({ runtime }: Context, execution: Execution, choice: AttemptChoice): Promise<FoundAttempt> {
  const { executionId, stepId, attemptNumber } = choice;
  const rows = (await runtime.ports.store.history(executionId, 0, execution.nextStep)) as Row[];
  const best = stepsOf(execution, rows)
    .filter(({ id }) => id === (stepId ?? id))
    .flatMap((step) => step.attempts.map((attempt) => ({ execution, step, attempt })))
    .filter(({ attempt }) => attempt.number === (attemptNumber ?? attempt.number))
    .sort((a, b) => a.attempt.number - b.attempt.number)
    .at(-1);
  if (best) return best;
  const wanted = `attempt${attemptNumber === undefined ? "" : ` ${attemptNumber}`}${stepId ? ` of step ${stepId}` : ""}`;
  throw new Refusal("not-found", "TXFLOW_ATTEMPT_NOT_FOUND", `Execution ${executionId} has no ${wanted}`);
}

async function requireIdentitiesFree({ runtime }: Context, { request }: Execution): Promise<void> {
  for (const identity of request.spendingIdentities) {
    const [owner] = await runtime.ports.store.holds(identityScope(identity));
    if (!owner || owner.runId === request.id) continue;
    const message = `Execution ${owner.runId} holds the spending identity ${JSON.stringify(identity)}. Try again later`;
    throw new Refusal("aborted", RESOURCE_BUSY, message);
  }
}

async function reconcile(context: Context, found: FoundAttempt, request: RecoverRequest): Promise<Finding> {
  const { execution, attempt } = found;
  const { txHash, signedRow, validToSlot } = attempt;
  if (signedRow === undefined)
    return unresolved("TXFLOW_SIGNED_PAYLOAD_MISSING", `Transaction ${txHash} was never signed`);
  const { chain, bodies } = context;
  const quote = context.secrets.quoter(execution);
  try {
    const seen = await chain.observe(txHash);
    if (seen.kind === "inBlock" && !seen.valid)
      return unresolved("TXFLOW_SCRIPT_FAILED", `A script of ${txHash} failed`);
    if (seen.kind !== "absent") return seen;
    const slot = request.currentSlot ?? BigInt((await chain.tip()).slot);
    const margin = request.resubmitSafetyMarginSlots ?? execution.request.settings.validity.resubmitSafetyMarginSlots;
    if (slot + margin >= validToSlot) {
      const message = `Transaction ${txHash} expires at slot ${validToSlot}; it is slot ${slot}, and the margin is ${margin}`;
      return unresolved("TXFLOW_VALIDITY_WINDOW_EXPIRED", message);
    }
    const cbor = await payloadOf(context, txHash, await bodies.row(request.executionId, signedRow, "signed"), request);
    if (typeof cbor !== "string") return cbor;
    const outcome = await chain.submit(cbor);
    if (outcome.kind === "accepted") return { kind: "resent" };
    const code = outcome.kind === "unknown" ? OBSERVATION_FAILED : "TXFLOW_IDENTICAL_RESUBMISSION_FAILED";
    return unresolved(code, `Sending ${txHash} again did not succeed: ${quote(outcome.reason)}`);
  } catch (error) {
    if (!(error instanceof ChainError)) throw error;
    return unresolved(OBSERVATION_FAILED, `The backend could not be read: ${quote(error.message)}`);
  }
}

/** A host fetches bytes and does not vouch for them, and the store's own may be damaged. Both are checked. */
async function payloadOf(
  context: Context,
  txHash: Hex,
  signed: SignedRow,
  request: RecoverRequest,
): Promise<Hex | Finding> {
  const bad = (cause: string, problem: string): Finding => unresolved(OBSERVATION_FAILED, `${cause}: ${problem}`);
  const { payloadRef } = request;
  const cbor = payloadRef === undefined ? signed.cbor : await fetchPayload(context, payloadRef, request);
  if (cbor === undefined) return bad("TXFLOW_PAYLOAD_RESOLVER_REQUIRED", `no host gave the payload ${payloadRef}`);
  const bytes = Buffer.from(cbor, "hex");
  if (sha256(bytes) !== signed.sha256)
    return bad("TXFLOW_PAYLOAD_DIGEST_MISMATCH", "these are not the bytes that were signed");
  const verified = bytes.toString("hex");
  if ((await context.builder.hashOf(verified)) === txHash) return verified;
  return bad("TXFLOW_TRANSACTION_HASH_MISMATCH", `the bytes are not transaction ${txHash}`);
}

async function fetchPayload({ runtime }: Context, ref: string, request: RecoverRequest): Promise<Hex | undefined> {
  const { hosts, newId } = runtime.ports;
  const { executionId, signal = new AbortController().signal } = request;
  if (!hosts.isOffered(resourceOffer(ref))) return undefined;
  const answer = await hosts.resolve("payload", ref, { id: callIdOf(executionId, `payload-${newId()}`), signal });
  return answer.kind === "resolved" ? answer.value : undefined;
}

function unresolved(code: string, message: string): Finding {
  return { kind: "unresolved", error: failure("RECOVERY", message, code) };
}
