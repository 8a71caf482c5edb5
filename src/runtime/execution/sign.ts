import type { Hex, Witness } from "../../core/chain/values.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import type { Turn } from "../../core/run.js";
import { bodyOf } from "../../txflow/execution/bodies.js";
import type { SignEffect } from "../../txflow/execution/effects.js";
import type { Execution, KeyWitness } from "../../txflow/execution/execution.js";
import { signedRow } from "../../txflow/execution/history.js";
import type { Input } from "../../txflow/execution/input.js";
import { judgeWitness, type WitnessCommand, type WitnessOutcome } from "../../txflow/execution/offline-signing.js";
import { type Answer, enoughKeys, withAnswer } from "../../txflow/execution/signatures.js";
import { keysOf } from "../../txflow/execution/signers.js";
import { signingOf } from "../../txflow/execution/signing.js";
import type { Change } from "../run-type.js";
import {
  applyInput,
  type Context,
  decideOn,
  type ExecutionJob,
  type ExecutionPerformer,
  type ExecutionRun,
} from "./context.js";
import { callFor } from "./ingredients.js";

/** Asks one signer, and verifies what it gives. */
export function signPerformer(context: Context): ExecutionPerformer<SignEffect> {
  return {
    place: ({ signer, notBeforeMs }) => ({ offer: resourceOffer(signer.ref), dueMs: notBeforeMs }),
    keepsAnswer: true,
    async perform(job) {
      const { signer, attempt } = job.effect;
      const answer = await ask(context, job);
      if (!answer) return applyInput(job, { kind: "signerUnavailable", ref: signer.ref });
      await job.apply(async (run, turn) =>
        decideOn(run, await signingWith(context, run, attempt.txHash, answer), turn),
      );
    },
  };
}

export async function takeWitness(
  context: Context,
  run: ExecutionRun,
  command: WitnessCommand,
  turn: Turn,
): Promise<Change<Execution, WitnessOutcome>> {
  const reply = judgeWitness(run.state, command);
  if (reply !== "ADDED") return { reply };
  const input = await signingWith(context, run, command.txHash, { witnesses: [command.witness] });
  return { reply, ...decideOn(run, input, turn) };
}

/** Call it in the run's turn. If this answer makes enough, it sets the witnesses beside the body for the same commit. */
async function signingWith(
  { bodies, builder, secrets }: Context,
  { state }: ExecutionRun,
  txHash: Hex,
  answer: Answer,
): Promise<Input> {
  const { step, attempt } = signingOf(state, txHash);
  const signatures = withAnswer(attempt, answer);
  const chosen = enoughKeys(signatures);
  if (!chosen) return { kind: "signed", txHash, answer };
  const { unsignedCbor, requiredKeyHashes, paidWitnessCount } = await bodies.transaction(bodyOf(state, step, attempt));
  const carried = (state.work?.kind === "sign" && state.work.witnesses) || [];
  const witnesses = [...carried, ...(signatures.witnesses ?? [])];
  const made = await builder.assemble(unsignedCbor, witnesses, [...requiredKeyHashes, ...chosen], paidWitnessCount);
  const assembly =
    made.kind === "signed" ? signedRow(made.signedCbor) : { ...made, message: secrets.quoter(state)(made.message) };
  return { kind: "signed", txHash, answer, assembly };
}

/** Gives nothing if the signer is unavailable. */
async function ask(context: Context, job: ExecutionJob<SignEffect>): Promise<Answer | undefined> {
  const { runtime, bodies, secrets, wallets } = context;
  const { step, attempt, signer } = job.effect;
  const { ref, scopes } = signer;
  const {
    hash: txHash,
    bodyCbor,
    summary,
    validToSlot,
  } = await bodies.transaction(bodyOf(job.run.state, step, attempt));
  const place = { runId: job.run.record.id, stepId: step.id, attempt: attempt.number };
  const reply = await runtime.ports.hosts.sign({ ref, scopes, bodyCbor, txHash, summary, validToSlot, ...place }, job);
  if (reply.kind === "unavailable") return undefined;
  const { witnesses, fault } = await verified(context, reply.kind === "signed" ? reply.witnesses : [], txHash);
  const problem =
    reply.kind === "signed" ? fault && `gave a bad witness: ${fault}` : `refused to sign: ${reply.reason}`;
  if (!problem) return { ref, witnesses };
  // Only its keys tell whether the others are still enough.
  const isUnknown = signer.isOptional && !signer.keyHashes;
  const resource = isUnknown ? await wallets.describeIfAtHand(ref, callFor(job, "describe")) : undefined;
  const refusal = `${ref} ${secrets.quoter(job.run.state)(problem)}`;
  return { ref, witnesses, refusal, keyHashes: resource && keysOf(resource, scopes) };
}

async function verified(
  { builder }: Context,
  given: readonly Witness[],
  txHash: Hex,
): Promise<{ witnesses: KeyWitness[]; fault?: string }> {
  const witnesses: KeyWitness[] = [];
  for (const witness of given) {
    const verification = await builder.verify(witness, txHash);
    if (verification.kind === "invalid") return { witnesses, fault: verification.message };
    witnesses.push({ keyHash: verification.keyHash, ...witness });
  }
  return { witnesses };
}
