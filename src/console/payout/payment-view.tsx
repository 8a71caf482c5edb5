import type { VNode } from "preact";
import type { Payment } from "../../../gen/ts/sideflow/v1/payment_pb.js";
import type { UnsettledBatch } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { amountText, digits } from "../data/format.js";
import { Card } from "../parts/layout.js";
import { Facts, Id } from "../parts/text.js";
import { ItemBadge } from "./receipts.js";
import { WalletLink } from "./wallet-link.js";

export function PaymentView({ payment, batch }: { payment: Payment; batch?: UnsettledBatch }): VNode {
  const { fromRef, receipt, liveAttempts, errorCode } = payment;
  const { item, transactionHash, outputIndex, blockHeight = 0n } = receipt ?? {};
  const unsettled = liveAttempts.map((hash) => (
    <span key={hash} class="line">
      <Id>{hash}</Id>
    </span>
  ));
  return (
    <Card title="Payment" tools={receipt && <ItemBadge state={receipt.state} batch={batch} />}>
      <Facts
        of={[
          ["Id", item?.id],
          ["Amount", item?.amounts.map(amountText).join("\n")],
          ["To", <Id key="to">{item?.address}</Id>],
          ["From", <WalletLink key="from" fromRef={fromRef} />],
          ["Paid by", transactionHash && <Id>{transactionHash}</Id>],
          ["Output", transactionHash && `${outputIndex}, at height ${digits(blockHeight)}`],
          ["Not yet settled", unsettled.length > 0 && unsettled],
          ["Error", errorCode && <Id>{errorCode}</Id>],
        ]}
      />
    </Card>
  );
}
