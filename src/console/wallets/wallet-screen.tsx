import type { VNode } from "preact";
import { fundsText } from "../data/format.js";
import { Card, Title } from "../parts/layout.js";
import { Balance, useBalance } from "./balance.js";
import { Queue } from "./queue.js";
import { Statement } from "./statement.js";

export function WalletScreen({ walletRef }: { walletRef: string }): VNode {
  const live = useBalance(walletRef);
  // Queues go by reference, and an address does not say which references stand for it.
  const isReference = walletRef.includes("://");
  return (
    <>
      <Title>{isReference ? walletRef : "Wallet"}</Title>
      <Card title="Balance">
        <Balance walletRef={walletRef} live={live} />
      </Card>
      {isReference && <Queue walletRef={walletRef} />}
      {live.value && <Statement address={live.value.address} holdings={fundsText(live.value.held)} />}
    </>
  );
}
