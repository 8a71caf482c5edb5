/** The one place where an error becomes a status. */
import { create, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { AnySchema, anyPack } from "@bufbuild/protobuf/wkt";
import { type ErrorDetail, ErrorDetailSchema } from "../../gen/ts/sideflow/v1/common_pb.js";
import type { WorkflowError } from "../core/action.js";
import type { Diagnostic } from "../core/diagnostic.js";
import { messageOf, Refusal, type RefusalKind, type Thrown } from "../core/errors.js";
import type { Log } from "../core/ports/log.js";
import { workflowErrorMessage } from "../host/wire/workflow.js";
import { EngineError } from "../workflow/stateless/engine-error.js";
import { diagnosticMessages } from "./wire/common.js";

export const CODE_TRAILER = "sideflow-code";

/** The statuses of gRPC that the sidecar gives. */
export const STATUS = {
  OK: 0,
  CANCELLED: 1,
  INVALID_ARGUMENT: 3,
  DEADLINE_EXCEEDED: 4,
  NOT_FOUND: 5,
  ALREADY_EXISTS: 6,
  PERMISSION_DENIED: 7,
  RESOURCE_EXHAUSTED: 8,
  FAILED_PRECONDITION: 9,
  ABORTED: 10,
  OUT_OF_RANGE: 11,
  UNIMPLEMENTED: 12,
  INTERNAL: 13,
  UNAVAILABLE: 14,
  UNAUTHENTICATED: 16,
} as const;

const STATUSES: Record<RefusalKind, number> = {
  invalid: STATUS.INVALID_ARGUMENT,
  "not-found": STATUS.NOT_FOUND,
  conflict: STATUS.ALREADY_EXISTS,
  "wrong-state": STATUS.FAILED_PRECONDITION,
  "out-of-range": STATUS.OUT_OF_RANGE,
  exhausted: STATUS.RESOURCE_EXHAUSTED,
  unavailable: STATUS.UNAVAILABLE,
  aborted: STATUS.ABORTED,
  unauthenticated: STATUS.UNAUTHENTICATED,
  forbidden: STATUS.PERMISSION_DENIED,
};

/** Common clients drop a call whose trailers pass 8 KiB, and the message is in them three times. */
const MAX_MESSAGE_BYTES = 600;
const MAX_DETAIL_BYTES = 3_600;
const MAX_DIAGNOSTICS = 50;

/** How a gRPC call ends: its status, and the trailers that explain it. */
export interface Ending {
  readonly status: number;
  readonly message?: string;
  readonly code?: string;
  readonly details?: Uint8Array;
}

export const DEADLINE_EXCEEDED: Ending = { status: STATUS.DEADLINE_EXCEEDED, message: "Deadline exceeded" };

/** A fault in how a call was sent, which gRPC itself has a status for. It has no code of ours. */
export class StatusError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function unknownMethod(path: string): StatusError {
  return new StatusError(STATUS.UNIMPLEMENTED, shorten(`There is no method ${path} here`));
}

export function endingOf(error: unknown, method: string, log: Log): Ending {
  if (error instanceof StatusError) return { status: error.status, message: error.message };
  const failure = failureOf(error, method, log);
  const { code, message } = failure.detail;
  return { status: failure.status, message, code, details: statusDetails(failure) };
}

export interface Failure {
  readonly status: number;
  readonly detail: ErrorDetail;
}

/** A refusal, with the error or the host's exception that lay behind it. */
interface Explained extends Pick<Refusal, "kind" | "code" | "message"> {
  readonly diagnostics?: readonly Diagnostic[];
  readonly error?: WorkflowError;
  readonly thrown?: Thrown;
}

/** Anything but a refusal is a fault of ours: its cause is logged, and stays here. */
export function failureOf(error: unknown, method: string, log: Log): Failure {
  const refusal = error instanceof EngineError ? explain(error) : error instanceof Refusal ? error : undefined;
  if (refusal) return { status: STATUSES[refusal.kind], detail: detailOf(refusal) };
  log.error("A call failed", { method, error: error instanceof Error ? error.stack : messageOf(error) });
  const message = "The sidecar failed; its log has the cause";
  return { status: STATUS.INTERNAL, detail: create(ErrorDetailSchema, { code: "INTERNAL", message }) };
}

function explain({ message, raised }: EngineError): Explained {
  switch (raised.kind) {
    case "validation":
      return { kind: "invalid", code: "WORKFLOW_INVALID", message, diagnostics: raised.problems };
    case "argument":
      return { kind: "invalid", code: "ILLEGAL_ARGUMENT", message };
    case "state":
      return { kind: "wrong-state", code: "ILLEGAL_STATE", message };
    case "evaluation":
      return {
        kind: "invalid",
        code: "EVALUATION_FAILED",
        message,
        thrown: { type: "EvaluationError", message: raised.reason },
      };
    case "workflowError":
      return { kind: "wrong-state", code: "WORKFLOW_ERROR", message, error: raised.error };
    case "fatal":
      return { kind: "aborted", code: "HOST_FATAL", message, thrown: raised.thrown };
  }
}

function detailOf({ code, message, diagnostics = [], error, thrown }: Explained): ErrorDetail {
  const detail = create(ErrorDetailSchema, {
    code,
    message: shorten(message),
    diagnostics: diagnosticMessages(diagnostics.slice(0, MAX_DIAGNOSTICS)),
    workflowError: workflowErrorMessage(error),
    thrown,
  });
  const fits = (): boolean => toBinary(ErrorDetailSchema, detail).length <= MAX_DETAIL_BYTES;
  while (detail.diagnostics.length > 0 && !fits()) detail.diagnostics.pop();
  return fits() ? detail : create(ErrorDetailSchema, { code: detail.code, message: detail.message });
}

/** Encodes a `google.rpc.Status`, where gRPC libraries look for details. */
function statusDetails({ status, detail }: Failure): Uint8Array {
  return new BinaryWriter()
    .tag(1, WireType.Varint)
    .int32(status)
    .tag(2, WireType.LengthDelimited)
    .string(detail.message)
    .tag(3, WireType.LengthDelimited)
    .bytes(toBinary(AnySchema, anyPack(ErrorDetailSchema, detail)))
    .finish();
}

function shorten(message: string): string {
  // Going through bytes also mends a lone surrogate, which cannot be percent-encoded into a trailer.
  const bytes = Buffer.from(message);
  return bytes.length > MAX_MESSAGE_BYTES ? `${bytes.toString("utf8", 0, MAX_MESSAGE_BYTES)}…` : bytes.toString();
}
