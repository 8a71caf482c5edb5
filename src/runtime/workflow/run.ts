/** What the parts of the workflow runtime share. */
import type { Store } from "../../core/ports/store.js";
import type { Turn } from "../../core/run.js";
import type { Definition } from "../../workflow/definition/definition.js";
import { withoutCarriedEntries } from "../../workflow/durable/carried-entries.js";
import type * as durable from "../../workflow/durable/contract.js";
import { decide } from "../../workflow/durable/decide.js";
import { failOnFault } from "../../workflow/durable/faults.js";
import type { Job, Performer, Run } from "../run-type.js";

export type WorkflowRun = Run<Definition, durable.State>;
export type WorkflowJob<E extends durable.WorkflowEffect> = Job<Definition, durable.State, E>;
export type WorkflowPerformer<E extends durable.WorkflowEffect> = Performer<Definition, durable.State, E>;

type WithoutEffectId<Outcome> = Outcome extends unknown ? Omit<Outcome, "effectId"> : never;

const receives = new WeakMap<Definition, boolean>();

/** Only a definition with a receiver needs the message position, so the others are spared the read. */
export function messagePositionFor(store: Store, definition: Definition): Promise<number> | number {
  if (!receives.has(definition)) {
    const hasReceiver = definition.nodes.some(({ type }) => type === "receive-event");
    receives.set(definition, hasReceiver);
  }
  return receives.get(definition) ? store.lastMessagePosition() : 0;
}

export async function decideOn(
  store: Store,
  { definition, state }: WorkflowRun,
  input: durable.Input,
  turn: Turn,
): Promise<{ decision?: durable.WorkflowDecision; ignored?: durable.Ignored; faulted?: true }> {
  const workflowTurn = { messagePosition: await messagePositionFor(store, definition), ...turn };
  try {
    const result = decide(definition, state, input, workflowTurn);
    return typeof result === "string" ? { ignored: result } : { decision: withoutCarriedEntries(result, state) };
  } catch (fault) {
    if (!("effectId" in input)) throw fault;
    const failure = failOnFault(definition, state, input.effectId, fault, workflowTurn);
    return { decision: withoutCarriedEntries(failure, state), faulted: true };
  }
}

export async function applyOutcome<E extends durable.WorkflowEffect>(
  store: Store,
  job: WorkflowJob<E>,
  outcome: WithoutEffectId<durable.Outcome>,
): Promise<void> {
  await job.apply((run, turn) => decideOn(store, run, { effectId: job.effect.id, ...outcome }, turn));
}
