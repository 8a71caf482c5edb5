/** The stage that checks what each node's settings mean. */
import type { Definition, WaitNode, WorkflowNode } from "../definition/definition.js";
import { fieldOf, isBlank } from "../definition/fields.js";
import type { RetryPolicy } from "../definition/retry-policy.js";
import { show } from "../definition/show.js";
import { stronglyConnectedGroups } from "./graph.js";
import { HUMAN_TASK_RULES } from "./human-tasks.js";
import { undeclared } from "./node-checks.js";
import {
  atConfig,
  atNode,
  eachNode,
  eachNodeOf,
  error,
  type Place,
  type Problems,
  type Rule,
  repeats,
  WORKFLOW,
  warning,
  within,
} from "./problem.js";
import { RECEIVER_RULES } from "./receivers.js";

export const SEMANTIC_RULES: readonly Rule[] = [
  ...RECEIVER_RULES,
  ...HUMAN_TASK_RULES,
  eachNodeOf("wait", missingDuration),
  eachNodeOf("wait", invalidDuration),
  startInputs,
  eachNode(strayRetry),
  retryPolicies,
  automatedCycles,
];

function* missingDuration(node: WaitNode): Problems {
  if (fieldOf(node.config, "duration") !== null || node.settings.until) return;
  yield warning("MISSING_WAIT_DURATION", atConfig(node), 'no timer will end it; set a duration such as "PT30S"');
}

function* invalidDuration(node: WaitNode): Problems {
  const written = fieldOf(node.config, "duration");
  if (written === null || node.durationNs !== null) return;
  const advice = `duration must be in days, hours, minutes and seconds, such as "P1DT2H30M", but is ${show(written)}`;
  yield error("INVALID_WAIT_DURATION", atConfig(node, "duration"), advice);
}

function* startInputs({ start }: Definition): Problems {
  if (!start) return;
  yield* undeclared(start, "inputs", "MISSING_START_INPUTS");
  for (const [index, { name }] of start.inputs.entries()) {
    if (!isBlank(name)) continue;
    yield warning("INVALID_INPUT_DEFINITION", atConfig(start, "inputs", index), `give inputs[${index}] a name`);
  }
  for (const [{ name }, index] of repeats(start.inputs, ({ name }) => (isBlank(name) ? null : name))) {
    const advice = `input ${show(name)} is already declared; keep one`;
    yield warning("DUPLICATE_INPUT_NAME", atConfig(start, "inputs", index), advice);
  }
}

function* strayRetry(node: WorkflowNode): Problems {
  if (node.type === "action" || fieldOf(node.config, "retry") === null) return;
  yield warning("RETRY_ON_NON_ACTION_NODE", atConfig(node, "retry"), "only actions use a retry policy; remove it");
}

function* retryPolicies({ defaultRetry, nodes }: Definition): Problems {
  yield* policyDefects(defaultRetry, { ...within(WORKFLOW, "defaults", "retry"), subject: "Workflow defaults" });
  for (const node of nodes) {
    const hasOwnPolicy = node.type === "action" && node.retry !== defaultRetry;
    if (hasOwnPolicy) yield* policyDefects(node.retry, atConfig(node, "retry"));
  }
}

export function policyDefects(policy: RetryPolicy | null, place: Place): Problems {
  if (policy?.kind !== "malformed") return [];
  return policy.defects.map(({ code, field, message }) => error(code, field ? within(place, field) : place, message));
}

function automatedCycles({ nodesById }: Definition): Problems {
  const actionsAmong = (ids: readonly string[]): WorkflowNode[] =>
    ids.map((id) => nodesById.get(id)).filter((node) => node?.type === "action");
  const groups = stronglyConnectedGroups(
    actionsAmong([...nodesById.keys()]),
    (node) => actionsAmong(node.outgoing.map(({ targetId }) => targetId)),
    (node) => actionsAmong(node.incoming.map(({ sourceId }) => sourceId)),
  );
  const advice = "it is in a loop of actions alone, which can use up the transition limit; add a wait or bound it";
  return groups
    .filter((group) => group.length > 1 || group.some(loopsToItself))
    .map((group) => group.reduce((first, node) => (node.index < first.index ? node : first)))
    .sort((a, b) => a.index - b.index)
    .map((node) => warning("AUTOMATED_CYCLE", atNode(node), advice));
}

function loopsToItself({ id, outgoing }: WorkflowNode): boolean {
  return outgoing.some(({ targetId }) => targetId === id);
}
