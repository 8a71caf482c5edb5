import { MethodOptions_IdempotencyLevel } from "@bufbuild/protobuf/wkt";
import type { Observe } from "../core/ports/hosts.js";
import type { Method, Service } from "./service.js";

/** The same services, with `observe` told of each call that may change something. */
export function observed(services: readonly Service[], observe: Observe): Service[] {
  function observedMethod({ descriptor, handle }: Method): Method {
    const { methodKind, idempotency, parent, name } = descriptor;
    const onlyReads = idempotency === MethodOptions_IdempotencyLevel.NO_SIDE_EFFECTS;
    if (methodKind !== "unary" || onlyReads || !parent.typeName.startsWith("sideflow.")) return { descriptor, handle };
    return {
      descriptor,
      async handle(input, context) {
        const { traceparent, end } = observe(`${parent.typeName}/${name}`, context);
        try {
          const reply = await handle(input, { ...context, traceparent });
          end("answered");
          return reply;
        } catch (error) {
          end("refused");
          throw error;
        }
      },
    };
  }
  return services.map(({ descriptor, methods }) => ({ descriptor, methods: methods.map(observedMethod) }));
}
