/** The rules of the semantics stage for receive-event nodes and their timeout edges. */
import { writeJson } from "../../core/json/write.js";
import type { Definition, Edge, ReceiveEventNode, WorkflowNode } from "../definition/definition.js";
import { fieldOf, isBlank } from "../definition/fields.js";
import { isPlain } from "../definition/links.js";
import { parseLookback } from "../definition/read-node.js";
import { show } from "../definition/show.js";
import { repeatedOutputs, syntaxAdvice } from "./node-checks.js";
import { atConfig, atEdge, atNode, eachEdge, eachNodeOf, error, type Problems, type Rule, warning } from "./problem.js";

/** Pairs grow with the square of the receivers. After this many, each further receiver is reported once. */
const RECEIVER_PAIR_LIMIT = 10_000;

const RECEIVER_CHECKS = [eventType, blankMappings, mappingSyntax, repeatedOutputs, timeout, lookback, correlationKey];

export const RECEIVER_RULES: readonly Rule[] = [
  ...RECEIVER_CHECKS.map((check) => eachNodeOf("receive-event", check)),
  eachEdge(strayTimeoutEdge),
  eachEdge(conditionOnTimeoutEdge),
  identicalReceivers,
];

function* eventType(node: ReceiveEventNode): Problems {
  if (!isBlank(node.eventType)) return;
  const code = node.eventType === null ? "MISSING_EVENT_TYPE" : "INVALID_EVENT_TYPE_VALUE";
  yield warning(code, atConfig(node, "eventType"), "set eventType to the type of the event that it waits for");
}

function* blankMappings(node: ReceiveEventNode): Problems {
  for (const [index, { contextKey, expression }] of node.outputs.entries()) {
    const place = atConfig(node, "outputs", index);
    if (contextKey === null) {
      yield warning("MISSING_OUTPUT_CONTEXT_KEY", place, `outputs[${index}] is skipped; give it a contextKey`);
    } else if (expression === null) {
      yield warning("MISSING_OUTPUT_EXPRESSION", place, `outputs[${index}] is skipped; give it an expression`);
    }
  }
}

function* mappingSyntax(node: ReceiveEventNode): Problems {
  for (const [index, { contextKey, expression }] of node.outputs.entries()) {
    const advice = contextKey && syntaxAdvice(`outputs[${index}].expression`, expression);
    if (advice) yield error("INVALID_OUTPUT_EXPRESSION", atConfig(node, "outputs", index, "expression"), advice);
  }
}

function* timeout(node: ReceiveEventNode): Problems {
  if (!hasTimeout(node)) return;
  const place = atConfig(node, "timeout");
  const edgeCount = node.outgoing.length - node.routes.length;
  if (node.timeoutNs === null) {
    const advice = `timeout must be a positive duration such as "PT1H", but is ${show(node.config.get("timeout"))}`;
    yield error("INVALID_RECEIVE_EVENT_TIMEOUT", place, advice);
  }
  if (edgeCount === 0) yield error("MISSING_TIMEOUT_EDGE", place, "add an edge with isTimeout for its timeout to take");
  if (edgeCount > 1) yield error("MULTIPLE_TIMEOUT_EDGES", place, `it has ${edgeCount} timeout edges; keep one`);
  if (edgeCount > 0 && node.routes.length === 0) {
    yield error("MISSING_EVENT_EDGE", place, "add an edge without isTimeout to take when the event arrives");
  }
}

function* lookback(node: ReceiveEventNode): Problems {
  const written = fieldOf(node.config, "lookback");
  if (parseLookback(written)) return;
  const advice = `lookback must be "run-start", "none" or a positive duration, but is ${show(written)}`;
  yield error("INVALID_LOOKBACK", atConfig(node, "lookback"), advice);
}

function* correlationKey(node: ReceiveEventNode): Problems {
  if (!node.correlationKey) return;
  for (const key of ["subscriptionKey", "eventKey"] as const) {
    const expression = node.correlationKey[key];
    const place = atConfig(node, "correlationKey", key);
    const advice = syntaxAdvice(key, expression);
    if (expression.isBlank) yield error("MISSING_CORRELATION_KEY_EXPRESSION", place, `give correlationKey its ${key}`);
    if (advice) yield error("INVALID_CORRELATION_KEY_EXPRESSION", place, advice);
  }
}

function* strayTimeoutEdge(edge: Edge, { nodesById }: Definition): Problems {
  if (!edge.isTimeout || hasTimeout(nodesById.get(edge.sourceId))) return;
  const advice = "its source is not a receive-event node with a timeout; make it one, or remove isTimeout";
  yield error("INVALID_TIMEOUT_EDGE", atEdge(edge, "isTimeout"), advice);
}

function* conditionOnTimeoutEdge(edge: Edge): Problems {
  if (!edge.isTimeout || isPlain(edge)) return;
  const advice = "a timeout edge ignores condition and isDefault; remove them";
  yield warning("TIMEOUT_EDGE_WITH_CONDITION", atEdge(edge), advice);
}

function* identicalReceivers({ nodes }: Definition): Problems {
  const receiversByFilter = new Map<string, WorkflowNode[]>();
  let pairCount = 0;
  for (const node of nodes) {
    if (node.type !== "receive-event" || !node.config.has("eventType")) continue;
    const filter = writeJson([node.eventType, fieldOf(node.config, "match")]);
    const earlier = receiversByFilter.get(filter) ?? [];
    for (const twin of pairCount < RECEIVER_PAIR_LIMIT ? earlier : earlier.slice(0, 1)) {
      pairCount++;
      const advice = `it has the same eventType and match as ${show(twin.id)}; add a match that tells them apart`;
      yield warning("DUPLICATE_EVENT_RECEIVER", atNode(node), advice);
    }
    earlier.push(node);
    receiversByFilter.set(filter, earlier);
  }
}

function hasTimeout(node: WorkflowNode | undefined): boolean {
  return node?.type === "receive-event" && fieldOf(node.config, "timeout") !== null;
}
