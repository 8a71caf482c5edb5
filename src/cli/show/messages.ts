/**
 * The contracts' messages as `--json` prints them. It differs from Protobuf's JSON in what suits a script: enums lose
 * their prefix, 64-bit numbers are numbers, a `_json` field is its value, and what is not set is null.
 */
import { type DescField, type DescMessage, isMessage, type Message } from "@bufbuild/protobuf";
import { isReflectMessage, type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import { type Timestamp, TimestampSchema, timestampDate } from "@bufbuild/protobuf/wkt";
import {
  type Diagnostic as DiagnosticMessage,
  DiagnosticSchema,
  Severity,
} from "../../../gen/ts/sideflow/v1/common_pb.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { parseJson } from "../../core/json/parse.js";
import type { Json, JsonObject } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { diagnosticJson } from "./diagnostics.js";

export function messageJson(schema: DescMessage, message: Message, omitted: readonly string[] = []): JsonObject {
  const reflected = reflect(schema, message);
  const fields = schema.fields.filter(({ localName }) => !omitted.includes(localName));
  return new Map(fields.map((field) => [field.localName.replace(/Json$/, ""), fieldJson(reflected, field)]));
}

/** The sidecar wraps host data in a few levels of its own, so its replies may nest deeper than a request can. */
export function replyJson(text: string): Json {
  return parseJson(text, 2 * LIMITS.nestingDepth);
}

function fieldJson(message: ReflectMessage, field: DescField): Json {
  if (field.fieldKind === "list") return [...message.get(field)].map((item) => valueJson(field, item));
  if (field.fieldKind === "map")
    return new Map([...message.get(field)].map(([key, item]) => [String(key), valueJson(field, item)]));
  const isPlainNumber =
    field.fieldKind === "scalar" && typeof message.get(field) !== "string" && !field.proto.proto3Optional;
  return message.isSet(field) || isPlainNumber ? valueJson(field, message.get(field)) : null;
}

function valueJson(field: DescField, value: unknown): Json {
  if (isReflectMessage(value)) {
    const { desc, message } = value;
    if (isMessage(message, TimestampSchema)) return timeText(message);
    return isMessage(message, DiagnosticSchema) ? diagnosticJson(readDiagnostic(message)) : messageJson(desc, message);
  }
  if (typeof value === "number") return field.enum?.value[value]?.localName ?? BigInt(value);
  return field.localName.endsWith("Json") ? replyJson(value as string) : (value as Json);
}

export function timeText(time: Timestamp | undefined): string {
  return time ? timestampDate(time).toISOString() : "";
}

export function readDiagnostics(messages: readonly DiagnosticMessage[]): Diagnostic[] {
  return messages.map(readDiagnostic);
}

function readDiagnostic(found: DiagnosticMessage): Diagnostic {
  return {
    code: found.code,
    severity: found.severity === Severity.WARNING ? "warning" : "error",
    message: found.message,
    path: found.path || undefined,
    line: found.line || undefined,
    column: found.column || undefined,
    nodeId: found.nodeId || undefined,
    edgeId: found.edgeId || undefined,
    stepId: found.stepId || undefined,
  };
}
