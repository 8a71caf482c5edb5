/** Looks one attempt up on an operator's request, and may send its bytes again. It never builds anything. */
import type { Hex } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import { ChainError } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import type { RecoverEffect } from "../../txflow/execution/effects.js";
import { failure } from "../../txflow/execution/errors.js";
import type { SignedRow } from "../../txflow/execution/history.js";
import type { Finding } from "../../txflow/execution/input.js";
import { type Context, decideOn, type ExecutionJob, type ExecutionPerformer } from "./context.js";

type RecoverJob = ExecutionJob<RecoverEffect>;

const OBSERVATION_FAILED = "TXFLOW_RECOVERY_OBSERVATION_FAILED";
/** The attempt cannot be abandoned while it is being recovered, so a host that does not answer is given up on. */
const PAYLOAD_PATIENCE_MS = 30_000;

export function recoverPerformer(context: Context): ExecutionPerformer<RecoverEffect> {
  return {
    async perform(job) {
      const { row, caller } = job.effect;
      const finding = await reconcile(context, job).catch((error: unknown) => {
        if (!(error instanceof ChainError)) throw error;
        return unresolved(
          OBSERVATION_FAILED,
          `The backend could not be read: ${context.secrets.quoter(job.run.state)(error.message)}`,
        );
      });
      await job.apply((run, turn) => ({ caller, ...decideOn(run, { kind: "recovered", row, finding }, turn) }));
    },
  };
}

async function reconcile(context: Context, job: RecoverJob): Promise<Finding> {
  const { chain, bodies, secrets } = context;
  const {
    attempt: { txHash, signedRow, validToSlot },
    options,
  } = job.effect;
  const { request } = job.run.state;
  if (signedRow === undefined)
    return unresolved("TXFLOW_SIGNED_PAYLOAD_MISSING", `Transaction ${txHash} was never signed`);
  const seen = await chain.observe(txHash);
  if (seen.kind === "inBlock" && !seen.valid) return unresolved("TXFLOW_SCRIPT_FAILED", `A script of ${txHash} failed`);
  if (seen.kind !== "absent") return seen;
  const slot = options.currentSlot ?? BigInt((await chain.tip()).slot);
  const margin = options.resubmitSafetyMarginSlots ?? request.settings.validity.resubmitSafetyMarginSlots;
  if (slot + margin >= validToSlot) {
    const message = `Transaction ${txHash} expires at slot ${validToSlot}; it is slot ${slot}, and the margin is ${margin}`;
    return unresolved("TXFLOW_VALIDITY_WINDOW_EXPIRED", message);
  }
  const cbor = await payloadOf(context, job, await bodies.row(request.id, signedRow, "signed"));
  if (typeof cbor !== "string") return cbor;
  job.signal.throwIfAborted();
  const outcome = await chain.submit(cbor);
  if (outcome.kind === "accepted") return { kind: "resent" };
  const code = outcome.kind === "unknown" ? OBSERVATION_FAILED : "TXFLOW_IDENTICAL_RESUBMISSION_FAILED";
  return unresolved(code, `Sending ${txHash} again did not succeed: ${secrets.quoter(job.run.state)(outcome.reason)}`);
}

/** A host fetches bytes and does not vouch for them, and the store's own may be damaged. Both are checked. */
async function payloadOf(context: Context, job: RecoverJob, signed: SignedRow): Promise<Hex | Finding> {
  const bad = (cause: string, problem: string): Finding => unresolved(OBSERVATION_FAILED, `${cause}: ${problem}`);
  const {
    attempt: { txHash },
    options: { payloadRef },
  } = job.effect;
  const cbor = payloadRef === undefined ? signed.cbor : await fetchPayload(context, job, payloadRef);
  if (cbor === undefined) return bad("TXFLOW_PAYLOAD_RESOLVER_REQUIRED", `no host gave the payload ${payloadRef}`);
  const bytes = Buffer.from(cbor, "hex");
  if (sha256(bytes) !== signed.sha256)
    return bad("TXFLOW_PAYLOAD_DIGEST_MISMATCH", "these are not the bytes that were signed");
  const verified = bytes.toString("hex");
  if ((await context.builder.hashOf(verified)) === txHash) return verified;
  return bad("TXFLOW_TRANSACTION_HASH_MISMATCH", `the bytes are not transaction ${txHash}`);
}

/** Both the question and the timer end with the job. */
async function fetchPayload({ runtime }: Context, { id, signal }: RecoverJob, ref: string): Promise<Hex | undefined> {
  const { hosts, clock } = runtime.ports;
  if (!hosts.isOffered(resourceOffer(ref))) return undefined;
  const answer = await Promise.race([
    hosts.resolve("payload", ref, { id: `${id}/payload`, signal }),
    sleep(clock, PAYLOAD_PATIENCE_MS, signal),
  ]);
  return answer?.kind === "resolved" ? answer.value : undefined;
}

function unresolved(code: string, message: string): Finding {
  return { kind: "unresolved", error: failure("RECOVERY", message, code) };
}
