import type { VNode } from "preact";
import type { Deposit } from "../../../gen/ts/sideflow/v1/deposit_pb.js";
import { digits, fundsText } from "../data/format.js";
import { Card } from "../parts/layout.js";
import { Facts, Id } from "../parts/text.js";

/** Anybody can pay an address thousands of times. */
const SHOWN_CREDITS = 50;

export function DepositView({ deposit }: { deposit: Deposit }): VNode {
  const { address, memo, expected, received, credits, errorCode } = deposit;
  const lines = credits
    .slice(-SHOWN_CREDITS)
    .map(({ transactionHash, outputIndex, value, blockHeight, rolledBack }) => (
      <span key={`${transactionHash}#${outputIndex}`} class="line">
        <Id>{`${transactionHash}#${outputIndex}`}</Id> {fundsText(value)},{" "}
        {rolledBack ? "rolled back" : `at height ${digits(blockHeight)}`}
      </span>
    ));
  return (
    <Card title="Deposit">
      <Facts
        of={[
          ["To", <Id key="to">{address}</Id>],
          ["Memo", memo],
          ["Expected", fundsText(expected)],
          ["Received", fundsText(received)],
          [credits.length > SHOWN_CREDITS ? `Latest ${SHOWN_CREDITS} credits` : "Credits", lines.length > 0 && lines],
          ["Error", errorCode && <Id>{errorCode}</Id>],
        ]}
      />
    </Card>
  );
}
