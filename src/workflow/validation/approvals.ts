/** Checks a task's `approvals` and `shows` against the rest of its definition. */
import { type Approvals, personOf } from "../definition/approvals.js";
import { builtInOf } from "../definition/built-ins.js";
import type { Definition, HumanTaskNode, WorkflowNode } from "../definition/definition.js";
import { fieldOf } from "../definition/fields.js";
import { show } from "../definition/show.js";
import { decidingKeys } from "./contested-outputs.js";
import { atConfig, error, type Problems } from "./problem.js";

export function* approvalProblems(definition: Definition): Problems {
  if (!definition.hasApprovals) return;
  const deciding = new Set<string>();
  for (const node of definition.nodes) {
    for (const key of decidingKeys(node)) deciding.add(key);
    yield;
  }
  for (const node of definition.nodes) {
    const { approvals } = node.settings;
    if (node.type !== "human-task" || !approvals) continue;
    for (const advice of faultsOf(node, approvals, deciding)) {
      yield error("SIDEFLOW_INVALID_APPROVALS", atConfig(node, "sideflow", "approvals"), advice);
    }
  }
}

/** The text is a node's id if there is such a node. A misspelt id is no expression over the context, so it is caught. */
export function showsSomething({ settings: { shows } }: WorkflowNode, { nodesById }: Definition): boolean {
  const target = shows ? nodesById.get(shows.text) : undefined;
  if (target) return builtInOf(target)?.shownAs !== undefined && target.settings.forEach === null;
  return shows !== null && shows.syntaxError === undefined && /\bcontext\b/.test(shows.text);
}

function* faultsOf({ outputs }: HumanTaskNode, approvals: Approvals, deciding: ReadonlySet<string>): Iterable<string> {
  const { required, output, from } = approvals;
  const verdict = outputs.find(({ name }) => name === output);
  if (!verdict || (fieldOf(verdict.source, "type") ?? "boolean") !== "boolean") {
    yield `declare ${show(output)} among the task's outputs, with the type boolean`;
  }
  const people = new Set(from?.map(personOf)).size;
  if (from && people < required) yield `it needs ${required} approvals, but from names only ${people} people`;
  if (required === 1) return;
  for (const { name, storageKey } of outputs) {
    if (name === output || !deciding.has(storageKey)) continue;
    yield `the last approver alone would set ${show(name)}, which a condition or a payment reads; ask for it in an earlier task`;
  }
}
