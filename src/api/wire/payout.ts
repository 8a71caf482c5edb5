import type { MessageInitShape } from "@bufbuild/protobuf";
import * as pb from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { countsOf, errorOf, liveAttemptsOf, type Payout, runStateOf } from "../../payout/payout.js";
import type { Receipt } from "../../runtime/payout/payouts.js";

export function payoutMessage(payout: Payout): MessageInitShape<typeof pb.PayoutSchema> {
  const { id, phase, terms, tally, paid } = payout;
  const { PENDING, PAID, EXPIRED, CANCELLED, RECOVERY_REQUIRED } = countsOf(payout);
  const error = errorOf(payout);
  return {
    id,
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
    transactionCount: paid.transactions,
    feeLovelace: paid.feeLovelace,
    liveAttempts: liveAttemptsOf(payout),
    errorCode: error?.code,
    errorMessage: error?.message,
  };
}

export function receiptMessage(receipt: Receipt): MessageInitShape<typeof pb.ReceiptSchema> {
  const { id, address, amounts, topUpLovelace, state, proof } = receipt;
  return {
    item: { id, address, amounts: [...amounts] },
    topUpLovelace,
    state: pb.ItemState[state],
    transactionHash: proof?.txHash,
    outputIndex: proof?.outputIndex,
    blockHeight: proof && BigInt(proof.blockHeight),
  };
}
