import { CancelOutcome, RunService } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { keyOf, nameOf } from "../../host/wire/enums.js";
import type { Engine } from "../../runtime/engine.js";
import { BATCH_DEFINITION } from "../../txflow/compile/batch.js";
import { RUN_KINDS, type RunReader } from "../run-reader.js";
import { type Service, service } from "../service.js";
import { graphMessage } from "../wire/graph.js";
import { invalid, readCaller, readWaitMs } from "../wire/requests.js";

export function runService(engine: Engine, reader: RunReader): Service {
  return service(RunService, {
    getRun: async ({ runId, omitHistory }) => ({ run: await reader.get(runId, omitHistory) }),

    async awaitRun({ runId, timeout, omitHistory }, context) {
      const timeoutMs = readWaitMs("timeout", timeout);
      return { run: await reader.whenEnded(runId, timeoutMs, context, () => reader.get(runId, omitHistory)) };
    },

    async listRuns(request) {
      const kind = keyOf(RUN_KINDS, request.kind);
      if (request.kind && !kind) throw invalid("kind", `is ${request.kind}, which is no kind of run`);
      const states = request.states.map((state) => {
        const name = nameOf(RunState, state);
        if (!name) throw invalid("states", `holds ${state}, which is no state of a run`);
        return name;
      });
      const filter = { kind, states, name: request.name || undefined, parentId: request.parentRunId || undefined };
      return reader.list({ ...filter, search: request.search, needsAttention: request.needsAttention }, request);
    },

    async getRunDefinition({ runId }) {
      const { runs, definitions } = engine.runtime;
      const run = await runs.read(undefined, runId, (found) => found);
      const graph = graphMessage(run);
      const document = graph && (await definitions.text(run.record.definitionDigest));
      // A payout's batch has steps, but no document.
      return { ...graph, document: document === BATCH_DEFINITION ? "" : document };
    },

    cancelRun: async (request, context) => ({
      outcome: CancelOutcome[await engine.cancel(request.runId, readCaller(request, context))],
    }),
  });
}
