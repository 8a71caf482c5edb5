/** A registered workflow as the child of a `sideflow.workflow` action. */
import { invariant } from "../../core/errors.js";
import { parentageUnder } from "../../workflow/durable/as-child.js";
import type { ParentsCommand } from "../../workflow/durable/contract.js";
import { storedForm } from "../../workflow/durable/faults.js";
import { standingOfChild } from "../../workflow/durable/standing.js";
import { start } from "../../workflow/durable/start.js";
import type { Child } from "../children.js";
import type { Runtime } from "../runtime.js";
import { type ChildJob, descentOf } from "./children.js";
import { messagePositionFor, type WorkflowType } from "./run.js";

export function subWorkflow(
  { definitions, runs, pacer, ports }: Runtime,
  type: WorkflowType,
  id: string,
  job: ChildJob,
): Child {
  const { askId, bindings: context, nodeId, workflow: pin, stop = "cancel", messagesAfter } = job.effect;
  const { record, state: parent } = job.run;
  const ask = { kind: "ask", askId, inputs: context } as const;
  return {
    id,
    ask: (): ParentsCommand => ask,
    stop: { kind: "stop", askId, how: stop } as ParentsCommand,
    async create(caller) {
      invariant(pin, `run ${record.id} has pinned no workflow for node ${nodeId}`);
      const loaded = await definitions.byDigest(type, pin.digest);
      const { definition } = loaded;
      const request = {
        id,
        context,
        handler: parent.handler,
        pins: parent.pins ?? [],
        standing: standingOfChild(parent, nodeId, pin.name),
        parent: parentageUnder(parent, descentOf(job).lineage, ask),
        messagesAfter,
      };
      const messagePosition = await messagePositionFor(ports.store, definition);
      const run = { id, name: definition.id, requestDigest: "", parentId: record.id, definition: loaded };
      await runs.create(
        type,
        run,
        (turn) => pacer.call(definition, () => storedForm(start(definition, request, { messagePosition, ...turn }))),
        caller,
      );
      return undefined;
    },
  };
}
