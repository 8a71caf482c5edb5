import { sha256 } from "../../core/digest.js";
import { invariant } from "../../core/errors.js";
import type { SignEffect } from "../../txflow/execution/effects.js";
import type { Signer } from "../../txflow/execution/execution.js";
import type { SignOutcome } from "../../txflow/execution/input.js";
import { applyInput, type Context, type ExecutionJob, type ExecutionPerformer, resourceOffer } from "./context.js";

/** Asks one signer. After the last, it verifies all the witnesses and sets them beside the stored body. */
export function signPerformer(context: Context): ExecutionPerformer<SignEffect> {
  return {
    place: (effect) => ({ offer: resourceOffer(signerOf(effect).ref), dueMs: effect.notBeforeMs }),
    perform: async (job) => applyInput(job, { kind: "signed", outcome: await sign(context, job) }),
    describe(effect) {
      const { step, attempt, notBeforeMs } = effect;
      const { ref } = signerOf(effect);
      const of = { stepId: step.id, transactionHash: attempt.txHash };
      return { kind: "ANSWER", description: `a signature from ${ref}`, subject: ref, dueMs: notBeforeMs, ...of };
    },
  };
}

async function sign(context: Context, job: ExecutionJob<SignEffect>): Promise<SignOutcome> {
  const { runtime, records, builder, secrets } = context;
  const { step, attempt, witnesses } = job.effect;
  const runId = job.run.record.id;
  const { ref, scopes } = signerOf(job.effect);
  const { transaction } = await records.body({ runId, bodyRow: attempt.bodyRow });
  const {
    hash: txHash,
    bodyCbor,
    unsignedCbor,
    summary,
    validToSlot,
    requiredKeyHashes,
    paidWitnessCount,
  } = transaction;
  const request = {
    ref,
    scopes,
    bodyCbor,
    txHash,
    runId,
    stepId: step.id,
    attempt: attempt.number,
    summary,
    validToSlot,
  };
  const answer = await runtime.ports.hosts.sign(request, job);
  if (answer.kind === "unavailable") return { kind: "unavailable" };
  const quote = secrets.quoter(job.run.state);
  if (answer.kind !== "signed") return { kind: "refused", message: `${ref} refused to sign: ${quote(answer.reason)}` };
  if (attempt.signers.length > 1) return { kind: "witnessed", witnesses: answer.witnesses };
  const all = [...witnesses, ...answer.witnesses];
  const assembly = await builder.assemble(unsignedCbor, all, requiredKeyHashes, paidWitnessCount);
  if (assembly.kind === "invalid") return { kind: "refused", message: quote(assembly.message) };
  return { kind: "signed", cbor: assembly.signedCbor, sha256: sha256(Buffer.from(assembly.signedCbor, "hex")) };
}

function signerOf({ attempt }: SignEffect): Signer {
  const [signer] = attempt.signers;
  invariant(signer, `transaction ${attempt.txHash} has nobody left to sign it`);
  return signer;
}
