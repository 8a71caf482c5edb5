import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import {
  type FoundTransaction,
  type Reconciliation,
  RecoveryService,
  type RestoreHold,
} from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import { ActionDialog } from "../actions/action-dialog.js";
import type { Action } from "../actions/actions.js";
import { api } from "../data/api.js";
import { nowMs } from "../data/changes.js";
import { abridged, count, digits } from "../data/format.js";
import { useLive, usePageOf } from "../data/live.js";
import { runHref } from "../data/route.js";
import { useSubmission } from "../data/submission.js";
import { Alert, Card, Loaded, Pager, Table, Title } from "../parts/layout.js";
import { Badge, Facts, Id, Time } from "../parts/text.js";
import { useMay } from "../session.js";
import { release } from "./release.js";

const PAGE_SIZE = 25;

export function HoldScreen(): VNode {
  const live = useLive("hold", (signal) => api.recovery.getReconciliation({}, { signal }));
  return (
    <>
      <Title>Hold after a restore</Title>
      <Loaded live={live}>
        {({ reconciliation }) =>
          reconciliation && (
            <>
              <Standing reconciliation={reconciliation} onChanged={live.refresh} />
              {reconciliation.hold && <Forgotten transactions={reconciliation.transactions} />}
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Standing({ reconciliation, onChanged }: { reconciliation: Reconciliation; onChanged(): void }): VNode {
  const { hold, transactions } = reconciliation;
  const unexplained = transactions.filter(({ holdsWallet }) => holdsWallet).length;
  const isHolding = hold?.active || unexplained > 0;
  const [mayRead, mayRelease] = [useMay(RecoveryService.method.reconcile), useMay(RecoveryService.method.releaseHold)];
  const [action, propose] = useState<Action>();
  const [reading, setReading] = useState<{ problem: string; atMs: number }>();
  const { isBusy, failure, submit } = useSubmission();
  async function readWallets(): Promise<void> {
    setReading(undefined);
    const { problem = "" } = (await api.recovery.reconcile({})).reconciliation ?? {};
    setReading({ problem, atMs: nowMs() });
    onChanged();
  }
  const proposeRelease = async (): Promise<void> => propose(await release(unexplained, new AbortController().signal));
  return (
    <section class="card stack" aria-label="Hold">
      <p class={`figure ${isHolding ? "toned warning" : ""}`}>{headlineOf(hold, unexplained)}</p>
      <p>
        When a store is restored, it forgets what it paid after its backup. Payments are then held until every
        transaction that it may have forgotten has landed or expired.{" "}
        {hold?.active && "Waiting for that is always safe."}
      </p>
      {hold && <Terms hold={hold} />}
      {failure && <Alert failure={failure} />}
      {reading?.problem && <p class="notice warning">Not every wallet could be read. {reading.problem}</p>}
      {reading?.problem === "" && (
        <p class="meta" role="status">
          The wallets that the store knows were read at <Time at={reading.atMs} isExact />.
        </p>
      )}
      {mayRead && (
        <div class="buttons">
          <button type="button" aria-disabled={isBusy} onClick={() => submit(readWallets)}>
            Read the wallets now
          </button>
          {mayRelease && isHolding && (
            <button type="button" class="risky" aria-disabled={isBusy} onClick={() => submit(proposeRelease)}>
              Release the hold…
            </button>
          )}
        </div>
      )}
      {action && <ActionDialog action={action} onDone={onChanged} onClose={() => propose(undefined)} />}
    </section>
  );
}

function headlineOf(hold: RestoreHold | undefined, unexplained: number): string {
  if (hold?.active) return "All payments are held";
  if (unexplained > 0) return `Wallets are held, because no run explains ${count(unexplained, "transaction")}`;
  if (!hold) return "Payments are not held";
  return hold.releaseReason ? "The hold was released" : "The hold has run out";
}

function Terms({ hold }: { hold: RestoreHold }): VNode {
  const { active, cause, since, untilSlot, endedAt, releasedBy, releaseReason } = hold;
  const end = untilSlot === undefined ? "Not known until the backend answers" : <End untilSlot={untilSlot} />;
  return (
    <Facts
      of={[
        ["Cause", cause === "backup" ? "The store was opened from a backup" : "The store had forgotten a transaction"],
        ["Began", <Time key="since" at={since} isExact />],
        ["Ends", active && end],
        ["Ended", endedAt && <Time at={endedAt} isExact />],
        ["Released by", releaseReason && `${releasedBy || "An operator"}: ${releaseReason}`],
      ]}
    />
  );
}

function End({ untilSlot }: { untilSlot: bigint }): VNode {
  const { tip, tipTime, slotLength } =
    useLive("tip", (signal) => api.txflows.getChainTip({}, { signal }), null).value ?? {};
  const atMs =
    tip && tipTime && slotLength && timestampMs(tipTime) + Number(untilSlot - tip.slot) * durationMs(slotLength);
  return (
    <>
      Once slot {digits(untilSlot)} is settled
      {atMs && (
        <>
          , which is after <Time at={atMs} isExact />
        </>
      )}
    </>
  );
}

function Forgotten({ transactions }: { transactions: readonly FoundTransaction[] }): VNode {
  const urgentFirst = transactions.toSorted((one, other) => Number(other.holdsWallet) - Number(one.holdsWallet));
  const page = usePageOf(urgentFirst, PAGE_SIZE, "page");
  return (
    <Card title="Forgotten transactions" count={transactions.length}>
      {transactions.length > 0 && (
        <Table
          class="fixed"
          rows={page.items}
          keyOf={({ transactionHash, wallet }) => transactionHash + wallet}
          columns={{
            Transaction: ({ transactionHash }) => <Id>{transactionHash}</Id>,
            Block: ({ blockHeight }) => digits(blockHeight),
            Wallet: ({ wallet }) => <Id>{wallet}</Id>,
            Match: ({ runId, holdsWallet }) =>
              runId ? (
                <a href={runHref(runId)}>Adopted by {abridged(runId)}</a>
              ) : (
                <Badge tone={holdsWallet ? "danger" : "warning"}>
                  {holdsWallet ? "None; it holds its wallet" : "None; released"}
                </Badge>
              ),
          }}
        />
      )}
      <Pager {...page} />
      <p class="meta note">
        This is what has been found so far. A wallet that this copy of the store has never used is read only once a run
        asks to pay from it.
      </p>
    </Card>
  );
}
