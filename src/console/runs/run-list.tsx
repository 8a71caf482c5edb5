/** A table of runs, each with why it is where it is and whether money has moved. */
import type { VNode } from "preact";
import { type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { api } from "../data/api.js";
import { abridged, digits, words } from "../data/format.js";
import { type Paged, useLive } from "../data/live.js";
import { runHref } from "../data/route.js";
import { Empty, Fold, Loaded, Pager, Table } from "../parts/layout.js";
import { Badge, Time, type Tone } from "../parts/text.js";
import { Cause } from "./cause.js";
import type { Money } from "./money.js";
import { type Row, useRunCount } from "./run-rows.js";
import { hasBatches, toneOf } from "./standing.js";
import { adaIn, type Sums } from "./sums.js";
import { batchTitleOf } from "./title.js";

const FOLDED_BATCHES = 10;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export function StateBadge({ run, tone = toneOf(run) }: { run: Run; tone?: Tone }): VNode {
  return <Badge tone={tone}>{words(RunState[run.state])}</Badge>;
}

export interface Picking {
  readonly pickedIds: readonly string[];
  toggle(runId: string): void;
}

export function RunPages({ page, picking }: { page: Paged<Row>; picking?: Picking }): VNode {
  return (
    <>
      <Loaded live={page}>
        {({ items }) =>
          items.length > 0 ? <RunTable rows={items} picking={picking} /> : <Empty title="No more runs" />
        }
      </Loaded>
      <Pager {...page} />
    </>
  );
}

/** An id that the sidecar made up tells a person nothing, so the run's title goes first. */
function Naming({ run, title, isBatch }: Row): VNode {
  const isTitled = title !== undefined && UUID.test(run.id);
  const kind = isBatch ? "Batch" : words(RunKind[run.kind]);
  return (
    <>
      <a href={runHref(run.id)} title={run.id}>
        {isTitled ? title : abridged(run.id)}
      </a>
      <small>
        {kind}
        {!isBatch && ` · ${isTitled ? run.id : run.name}`}
      </small>
      {hasBatches(run) && <Batches parentRunId={run.id} />}
    </>
  );
}

function Paid({ tone, answer, sums }: Money): VNode {
  return (
    <>
      <span class={`toned ${tone}`}>{answer}</span>
      {sums && <small>{mainSumOf(sums)}</small>}
    </>
  );
}

function mainSumOf({ paid, onItsWay, owed }: Sums): string {
  if (owed.itemCount > 0) return `${adaIn(owed)} owed`;
  return onItsWay.itemCount > 0 ? `${adaIn(onItsWay)} on its way` : `${adaIn(paid)} paid`;
}

function Batches({ parentRunId }: { parentRunId: string }): VNode | null {
  const count = useRunCount({ parentRunId });
  if (!count) return null;
  return (
    <Fold class="batches" summary={count === 1n ? "1 batch" : `${digits(count)} batches`}>
      <LatestBatches parentRunId={parentRunId} />
      {count > FOLDED_BATCHES && <a href={runHref(parentRunId)}>All {digits(count)} batches</a>}
    </Fold>
  );
}

function LatestBatches({ parentRunId }: { parentRunId: string }): VNode {
  const live = useLive(parentRunId, (signal) =>
    api.runs.listRuns({ parentRunId, pageSize: FOLDED_BATCHES }, { signal }),
  );
  return (
    <Loaded live={live}>
      {({ runs }) =>
        runs.map((run) => (
          <div key={run.id}>
            <a href={runHref(run.id)}>{batchTitleOf(run.id)}</a>
            <StateBadge run={run} />
          </div>
        ))
      }
    </Loaded>
  );
}

function RunTable({ rows, picking }: { rows: readonly Row[]; picking?: Picking }): VNode {
  return (
    <Table
      class={picking ? "runs pickable" : "runs"}
      rows={rows}
      keyOf={({ run }) => run.id}
      columns={{
        Run: (row) => <Naming {...row} />,
        State: ({ run, tone }) => <StateBadge run={run} tone={tone} />,
        Why: ({ run, why, childError, tone }) =>
          childError ? (
            <span class={run.attention ? "clamped toned danger" : "clamped"}>{childError}</span>
          ) : run.attention ? (
            <Cause run={run} class="clamped toned danger" />
          ) : (
            why && <span class={`clamped ${tone ? `toned ${tone}` : ""}`}>{why}</span>
          ),
        Paid: ({ money }) => money && <Paid {...money} />,
        Changed: ({ run }) => <Time at={run.updatedAt} />,
        ...(picking && {
          Pick: ({ run: { id } }: Row) => (
            <label class="pick">
              <input
                type="checkbox"
                aria-label={`Pick ${id}`}
                checked={picking.pickedIds.includes(id)}
                onChange={() => picking.toggle(id)}
              />
            </label>
          ),
        }),
      }}
    />
  );
}
