import {
  CancelOutcome,
  CompensationChoice,
  type ListRunsRequest,
  RunService,
} from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { RunFilter } from "../../core/ports/store.js";
import { UNENDED_STATES } from "../../core/run.js";
import type { HostHub } from "../../host/hub.js";
import { keyOf } from "../../host/wire/enums.js";
import type { Engine } from "../../runtime/engine.js";
import { BATCH_DEFINITION } from "../../txflow/compile/batch.js";
import { explain } from "../explanation.js";
import { listHostNeeds, readQueues } from "../host-needs.js";
import { RUN_KINDS, type RunReader } from "../run-reader.js";
import { type Service, service } from "../service.js";
import { graphMessage } from "../wire/graph.js";
import { invalid, readCaller, readPageSize, readPageToken, readWaitMs } from "../wire/requests.js";
import { readRunFilter } from "../wire/run-filter.js";

const CANCEL_CHOICES = { skip: CompensationChoice.SKIP, force: CompensationChoice.FORCE };

export function runService(engine: Engine, reader: RunReader, hub: HostHub): Service {
  const filterOf = async (request: ListRunsRequest): Promise<RunFilter> =>
    readRunFilter(request, await readQueues(engine.runtime.ports, request));
  return service(RunService, {
    getRun: async ({ runId, omitHistory, explain: explains }) => ({
      run: await reader.get(runId, omitHistory, explains),
      explanation: explains ? await explain(engine.executions.context, runId) : undefined,
    }),

    async awaitRun({ runId, timeout, omitHistory }, context) {
      const timeoutMs = readWaitMs("timeout", timeout);
      return { run: await reader.whenEnded(runId, timeoutMs, context, () => reader.get(runId, omitHistory)) };
    },

    listRuns: async (request) => reader.list(await filterOf(request), request),

    async countRuns({ filter }) {
      return {
        count: BigInt(await engine.runtime.ports.store.countMatchingRuns(filter ? await filterOf(filter) : {})),
      };
    },

    listHostNeeds: () => listHostNeeds(engine.runtime.ports, hub),

    async listDefinitions(request) {
      const { store } = engine.runtime.ports;
      const pageSize = readPageSize(request.pageSize);
      const offset = readPageToken(request.pageToken, 0);
      const versions = [];
      for (const version of await store.versions(request.name || undefined, offset, pageSize)) {
        const liveRuns = await store.countMatchingRuns({ definitionDigest: version.digest, states: UNENDED_STATES });
        versions.push({ ...version, kind: RUN_KINDS[version.kind], liveRuns: BigInt(liveRuns) });
        await engine.runtime.ports.giveWay();
      }
      return { versions, nextPageToken: versions.length === pageSize ? String(offset + pageSize) : "" };
    },

    async getRunDefinition({ runId }) {
      const { runs, definitions } = engine.runtime;
      const run = await runs.read(undefined, runId, (found) => found);
      const graph = graphMessage(run);
      const document = graph && (await definitions.text(run.record.definitionDigest));
      // A payout's batch has steps, but no document.
      return { ...graph, document: document === BATCH_DEFINITION ? "" : document };
    },

    async cancelRun(request, context) {
      const choice = keyOf(CANCEL_CHOICES, request.compensation);
      if (request.compensation && !choice)
        throw invalid("compensation", `is ${request.compensation}, which is no choice`);
      return { outcome: CancelOutcome[await engine.cancel(request.runId, readCaller(request, context), choice)] };
    },
  });
}
