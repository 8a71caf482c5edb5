import type { Log } from "../core/ports/log.js";
import { type Environment, Misuse } from "./io.js";

/** Where OpenTelemetry's standard variables say that traces go, if anywhere. */
export function tracesUrlOf(env: Environment, log: Log): string | undefined {
  const { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: whole, OTEL_EXPORTER_OTLP_ENDPOINT: base } = env;
  const url = whole || (base && `${base.replace(/\/$/, "")}/v1/traces`);
  if (!url || env.OTEL_SDK_DISABLED?.toLowerCase() === "true" || env.OTEL_TRACES_EXPORTER === "none") return undefined;
  // A cluster may give these variables to every container, so they are no reason to refuse to start.
  if ((env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL) === "grpc") {
    log.warn("No traces are exported: OTLP is only sent over HTTP, and OTEL_EXPORTER_OTLP_PROTOCOL asks for grpc");
    return undefined;
  }
  if (URL.canParse(url) && /^https?:/.test(url)) return url;
  throw new Misuse(`OTEL_EXPORTER_OTLP_${whole ? "TRACES_" : ""}ENDPOINT must be an http or https URL`);
}
