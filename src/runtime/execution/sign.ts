import { invariant } from "../../core/errors.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import { bodyOf } from "../../txflow/execution/bodies.js";
import type { SignEffect } from "../../txflow/execution/effects.js";
import type { Signer } from "../../txflow/execution/execution.js";
import { signedRow } from "../../txflow/execution/history.js";
import type { SignOutcome } from "../../txflow/execution/input.js";
import { applyInput, type Context, type ExecutionJob, type ExecutionPerformer } from "./context.js";

/** Asks one signer. After the last, it verifies all the witnesses and sets them beside the stored body. */
export function signPerformer(context: Context): ExecutionPerformer<SignEffect> {
  return {
    place: (effect) => ({ offer: resourceOffer(signerOf(effect).ref), dueMs: effect.notBeforeMs }),
    keepsAnswer: true,
    perform: async (job) => applyInput(job, { kind: "signed", outcome: await sign(context, job) }),
  };
}

async function sign(context: Context, job: ExecutionJob<SignEffect>): Promise<SignOutcome> {
  const { runtime, bodies, builder, secrets } = context;
  const { step, attempt, witnesses } = job.effect;
  const runId = job.run.record.id;
  const { ref, scopes } = signerOf(job.effect);
  const transaction = await bodies.transaction(bodyOf(job.run.state, step, attempt));
  const { hash: txHash, bodyCbor, unsignedCbor, summary, validToSlot } = transaction;
  const place = { runId, stepId: step.id, attempt: attempt.number };
  const request = { ref, scopes, bodyCbor, txHash, summary, validToSlot, ...place };
  const answer = await runtime.ports.hosts.sign(request, job);
  if (answer.kind === "unavailable") return { kind: "unavailable" };
  const quote = secrets.quoter(job.run.state);
  if (answer.kind !== "signed") return { kind: "refused", message: `${ref} refused to sign: ${quote(answer.reason)}` };
  if (attempt.signers.length > 1) return { kind: "witnessed", witnesses: answer.witnesses };
  const all = [...witnesses, ...answer.witnesses];
  const assembly = await builder.assemble(
    unsignedCbor,
    all,
    transaction.requiredKeyHashes,
    transaction.paidWitnessCount,
  );
  if (assembly.kind === "invalid") return { kind: "refused", message: quote(assembly.message) };
  return signedRow(assembly.signedCbor);
}

function signerOf({ attempt }: SignEffect): Signer {
  const [signer] = attempt.signers;
  invariant(signer, `transaction ${attempt.txHash} has nobody left to sign it`);
  return signer;
}
