/** What the parts of the workflow runtime share. */
import type { Store } from "../../core/ports/store.js";
import type { Turn } from "../../core/run.js";
import type { Definition } from "../../workflow/definition/definition.js";
import type * as durable from "../../workflow/durable/contract.js";
import { decideOrFail, type Verdict } from "../../workflow/durable/faults.js";
import type { Job, Performer, Run } from "../run-type.js";
import type { Runtime } from "../runtime.js";

export type WorkflowRun = Run<Definition, durable.State>;
export type WorkflowJob<E extends durable.WorkflowEffect> = Job<Definition, durable.State, E>;
export type WorkflowPerformer<E extends durable.WorkflowEffect> = Performer<Definition, durable.State, E>;

type WithoutEffectId<Outcome> = Outcome extends unknown ? Omit<Outcome, "effectId"> : never;

/** Only a definition with a receiver needs the message position, so the others are spared the read. */
export function messagePositionFor(store: Store, definition: Definition): Promise<number> | number {
  return definition.hasReceiver ? store.lastMessagePosition() : 0;
}

export async function decideOn(
  { ports, pacer }: Runtime,
  { definition, state }: WorkflowRun,
  input: durable.Input,
  turn: Turn,
): Promise<Verdict> {
  const workflowTurn = { messagePosition: await messagePositionFor(ports.store, definition), ...turn };
  return pacer.call(definition, () => decideOrFail(definition, state, input, workflowTurn));
}

export async function applyOutcome<E extends durable.WorkflowEffect>(
  runtime: Runtime,
  job: WorkflowJob<E>,
  outcome: WithoutEffectId<durable.Outcome>,
): Promise<void> {
  await job.apply((run, turn) => decideOn(runtime, run, { effectId: job.effect.id, ...outcome }, turn));
}
