/** From a stored body to signed bytes. All signers are asked at once, and each witness is kept as it comes. */
import type { Hex } from "../../core/chain/values.js";
import { invariant } from "../../core/errors.js";
import { type Json, jsonObject } from "../../core/json/value.js";
import type { Draft } from "./draft.js";
import { failOrPause } from "./ending.js";
import { failure } from "./errors.js";
import {
  type Ask,
  type Attempt,
  currentAttempt,
  type Execution,
  isLive,
  type SignTask,
  type Step,
  type Work,
} from "./execution.js";
import type { Signing } from "./input.js";
import { HOST_PAUSE_MS } from "./retry.js";
import { awaitedSigners, hasWitness, needsOf, whyUnreachable, withAnswer } from "./signatures.js";

/** The attempts that would take a witness now, each with its step. */
export function awaitingSignatures({ steps }: Execution): { step: Step; attempt: Attempt }[] {
  return steps.flatMap((step) => {
    const attempt = currentAttempt(step);
    return attempt?.state === "BUILT" && isLive(attempt) ? { step, attempt } : [];
  });
}

/** A head that has no `asks` was stored when signers were asked in turn. Its one callback is with the first of them. */
export function asksOf(work: SignTask & Work, { signers }: Attempt): readonly Ask[] {
  return (
    work.asks ?? signers.slice(0, 1).map(({ ref }) => ({ ref, serial: work.serial, notBeforeMs: work.notBeforeMs }))
  );
}

/** Keeps one callback open for each signer that is awaited, and no other. */
export function askSigners(draft: Draft, step: Step, attempt: Attempt): void {
  const { execution } = draft;
  const { txHash, quorum, expiresAtMs } = attempt;
  const work = execution.work?.kind === "sign" && execution.work.txHash === txHash ? execution.work : undefined;
  const open = work ? asksOf(work, attempt) : [];
  const asks = awaitedSigners(attempt).map(
    ({ ref }) => open.find((ask) => ask.ref === ref) ?? { ref, serial: ++execution.serial },
  );
  execution.work = { kind: "sign", step: step.index, txHash, serial: execution.serial, ...work, asks };
  if (work || !quorum) return;
  draft.emitFor(step.id, txHash, "SIGNATURES_REQUESTED", {
    attempt: attempt.number,
    needs: needsOf(attempt),
    expires_at: expiresAtMs === undefined ? undefined : new Date(expiresAtMs).toISOString(),
  });
}

export function askAgainLater(draft: Draft, ref: string): void {
  const work = draft.work("sign");
  const later = { ref, serial: ++draft.execution.serial, notBeforeMs: draft.turn.nowMs + HOST_PAUSE_MS };
  const asks = asksOf(work, draft.attemptAt(work.step).attempt).map((ask) => (ask.ref === ref ? later : ask));
  draft.execution.work = { ...work, asks };
}

export function applyAnswer(draft: Draft, { txHash, answer, assembly }: Signing): void {
  const { step, attempt } = signingOf(draft.execution, txHash);
  const after = withAnswer(attempt, answer);
  if (attempt.quorum || answer.ref === undefined) {
    for (const { keyHash } of after.witnesses?.filter(({ keyHash }) => !hasWitness(attempt, keyHash)) ?? [])
      draft.emitFor(step.id, txHash, "WITNESS_ADDED", { signer: answer.ref, key_hash: keyHash });
    const message = after.signers.find(({ ref }) => ref === answer.ref)?.refusal;
    if (message) draft.emitFor(step.id, txHash, "SIGNER_REFUSED", { signer: answer.ref, message });
  }
  Object.assign(attempt, after);
  const problem = assembly?.kind === "invalid" ? assembly.message : whyUnreachable(attempt);
  if (assembly?.kind === "signed") {
    attempt.signers = [];
    attempt.witnesses = undefined;
    attempt.signedRow = draft.append(assembly);
    attempt.state = "SIGNED";
    draft.emitFor(step.id, txHash, "TRANSACTION_PREPARED", { attempt: attempt.number, top_ups: topUpsJson(attempt) });
  } else if (problem !== undefined) {
    attempt.state = "FAILED";
    attempt.errorCode = "TXFLOW_SIGNING_FAILED";
    failOrPause(draft, step, failure("SIGN", problem));
  }
}

export function signingOf(execution: Execution, txHash: Hex): { step: Step; attempt: Attempt } {
  const found = awaitingSignatures(execution).find(({ attempt }) => attempt.txHash === txHash);
  invariant(found, `transaction ${txHash} is not waiting for signatures`);
  return found;
}

/** After a resume, a multisig body goes on where it stopped, with the witnesses that it has. Those that refused are asked again. */
export function takeUpAgain(attempt: Attempt): void {
  attempt.state = attempt.signedRow === undefined ? "BUILT" : "SIGNED";
  attempt.errorCode = undefined;
  attempt.signers = attempt.signers.map((signer) => ({ ...signer, hasAnswered: undefined, refusal: undefined }));
}

function topUpsJson({ topUps }: Attempt): Json | undefined {
  return topUps?.map(({ outputIndex, lovelace }) => jsonObject({ output_index: BigInt(outputIndex), lovelace }));
}
