import type { MessageInitShape } from "@bufbuild/protobuf";
import { Obstacle, WaitKind, type WaitSchema } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Wait } from "../../core/wait.js";
import { timestampMessage } from "./common.js";

export function waitMessage({ kind, sinceMs, dueMs, obstacle, ...wait }: Wait): MessageInitShape<typeof WaitSchema> {
  return {
    kind: WaitKind[kind],
    since: timestampMessage(sinceMs),
    dueAt: timestampMessage(dueMs),
    obstacle: obstacle && Obstacle[obstacle],
    ...wait,
  };
}
