/** Reads the fields that many requests share, and refuses those that are malformed. */
import { type Duration, durationMs, type Timestamp } from "@bufbuild/protobuf/wkt";
import { Refusal } from "../../core/errors.js";
import { readObject } from "../../core/json/data.js";
import type { JsonObject } from "../../core/json/value.js";
import { readNewLabels } from "../../core/labels.js";
import { LIMITS } from "../../core/limits.js";
import type { Caller } from "../../core/run.js";
import type { DefinitionSource } from "../../runtime/definitions.js";
import { LAST_WRITABLE_MS } from "../../workflow/machine/time.js";
import type { CallContext } from "../service.js";

const DEFAULT_PAGE_SIZE = 100;
/** The longest delay that a Node.js timer takes, about 24 days. */
const MAX_WAIT_MS = 2 ** 31 - 1;

export function invalid(field: string, fault: string): Refusal {
  return new Refusal("invalid", "INVALID_ARGUMENT", `${field} ${fault}`);
}

/** Empty text means that the field was left out. */
export function optionalId(field: string, text: string, maxBytes: number = LIMITS.idBytes): string | undefined {
  if (text === "") return undefined;
  if (text.trim() === "") throw invalid(field, "is blank");
  if (/[\0\p{Surrogate}]/u.test(text)) throw invalid(field, "holds a NUL or malformed Unicode");
  if (Buffer.byteLength(text) > maxBytes) throw invalid(field, `is longer than the limit of ${maxBytes} bytes`);
  return text;
}

export function requiredText(field: string, text: string | undefined): string {
  if (!text?.trim()) throw invalid(field, "is required");
  return text;
}

export function readCaller(
  request: { actor: string; reason: string; requestId?: string; labels?: Record<string, string> },
  { tokenName, role, wallets, traceparent }: CallContext,
): Caller {
  return {
    tokenName,
    role,
    wallets,
    traceparent,
    actor: optionalId("actor", request.actor),
    reason: optionalId("reason", request.reason, LIMITS.reasonBytes),
    labels: request.labels && readNewLabels(request.labels),
    requestId: optionalId("request_id", request.requestId ?? ""),
  };
}

export function readPayer({ fromRef }: { readonly fromRef: string }): string {
  return requiredText("from_ref", optionalId("from_ref", fromRef));
}

export function readErrorHandler({ errorHandler }: { readonly errorHandler: string }): string {
  return optionalId("error_handler", errorHandler) ?? "retry";
}

export function readSource(source: { case?: "name" | "document"; value?: string }): DefinitionSource {
  const text = requiredText("name or document", source.value);
  return source.case === "name" ? { name: text } : { document: text };
}

export function readWaitMs(field: string, duration: Duration | undefined): number | undefined {
  if (duration && durationMs(duration) < 0) throw invalid(field, "is negative");
  return duration && Math.min(durationMs(duration), MAX_WAIT_MS);
}

export function readPageSize(pageSize: number): number {
  if (pageSize > LIMITS.pageSize) throw invalid("page_size", `is ${pageSize}; the limit is ${LIMITS.pageSize}`);
  return pageSize || DEFAULT_PAGE_SIZE;
}

export function readPageToken(pageToken: string, first: number): number {
  if (pageToken === "") return first;
  if (!/^\d{1,15}$/.test(pageToken)) throw invalid("page_token", "is not one that this list gave out");
  return Number(pageToken);
}

/** For a list whose place takes two numbers. Gives nothing for its first page. */
export function readPairToken(pageToken: string): [number, number] | undefined {
  if (pageToken === "") return undefined;
  const [, first, second] = /^(\d{1,15})\.(\d{1,15})$/.exec(pageToken) ?? [];
  if (second === undefined) throw invalid("page_token", "is not one that this list gave out");
  return [Number(first), Number(second)];
}

/** Rounds up, since stored times are whole milliseconds. */
export function readTimeMs(field: string, time: Timestamp | undefined): number | undefined {
  const timeMs = time && Number(time.seconds) * 1_000 + Math.ceil(time.nanos / 1e6);
  if (timeMs !== undefined && Math.abs(timeMs) > LAST_WRITABLE_MS) throw invalid(field, "is out of range");
  return timeMs;
}

/** A page that is not full is the last. */
export function nextPageToken(page: readonly { readonly position: number }[], pageSize: number): string {
  return String(page[pageSize - 1]?.position ?? "");
}

export function readInstanceJson({ instanceJson }: { instanceJson: string }): JsonObject {
  // An instance holds a context and every output, each of which may be at the limits itself.
  const limits = { dataBytes: LIMITS.rpcMessageBytes, nestingDepth: LIMITS.nestingDepth + 4 };
  return readObject("The instance", requiredText("instance_json", instanceJson), limits);
}
