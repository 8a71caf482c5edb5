import { timestampFromMs, timestampMs } from "@bufbuild/protobuf/wkt";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Movement } from "../../../gen/ts/sideflow/v1/books_pb.js";
import { api } from "../data/api.js";
import { nowMs } from "../data/changes.js";
import { abridged, ada, count, fundsText } from "../data/format.js";
import { useLive, usePageOf } from "../data/live.js";
import { runHref, useFilter } from "../data/route.js";
import { Choice } from "../parts/choice.js";
import { Card, Empty, Loaded, Pager, Table } from "../parts/layout.js";
import { Id, Time } from "../parts/text.js";
import { Figure } from "./balance.js";
import { Chart } from "./chart.js";
import { DAY_MS, flowOf, flowsBySteps, HOUR_MS, type Line, type Period, startOf } from "./flows.js";

const PAGE_SIZE = 20;
/** A statement costs the chain backend several calls for each transaction, so it is not read without end. */
const MOST_TRANSACTIONS = 1_000;

const WEEK: Period = { stepMs: DAY_MS, steps: 7 };
const PERIODS = [
  ["day", "Last 24 hours", { stepMs: HOUR_MS, steps: 24 }],
  ["", "Last 7 days", WEEK],
  ["month", "Last 30 days", { stepMs: DAY_MS, steps: 30 }],
] as const;

interface Row extends Line {
  readonly index: number;
  readonly movement: Movement;
}

interface Reading {
  readonly startMs: number;
  /** Newest first. Absent if there are too many, since the sums of a part would mislead. */
  readonly rows?: readonly Row[];
  /** What the wallet held when the reading began. */
  readonly holdings: string;
}

/** It is read once. `holdings` stands for the wallet's present balance, and shows when the reading is out of date. */
export function Statement({ address, holdings }: { address: string; holdings: string }): VNode {
  const [chosen] = useFilter("period");
  const period = PERIODS.find(([value]) => value === chosen)?.[2] ?? WEEK;
  async function read(signal: AbortSignal): Promise<Reading> {
    const startMs = startOf(period, nowMs());
    return { startMs, holdings, rows: await readRows(address, startMs, signal) };
  }
  const live = useLive(`${address} ${chosen}`, read, null);
  const options = PERIODS.map(([value, text]) => [value, text] as const);
  return (
    <Card title="In and out" tools={<Choice name="period" label="Period" options={options} />}>
      {live.value && live.value.holdings !== holdings && (
        <p class="notice warning with-button">
          The wallet has changed since this was read.
          <button type="button" onClick={live.refresh}>
            Read again
          </button>
        </p>
      )}
      <Loaded live={live}>
        {({ rows, startMs }) =>
          rows === undefined ? (
            <Empty title={`This period has more than ${count(MOST_TRANSACTIONS, "transaction")}`}>
              Choose a shorter one, or use <code>sideflow statement</code>.
            </Empty>
          ) : rows.length === 0 ? (
            <Empty title="Nothing moved in this period" />
          ) : (
            <Movements rows={rows} period={period} startMs={startMs} />
          )
        }
      </Loaded>
    </Card>
  );
}

function Movements({ rows, period, startMs }: { rows: readonly Row[]; period: Period; startMs: number }): VNode {
  const [total, flows] = useMemo(() => [flowOf(rows), flowsBySteps(rows, period, startMs)] as const, [rows]);
  const { inLovelace, outLovelace, feeLovelace } = total;
  const page = usePageOf(rows, PAGE_SIZE, "page");
  return (
    <div class="stack">
      <dl class="figures">
        <Figure term={<span class="key in">In</span>} value={ada(inLovelace)} />
        <Figure term={<span class="key out">Out</span>} value={ada(outLovelace)} />
        <Figure term="Fees" value={ada(feeLovelace)} />
        <Figure term="Net change" value={ada(inLovelace - outLovelace - feeLovelace)} />
      </dl>
      <Chart flows={flows} period={period} startMs={startMs} />
      <h3>{count(rows.length, "movement")}</h3>
      <Table
        class="movements fixed"
        rows={page.items}
        keyOf={({ index }) => String(index)}
        columns={{
          Time: ({ timeMs }) => <Time at={timeMs} isExact />,
          Party: ({ movement: { counterparty } }) => counterparty && <Id>{counterparty}</Id>,
          For: ({ movement: { runId, itemId } }) =>
            runId ? (
              <a href={runHref(runId)}>{itemId || abridged(runId)}</a>
            ) : (
              <span class="meta">No run of Sideflow's</span>
            ),
          Hash: ({ movement }) => <Id>{movement.transactionHash}</Id>,
          Amount: ({ movement, lovelace }) => (
            <>
              {lovelace > 0n && "+"}
              {abridged(fundsText(movement.amount))}
              {movement.feeLovelace > 0n && <small class="line">and a fee of {ada(movement.feeLovelace)}</small>}
            </>
          ),
        }}
      />
      <Pager {...page} />
    </div>
  );
}

async function readRows(ref: string, sinceMs: number, signal: AbortSignal): Promise<Row[] | undefined> {
  const stop = new AbortController();
  const call = { signal: AbortSignal.any([signal, stop.signal]), timeoutMs: 0 };
  const rows: Row[] = [];
  let transactions = 0;
  for await (const { movements } of api.books.streamStatement({ ref, since: timestampFromMs(sinceMs) }, call)) {
    if (++transactions > MOST_TRANSACTIONS) return void stop.abort();
    for (const movement of movements) {
      const { time, amount, feeLovelace } = movement;
      const timeMs = time ? timestampMs(time) : sinceMs;
      rows.push({ index: rows.length, movement, timeMs, lovelace: amount?.lovelace ?? 0n, feeLovelace });
    }
  }
  return rows.reverse();
}
