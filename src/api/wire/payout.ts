import type { MessageInitShape } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import type { PaymentSchema } from "../../../gen/ts/sideflow/v1/payment_pb.js";
import * as pb from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { cancelOf, countsOf, errorOf, liveAttemptsOf, owedBy, type Payout, runStateOf } from "../../payout/payout.js";
import type { Preview } from "../../payout/preview.js";
import type { Receipt } from "../../payout/receipts.js";
import type { EarlierItem } from "../../runtime/payout/earlier-items.js";
import type { PaymentView } from "../../runtime/queue/payments.js";

export function payoutMessage(payout: Payout): MessageInitShape<typeof pb.PayoutSchema> {
  const { id, phase, terms, tally, paid } = payout;
  const { PENDING, PAID, EXPIRED, CANCELLED, RECOVERY_REQUIRED } = countsOf(payout);
  const error = errorOf(payout);
  return {
    id,
    name: payout.name,
    state: RunState[runStateOf(payout)],
    phase: pb.PayoutPhase[phase],
    fromRef: terms.fromRef,
    minAda: pb.MinAda[terms.minAda],
    digest: phase === "DRAFT" ? "" : tally.digest,
    itemCount: tally.itemCount,
    counts: {
      pending: PENDING,
      paid: PAID,
      expired: EXPIRED,
      cancelled: CANCELLED,
      recoveryRequired: RECOVERY_REQUIRED,
    },
    totals: [...tally.totals],
    paidAmounts: [...paid.amounts],
    owedAmounts: owedBy(payout),
    transactionCount: paid.transactions,
    feeLovelace: paid.feeLovelace,
    liveAttempts: liveAttemptsOf(payout),
    errorCode: error?.code,
    errorMessage: error?.message,
    cancelMessage: cancelOf(payout),
  };
}

export function receiptMessage(
  receipt: PaymentView["receipt"] & Pick<Receipt, "liveAttempts">,
): MessageInitShape<typeof pb.ReceiptSchema> {
  const { id, address, amounts, topUpLovelace, state, proof, liveAttempts = [] } = receipt;
  return {
    item: { id, address, amounts: [...amounts] },
    topUpLovelace,
    state: pb.ItemState[state],
    transactionHash: proof?.txHash,
    outputIndex: proof?.outputIndex,
    blockHeight: proof && BigInt(proof.blockHeight),
    liveAttempts: [...liveAttempts],
  };
}

export function previewMessage({
  totals,
  shortfall,
  ...figures
}: Preview): MessageInitShape<typeof pb.PreviewPayoutResponseSchema> {
  return { ...figures, totals: [...totals], shortfall: [...shortfall] };
}

export function earlierPayoutMessages(
  items: readonly EarlierItem[],
): MessageInitShape<typeof pb.EarlierPayoutSchema>[] {
  const payouts = new Map(items.map(({ payout }) => [payout.id, payout]));
  return Array.from(payouts.values(), ({ id, key, phase, itemCount, createdMs }) => ({
    payoutId: id,
    key,
    phase: pb.PayoutPhase[phase],
    itemCount,
    createdAt: timestampFromMs(createdMs),
    receipts: items
      .filter(({ payout }) => payout.id === id)
      .map(({ item, state }) => receiptMessage({ ...item, state })),
  }));
}

export function paymentMessage({
  runId,
  fromRef,
  state,
  receipt,
  liveAttempts,
  problem,
}: PaymentView): MessageInitShape<typeof PaymentSchema> {
  return {
    runId,
    fromRef,
    state: RunState[state],
    receipt: receiptMessage(receipt),
    liveAttempts: [...liveAttempts],
    errorCode: problem?.code,
    errorMessage: problem?.message,
  };
}
