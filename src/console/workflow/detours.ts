/** A node's `onError` and `onTimeout` are no edges, but are drawn as such. */
import { create } from "@bufbuild/protobuf";
import { type GraphEdge, GraphEdgeSchema } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Shape } from "./neighbourhood.js";

const SETTINGS = ["onError", "onTimeout"] as const;
/** A definition would need a control character in an edge's id to clash with these. */
const PREFIX = "\u0000";

export function detourId(setting: (typeof SETTINGS)[number], nodeId: string): string {
  return `${PREFIX}${setting} ${nodeId}`;
}

export function withDetours({ nodes, edges }: Shape): Shape {
  const detours = nodes.flatMap((node) =>
    SETTINGS.filter((setting) => node[setting]).map((setting) =>
      create(GraphEdgeSchema, {
        id: detourId(setting, node.id),
        sourceId: node.id,
        targetId: node[setting],
        isTimeout: setting === "onTimeout",
      }),
    ),
  );
  return { nodes, edges: [...edges, ...detours] };
}

/** Whether only an error or a timeout leads along it. */
export function isDetour({ id, isTimeout }: GraphEdge): boolean {
  return isTimeout || id.startsWith(PREFIX);
}
