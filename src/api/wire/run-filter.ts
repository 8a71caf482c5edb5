import { type ListRunsRequest, RunKind, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { readLabels } from "../../core/labels.js";
import type { RunFilter } from "../../core/ports/store.js";
import { nodeTag, waitTag } from "../../core/tags.js";
import { keyOf, nameOf } from "../../host/wire/enums.js";
import { digestOfDefinition } from "../../runtime/definitions.js";
import { BATCH_DEFINITION } from "../../txflow/compile/batch.js";
import { RUN_KINDS } from "../run-reader.js";
import { invalid, readTimeMs } from "./requests.js";

const BATCH_DIGEST = digestOfDefinition("execution", BATCH_DEFINITION);

/** `queues` keeps it to the runs that have a callback in one of them. */
export function readRunFilter(request: ListRunsRequest, queues?: readonly string[]): RunFilter {
  const kind = keyOf(RUN_KINDS, request.kind);
  if (request.kind !== RunKind.UNSPECIFIED && !kind)
    throw invalid("kind", `is ${request.kind}, which is no kind of run`);
  const states = request.states.map((state) => {
    const name = nameOf(RunState, state);
    if (!name) throw invalid("states", `holds ${state}, which is no state of a run`);
    return name;
  });
  return {
    kind,
    states,
    name: request.name || undefined,
    parentId: request.parentRunId || undefined,
    needsAttention: request.needsAttention,
    search: request.search || undefined,
    definitionDigest: request.definitionDigest || undefined,
    exceptDigest: request.omitBatches ? BATCH_DIGEST : undefined,
    labels: readLabels(request.labels),
    whereabouts: readWhereabouts(request, queues !== undefined),
    queues,
    sinceMs: readTimeMs("since", request.since),
    untilMs: readTimeMs("until", request.until),
  };
}

/** No index finds runs by their queues, so the tag of a wait for a host narrows that search. */
function readWhereabouts({ nodeId, waitingFor }: ListRunsRequest, hasCallback: boolean): string[] | undefined {
  const wait = nameOf(WaitKind, waitingFor);
  if (waitingFor !== WaitKind.UNSPECIFIED && !wait)
    throw invalid("waiting_for", `is ${waitingFor}, which is no kind of wait`);
  const tags = [
    ...(nodeId ? [nodeTag(nodeId)] : []),
    ...(wait ? [waitTag(wait)] : []),
    ...(hasCallback ? [waitTag("HOST")] : []),
  ];
  return tags.length > 0 ? tags : undefined;
}
