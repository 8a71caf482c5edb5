import { onTestFinished } from "vitest";
import { systemClock } from "../../src/cli/system.js";
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { startTestSidecar } from "./sidecar.js";

/** A whole sidecar on a devnet that makes blocks quickly. */
export async function startChainSidecar(options = {}) {
  const devnet = new Devnet({ clock: systemClock, blockIntervalMs: 10 });
  onTestFinished(() => devnet.close());
  const sidecar = await startTestSidecar({ chain: devnet, localSigner: devnetSigner, settlementDepth: 2, ...options });
  const paymentsTo = (name) =>
    devnet.truth
      .transactions()
      .flatMap(({ outputs }) => outputs.filter(({ address }) => address === accountAddress(name)));
  /** Resolves once the run passes `test`, looking again after each event of any run. */
  async function until(runId, test) {
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    for await (const _ of sidecar.events.streamAllEvents({ fromNow: true }, { signal: stop.signal })) {
      const { run } = await sidecar.runs.getRun({ runId }).catch(() => ({}));
      if (run && test(run)) return run;
    }
  }
  return { ...sidecar, devnet, paymentsTo, until };
}

/** A one-step flow that pays the `lovelace` binding to the account "supplier". */
export const paymentFlow = (execution = {}, spec = {}) =>
  JSON.stringify({
    api_version: "txflow.cardano-client.dev/v1",
    kind: "TxFlow",
    metadata: { name: "payment" },
    spec: {
      parameters: { lovelace: { type: "integer", default: 5_000_000 } },
      execution: { confirmation: { min_confirmations: 1, check_interval: "10ms" }, ...execution },
      steps: [
        {
          id: "pay",
          transaction: {
            tx: {
              from_ref: "account://treasury",
              intents: [
                {
                  type: "payment",
                  address: accountAddress("supplier"),
                  amounts: [{ unit: "lovelace", quantity: "${{ inputs.lovelace }}" }],
                },
              ],
            },
            context: { signers: [{ ref: "account://treasury" }] },
          },
        },
      ],
      ...spec,
    },
  });
