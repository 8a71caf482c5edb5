/** Exports spans to an OpenTelemetry collector. They carry ids, names and codes, and no host data. */
import {
  type Context,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, type SpanExporter, TracerProvider } from "@opentelemetry/sdk-trace";
import type { Call, Observation, Observe } from "../core/ports/hosts.js";
import type { Log } from "../core/ports/log.js";
import type { RunRecord } from "../core/ports/store.js";
import { traceparentFields } from "../core/traceparent.js";
import type { Failure } from "./outcomes.js";

const FAULTS = ["thrown", "fatal", "refused"];

export class Tracing {
  readonly #provider: TracerProvider;
  readonly #tracer: Tracer;

  constructor(url: string, log: Log) {
    const resource = defaultResource()
      .merge(resourceFromAttributes({ "service.name": "sideflow" }))
      .merge(detectResources({ detectors: [envDetector] }));
    const exporter = reporting(new OTLPTraceExporter({ url }), log);
    this.#provider = new TracerProvider({ resource, spanProcessors: [new BatchSpanProcessor({ exporter })] });
    this.#tracer = this.#provider.getTracer("sideflow");
  }

  /** A call that comes with no context begins a trace. */
  readonly observeCall: Observe = (name, { traceparent }) =>
    observation(this.#tracer.startSpan(name, { kind: SpanKind.SERVER }, contextOf(traceparent)));

  /** A callback with no context belongs to no trace, as a poll of the chain does not. */
  observeCallback(kind: string, { id, traceparent }: Partial<Call>): Observation | undefined {
    if (traceparent === undefined) return undefined;
    const options = { kind: SpanKind.CLIENT, attributes: { "sideflow.callback.id": id } };
    return observation(this.#tracer.startSpan(`callback ${kind}`, options, contextOf(traceparent)));
  }

  /** A run may outlive the process, so its span is made from its record, once it has ended. */
  runEnded({ id, kind, name, state, traceparent, createdMs, updatedMs }: RunRecord, failure?: Failure): void {
    if (traceparent === undefined) return;
    const attributes = { "sideflow.run.id": id, "sideflow.run.state": state, "error.type": failure?.code };
    const options = { startTime: new Date(createdMs), attributes };
    const span = this.#tracer.startSpan(`${kind} ${name}`, options, contextOf(traceparent));
    if (failure) span.setStatus({ code: SpanStatusCode.ERROR, message: failure.category });
    span.end(new Date(updatedMs));
  }

  /** Sends the spans that are left. A failure to do so has been logged, and is no reason to stop uncleanly. */
  stop(): Promise<void> {
    return this.#provider.shutdown().catch(() => {});
  }
}

function contextOf(traceparent: string | undefined): Context {
  if (traceparent === undefined) return ROOT_CONTEXT;
  return trace.setSpanContext(ROOT_CONTEXT, { ...traceparentFields(traceparent), isRemote: true });
}

function observation(span: Span): Observation {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return {
    traceparent: `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, "0")}`,
    end(outcome) {
      if (FAULTS.includes(outcome)) span.setStatus({ code: SpanStatusCode.ERROR });
      span.setAttribute("sideflow.outcome", outcome).end();
    },
  };
}

/** The library drops spans that it could not send without a word. */
function reporting(exporter: SpanExporter, log: Log): SpanExporter {
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error) log.warn("Could not export spans", { spans: spans.length, error: result.error.message });
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
