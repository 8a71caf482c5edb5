import type { MessageInitShape } from "@bufbuild/protobuf";
import type { GraphEdgeSchema, GraphNodeSchema } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Run } from "../../runtime/run-type.js";
import type { Flow } from "../../txflow/document/flow.js";
import type { Definition, Edge, WorkflowNode } from "../../workflow/definition/definition.js";

type NodeMessage = MessageInitShape<typeof GraphNodeSchema>;
type EdgeMessage = MessageInitShape<typeof GraphEdgeSchema>;

/** Gives nothing for a kind of run that has no document. */
export function graphMessage({ record, definition }: Run): { nodes: NodeMessage[]; edges: EdgeMessage[] } | undefined {
  if (record.kind === "execution") {
    return { nodes: (definition as Flow).steps.map(({ id }) => ({ id, type: "step" })), edges: [] };
  }
  if (record.kind !== "workflow") return undefined;
  const { nodes, edges } = definition as Definition;
  return { nodes: nodes.map(nodeMessage), edges: edges.map(edgeMessage) };
}

function nodeMessage(node: WorkflowNode): NodeMessage {
  const subject = node.type === "action" ? node.actionType : node.type === "receive-event" ? node.eventType : null;
  const { workflow, forEach, onError, onTimeout } = node.settings;
  return {
    id: node.id,
    name: node.name ?? "",
    type: node.type,
    subject: subject ?? "",
    workflow: workflow ?? "",
    forEach: forEach?.items.text ?? "",
    onError: onError ?? "",
    onTimeout: onTimeout ?? "",
    compensation: (node.type === "action" ? node.compensation?.actionType : null) ?? "",
  };
}

function edgeMessage({ id, sourceId, targetId, condition, isDefault, isTimeout }: Edge): EdgeMessage {
  return { id, sourceId, targetId, condition: condition?.text, isDefault, isTimeout };
}
