/** Builders of definitions that have no problem, not even a warning, until a test gives them one. */
import { json } from "../../support/json.js";

const CLEAN_CONFIGS = {
  start: { inputs: [] },
  action: { actionType: "work", inputs: {}, outputs: [] },
  "human-task": { description: "Decide", outputs: [] },
  "receive-event": { eventType: "paid" },
  wait: { duration: "PT1S" },
};

export const node = (id, type, config = {}) => ({ id, type, name: id, config: { ...CLEAN_CONFIGS[type], ...config } });

export const workflow = (nodes, edges, fields = {}) => json({ id: "w", name: "W", nodes, edges, ...fields });

const ARROW_FIELDS = {
  ">": {},
  "?": { condition: "context.go" },
  "*": { isDefault: true },
  "!": { isTimeout: true },
};

/**
 * Builds from arrows such as `start>a a?b a*end`: `>` is plain, `?` conditional, `*` default and `!` timeout. An
 * edge's id is its arrow. Ids that begin with `start` or `end` have those types, and the rest are actions.
 * `changes` overrides the fields of nodes and edges by id; null leaves a node out.
 */
export function graph(arrows, changes = {}, fields = {}) {
  const edges = arrows.split(" ").map((arrow, priority) => {
    const [source, kind, target] = arrow.split(/([>?*!])/);
    return { id: arrow, source, target, priority, ...ARROW_FIELDS[kind], ...changes[arrow] };
  });
  const ids = new Set(edges.flatMap(({ source, target }) => [source, target]));
  const nodes = [...ids]
    .filter((id) => changes[id] !== null)
    .map((id) => ({ ...node(id, /^(start|end)/.exec(id)?.[0] ?? "action"), ...changes[id] }));
  return workflow(nodes, edges, fields);
}

/** The start, one node `n` of the given type, and the end. */
export const around = (type, config, fields) => graph("start>n n>end", { n: node("n", type, config) }, fields);

export const repeat = (count, arrows) => Array.from({ length: count }, (_, index) => arrows(index)).join(" ");

export const brief = (diagnostics) =>
  diagnostics.map(({ code, severity, nodeId, edgeId }) => [code, severity, edgeId ?? nodeId].filter(Boolean).join(":"));
