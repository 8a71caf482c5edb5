import type { VNode } from "preact";
import { ItemState, type Payout, PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import type { UnsettledBatch } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { ada, amountText, count, digits, words } from "../data/format.js";
import { Card } from "../parts/layout.js";
import { Badge, Facts, Id } from "../parts/text.js";
import type { Family } from "../runs/family.js";
import { total } from "../runs/sums.js";
import { countsOf, ITEM_TONES } from "./item-states.js";
import { Receipts } from "./receipts.js";
import { WalletLink } from "./wallet-link.js";

export function PayoutView({ payout, family: { run, barredIds } }: { payout: Payout; family: Family }): VNode {
  const { phase, totals, feeLovelace, transactionCount, digest } = payout;
  const fees = `${ada(feeLovelace)} for ${count(transactionCount, "settled transaction")}`;
  return (
    <>
      <Card title="Progress">
        <Progress payout={payout} unsettled={run.unsettled} />
        <Facts
          of={[
            ["Phase", phase !== PayoutPhase.EXECUTED && `${words(PayoutPhase[phase])}, and not executed`],
            ["Total of all items", totals.map(amountText).join("\n")],
            ["Fees", transactionCount > 0 && fees],
            ["Payer", <WalletLink key="payer" fromRef={payout.fromRef} />],
            ["Digest", digest && <Id>{digest}</Id>],
            ["Error", payout.errorCode && !payout.cancelMessage && <Id>{payout.errorCode}</Id>],
          ]}
        />
      </Card>
      <Receipts payout={payout} unsettled={run.unsettled} isBarred={barredIds.has(run.id)} />
    </>
  );
}

function Progress({ payout, unsettled }: { payout: Payout; unsettled: readonly UnsettledBatch[] }): VNode {
  const inBlocks = total(unsettled.filter(({ isInBlock }) => isInBlock)).itemCount;
  const all = countsOf(payout).flatMap(([state, items]) => {
    const share = { items, tone: ITEM_TONES[state], look: "", text: words(ItemState[state]).toLowerCase() };
    if (state === ItemState.RECOVERY_REQUIRED) return { ...share, text: "in need of recovery" };
    if (state !== ItemState.PENDING) return share;
    return [
      { ...share, items: Math.min(items, inBlocks), text: "in a block" },
      { ...share, items: items - inBlocks, look: "faint" },
    ];
  });
  const shares = all.filter(({ items }) => items > 0);
  return (
    <div class="progress">
      <div class="shares">
        {shares.map(({ text, items, tone, look }) => (
          <span key={text} class={`${tone} ${look}`} style={{ flexGrow: String(items) }} />
        ))}
      </div>
      <div class="buttons">
        {shares.map(({ text, items, tone }) => (
          <Badge key={text} tone={tone}>
            {digits(items)} {text}
          </Badge>
        ))}
      </div>
    </div>
  );
}
