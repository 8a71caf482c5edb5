/** The stage that checks identities, the ends of the graph and of each edge, and what an action must have. */
import type { ActionNode, Definition, Edge, WorkflowNode } from "../definition/definition.js";
import { isBlank } from "../definition/fields.js";
import { show } from "../definition/show.js";
import { emptyInputs, repeatedOutputs, undeclared } from "./node-checks.js";
import {
  atConfig,
  atEdge,
  atNode,
  eachEdge,
  eachNode,
  eachNodeOf,
  error,
  type Problems,
  type Rule,
  repeats,
  WORKFLOW,
  warning,
  within,
} from "./problem.js";

const NODES = within(WORKFLOW, "nodes");

const RULES: readonly Rule[] = [
  eachNode(nodeName),
  repeatedIds,
  startAndEnd,
  eachEdge(danglingEnds),
  eachEdge(selfLoop),
  repeatedEdges,
  eachNode(edgesPastTheEnds),
  eachNodeOf("action", actionType),
  eachNodeOf("action", actionDeclarations),
  eachNodeOf("action", repeatedOutputs),
];

export function* structureProblems(definition: Definition): Problems {
  if (isBlank(definition.id)) yield error("MISSING_WORKFLOW_ID", within(WORKFLOW, "id"), "give it an id");
  if (isBlank(definition.name)) yield error("MISSING_WORKFLOW_NAME", within(WORKFLOW, "name"), "give it a name");
  if (definition.nodes.length === 0) yield error("EMPTY_WORKFLOW", NODES, "add at least a start node and an end node");
  else for (const rule of RULES) yield* rule(definition);
}

function* nodeName(node: WorkflowNode): Problems {
  if (isBlank(node.name)) yield warning("MISSING_NODE_NAME", atNode(node, "name"), "give it a name for people to read");
}

function* repeatedIds({ nodes, edges }: Definition): Problems {
  for (const [node] of repeats(nodes, ({ id }) => id)) {
    yield error("DUPLICATE_NODE_ID", atNode(node, "id"), "an earlier node has this id; give each its own");
  }
  for (const [edge] of repeats(edges, ({ id }) => id)) {
    yield error("DUPLICATE_EDGE_ID", atEdge(edge, "id"), "an earlier edge has this id; give each its own");
  }
}

function* startAndEnd({ nodes }: Definition): Problems {
  const startCount = nodes.filter(({ type }) => type === "start").length;
  if (startCount === 0) yield error("NO_START_NODE", NODES, 'add a node of type "start"');
  if (startCount > 1) yield error("MULTIPLE_START_NODES", NODES, `it has ${startCount} start nodes; keep one`);
  if (!nodes.some(({ type }) => type === "end")) yield error("NO_END_NODE", NODES, 'add a node of type "end"');
}

function* danglingEnds(edge: Edge, { nodesById }: Definition): Problems {
  const advice = (id: string): string => `no node has the id ${show(id)}; correct the edge or add the node`;
  if (!nodesById.has(edge.sourceId)) yield error("INVALID_EDGE_SOURCE", atEdge(edge, "source"), advice(edge.sourceId));
  if (!nodesById.has(edge.targetId)) yield error("INVALID_EDGE_TARGET", atEdge(edge, "target"), advice(edge.targetId));
}

function* selfLoop(edge: Edge): Problems {
  if (edge.sourceId !== edge.targetId) return;
  yield warning("SELF_LOOP_EDGE", atEdge(edge), "it leads back to its own source; make sure that the loop can end");
}

function* repeatedEdges({ edges }: Definition): Problems {
  for (const [edge] of repeats(edges, ({ sourceId, targetId }) => JSON.stringify([sourceId, targetId]))) {
    const advice = `an earlier edge also leads from ${show(edge.sourceId)} to ${show(edge.targetId)}; keep one if you can`;
    yield warning("DUPLICATE_EDGE", atEdge(edge), advice);
  }
}

function* edgesPastTheEnds(node: WorkflowNode): Problems {
  const [entry] = node.incoming;
  const [exit] = node.outgoing;
  if (node.type === "start" && entry) {
    yield error("START_HAS_INCOMING", atNode(node), `no edge may enter a start node; redirect ${show(entry.id)}`);
  }
  if (node.type === "end" && exit) {
    yield error("END_HAS_OUTGOING", atNode(node), `no edge may leave an end node; remove ${show(exit.id)}`);
  }
}

function* actionType(node: ActionNode): Problems {
  if (!isBlank(node.actionType)) return;
  const code = node.actionType === null ? "MISSING_ACTION_TYPE" : "INVALID_ACTION_TYPE_VALUE";
  yield error(code, atConfig(node, "actionType"), "set actionType to the type that its executor is registered under");
}

function* actionDeclarations(node: ActionNode): Problems {
  yield* undeclared(node, "inputs", "MISSING_ACTION_INPUTS");
  yield* emptyInputs(node, "EMPTY_ACTION_INPUT_EXPRESSION");
  yield* undeclared(node, "outputs", "MISSING_ACTION_OUTPUTS");
}
