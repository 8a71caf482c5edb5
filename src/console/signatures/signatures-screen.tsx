import type { VNode } from "preact";
import { type Run, RunKind, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { SigningService, SigningState, type WaitingBody } from "../../../gen/ts/sideflow/v1/signing_pb.js";
import { api } from "../data/api.js";
import { saveFile } from "../data/download.js";
import { abridged, words } from "../data/format.js";
import { useLive, usePaged } from "../data/live.js";
import { withPlainAmounts } from "../data/readable.js";
import { runHref } from "../data/route.js";
import { Card, Count, Empty, Loaded, Pager, Title } from "../parts/layout.js";
import { Badge, Facts, Id, Time, type Tone } from "../parts/text.js";
import { useRunCount } from "../runs/run-list.js";
import { useMay } from "../session.js";

export const AWAITING_SIGNATURES = { kind: RunKind.EXECUTION, waitingFor: WaitKind.SIGNATURES };

const PAGE_SIZE = 10;

const TONES: Record<SigningState, Tone> = {
  [SigningState.UNSPECIFIED]: "quiet",
  [SigningState.MISSING]: "warning",
  [SigningState.SIGNED]: "good",
  [SigningState.REFUSED]: "danger",
};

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
  const maySeeBodies = useMay(SigningService.method.listWaitingBodies);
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
            items.map((run) => (
              <Card key={run.id} title={abridged(run.id)} tools={<Links run={run} />}>
                {maySeeBodies ? <Bodies run={run} /> : <Waits run={run} />}
              </Card>
            ))
          )
        }
      </Loaded>
      <Pager {...page} />
    </>
  );
}

function Links({ run: { id, parentRunId } }: { run: Run }): VNode {
  return (
    <span class="links">
      {parentRunId && <a href={runHref(parentRunId)}>Open its parent</a>}
      <a href={runHref(id)}>Open the run</a>
    </span>
  );
}

/** What a reader may know. */
function Waits({ run: { id: runId } }: { run: Run }): VNode {
  const live = useLive(runId, (signal) => api.runs.getRun({ runId, omitHistory: true }, { signal }));
  return (
    <Loaded live={live}>
      {({ run }) =>
        run?.waitingFor
          .filter(({ kind }) => kind === WaitKind.SIGNATURES)
          .map(({ description }) => <p key={description}>Waiting for {abridged(description)}.</p>)
      }
    </Loaded>
  );
}

/** Each read asks the chain backend for its tip, so it is read again only when this run has moved. */
function Bodies({ run: { id: runId, updatedAt } }: { run: Run }): VNode {
  const key = `${updatedAt?.seconds} ${updatedAt?.nanos}`;
  const live = useLive(key, (signal) => api.signing.listWaitingBodies({ runId }, { signal }), null);
  return (
    <Loaded live={live}>
      {({ bodies }) =>
        bodies.length === 0 ? (
          <p class="meta">Its transaction has expired, and takes no more signatures.</p>
        ) : (
          bodies.map((body) => <Body key={body.transactionHash} body={body} />)
        )
      }
    </Loaded>
  );
}

function Body({ body }: { body: WaitingBody }): VNode {
  const { transactionHash, summary, needs, expiresAt, parties, cborHex, executionId } = body;
  const envelope = { type: "Unwitnessed Tx ConwayEra", description: "Ledger Cddl Format", cborHex };
  const signers = parties.map(({ ref, keyHash, state, refusal }) => (
    <span key={ref + keyHash} class="party">
      <Badge tone={TONES[state]}>{words(SigningState[state])}</Badge>
      <span>
        <Id>{ref || `key ${keyHash}`}</Id> {refusal && <small class="line">{refusal}</small>}
      </span>
    </span>
  ));
  const expiry = expiresAt && (
    <>
      <Time at={expiresAt} />, at <Time at={expiresAt} isExact />
    </>
  );
  return (
    <div class="stack">
      <pre>{withPlainAmounts(summary)}</pre>
      <Facts
        of={[
          ["Needs", abridged(needs)],
          ["Signers", signers],
          ["Expires", expiry],
          ["Hash", <Id key="hash">{transactionHash}</Id>],
        ]}
      />
      <div class="buttons">
        <button type="button" onClick={() => saveFile(`${transactionHash}.tx`, [JSON.stringify(envelope, null, 2)])}>
          Download to sign offline
        </button>
      </div>
      <p class="meta">
        Hand the witness in with <code>sideflow witness RUN FILE</code>, where the run is <Id>{executionId}</Id>.
      </p>
    </div>
  );
}
