import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ItemState, type Payout, PayoutPhase, type Receipt } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { ActionButton } from "../actions/action-button.js";
import { retryItem } from "../actions/actions.js";
import { api } from "../data/api.js";
import { ada, amountText, count, digits, words } from "../data/format.js";
import { usePaged } from "../data/live.js";
import { Card, Empty, Loaded, Pager, Table } from "../parts/layout.js";
import { Badge, Facts, Id, type Tone } from "../parts/text.js";

const PAGE_SIZE = 25;

const ITEM_TONES: Record<ItemState, Tone> = {
  [ItemState.UNSPECIFIED]: "quiet",
  [ItemState.PENDING]: "busy",
  [ItemState.PAID]: "good",
  [ItemState.EXPIRED]: "warning",
  [ItemState.CANCELLED]: "quiet",
  [ItemState.RECOVERY_REQUIRED]: "danger",
  [ItemState.FAILED]: "danger",
};

export function PayoutView({ payout }: { payout: Payout }): VNode {
  const { phase, totals, feeLovelace, transactionCount, digest, liveAttempts } = payout;
  const unsettled = liveAttempts.map((hash) => (
    <span key={hash} class="line">
      <Id>{hash}</Id>
    </span>
  ));
  return (
    <>
      <Card title="Progress">
        <Progress payout={payout} />
        <Facts
          of={[
            ["Phase", phase !== PayoutPhase.EXECUTED && `${words(PayoutPhase[phase])}, and not executed`],
            ["Total of all items", totals.map(amountText).join("\n")],
            ["Fees so far", transactionCount > 0 && `${ada(feeLovelace)} in ${count(transactionCount, "transaction")}`],
            ["Payer", <Id key="payer">{payout.fromRef}</Id>],
            ["Digest", digest && <Id>{digest}</Id>],
            ["Not yet settled", unsettled.length > 0 && unsettled],
            ["Error", payout.errorCode && <Id>{payout.errorCode}</Id>],
          ]}
        />
      </Card>
      <Receipts payout={payout} />
    </>
  );
}

function Progress({ payout: { counts } }: { payout: Payout }): VNode {
  const all: [ItemState, number | undefined][] = [
    [ItemState.PAID, counts?.paid],
    [ItemState.RECOVERY_REQUIRED, counts?.recoveryRequired],
    [ItemState.EXPIRED, counts?.expired],
    [ItemState.CANCELLED, counts?.cancelled],
    [ItemState.PENDING, counts?.pending],
  ];
  const shares = all.flatMap(([state, items]) => (items ? { state, items, tone: ITEM_TONES[state] } : []));
  return (
    <div class="progress">
      <div class="shares">
        {shares.map(({ state, items, tone }) => (
          <span key={state} class={tone} style={{ flexGrow: String(items) }} />
        ))}
      </div>
      <div class="buttons">
        {shares.map(({ state, items, tone }) => (
          <Badge key={state} tone={tone}>
            {digits(items)}{" "}
            {state === ItemState.RECOVERY_REQUIRED ? "in need of recovery" : words(ItemState[state]).toLowerCase()}
          </Badge>
        ))}
      </div>
    </div>
  );
}

function Receipts({ payout }: { payout: Payout }): VNode {
  const payoutId = payout.id;
  const [shown, show] = useState(ItemState.UNSPECIFIED);
  const page = usePaged(`${shown} ${payoutId}`, async (pageToken, signal) => {
    const request = { payoutId, pageToken, pageSize: PAGE_SIZE, states: shown ? [shown] : [] };
    const { receipts, nextPageToken } = await api.payouts.listReceipts(request, { signal });
    return { items: receipts, nextPageToken };
  });
  const filter = (
    <select aria-label="State" value={shown} onChange={({ currentTarget }) => show(Number(currentTarget.value))}>
      {Object.keys(ITEM_TONES)
        .map(Number)
        // Only a queued payment fails by itself.
        .filter((state) => state !== ItemState.FAILED)
        .map((state) => (
          <option key={state} value={state}>
            {state ? words(ItemState[state]) : "Any state"}
          </option>
        ))}
    </select>
  );
  return (
    <Card title="Receipts" tools={filter}>
      <Loaded live={page}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={shown ? "No item is in this state" : "No items"} />
          ) : (
            <Table
              class="receipts"
              rows={items}
              keyOf={({ item }) => item?.id ?? ""}
              columns={{
                Item: ({ item }) => (
                  <>
                    <strong class="line">{item?.id}</strong>
                    <Id>{item?.address}</Id>
                  </>
                ),
                Amount: (receipt) => <span class="prose">{amountsOf(receipt).join("\n")}</span>,
                State: ({ state }) => <Badge tone={ITEM_TONES[state]}>{words(ItemState[state])}</Badge>,
                Payment: (receipt) => <Payment payout={payout} receipt={receipt} />,
              }}
            />
          )
        }
      </Loaded>
      <Pager {...page} />
    </Card>
  );
}

function amountsOf({ item, topUpLovelace }: Receipt): string[] {
  return [...(item?.amounts.map(amountText) ?? []), ...(topUpLovelace > 0n ? [`+ ${ada(topUpLovelace)} top-up`] : [])];
}

function Payment({ payout, receipt }: { payout: Payout; receipt: Receipt }): VNode | null {
  const { state, item, transactionHash, outputIndex, blockHeight } = receipt;
  const takesRetries = payout.phase === PayoutPhase.EXECUTED && payout.state !== RunState.RECOVERY_REQUIRED;
  if (item && takesRetries && (state === ItemState.EXPIRED || state === ItemState.CANCELLED)) {
    return <ActionButton action={retryItem(payout.id, item.id)} />;
  }
  if (state !== ItemState.PAID) return null;
  return (
    <>
      <span class="line">
        Output {outputIndex}, at height {digits(blockHeight)}
      </span>
      <Id>{transactionHash}</Id>
    </>
  );
}
