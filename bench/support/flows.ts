import { accountAddress } from "../../src/devnet/accounts.js";

export const MODES = ["SEQUENTIAL", "PIPELINED", "BATCH"] as const;

/** A TxFlow in which each step pays two ada from one account. */
export function paymentsFlow(steps: number, mode: (typeof MODES)[number]): string {
  const from = "account://treasury";
  const payment = {
    type: "payment",
    address: accountAddress("supplier"),
    amounts: [{ unit: "lovelace", quantity: 2_000_000 }],
  };
  const transaction = { tx: { from_ref: from, intents: [payment] }, context: { signers: [{ ref: from }] } };
  // A batch is built before any of it is sent, so each step has to name the change that it spends.
  const fundingOf = (index: number): string[] | undefined =>
    mode === "BATCH" && index > 0 ? [`s${index - 1}`] : undefined;
  return JSON.stringify({
    api_version: "txflow.cardano-client.dev/v1",
    kind: "TxFlow",
    metadata: { name: "payments" },
    spec: {
      execution: { mode, confirmation: { min_confirmations: 1, check_interval: "10ms" } },
      steps: Array.from({ length: steps }, (_, index) => ({
        id: `s${index}`,
        funding_from: fundingOf(index),
        transaction,
      })),
    },
  });
}
