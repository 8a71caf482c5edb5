import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { href } from "../data/route.js";
import { Card, Empty, Loaded, Pager, Title } from "../parts/layout.js";
import { type RunFilter, RunTable, useRuns } from "./run-list.js";
import { UNENDED_STATES } from "./standing.js";

const TYPING_PAUSE_MS = 250;

const KINDS = new Map([
  ["Workflows", RunKind.WORKFLOW],
  ["Executions", RunKind.EXECUTION],
  ["Payouts", RunKind.PAYOUT],
  ["Payments", RunKind.PAYMENT],
  ["Queues", RunKind.QUEUE],
  ["Schedules", RunKind.SCHEDULE],
]);

const STATES = new Map([
  ["Not ended", UNENDED_STATES],
  ["Queued", [RunState.QUEUED]],
  ["Running", [RunState.RUNNING]],
  ["Waiting", [RunState.WAITING]],
  ["Completed", [RunState.COMPLETED]],
  ["Partially completed", [RunState.PARTIALLY_COMPLETED]],
  ["Failed", [RunState.FAILED]],
  ["Cancelled", [RunState.CANCELLED]],
  ["Recovery required", [RunState.RECOVERY_REQUIRED]],
]);

export function RunsScreen({ query }: { query: URLSearchParams }): VNode {
  const filter: RunFilter = {
    search: query.get("search")?.trim() || undefined,
    kind: KINDS.get(query.get("kind") ?? ""),
    states: STATES.get(query.get("state") ?? ""),
  };
  const isFiltered = Object.values(filter).some(Boolean);
  const urgent = useRuns({ ...filter, needsAttention: true, pageSize: 8 });
  const others = useRuns({ ...filter, needsAttention: false, pageSize: 25 });
  const isCalm = urgent.value?.items.length === 0 && urgent.pageNumber === 1;
  const isEmpty = others.value?.items.length === 0 && others.pageNumber === 1;
  const table = (page: typeof others): VNode => (
    <>
      <Loaded live={page}>
        {({ items }) => (items.length > 0 ? <RunTable rows={items} /> : <Empty title="No more runs" />)}
      </Loaded>
      <Pager {...page} />
    </>
  );
  return (
    <>
      <div class="heading">
        <Title>Runs</Title>
        <Filters query={query} />
      </div>
      {!isCalm && (urgent.value || urgent.failure || urgent.back) && (
        <div class="attention">
          <Card title="Needs attention">{table(urgent)}</Card>
        </div>
      )}
      {isCalm && !isEmpty && !isFiltered && !urgent.failure && <p class="notice good">No run needs attention.</p>}
      {isEmpty && !others.failure ? (
        isCalm && <NoRuns isFiltered={isFiltered} />
      ) : (
        <Card title={isCalm ? "Latest runs" : "Other runs"}>{table(others)}</Card>
      )}
    </>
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

function Filters({ query }: { query: URLSearchParams }): VNode {
  const searched = query.get("search") ?? "";
  const [typed, setTyped] = useState<string>();
  const set = (name: string, value: string): void =>
    location.replace(href("runs", { ...Object.fromEntries(query), [name]: value }));
  useEffect(() => {
    if (typed === searched) setTyped((latest) => (latest === searched ? undefined : latest));
    if (typed === undefined || typed === searched) return undefined;
    const timer = setTimeout(() => set("search", typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, query.toString()]);
  const choice = (name: string, label: string, options: Iterable<string>): VNode => (
    <select
      aria-label={label}
      value={query.get(name) ?? ""}
      onInput={({ currentTarget }) => set(name, currentTarget.value)}
    >
      <option value="">Any {name}</option>
      {[...options].map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
  return (
    <search>
      <input
        type="search"
        aria-label="Search"
        placeholder="Search by id, name or key"
        value={typed ?? searched}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      {choice("kind", "Kind", KINDS.keys())}
      {choice("state", "State", STATES.keys())}
    </search>
  );
}
