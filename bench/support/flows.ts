import { accountAddress } from "../../src/devnet/accounts.js";

/** A TxFlow in which each step pays two ada from one account. */
export function paymentsFlow(steps: number, mode: "SEQUENTIAL" | "PIPELINED"): string {
  const from = "account://treasury";
  const payment = {
    type: "payment",
    address: accountAddress("supplier"),
    amounts: [{ unit: "lovelace", quantity: 2_000_000 }],
  };
  const transaction = { tx: { from_ref: from, intents: [payment] }, context: { signers: [{ ref: from }] } };
  return JSON.stringify({
    api_version: "txflow.cardano-client.dev/v1",
    kind: "TxFlow",
    metadata: { name: "payments" },
    spec: {
      execution: { mode, confirmation: { min_confirmations: 1, check_interval: "10ms" } },
      steps: Array.from({ length: steps }, (_, index) => ({ id: `s${index}`, transaction })),
    },
  });
}
