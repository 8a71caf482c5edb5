import { CallService } from "../../../gen/ts/sideflow/v1/call_pb.js";
import { CallStream, type CallStreamContext } from "../call-stream.js";
import { type Lifecycle, SHUTTING_DOWN } from "../lifecycle.js";
import { pathOf, type Service, service } from "../service.js";

/** Carries calls to the unary methods of `services`. */
export function callService(
  services: readonly Service[],
  { closing }: Lifecycle,
  ports: Omit<CallStreamContext, "methods">,
): Service {
  const unary = services
    .filter(({ descriptor }) => descriptor.typeName.startsWith("sideflow."))
    .flatMap(({ methods }) => methods.filter(({ descriptor }) => descriptor.methodKind === "unary"));
  const context = { methods: new Map(unary.map((method) => [pathOf(method), method])), ...ports };

  return service(CallService, {
    async *streamCalls(requests, { signal, authorization }) {
      if (signal.aborted) return;
      const stream = new CallStream(context, authorization);
      const close = (): void => stream.close(SHUTTING_DOWN);
      if (closing.aborted) close();
      closing.addEventListener("abort", close);
      signal.addEventListener("abort", () => stream.abandon());
      void stream.read(requests);
      try {
        yield* stream.responses();
      } finally {
        closing.removeEventListener("abort", close);
        stream.abandon();
      }
    },
  });
}
