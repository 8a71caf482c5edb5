import type { VNode } from "preact";
import { VisitEnding } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { api } from "../data/api.js";
import { count, digits, span } from "../data/format.js";
import { usePaged } from "../data/live.js";
import { useFilter } from "../data/route.js";
import { Card, Empty, Fold, Loaded, Pager } from "../parts/layout.js";
import { Badge, Json, Time } from "../parts/text.js";
import { readVisit, type Visit } from "./instance.js";
import { markOf } from "./marks.js";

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
  const [order, setOrder] = useFilter("history");
  const isFromStart = order === "all";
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
    <button type="button" onClick={() => setOrder(isFromStart ? "" : "all")}>
      {isFromStart ? "Show the latest" : `Read all ${count(historyLength, "visit")}`}
    </button>
  );
  return (
    <Card title={isFromStart ? "History, oldest first" : "History"} tools={turn}>
      {isFromStart ? (
        <WholeHistory runId={runId} latest={visits} />
      ) : (
        <Visits visits={visits.slice(-PAGE_SIZE).reverse()} />
      )}
    </Card>
  );
}

/** Only the `latest` visits are in the run's trail, which knows more of how they ended. */
function WholeHistory({ runId, latest }: { runId: string; latest: readonly Visit[] }): VNode {
  const known = new Map(latest.map((visit) => [visit.id, visit]));
  const page = usePaged(
    runId,
    async (pageToken, signal) => {
      const request = { runId, pageToken, pageSize: PAGE_SIZE };
      const { visits, nextPageToken } = await api.workflows.listHistory(request, { signal });
      return { items: visits.map(({ visitId, entryJson }) => readVisit(visitId, entryJson)), nextPageToken };
    },
    "historyPage",
  );
  return (
    <>
      <Loaded live={page}>
        {({ items }) => <Visits visits={items.map((visit) => known.get(visit.id) ?? visit)} />}
      </Loaded>
      <Pager {...page} />
    </>
  );
}

function Visits({ visits }: { visits: readonly Visit[] }): VNode {
  return (
    <div class="visits">
      {visits.map((visit) => (
        <Fold key={visit.id} summary={<Summary visit={visit} />}>
          {visit.outcomeReason && <p class="prose">{visit.outcomeReason}</p>}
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
  const { id, enteredMs, completedMs, ending = VisitEnding.COMPLETED } = visit;
  const { tone, text } = markOf(ending);
  const tookMs = (completedMs ?? enteredMs) - enteredMs;
  return (
    <>
      <small class="number" title="Visit id">
        {id}
      </small>
      <span class="grow">
        {titleOf(visit)} {ending !== VisitEnding.COMPLETED && <Badge tone={tone}>{text}</Badge>}
      </span>
      <small>
        {tookMs >= 1_000 && `took ${span(tookMs)} · `}
        <Time at={enteredMs} />
      </small>
    </>
  );
}
