/** A live page of runs, each with why it is where it is and whether money has moved. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { type ListRunsRequestSchema, type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { api } from "../data/api.js";
import { abridged, words } from "../data/format.js";
import { type Page, type Paged, usePaged } from "../data/live.js";
import { runHref } from "../data/route.js";
import { Table } from "../parts/layout.js";
import { Badge, Time, type Tone } from "../parts/text.js";
import { Cause } from "./cause.js";
import { readFamily } from "./family.js";
import type { Money } from "./money.js";
import { hasEnded, lacksHost, toneOf, troubleOf } from "./standing.js";

/** What a run waits for, and what its children have paid, can change while the run does not. */
const GIST_LIFE_MS = { unended: 10_000, ended: 60_000 };

export type RunFilter = Omit<
  Exclude<MessageInitShape<typeof ListRunsRequestSchema>, { $typeName: string }>,
  "$typeName"
>;

interface Gist {
  readonly why: string;
  readonly tone?: Tone;
  readonly money?: Money;
  readonly staleAtMs: number;
}

type Row = Gist & { readonly run: Run };

export function useRuns(filter: RunFilter & { pageSize: number }): Paged<Row> {
  const last = useRef(new Map<string, Row>());
  const versionOf = ({ id, lastSequence, updatedAt }: Run): string =>
    [lastSequence, updatedAt?.seconds, updatedAt?.nanos, id].join();
  return usePaged(JSON.stringify(filter), async (pageToken, signal) => {
    const page = await fullPage(filter, pageToken, signal);
    const rows = page.items.map(async (run) => {
      const known = last.current.get(versionOf(run));
      return known && known.staleAtMs > Date.now() ? known : { run, ...(await gistOf(run, signal)) };
    });
    const items = await Promise.all(rows);
    last.current = new Map(items.map((row) => [versionOf(row.run), row]));
    return { ...page, items };
  });
}

/** A search reads a stretch of runs in each call, so one page may take several. */
async function fullPage(
  filter: RunFilter & { pageSize: number },
  from: string,
  signal: AbortSignal,
): Promise<Page<Run>> {
  const items: Run[] = [];
  let pageToken = from;
  do {
    const page = await api.runs.listRuns(
      { ...filter, pageToken, pageSize: filter.pageSize - items.length },
      { signal },
    );
    items.push(...page.runs);
    pageToken = page.nextPageToken;
  } while (pageToken && items.length < filter.pageSize);
  return { items, nextPageToken: pageToken };
}

async function gistOf({ id }: Run, signal: AbortSignal): Promise<Gist> {
  // One run that cannot be read must not hide the list, least of all when it is the one in trouble.
  const family = await readFamily(id, "brief", signal).catch(() => undefined);
  if (!family) return { why: "Its details could not be read", tone: "warning", staleAtMs: 0 };
  const { run, money } = family;
  const staleAtMs = Date.now() + GIST_LIFE_MS[hasEnded(run) && !money.isOpen ? "ended" : "unended"];
  const waits = run.state === RunState.COMPLETED ? [] : run.waitingFor.map(({ description }) => description);
  const why = troubleOf(run) || (waits.length > 0 ? `Waiting for ${abridged(waits.join("; "))}` : "");
  return { why, tone: lacksHost(run) ? "warning" : undefined, money, staleAtMs };
}

export function StateBadge({ run }: { run: Run }): VNode {
  return <Badge tone={toneOf(run)}>{words(RunState[run.state])}</Badge>;
}

export function RunTable({ rows }: { rows: readonly Row[] }): VNode {
  return (
    <Table
      class="runs"
      rows={rows}
      keyOf={({ run }) => run.id}
      columns={{
        Run: ({ run }) => (
          <>
            <a href={runHref(run.id)} title={run.id}>
              {abridged(run.id)}
            </a>
            <small>{run.kind === RunKind.PAYOUT ? "Payout" : `${words(RunKind[run.kind])} · ${run.name}`}</small>
          </>
        ),
        State: ({ run }) => <StateBadge run={run} />,
        Why: ({ run, why, tone }) =>
          run.attention ? (
            <Cause run={run} class="clamped toned danger" />
          ) : (
            why && <span class={`clamped ${tone ? `toned ${tone}` : ""}`}>{why}</span>
          ),
        Paid: ({ money }) => money && <span class={`toned ${money.tone}`}>{money.answer}</span>,
        Changed: ({ run }) => <Time at={run.updatedAt} />,
      }}
    />
  );
}
