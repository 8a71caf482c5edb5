/** Finds the bodies that a run and its descendants want signed, and takes witnesses to them. */
import type { Hex, Witness } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { unlessUnanswered } from "../../core/ports/chain.js";
import type { RunRecord } from "../../core/ports/store.js";
import { type Caller, hasEnded } from "../../core/run.js";
import type { Payment } from "../../payout/queue/payment.js";
import { bodyOf } from "../../txflow/execution/bodies.js";
import {
  type WaitingBody,
  type WitnessCommand,
  type WitnessOutcome,
  waitingBodyOf,
} from "../../txflow/execution/offline-signing.js";
import { awaitingSignatures } from "../../txflow/execution/signing.js";
import type { Context } from "../execution/context.js";

/** Leaves room in a reply for all else that it has. */
const MOST_CHARACTERS = LIMITS.rpcMessageBytes * 0.75;

export interface WitnessReceipt {
  readonly outcome: WitnessOutcome;
  readonly executionId: string;
  readonly transactionHash: Hex;
  readonly keyHash: Hex;
  /** Absent if it has enough signatures. */
  readonly body?: WaitingBody;
}

export async function listWaitingBodies(
  context: Context,
  runId: string,
): Promise<{ bodies: WaitingBody[]; hasMore: boolean }> {
  const tipSlot = (await tipSlotOf(context)) ?? 0;
  const bodies: WaitingBody[] = [];
  let characters = 0;
  for (const { id } of (await executionsUnder(context, runId)).filter(({ state }) => !hasEnded(state))) {
    for (const body of await waitingIn(context, id)) {
      characters += body.cborHex.length + body.summary.length;
      if (characters > MOST_CHARACTERS) return { bodies, hasMore: true };
      if (body.validToSlot > tipSlot) bodies.push(body);
    }
  }
  return { bodies, hasMore: false };
}

/** A witness does not name its body, so it is tried against each, beginning with those that could take it. */
export async function addWitness(
  context: Context,
  runId: string,
  witness: Witness,
  caller: Caller = {},
): Promise<WitnessReceipt> {
  const { commands, ports } = context.runtime;
  const executions = await executionsUnder(context, runId);
  for (const { id: executionId } of executions.sort((a, b) => Number(hasEnded(a.state)) - Number(hasEnded(b.state)))) {
    for (const { hash: txHash } of await ports.store.bodiesOf(executionId)) {
      const verification = await context.builder.verify(witness, txHash);
      if (verification.kind === "invalid") continue;
      const { keyHash } = verification;
      const tipSlot = await tipSlotOf(context);
      const command: WitnessCommand = { kind: "witness", txHash, witness: { keyHash, ...witness }, tipSlot };
      const outcome = await commands.submit<WitnessOutcome>(executionId, command, caller);
      const body = (await waitingIn(context, executionId)).find(({ transactionHash }) => transactionHash === txHash);
      return { outcome, executionId, transactionHash: txHash, keyHash, body };
    }
    await ports.giveWay();
  }
  const message = `The signature is not valid for any transaction of run ${runId}. Sign the body exactly as it was given`;
  throw new Refusal("invalid", "WITNESS_INVALID", message);
}

function waitingIn({ runtime, type, bodies }: Context, executionId: string): Promise<WaitingBody[]> {
  return runtime.runs.read(type, executionId, ({ state }) =>
    Promise.all(
      awaitingSignatures(state).map(async (waiting) =>
        waitingBodyOf(executionId, waiting, await bodies.transaction(bodyOf(state, waiting.step, waiting.attempt))),
      ),
    ),
  );
}

async function executionsUnder(context: Context, runId: string): Promise<RunRecord[]> {
  const { runs, ports } = context.runtime;
  const family = new Map([[runId, await runs.read(undefined, runId, ({ record }) => record)]]);
  // A map's iterator goes on to the entries that are added meanwhile.
  for (const record of family.values()) {
    if (record.kind === "execution") continue;
    for (const next of await (record.kind === "payment" ? batchOf : childrenOf)(context, record.id))
      family.set(next.id, next);
    await ports.giveWay();
  }
  return [...family.values()].filter(({ kind }) => kind === "execution");
}

/** A payment's batch is a child of its queue. Once it is paid, only its proof says which batch that was. */
async function batchOf({ runtime }: Context, paymentId: string): Promise<RunRecord[]> {
  const { store } = runtime.ports;
  const { stage, item } = ((await store.run(paymentId))?.head ?? {}) as Partial<Payment>;
  const id = stage?.kind === "batched" ? stage.batchId : item?.proof && (await store.bodyOwner(item.proof.txHash));
  const record = id === undefined ? undefined : await store.record(id);
  return record ? [record] : [];
}

async function childrenOf({ runtime }: Context, parentId: string): Promise<RunRecord[]> {
  const children: RunRecord[] = [];
  for (let before = Number.MAX_SAFE_INTEGER; before > 0; ) {
    const page = await runtime.ports.store.listRuns({ parentId }, before, LIMITS.pageSize);
    children.push(...page);
    before = page[LIMITS.pageSize - 1]?.position ?? 0;
  }
  return children.reverse();
}

/** People may go on signing while the backend is down. */
async function tipSlotOf({ chain }: Context): Promise<number | undefined> {
  return (await unlessUnanswered(chain.tip()))?.slot;
}
