import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api } from "../data/api.js";
import { count, digits, span } from "../data/format.js";
import { usePaged } from "../data/live.js";
import { Card, Empty, Fold, Loaded, Pager } from "../parts/layout.js";
import { Json, Time } from "../parts/text.js";
import { readVisit, type Visit } from "./instance.js";

const PAGE_SIZE = 100;

interface Props {
  readonly runId: string;
  /** The latest visits, oldest first. */
  readonly visits: readonly Visit[];
  readonly historyLength: bigint;
  /** Shows the visits to this node alone. */
  readonly nodeId?: string;
  onShowAll(): void;
}

export function History({ runId, visits, historyLength, nodeId, onShowAll }: Props): VNode {
  const [isFromStart, setFromStart] = useState(false);
  if (nodeId !== undefined) {
    const toNode = visits.filter((visit) => visit.nodeId === nodeId).reverse();
    const among = visits.length < historyLength ? ` among the latest ${digits(visits.length)}` : "";
    const showAll = (
      <button type="button" onClick={onShowAll}>
        Show every node
      </button>
    );
    return (
      <Card title={`Visits to ${toNode[0]?.nodeName ?? nodeId}${among}`} tools={showAll}>
        {toNode.length === 0 ? <Empty title="No visit" /> : <Visits visits={toNode} />}
      </Card>
    );
  }
  const turn = historyLength > PAGE_SIZE && (
    <button type="button" onClick={() => setFromStart(!isFromStart)}>
      {isFromStart ? "Show the latest" : `Read all ${count(historyLength, "visit")}`}
    </button>
  );
  return (
    <Card title={isFromStart ? "History, oldest first" : "History"} tools={turn}>
      {isFromStart ? <WholeHistory runId={runId} /> : <Visits visits={visits.slice(-PAGE_SIZE).reverse()} />}
    </Card>
  );
}

function WholeHistory({ runId }: { runId: string }): VNode {
  const page = usePaged(runId, async (pageToken, signal) => {
    const request = { runId, pageToken, pageSize: PAGE_SIZE };
    const { visits, nextPageToken } = await api.workflows.listHistory(request, { signal });
    return { items: visits.map(({ visitId, entryJson }) => readVisit(visitId, entryJson)), nextPageToken };
  });
  return (
    <>
      <Loaded live={page}>{({ items }) => <Visits visits={items} />}</Loaded>
      <Pager {...page} />
    </>
  );
}

function Visits({ visits }: { visits: readonly Visit[] }): VNode {
  return (
    <div class="visits">
      {visits.map((visit) => (
        <Fold key={visit.id} summary={<Summary visit={visit} />}>
          <Json text={visit.entryJson} />
        </Fold>
      ))}
    </div>
  );
}

function titleOf({ nodeName, item, itemCount, compensates }: Visit): string {
  const part = item ? `, item ${item}` : itemCount && `, for ${count(Number(itemCount), "item")}`;
  return compensates ? `Undo visit ${compensates}: ${nodeName}${part}` : nodeName + part;
}

function Summary({ visit }: { visit: Visit }): VNode {
  const { id, enteredMs, completedMs, outcome } = visit;
  const tookMs = (completedMs ?? enteredMs) - enteredMs;
  return (
    <>
      <small class="number" title="Visit id">
        {id}
      </small>
      <span class="grow">{titleOf(visit)}</span>
      <small>
        {outcome && `${outcome.replace("-", " ")} · `}
        {completedMs === undefined ? "not completed · " : tookMs >= 1_000 && `took ${span(tookMs)} · `}
        <Time at={enteredMs} />
      </small>
    </>
  );
}
