import { RecoveryService } from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import type { Engine } from "../../runtime/engine.js";
import type { Command } from "../../workflow/durable/contract.js";
import type { RunReader } from "../run-reader.js";
import { type Service, service } from "../service.js";
import { readCaller } from "../wire/requests.js";

export function recoveryService({ workflows }: Engine, reader: RunReader): Service {
  return service(RecoveryService, {
    listRunsNeedingAttention: (request) => reader.list({ needsAttention: true }, request),

    async retryWorkflow(request) {
      const { runId, targetNodeId } = request;
      const command: Command = targetNodeId ? { kind: "redirect", targetNodeId } : { kind: "retry" };
      await workflows.command(runId, command, readCaller(request));
      return { run: await reader.get(runId, false) };
    },
  } as never);
}
