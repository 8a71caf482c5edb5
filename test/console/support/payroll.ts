/** A workflow that pays a list, on a chain whose transactions hold only a few items. */
import { expect } from "vitest";
import { devnetSigner } from "../../../src/devnet/accounts.js";
import { documentAround, inline } from "../../api/support.js";
import { sealPayout, startOnSteppedChain, stateOf } from "./runs.js";

/** Each transaction then holds six items. */
const SMALL_TX_BYTES = 720;

export async function startWithSmallBatches(options = {}) {
  const sidecar = await startOnSteppedChain(options);
  const parameters = { ...(await sidecar.devnet.parameters()), maxTxBytes: SMALL_TX_BYTES };
  sidecar.devnet.parameters = async () => parameters;
  return sidecar;
}

/** Starts the workflow `payroll` over ten items, which come to 70 ada. Gives its payout's id. */
export async function startPayroll(sidecar) {
  const { id, digest } = await sealPayout(sidecar, "june", 10);
  const inputs = { payoutId: `'${id}'`, digest: `'${digest}'` };
  const workflow = inline(documentAround("action", { actionType: "sideflow.payout", inputs }));
  await sidecar.workflows.startWorkflow({ workflow, runId: "payroll" });
  return id;
}

export const unsettledOf = async ({ runs }, runId) => (await runs.getRun({ runId })).run.unsettled;

/** Cancels a payroll once its first batch, of 30 ada, is sent. That batch is then paid, and four items are not. */
export async function cancelHalfWay(what: "payroll" | "payout") {
  const signer = { ...devnetSigner };
  const sidecar = await startWithSmallBatches({ localSigner: signer });
  signer.sign = (request) => {
    signer.sign = devnetSigner.sign;
    sidecar.devnet.faults.startOutage({ calls: ["utxosAt"] });
    return devnetSigner.sign(request);
  };
  const payoutId = await startPayroll(sidecar);
  const waits = async () => (await sidecar.runs.getRun({ runId: payoutId })).run.waitingFor;
  await expect
    .poll(waits)
    .toContainEqual(expect.objectContaining({ description: expect.stringMatching(/to settle$/) }));
  await sidecar.runs.cancelRun({ runId: what === "payroll" ? what : payoutId, reason: "the wrong month" });
  await expect.poll(() => stateOf(sidecar, payoutId)).toBe("CANCELLED");
  sidecar.devnet.faults.endOutage();
  const settle = () => expect.poll(() => sidecar.devnet.makeBlocks() && waits()).toEqual([]);
  return { sidecar, payoutId, settle };
}
