/** What runs want of hosts, and which of that is missing. */
import type { VNode } from "preact";
import {
  type HostNeed,
  type HostOffer,
  type ListHostNeedsResponse,
  Obstacle,
  OfferKind,
} from "../../gen/ts/sideflow/v1/run_pb.js";
import { api } from "./data/api.js";
import { count, digits } from "./data/format.js";
import { type Live, useLive } from "./data/live.js";
import { href } from "./data/route.js";
import { Card, Loaded, Table } from "./parts/layout.js";
import { Badge } from "./parts/text.js";

/** Each read counts the callbacks that wait. */
const GAP_MS = 1_000;
const NAMED_IN_NOTICE = 3;

/** The list of runs has a choice of this name. */
export const MISSING_HOST = "A missing host";

const OFFERED = new Map([
  [OfferKind.ACTION_TYPE, "action"],
  [OfferKind.ERROR_HANDLER, "handler"],
  [OfferKind.RESOURCE, "resource"],
]);

export function useHostNeeds(): Live<ListHostNeedsResponse> {
  return useLive("needs", (signal) => api.runs.listHostNeeds({}, { signal }), GAP_MS);
}

export function missingAmong({ needs }: ListHostNeedsResponse): HostNeed[] {
  return needs.filter(({ obstacle }) => obstacle === Obstacle.HOST_MISSING);
}

/** Reads an offer as the address of a list of runs has it, such as `action send-mail`. */
export function offerIn(text: string): Pick<HostOffer, "kind" | "name"> | undefined {
  const [kind, word] = [...OFFERED].find(([, each]) => text.startsWith(`${each} `)) ?? [];
  return kind && word ? { kind, name: text.slice(word.length + 1) } : undefined;
}

/** Such runs need attention only after the setting `hostPatience`, and are stuck from the start. */
export function MissingHosts({ missing }: { missing: readonly HostNeed[] }): VNode | null {
  if (missing.length === 0) return null;
  const named = missing.slice(0, NAMED_IN_NOTICE).map((need) => `${need.offer?.name} (${runsOf(need)})`);
  const others = missing.length > NAMED_IN_NOTICE ? ", and more" : "";
  return (
    <p class="notice warning" role="status">
      <strong>Runs are waiting for a host that is not attached.</strong> No host offers {named.join(", ")}
      {others}. <a href={href("runs", { waits: MISSING_HOST })}>Show those runs</a> ·{" "}
      <a href={href("hosts")}>See the hosts</a>
    </p>
  );
}

export function HostNeeds(): VNode | null {
  const live = useHostNeeds();
  if (live.value?.needs.length === 0 && !live.failure) return null;
  return (
    <Card title="Wanted by runs">
      <Loaded live={live}>
        {({ needs, hasMore }) => (
          <>
            <Table
              class="needs"
              rows={needs}
              keyOf={({ offer }) => textOf(offer)}
              columns={{
                Wanted: ({ offer }) => (
                  <>
                    <code class="chip">{offer?.name}</code> <small>{offer && OFFERED.get(offer.kind)}</small>
                  </>
                ),
                Hosts: ({ obstacle }) => <Supply obstacle={obstacle} />,
                Runs: (need) => <a href={href("runs", { needs: textOf(need.offer) })}>{runsOf(need)}</a>,
              }}
            />
            {hasMore && <p class="meta">Only the first {digits(needs.length)} are shown.</p>}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Supply({ obstacle }: { obstacle: Obstacle }): VNode {
  if (obstacle === Obstacle.HOST_MISSING)
    return (
      <>
        <Badge tone="danger">Missing</Badge> No attached host offers this. Start one that does.
      </>
    );
  if (obstacle === Obstacle.HOST_BUSY)
    return (
      <>
        <Badge tone="warning">Busy</Badge> Every host that offers this is full, so runs take turns.
      </>
    );
  return (
    <>
      <Badge tone="busy">Offered</Badge> A host offers this, and has room.
    </>
  );
}

function textOf(offer: HostOffer | undefined): string {
  return offer ? `${OFFERED.get(offer.kind)} ${offer.name}` : "";
}

function runsOf({ runs, hasMoreRuns }: HostNeed): string {
  return `${hasMoreRuns ? "at least " : ""}${count(runs, "run")}`;
}
