import type { VNode } from "preact";
import type { FindPaymentsResponse, FoundPayment } from "../../../gen/ts/sideflow/v1/books_pb.js";
import { ItemState } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { abridged, digits, fundsText, words } from "../data/format.js";
import { runHref } from "../data/route.js";
import { Table } from "../parts/layout.js";
import { Badge, Id, Time, type Tone } from "../parts/text.js";

const TONES: Partial<Record<ItemState, Tone>> = {
  [ItemState.PENDING]: "busy",
  [ItemState.PAID]: "good",
  [ItemState.EXPIRED]: "warning",
  [ItemState.RECOVERY_REQUIRED]: "danger",
  [ItemState.FAILED]: "danger",
};

export function FoundPayments({ payments, hasMore }: FindPaymentsResponse): VNode {
  return (
    <>
      <Table
        class="found fixed"
        rows={payments}
        keyOf={({ runId, itemId, transactionHash, outputIndex }) =>
          [runId, itemId || transactionHash, outputIndex].join()
        }
        columns={{
          To: ({ itemId, address }) => (
            <>
              {itemId && <strong class="line">{itemId}</strong>}
              <Id>{address}</Id>
            </>
          ),
          Amount: ({ amount }) => fundsText(amount),
          State: (payment) => <Badge tone={TONES[payment.state] ?? "quiet"}>{stateOf(payment)}</Badge>,
          Run: ({ kind, runId, name, createdAt }) => (
            <>
              {name ? (
                <a href={runHref(runId)}>{kind === RunKind.PAYMENT || name === "payout" ? abridged(runId) : name}</a>
              ) : (
                `${abridged(runId)} (deleted)`
              )}
              <small class="line">
                {words(RunKind[kind])} · <Time at={createdAt} />
              </small>
            </>
          ),
          Hash: ({ transactionHash, blockHeight }) =>
            transactionHash ? (
              <>
                <Id>{transactionHash}</Id>
                <small class="line">{blockHeight === undefined ? "Not settled" : `Block ${digits(blockHeight)}`}</small>
              </>
            ) : (
              <span class="meta">In no transaction</span>
            ),
        }}
      />
      {hasMore && <p class="meta note">These are the latest {payments.length}. There are older ones too.</p>}
    </>
  );
}

function stateOf({ kind, state }: FoundPayment): string {
  return kind === RunKind.DEPOSIT && state === ItemState.PAID ? "Received" : words(ItemState[state]);
}
