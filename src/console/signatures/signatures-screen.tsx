import type { VNode } from "preact";
import { type Run, RunKind, type Wait, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { SigningService } from "../../../gen/ts/sideflow/v1/signing_pb.js";
import { type Stakes, stakesOfTransactions } from "../actions/stakes.js";
import { StakesBox } from "../actions/stakes-box.js";
import { api } from "../data/api.js";
import { abridged } from "../data/format.js";
import { useLive, usePaged } from "../data/live.js";
import { runHref } from "../data/route.js";
import { Card, Count, Empty, Loaded, Pager, Title } from "../parts/layout.js";
import { readFamily } from "../runs/family.js";
import { useRunCount } from "../runs/run-rows.js";
import { titleOf } from "../runs/title.js";
import { useMay } from "../session.js";
import { Bodies } from "./bodies.js";

export const AWAITING_SIGNATURES = { kind: RunKind.EXECUTION, waitingFor: WaitKind.SIGNATURES };

const PAGE_SIZE = 10;

export function SignaturesScreen(): VNode {
  const page = usePaged(
    "signatures",
    async (pageToken, signal) => {
      const request = { ...AWAITING_SIGNATURES, oldestFirst: true, pageToken, pageSize: PAGE_SIZE };
      const { runs, nextPageToken } = await api.runs.listRuns(request, { signal });
      return { items: runs, nextPageToken };
    },
    "page",
  );
  return (
    <>
      <div class="heading">
        <Title>Signatures</Title>
        <Count of={useRunCount(AWAITING_SIGNATURES)} />
      </div>
      <Loaded live={page}>
        {({ items }) =>
          items.length === 0 ? (
            <div class="card">
              <Empty title={page.back ? "No more transactions" : "No signatures are awaited"}>
                A transaction from a multisig wallet appears here until enough of its keys have signed.
              </Empty>
            </div>
          ) : (
            items.map((run) => <Awaiting key={run.id} run={run} />)
          )
        }
      </Loaded>
      <Pager {...page} />
    </>
  );
}

function Awaiting({ run }: { run: Run }): VNode {
  const maySeeBodies = useMay(SigningService.method.listWaitingBodies);
  const live = useLive(run.id, (signal) => readPurpose(run, signal));
  const links = (
    <span class="links">
      {run.parentRunId && <a href={runHref(run.parentRunId)}>Open its parent</a>}
      <a href={runHref(run.id)}>Open the run</a>
    </span>
  );
  return (
    <Card title={live.value?.title ?? abridged(run.id)} tools={links}>
      <div class="stack">
        <Loaded live={live}>
          {({ stakes, waits }) => (
            <>
              <StakesBox lead="Once it is signed, it pays" stakes={stakes} />
              {!maySeeBodies &&
                waits.map(({ description }) => <p key={description}>Waiting for {abridged(description)}.</p>)}
            </>
          )}
        </Loaded>
        {maySeeBodies && <Bodies run={run} />}
      </div>
    </Card>
  );
}

/** What the transaction is for, which a reader may know too. */
async function readPurpose(
  { id }: Run,
  signal: AbortSignal,
): Promise<{ title: string; stakes: Stakes; waits: Wait[] }> {
  const family = await readFamily(id, "brief", signal);
  const { run, isBatch } = family;
  const waits = run.waitingFor.filter(({ kind }) => kind === WaitKind.SIGNATURES);
  const stakes = await stakesOfTransactions(
    waits.map(({ transactionHash }) => transactionHash),
    signal,
  );
  const owner = isBatch ? titleOf(await readFamily(run.parentRunId, "brief", signal)) : abridged(id);
  return { title: `${owner} · ${titleOf(family)}`, stakes, waits };
}
