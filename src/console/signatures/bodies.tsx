import type { VNode } from "preact";
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { SigningState, type WaitingBody } from "../../../gen/ts/sideflow/v1/signing_pb.js";
import { api } from "../data/api.js";
import { saveFile } from "../data/download.js";
import { abridged, words } from "../data/format.js";
import { useLive } from "../data/live.js";
import { Fold, Loaded } from "../parts/layout.js";
import { Badge, Facts, Id, Time, type Tone } from "../parts/text.js";

const TONES: Record<SigningState, Tone> = {
  [SigningState.UNSPECIFIED]: "quiet",
  [SigningState.MISSING]: "warning",
  [SigningState.SIGNED]: "good",
  [SigningState.REFUSED]: "danger",
};

/** Each read asks the chain backend for its tip, so it is read again only when this run has moved. */
export function Bodies({ run: { id: runId, updatedAt } }: { run: Run }): VNode {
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
      <Facts
        of={[
          ["Needs", abridged(needs)],
          ["Signers", signers],
          ["Expires", expiry],
          ["Hash", <Id key="hash">{transactionHash}</Id>],
        ]}
      />
      <Fold summary="All that the transaction does">
        <pre class="summary">{summary}</pre>
      </Fold>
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
