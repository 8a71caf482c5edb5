import { Health, HealthCheckResponse_ServingStatus as Status } from "../../../gen/ts/grpc/health/v1/health_pb.js";
import { Refusal } from "../../core/errors.js";
import type { Lifecycle } from "../lifecycle.js";
import { type Service, service } from "../service.js";

/** Every service is as ready as the sidecar, for which the empty name stands. */
export function healthService(lifecycle: Lifecycle, services: readonly Service[]): Service {
  const names = new Set(["", ...services.map(({ descriptor }) => descriptor.typeName)]);
  const statusOf = (name: string): Status => {
    if (!names.has(name)) return Status.SERVICE_UNKNOWN;
    return lifecycle.isReady ? Status.SERVING : Status.NOT_SERVING;
  };
  return service(Health, {
    async check(request) {
      if (!names.has(request.service)) throw new Refusal("not-found", "SERVICE_NOT_FOUND", "There is no such service");
      return { status: statusOf(request.service) };
    },
    async list() {
      return { statuses: Object.fromEntries([...names].map((name) => [name, { status: statusOf(name) }])) };
    },
    watch: (request, context) =>
      lifecycle.stream(context.signal, async function* (signal) {
        for (let sent: Status | undefined; ; await lifecycle.readinessChange(signal)) {
          while (sent !== statusOf(request.service)) {
            sent = statusOf(request.service);
            yield { status: sent };
          }
          if (signal.aborted) return;
        }
      }),
  });
}
