/** What the parts of the workflow runtime share. */
import type { Store } from "../../core/ports/store.js";
import type { Turn } from "../../core/run.js";
import type { Definition } from "../../workflow/definition/definition.js";
import type * as durable from "../../workflow/durable/contract.js";
import { decideOrFail, type Verdict } from "../../workflow/durable/faults.js";
import type { ShelfRow } from "../../workflow/durable/shelf.js";
import type { Job, Performer, Run, RunType } from "../run-type.js";
import type { Runtime } from "../runtime.js";

export type WorkflowType = RunType<Definition, durable.State, durable.WorkflowEffect>;
export type WorkflowRun = Run<Definition, durable.State>;
export type WorkflowJob<E extends durable.WorkflowEffect> = Job<Definition, durable.State, E>;
export type WorkflowPerformer<E extends durable.WorkflowEffect> = Performer<Definition, durable.State, E>;

type WithoutEffectId<Outcome> = Outcome extends unknown ? Omit<Outcome, "effectId"> : never;

/** Only a definition with a receiver or a sub-workflow needs the message position, so the others are spared the read. */
export function messagePositionFor(store: Store, definition: Definition): Promise<number> | number {
  return definition.hasReceiver || definition.workflowNames.size > 0 ? store.lastMessagePosition() : 0;
}

export async function decideOn(
  { ports, pacer, shelves }: Runtime,
  { definition, state }: WorkflowRun,
  input: durable.Input,
  turn: Turn,
): Promise<Verdict> {
  const workflowTurn = { messagePosition: await messagePositionFor(ports.store, definition), ...turn };
  const decide = (row?: ShelfRow) =>
    pacer.call(definition, () => decideOrFail(definition, state, input, workflowTurn, row));
  return state.shelf ? shelves.withRow(state, decide) : decide();
}

export async function applyOutcome<E extends durable.WorkflowEffect>(
  runtime: Runtime,
  job: WorkflowJob<E>,
  outcome: WithoutEffectId<durable.Outcome>,
): Promise<void> {
  await job.apply((run, turn) => decideOn(runtime, run, { effectId: job.effect.id, ...outcome }, turn));
}
