/** Values that several services send. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import { type DurationSchema, type Timestamp, timestampFromMs } from "@bufbuild/protobuf/wkt";
import * as pb from "../../../gen/ts/sideflow/v1/common_pb.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { writeJson } from "../../core/json/write.js";
import type { HumanTaskInfo } from "../../workflow/machine/tasks.js";

/** The range of a protobuf `Timestamp`. */
const FIRST_MS = Date.parse("0001-01-01T00:00:00Z");
const LAST_MS = Date.parse("9999-12-31T23:59:59.999Z");
const NS_PER_SECOND = 1_000_000_000n;

export function timestampMessage(timeMs: number | undefined): Timestamp | undefined {
  return timeMs === undefined ? undefined : timestampFromMs(Math.min(Math.max(timeMs, FIRST_MS), LAST_MS));
}

export function durationMessage(durationNs: bigint | null): MessageInitShape<typeof DurationSchema> | undefined {
  if (durationNs === null) return undefined;
  return { seconds: durationNs / NS_PER_SECOND, nanos: Number(durationNs % NS_PER_SECOND) };
}

export function diagnosticMessages(diagnostics: readonly Diagnostic[]): MessageInitShape<typeof pb.DiagnosticSchema>[] {
  return diagnostics.map((diagnostic) => ({
    ...diagnostic,
    severity: diagnostic.severity === "error" ? pb.Severity.ERROR : pb.Severity.WARNING,
  }));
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
