import type { VNode } from "preact";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { useBulk } from "../bulk/use-bulk.js";
import { href } from "../data/route.js";
import { MissingHosts, missingAmong, useHostNeeds } from "../host-needs.js";
import { Card, Empty, Title } from "../parts/layout.js";
import { Filters, filterIn } from "./list-filters.js";
import { RunPages } from "./run-list.js";
import { useRunCount, useRuns } from "./run-rows.js";

export function RunsScreen({ query }: { query: URLSearchParams }): VNode {
  const chosen = filterIn(query);
  const isFiltered = Object.keys(chosen).length > 0;
  const urgentFilter = { omitBatches: true, ...chosen, needsAttention: true };
  const otherFilter = { ...urgentFilter, needsAttention: false };
  const urgent = useRuns({ ...urgentFilter, pageSize: 8 }, "urgentPage");
  const others = useRuns({ ...otherFilter, pageSize: 25 }, "page");
  const [urgentCount, otherCount] = [useRunCount(urgentFilter), useRunCount(otherFilter)];
  const [urgentBulk, otherBulk] = [useBulk(urgentFilter), useBulk(otherFilter)];
  // A failure that has been dismissed is offered for a retry only to somebody who has asked for failures.
  const failures = chosen.states?.includes(RunState.FAILED) ? otherBulk : undefined;
  const needs = useHostNeeds();
  const missing = needs.value && missingAmong(needs.value);
  // A run that lacks its host or its chain does not need attention at first, but all is not well.
  const isNoneStuck =
    missing?.length === 0 && !needs.failure && !others.value?.items.some(({ tone }) => tone === "warning");
  const isCalm = urgent.value?.items.length === 0 && urgent.pageNumber === 1;
  const isEmpty = others.value?.items.length === 0 && others.pageNumber === 1;
  return (
    <>
      <div class="heading">
        <Title>Runs</Title>
        <Filters />
      </div>
      {missing && <MissingHosts missing={missing} />}
      {!isCalm && (urgent.value || urgent.failure || urgent.back) && (
        <div class="attention">
          <Card title="Needs attention" count={urgentCount} tools={urgentBulk.buttons}>
            <RunPages page={urgent} picking={urgentBulk.picking} />
          </Card>
        </div>
      )}
      {isCalm && !isEmpty && !isFiltered && !urgent.failure && isNoneStuck && <Calm />}
      {isEmpty && !others.failure ? (
        isCalm && <NoRuns isFiltered={isFiltered} />
      ) : (
        <Card title={isCalm ? "Latest runs" : "Other runs"} count={otherCount} tools={failures?.buttons}>
          <RunPages page={others} picking={failures?.picking} />
        </Card>
      )}
      {urgentBulk.dialog}
      {otherBulk.dialog}
    </>
  );
}

/** The list leaves batches to their payouts, but retention may have deleted a batch's payout. */
function Calm(): VNode | null {
  const count = useRunCount({ needsAttention: true });
  if (count === undefined) return null;
  if (count === 0n) return <p class="notice good">No run needs attention.</p>;
  return (
    <p class="notice danger">
      <a href={href("runs", { kind: "Executions" })}>A batch needs attention.</a>
    </p>
  );
}

function NoRuns({ isFiltered }: { isFiltered: boolean }): VNode {
  return (
    <div class="card">
      {isFiltered ? (
        <Empty title="No run matches">
          <a href={href("runs")}>Clear the filters</a>
        </Empty>
      ) : (
        <Empty title="No runs yet">
          Start one with <code>sideflow start FILE</code>, and it will appear here.
        </Empty>
      )}
    </div>
  );
}
