import type { MessageInitShape } from "@bufbuild/protobuf";
import { thrownOf } from "./exceptions.js";
import { type JsonObject, parseJson, stringifyJson } from "./json.js";
import * as v1 from "./v1.js";

type Status = "COMPLETED" | "FAILED" | "PENDING";
type ResultMessage = MessageInitShape<typeof v1.NodeResultSchema>;

/** How a node ended. A malformed one, such as one with no status, goes to the workflow's error handler. */
export interface NodeResult<Output = JsonObject> {
  readonly status: Status | null;
  readonly output?: Output | null;
}

export function completed(output?: object): NodeResult<object> {
  return { status: "COMPLETED", output };
}

/** The workflow's error handler decides what happens next. */
export function failed(output?: object): NodeResult<object> {
  return { status: "FAILED", output };
}

/** The work goes on elsewhere, and the node stays parked until a call completes it. */
export function pending(output?: object): NodeResult<object> {
  return { status: "PENDING", output };
}

const STATUSES = new Map<Status | null, v1.ResultStatus>([
  ["COMPLETED", v1.ResultStatus.COMPLETED],
  ["FAILED", v1.ResultStatus.FAILED],
  ["PENDING", v1.ResultStatus.PENDING],
]);

/** Judges nothing: whatever is wrong with a result is passed on for the sidecar to rule on. */
export function resultMessage(result: NodeResult<object> | null | undefined): ResultMessage | undefined {
  if (result === null || result === undefined) return undefined;
  const status = STATUSES.get(result.status);
  const output = result.output ?? null;
  try {
    if (output && Object.getOwnPropertySymbols(output).length > 0) throw new TypeError("A key is a symbol");
    return { status, outputJson: stringifyJson(output) };
  } catch (error) {
    return { status, outputFault: thrownOf(error).message };
  }
}

export function readResult(result: v1.NodeResult | undefined): NodeResult | null {
  if (!result) return null;
  return {
    status: result.status === v1.ResultStatus.UNSPECIFIED ? null : (v1.ResultStatus[result.status] as Status),
    output: parseJson<JsonObject | null>(result.outputJson || "null"),
  };
}
