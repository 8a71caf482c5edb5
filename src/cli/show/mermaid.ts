/** Draws a document as a Mermaid flowchart. Nodes get ids of our own, so that a document's text is only ever a label. */
import { membersOf } from "../../txflow/compile/members.js";
import type { Flow, Step } from "../../txflow/document/flow.js";
import { valueAt } from "../../txflow/document/tree.js";
import type { Definition, Edge, NodeType, WorkflowNode } from "../../workflow/definition/definition.js";

const SHAPES: Record<NodeType, readonly [open: string, close: string]> = {
  start: ["([", "])"],
  end: ["(((", ")))"],
  action: ["[", "]"],
  "human-task": ["[/", "/]"],
  "receive-event": [">", "]"],
  wait: ["{{", "}}"],
};

const SUB_WORKFLOW = ["[[", "]]"] as const;

/**
 * A label is read as Mermaid, then Markdown, then HTML, so only what is inert in all three is left as it is: words,
 * and the marks that join two of them. Mermaid obeys `direction TB` even inside quotes.
 */
const ACTIVE = /[^\p{L}\p{N} ,._-]|(?<![\p{L}\p{N}])[._-]|[._-](?![\p{L}\p{N}])|(?<=direction) /gu;

function label(text: string): string {
  return `"${text.replace(ACTIVE, (character) => `#${character.codePointAt(0)};`)}"`;
}

function link(from: string | undefined, arrow: "-->" | "-.->", text: string, to: string | undefined): string {
  return `${from} ${arrow}${text && `|${label(text)}|`} ${to}`;
}

function chart(statements: readonly string[]): string[] {
  return ["flowchart TD", ...statements.map((statement) => `  ${statement}`)];
}

export function workflowChart({ nodes, edges }: Definition): string[] {
  const ids = new Map(nodes.map(({ id, index }) => [id, `n${index}`]));
  return chart([
    ...nodes.map((node) => `${ids.get(node.id)}${shapeOf(node).join(label(nodeText(node)))}`),
    ...edges.map((edge) =>
      link(ids.get(edge.sourceId), edge.isTimeout ? "-.->" : "-->", edgeText(edge), ids.get(edge.targetId)),
    ),
    ...nodes.flatMap((node) => recoveryLinks(node, ids)),
  ]);
}

function shapeOf({ type, settings }: WorkflowNode): readonly [string, string] {
  return settings.workflow === null ? SHAPES[type] : SUB_WORKFLOW;
}

function nodeText({ id, name, settings: { workflow, forEach, approvals, until } }: WorkflowNode): string {
  const notes = [
    workflow && `runs ${workflow}`,
    forEach && `for each ${forEach.as} in ${forEach.items.text}`,
    approvals && `${approvals.required} to approve`,
    until && `until ${until.text}`,
  ];
  return [name?.trim() || id, ...notes].filter(Boolean).join(", ");
}

/** The ways out of a node that are no edges. A compensation is drawn as a node of its own. */
function recoveryLinks(node: WorkflowNode, ids: ReadonlyMap<string, string>): string[] {
  const from = ids.get(node.id);
  const { onTimeout, onError } = node.settings;
  const jumps = Object.entries({ timeout: onTimeout, error: onError });
  const links = jumps.flatMap(([text, targetId]) =>
    targetId === null ? [] : link(from, "-.->", text, ids.get(targetId)),
  );
  if (node.type !== "action" || !node.compensation) return links;
  const { actionType, settings } = node.compensation;
  const undo = `c${node.index}(${label(settings.workflow ?? settings.flow ?? actionType ?? "")})`;
  return [...links, link(from, "-.->", "compensate", undo)];
}

function edgeText({ isTimeout, isDefault, condition }: Edge): string {
  if (isTimeout) return "timeout";
  return isDefault ? "default" : (condition?.text ?? "");
}

/** A dotted arrow joins a step to the one before it, where nothing but their order does. */
export function flowChart({ steps }: Flow): string[] {
  const ids = new Map(steps.map(({ id }, index) => [id, `s${index}`]));
  const links = steps.flatMap((step, index) => {
    const sources = [...sourcesOf(step)].filter(([id]) => ids.has(id));
    const previous = steps[index - 1];
    const drawn = sources.map(([id, text]) => link(ids.get(id), "-->", text, ids.get(step.id)));
    if (!previous || sources.some(([id]) => id === previous.id)) return drawn;
    return [...drawn, link(ids.get(previous.id), "-.->", "", ids.get(step.id))];
  });
  return chart([...steps.map(({ id }) => `${ids.get(id)}[${label(id)}]`), ...links]);
}

/** The steps that a step builds on, each with what it takes from there. */
function sourcesOf({ needs, fundingFrom, transaction }: Step): Map<string, string> {
  const sources = new Map(needs.map((id) => [id, ""]));
  const take = (id: string, what: string): void =>
    void sources.set(id, [sources.get(id), what].filter(Boolean).join(", "));
  for (const id of fundingFrom) take(id, "funds");
  for (const { value } of membersOf(transaction, (key) => key === "flow_output")) {
    take(String(valueAt(value, ["step"])), String(valueAt(value, ["output"])));
  }
  return sources;
}
