import type { VNode } from "preact";
import type { Payment } from "../../../gen/ts/sideflow/v1/payment_pb.js";
import { amountText, digits } from "../data/format.js";
import { Card } from "../parts/layout.js";
import { Facts, Id } from "../parts/text.js";

export function PaymentView({ payment: { fromRef, receipt, liveAttempts, errorCode } }: { payment: Payment }): VNode {
  const { item, transactionHash, outputIndex, blockHeight = 0n } = receipt ?? {};
  const unsettled = liveAttempts.map((hash) => (
    <span key={hash} class="line">
      <Id>{hash}</Id>
    </span>
  ));
  return (
    <Card title="Payment">
      <Facts
        of={[
          ["Id", item?.id],
          ["Amount", item?.amounts.map(amountText).join("\n")],
          ["To", <Id key="to">{item?.address}</Id>],
          ["From", <Id key="from">{fromRef}</Id>],
          ["Paid by", transactionHash && <Id>{transactionHash}</Id>],
          ["Output", transactionHash && `${outputIndex}, at height ${digits(blockHeight)}`],
          ["Not yet settled", unsettled.length > 0 && unsettled],
          ["Error", errorCode && <Id>{errorCode}</Id>],
        ]}
      />
    </Card>
  );
}
