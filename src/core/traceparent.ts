/** The `traceparent` header of W3C Trace Context. A later version may add fields, which version 00 then leaves out. */
const TRACEPARENT = /^(?!ff)([\da-f]{2})-((?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2})(-.*)?$/;

/** The standard asks that a malformed header be passed over, so that tracing can never fail a call. */
export function readTraceparent(header: string | null | undefined): string | undefined {
  if (!header) return undefined;
  const [, version, fields, later] = TRACEPARENT.exec(header) ?? [];
  return fields === undefined || (version === "00" && later) ? undefined : `00-${fields}`;
}

export function traceparentFields(traceparent: string): { traceId: string; spanId: string; traceFlags: number } {
  const [, traceId = "", spanId = "", flags = ""] = traceparent.split("-");
  return { traceId, spanId, traceFlags: Number.parseInt(flags, 16) };
}
