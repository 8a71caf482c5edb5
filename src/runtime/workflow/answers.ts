/** The part of an answer to a task that reaches beyond its own run: the payout that the task shows. */
import { Refusal } from "../../core/errors.js";
import type { RunStore } from "../../core/ports/store.js";
import type { Caller, Turn } from "../../core/run.js";
import type { Payout } from "../../payout/payout.js";
import { isExecutable, payoutIdIn, type Showing, showPayment, showPayout } from "../../payout/showing.js";
import { nameOf, verdictIn } from "../../workflow/durable/approvals.js";
import type { Completion, Ignored, State } from "../../workflow/durable/contract.js";
import { branchAt } from "../../workflow/durable/decide.js";
import type { Shown } from "../../workflow/machine/state.js";
import { nodeOf } from "../../workflow/machine/step.js";
import type { Change } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import { decideOn, type WorkflowRun } from "./run.js";

type Reply =
  | Ignored
  | "applied"
  /** It is kept with the request's id, so that a second person with the same id is not told that their answer counted. */
  | { readonly countedFor: string | undefined }
  /** Nothing was committed. The answer is to be given again once this payout is cancelled. */
  | { readonly declines: string };

/**
 * A declined payout is cancelled before the answer is stored. So no moment, and no crash, leaves one that is declined and can
 * still be executed.
 */
export async function submitAnswer(
  { commands }: Runtime,
  runId: string,
  completion: Completion,
  caller: Caller,
): Promise<Ignored | "applied"> {
  for (;;) {
    const reply = await commands.submit<Reply>(runId, completion, caller);
    if (typeof reply === "string") return reply;
    if ("declines" in reply) {
      const reason = `it was declined at task ${completion.nodeId} of run ${runId}`;
      await commands.submit(reply.declines, { kind: "decline" }, { ...caller, reason, requestId: undefined });
    } else if (reply.countedFor === nameOf(caller)) {
      return "applied";
    } else {
      throw new Refusal("conflict", "REQUEST_CONFLICT", `Somebody else has answered with this request id; use another`);
    }
  }
}

export async function obeyAnswer(
  runtime: Runtime,
  run: WorkflowRun,
  completion: Completion,
  turn: Turn,
  { role, tokenName, actor }: Caller,
): Promise<Change<State, Reply>> {
  const by = { role, tokenName, actor };
  const { decision, ignored } = await decideOn(runtime, run, { by, ...completion }, turn);
  if (ignored) return { reply: ignored };
  const node = nodeOf(run.definition, completion.nodeId);
  const shown = branchAt(run.state, completion)?.visit?.shown;
  const isApproved = verdictIn(node, completion.result);
  const { store } = runtime.ports;
  if (shown && isApproved === true) {
    const { problem } = await showingOf(store, shown);
    if (problem) throw new Refusal("wrong-state", "NOTHING_TO_APPROVE", `Task ${node.id} is still open. ${problem}`);
  } else if (shown && isApproved === false) {
    const payout = await payoutOf(store, shown);
    if (payout && isExecutable(payout)) return { reply: { declines: payout.id } };
  }
  return { decision, reply: node.settings.approvals ? { countedFor: nameOf(by) } : "applied" };
}

export async function showingOf(store: RunStore, shown: Shown): Promise<Showing> {
  return shown.kind === "payment" ? showPayment(shown.inputs) : showPayout(shown.inputs, await payoutOf(store, shown));
}

/** It is read from the store, because to wait for a child's turn while holding its parent's could deadlock. */
async function payoutOf(store: RunStore, { kind, inputs }: Shown): Promise<Payout | undefined> {
  const id = payoutIdIn(inputs);
  // A database may refuse to look up such an id, and no payout has one.
  if (kind !== "payout" || id.includes("\0") || (await store.record(id))?.kind !== "payout") return undefined;
  return (await store.run(id))?.head as Payout | undefined;
}
