/** Values that several services send. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { DurationSchema, TimestampSchema } from "@bufbuild/protobuf/wkt";
import * as pb from "../../../gen/ts/sideflow/v1/common_pb.js";
import { type Diagnostic, hasErrors } from "../../core/diagnostic.js";
import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { HumanTaskInfo } from "../../workflow/machine/tasks.js";

/** The range of a protobuf `Timestamp`. */
const FIRST_MS = Date.parse("0001-01-01T00:00:00Z");
const LAST_MS = Date.parse("9999-12-31T23:59:59.999Z");
const NS_PER_SECOND = 1_000_000_000n;
/** The range of a protobuf `Duration`, about 10,000 years. */
const LONGEST_NS = 315_576_000_000n * NS_PER_SECOND;

export function timestampMessage(timeMs: number | undefined): MessageInitShape<typeof TimestampSchema> | undefined {
  if (timeMs === undefined) return undefined;
  const inRangeMs = Math.min(Math.max(timeMs, FIRST_MS), LAST_MS);
  const seconds = Math.floor(inRangeMs / 1_000);
  return { seconds: BigInt(seconds), nanos: Math.round((inRangeMs - seconds * 1_000) * 1_000_000) };
}

export function durationMessage(durationNs: bigint | null): MessageInitShape<typeof DurationSchema> | undefined {
  if (durationNs === null) return undefined;
  const ns = durationNs > LONGEST_NS ? LONGEST_NS : durationNs < -LONGEST_NS ? -LONGEST_NS : durationNs;
  return { seconds: ns / NS_PER_SECOND, nanos: Number(ns % NS_PER_SECOND) };
}

export function diagnosticMessages(diagnostics: readonly Diagnostic[]): MessageInitShape<typeof pb.DiagnosticSchema>[] {
  return fitting(diagnostics).map((diagnostic) => ({
    ...diagnostic,
    severity: diagnostic.severity === "error" ? pb.Severity.ERROR : pb.Severity.WARNING,
  }));
}

/** As many as one message has room for. The rest are counted in a last one, which is an error if any of them is. */
function fitting(diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
  let characters = 0;
  const overflow = diagnostics.findIndex((diagnostic) => {
    characters += JSON.stringify(diagnostic).length;
    return characters > LIMITS.pageCharacters;
  });
  if (overflow < 0) return diagnostics;
  const omitted = diagnostics.slice(overflow);
  const message = `${omitted.length} more diagnostics are left out, so that the reply fits in one message`;
  const severity = hasErrors(omitted) ? "error" : "warning";
  return [...diagnostics.slice(0, overflow), { code: "DIAGNOSTICS_TRUNCATED", severity, message }];
}

type NullsAbsent<Fields> = {
  [Name in keyof Fields]: Exclude<Fields[Name], null> | (null extends Fields[Name] ? undefined : never);
};

/** The workflow format says null where a message leaves a field out. */
export function withoutNulls<Fields extends object>(fields: Fields): NullsAbsent<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)) as NullsAbsent<Fields>;
}

export function taskInfoMessage(info: HumanTaskInfo): MessageInitShape<typeof pb.HumanTaskInfoSchema> {
  return {
    ...withoutNulls(info),
    inputsJson: writeJson(info.inputs),
    outputs: info.outputs.map(({ defaultValue, options, ...field }) => ({
      ...withoutNulls(field),
      defaultValueJson: defaultValue === null ? undefined : writeJson(defaultValue),
      options: options?.map(withoutNulls),
    })),
  };
}
