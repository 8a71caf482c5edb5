/** A second definition for a run to migrate to. It does the same, so every promise holds across the move. */

interface Document {
  readonly id: string;
  readonly nodes: readonly { readonly id: string }[];
  readonly edges: readonly object[];
}

export interface Twin {
  readonly name: string;
  readonly document: string;
  /** From the original's node ids to the twin's. */
  readonly renames: ReadonlyMap<string, string>;
}

const SUFFIX = "-twin";
/** The fields whose value is a node's id. */
const NODE_FIELDS = ["id", "source", "target", "onTimeout", "onError", "shows"];

/** Its nodes have other ids, and its nodes and edges have other places in their lists. */
export function twinOf(text: string): Twin {
  const { id, nodes, edges, ...rest }: Document = JSON.parse(text);
  const renamed = nodes.filter((node) => node.id !== "start" && node.id !== "end");
  const renames = new Map(renamed.map((node) => [node.id, node.id + SUFFIX]));
  const twin = { ...rest, id: id + SUFFIX, nodes: nodes.toReversed(), edges: edges.toReversed() };
  const rename = (key: string, value: string): string => (NODE_FIELDS.includes(key) && renames.get(value)) || value;
  return { name: twin.id, document: JSON.stringify(twin, rename), renames };
}

/** What a node of either definition is called in the original. */
export function originalId(nodeId = ""): string {
  return nodeId.endsWith(SUFFIX) ? nodeId.slice(0, -SUFFIX.length) : nodeId;
}
