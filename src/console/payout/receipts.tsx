import type { VNode } from "preact";
import { ItemState, type Payout, PayoutPhase, type Receipt } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import type { UnsettledBatch } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { ActionButton } from "../actions/action-button.js";
import { retryItem } from "../actions/actions.js";
import { api } from "../data/api.js";
import { ada, amountText, digits, words } from "../data/format.js";
import { usePaged } from "../data/live.js";
import { useFilter } from "../data/route.js";
import { useSubmission } from "../data/submission.js";
import { Choice } from "../parts/choice.js";
import { Alert, Card, Empty, Loaded, Pager, Table } from "../parts/layout.js";
import { Badge, Id } from "../parts/text.js";
import { downloadReceipts } from "./download.js";
import { countsOf, ITEM_TONES } from "./item-states.js";

const PAGE_SIZE = 25;

/** The states that each choice shows, by its name in the address. */
const CHOICES: Readonly<Record<string, readonly ItemState[]>> = {
  Paid: [ItemState.PAID],
  Pending: [ItemState.PENDING],
  Expired: [ItemState.EXPIRED],
  Cancelled: [ItemState.CANCELLED],
  "Expired or cancelled": [ItemState.EXPIRED, ItemState.CANCELLED],
  "Recovery required": [ItemState.RECOVERY_REQUIRED],
};

interface Props {
  readonly payout: Payout;
  readonly unsettled: readonly UnsettledBatch[];
  /** Its parent would forbid a retry. */
  readonly isBarred: boolean;
}

export function Receipts({ payout, unsettled, isBarred }: Props): VNode {
  const payoutId = payout.id;
  const [choice] = useFilter("items");
  const states = Object.hasOwn(CHOICES, choice) ? [...(CHOICES[choice] ?? [])] : [];
  const page = usePaged(
    `${states} ${payoutId}`,
    async (pageToken, signal) => {
      const request = { payoutId, pageToken, pageSize: PAGE_SIZE, states };
      const { receipts, nextPageToken } = await api.payouts.listReceipts(request, { signal });
      return { items: receipts, nextPageToken };
    },
    "receiptsPage",
  );
  const download = useSubmission();
  const counted = countsOf(payout).filter(([state]) => states.length === 0 || states.includes(state));
  const takesRetries =
    payout.phase === PayoutPhase.EXECUTED && payout.state !== RunState.RECOVERY_REQUIRED && !isBarred;
  const tools = (
    <div class="buttons">
      <Choice
        name="items"
        label="State"
        options={[["", "Any state"], ...Object.keys(CHOICES).map((name) => [name, name] as const)]}
      />
      <button
        type="button"
        aria-disabled={download.isBusy}
        onClick={() => download.submit(() => downloadReceipts(payout, states))}
      >
        Download CSV
      </button>
    </div>
  );
  return (
    <Card title="Receipts" count={counted.reduce((sum, [, items]) => sum + items, 0)} tools={tools}>
      {download.failure && <Alert failure={download.failure}>Nothing was downloaded.</Alert>}
      <Loaded live={page}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={states.length > 0 ? "No item is in this state" : "No items"} />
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
                State: (receipt) => <ItemBadge state={receipt.state} batch={batchOf(receipt, unsettled)} />,
                Payment: (receipt) =>
                  takesRetries && [ItemState.EXPIRED, ItemState.CANCELLED].includes(receipt.state) ? (
                    <ActionButton action={retryItem(payout, receipt)} />
                  ) : (
                    <Proof receipt={receipt} batch={batchOf(receipt, unsettled)} />
                  ),
              }}
            />
          )
        }
      </Loaded>
      <Pager {...page} />
    </Card>
  );
}

/** `batch` is the one that has the item, if that has a transaction. */
export function ItemBadge({ state, batch }: { state: ItemState; batch?: UnsettledBatch }): VNode {
  const progress = state === ItemState.PENDING && batch && (batch.isInBlock ? "In a block" : "On its way");
  return <Badge tone={ITEM_TONES[state]}>{progress || words(ItemState[state])}</Badge>;
}

function batchOf({ liveAttempts }: Receipt, unsettled: readonly UnsettledBatch[]): UnsettledBatch | undefined {
  return unsettled.find(({ transactionHash }) => liveAttempts.includes(transactionHash));
}

function amountsOf({ item, topUpLovelace }: Receipt): string[] {
  return [...(item?.amounts.map(amountText) ?? []), ...(topUpLovelace > 0n ? [`+ ${ada(topUpLovelace)} top-up`] : [])];
}

function Proof({ receipt, batch }: { receipt: Receipt; batch?: UnsettledBatch }): VNode | null {
  const { state, transactionHash, outputIndex, blockHeight } = receipt;
  if (state !== ItemState.PAID && !batch) return null;
  return (
    <>
      <span class="line">
        {state === ItemState.PAID ? `Output ${outputIndex}, at height ${digits(blockHeight)}` : "Not yet settled"}
      </span>
      <Id>{transactionHash || batch?.transactionHash}</Id>
    </>
  );
}
