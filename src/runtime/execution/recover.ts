/** Looks one attempt up on an operator's request, and may send its bytes again. It never builds anything. */
import type { Hex } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import { sleep } from "../../core/ports/clock.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import type { RecoverEffect } from "../../txflow/execution/effects.js";
import type { Finding } from "../../txflow/execution/input.js";
import {
  findingOnExpiry,
  findingOnResend,
  findingOnSight,
  unresolved,
  verifiedPayload,
} from "../../txflow/execution/reconciling.js";
import { type Context, decideOn, type ExecutionJob, type ExecutionPerformer } from "./context.js";

type RecoverJob = ExecutionJob<RecoverEffect>;

/** The attempt cannot be abandoned while it is being recovered, so a host that does not answer is given up on. */
const PAYLOAD_PATIENCE_MS = 30_000;

export function recoverPerformer(context: Context): ExecutionPerformer<RecoverEffect> {
  return {
    async perform(job) {
      const { row, caller } = job.effect;
      const finding = await reconcile(context, job).catch((error: unknown) => {
        if (!(error instanceof ChainError)) throw error;
        return unresolved(`The backend could not be read: ${context.secrets.quoter(job.run.state)(error.message)}`);
      });
      await job.apply((run, turn) => ({ caller, ...decideOn(run, { kind: "recovered", row, finding }, turn) }));
    },
  };
}

async function reconcile(context: Context, job: RecoverJob): Promise<Finding> {
  const { chain, bodies, builder, secrets } = context;
  const { attempt, options } = job.effect;
  const { request } = job.run.state;
  if (attempt.signedRow === undefined)
    return unresolved(`Transaction ${attempt.txHash} was never signed`, "TXFLOW_SIGNED_PAYLOAD_MISSING");
  const finding =
    findingOnSight(attempt, await chain.observe(attempt.txHash)) ??
    findingOnExpiry(job.effect, request, options.currentSlot ?? BigInt((await chain.tip()).slot));
  if (finding) return finding;
  const signed = await bodies.row(request.id, attempt.signedRow, "signed");
  const given = options.payloadRef === undefined ? signed.cbor : await fetchPayload(context, job, options.payloadRef);
  const cbor = await verifiedPayload(builder, job.effect, signed, given);
  if (typeof cbor !== "string") return cbor;
  job.signal.throwIfAborted();
  return findingOnResend(attempt, await chain.submit(cbor), secrets.quoter(job.run.state));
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
