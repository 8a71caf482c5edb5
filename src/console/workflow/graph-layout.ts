import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { GraphEdge, GraphNode } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { isDetour } from "./detours.js";

const NODE = { width: 216, height: 54 };
const LABEL = { maxWidth: 190, height: 20, characterWidth: 6.7, padding: 14 };

/** In pixels, as a style takes them. */
export type Box = Readonly<Record<"left" | "top" | "width" | "height", number>>;

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly { readonly node: GraphNode; readonly box: Box }[];
  readonly edges: readonly {
    readonly edge: GraphEdge;
    readonly line: string;
    readonly label: string;
    readonly box: Box;
  }[];
}

export function layOut(nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: 24, ranksep: 34, marginx: 20, marginy: 20 });
  // The library keeps ids as the keys of plain objects, where a user's id could be taken for something else.
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const ends = ({ sourceId, targetId }: GraphEdge, index: number): { v: string; w: string; name: string } => ({
    v: keys.get(sourceId) ?? "",
    w: keys.get(targetId) ?? "",
    name: `e${index}`,
  });
  for (const key of keys.values()) graph.setNode(key, { ...NODE });
  for (const [index, edge] of edges.entries()) graph.setEdge(ends(edge, index), labelSpace(labelOf(edge)));
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: nodes.map((node, index) => ({ node, box: boxOf(graph.node(`n${index}`)) })),
    edges: edges.map((edge, index) => {
      const placed = graph.edge(ends(edge, index));
      return { edge, label: labelOf(edge), line: curveThrough(placed.points ?? []), box: boxOf(placed) };
    }),
  };
}

function labelOf(edge: GraphEdge): string {
  const { isTimeout, isDefault, condition } = edge;
  if (isDetour(edge)) return isTimeout ? "timeout" : "on error";
  return isDefault ? "otherwise" : condition;
}

function labelSpace(text: string): EdgeLabel {
  const width = Math.min(LABEL.maxWidth, text.length * LABEL.characterWidth + LABEL.padding);
  return text ? { width, height: LABEL.height, labelpos: "c" } : {};
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: NodeLabel | EdgeLabel): Box {
  return { left: x - width / 2, top: y - height / 2, width, height };
}

/** An SVG path that rounds each corner. */
function curveThrough(points: readonly Point[]): string {
  const segments = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x},${y}`;
    return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
  });
  return segments.join(" ");
}
