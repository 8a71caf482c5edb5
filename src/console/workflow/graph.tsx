import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GraphEdge, GraphNode, Wait } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { abridged, count, words } from "../data/format.js";
import { Card } from "../parts/layout.js";
import { isDetour } from "./detours.js";
import { type Layout, layOut } from "./graph-layout.js";
import { MARKS, type Mark } from "./marks.js";
import { around, type Shape } from "./neighbourhood.js";
import type { Path } from "./path.js";

/** Laying out more would freeze the page for seconds, and nobody could read the result. */
const MAX_DRAWN = { nodes: 300, edges: 600 };
const NEIGHBOURHOOD = { nodes: 40, edges: 120 };
/** A wide graph shrinks to its frame, but only while its text can be read. */
const MIN_READABLE_SCALE = 0.75;

const LOOKS = ["taken", "diverted", "untaken"] as const;

interface Props {
  readonly definition: Shape;
  readonly path: Path;
  readonly waits: readonly Wait[];
  readonly chosenId?: string;
  /** How many of the latest visits the path has, if it does not have them all. */
  readonly visitCount?: number;
  onChoose(nodeId: string | undefined): void;
}

export function WorkflowGraph({ definition, path, waits, chosenId, visitCount, onChoose }: Props): VNode {
  const { nodes, edges } = definition;
  const isTooLarge = nodes.length > MAX_DRAWN.nodes || edges.length > MAX_DRAWN.edges;
  const aroundId = isTooLarge ? (path.focusId ?? nodes[0]?.id) : undefined;
  const layout = useMemo(() => {
    const shape = aroundId === undefined ? definition : around(definition, aroundId, NEIGHBOURHOOD);
    return layOut(shape.nodes, shape.edges);
  }, [definition, aroundId]);
  const frame = useRef<HTMLDivElement>(null);
  const [isWhole, setWhole] = useState(false);
  const scales = useScales(frame, layout);
  const scale = isWhole ? scales.whole : scales.readable;
  const centre = layout.nodes.find(({ node }) => node.id === path.focusId);
  useLayoutEffect(() => {
    if (!centre || !frame.current) return;
    const { left, top, width, height } = centre.box;
    const { clientWidth, clientHeight } = frame.current;
    frame.current.scrollTo((left + width / 2) * scale - clientWidth / 2, (top + height / 2) * scale - clientHeight / 2);
  }, [centre, scale]);

  const { width, height } = layout;
  const zoom = scales.whole < scales.readable && (
    <button type="button" onClick={() => setWhole(!isWhole)}>
      {isWhole ? "Zoom in" : `Show ${isTooLarge ? "these" : "all"} ${layout.nodes.length} nodes`}
    </button>
  );
  return (
    <Card title="Graph" tools={zoom}>
      {isTooLarge && (
        <p class="meta excerpt">
          With {count(nodes.length, "node")} and {count(edges.length, "edge")}, it is drawn only around where the run
          is.
        </p>
      )}
      {visitCount !== undefined && (
        <p class="meta excerpt">
          Only the latest {count(visitCount, "visit")} are drawn. The history has the earlier ones.
        </p>
      )}
      <div class="graph" ref={frame}>
        <div class="extent" style={pixels({ width: width * scale, height: height * scale })}>
          <div class="canvas" style={{ ...pixels({ width, height }), scale: String(scale) }}>
            <Edges layout={layout} path={path} />
            {layout.nodes.map(({ node, box }) => (
              <button
                key={node.id}
                type="button"
                class={`node type-${node.type} ${path.marks.get(node.id)?.tone ?? "unreached"}`}
                style={pixels(box)}
                aria-pressed={node.id === chosenId}
                onClick={() => onChoose(node.id === chosenId ? undefined : node.id)}
              >
                <NodeText
                  node={node}
                  mark={path.marks.get(node.id)}
                  wait={waits.find(({ nodeId }) => nodeId === node.id)}
                />
              </button>
            ))}
          </div>
        </div>
      </div>
    </Card>
  );
}

function useScales(frame: { current: HTMLElement | null }, layout: Layout): { whole: number; readable: number } {
  const [scales, setScales] = useState({ whole: 1, readable: 1 });
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => {
      const toWidth = Math.min(1, element.clientWidth / layout.width);
      const toHeight = Number.parseFloat(getComputedStyle(element).maxHeight) / layout.height;
      const whole = Math.min(toWidth, toHeight);
      setScales({ whole, readable: whole >= MIN_READABLE_SCALE ? whole : Math.max(toWidth, MIN_READABLE_SCALE) });
    });
    observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, [layout]);
  return scales;
}

function Edges({ layout: { edges, width, height }, path }: { layout: Layout; path: Path }): VNode {
  const look = (edge: GraphEdge): (typeof LOOKS)[number] =>
    path.edgeIds.has(edge.id) ? (isDetour(edge) ? "diverted" : "taken") : "untaken";
  const labelled = edges.filter(({ label }) => label);
  return (
    <>
      <svg width={width} height={height} aria-hidden="true">
        {LOOKS.map((id) => (
          <marker
            key={id}
            id={id}
            class={id}
            viewBox="0 0 8 8"
            refX="7"
            refY="4"
            markerWidth="4.5"
            markerHeight="4.5"
            orient="auto"
          >
            <path d="M0,0 8,4 0,8z" />
          </marker>
        ))}
        {edges.map(({ edge, line }) => (
          <path
            key={edge.id}
            d={line}
            class={`edge ${look(edge)} ${isDetour(edge) ? "detour" : ""}`}
            marker-end={`url(#${look(edge)})`}
          />
        ))}
      </svg>
      {labelled.map(({ edge, label, box }) => (
        <code key={edge.id} class={`edge-label ${look(edge)}`} style={pixels(box)} title={label}>
          {label}
        </code>
      ))}
    </>
  );
}

function NodeText({ node, mark, wait }: { node: GraphNode; mark?: Mark; wait?: Wait }): VNode {
  const name = node.name || node.id;
  const isPlain = !mark || mark === MARKS.visited || mark === MARKS.waiting;
  const note = !isPlain ? mark.text : wait ? `Waits for ${abridged(wait.description)}` : aboutNode(node);
  return (
    <>
      <span class="mark" role="img" aria-label={mark?.text ?? "Not reached"}>
        {mark?.symbol}
      </span>
      <strong title={`${name} (${node.id})`}>{name}</strong>
      <small class={isPlain ? "" : "toned"} title={note}>
        {note}
      </small>
    </>
  );
}

function aboutNode({ type, subject, workflow, forEach, compensation }: GraphNode): string {
  const what = workflow ? ["Sub-workflow", workflow] : [words(type), subject];
  return [...what, forEach && `for each of ${forEach}`, compensation && `undone by ${compensation}`]
    .filter(Boolean)
    .join(" · ");
}

/** Preact sets these through the style object, which the content security policy allows. */
function pixels(lengths: Readonly<Record<string, number>>): Record<string, string> {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
}
