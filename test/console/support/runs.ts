/** Runs in the states that the console has to show. */
import { createClient } from "@connectrpc/connect";
import { EventType, PayoutService, RunState } from "@sideflow/sdk/v1";
import { expect, onTestFinished } from "vitest";
import { systemClock } from "../../../src/cli/system.js";
import { accountAddress, devnetSigner } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { documentAround, inline, result } from "../../api/support.js";
import { paymentFlow } from "../../support/chain-sidecar.js";
import { startTestSidecar } from "../../support/sidecar.js";

export const approval = (config = {}) =>
  JSON.stringify({
    id: "approval",
    name: "Approval",
    nodes: [
      { id: "start", type: "start", name: "Placed" },
      {
        id: "approve",
        type: "human-task",
        name: "Approve the order",
        config: { outputs: [{ name: "approved", type: "boolean", required: true }], ...config },
      },
      { id: "accepted", type: "end", name: "Accepted" },
      { id: "declined", type: "end", name: "Declined" },
    ],
    edges: [
      { id: "placed", source: "start", target: "approve" },
      { id: "yes", source: "approve", target: "accepted", condition: "context.approved" },
      { id: "no", source: "approve", target: "declined", isDefault: true, priority: 1 },
    ],
  });

export const startApproval = ({ workflows }, runId, fields = {}, config = {}) =>
  workflows.startWorkflow({ workflow: inline(approval(config)), runId, ...fields });

export async function startFailed(sidecar, runId) {
  await startApproval(sidecar, runId);
  await sidecar.workflows.completeNode({ runId, nodeId: "approve", result: result({}, "FAILED") });
}

export const stateOf = async ({ runs }, runId) => RunState[(await runs.getRun({ runId })).run.state];

export async function eventsOf({ events }, runId, type) {
  const { events: all } = await events.readEvents({ runId, pageSize: 1_000 });
  return all.filter((event) => event.type === EventType[type]);
}

/** A sidecar on a devnet that makes a block only when it is told to. */
export async function startOnSteppedChain(options = {}) {
  const devnet = new Devnet({ clock: systemClock, authoritativeAbsence: true });
  onTestFinished(() => devnet.close());
  const sidecar = await startTestSidecar({ chain: devnet, localSigner: devnetSigner, settlementDepth: 3, ...options });
  const untilMined = (runId, state) =>
    expect
      .poll(() => {
        devnet.makeBlocks();
        return stateOf(sidecar, runId);
      })
      .toBe(state);
  return { ...sidecar, devnet, untilMined, payouts: createClient(PayoutService, sidecar.transport) };
}

export const PAUSING = {
  confirmation: { min_confirmations: 3, check_interval: "20ms", timeout: "10m" },
  rollback: { action: "PAUSE_FOR_RECOVERY" },
};

/** Lets an execution's transaction into a block, and then takes that block away. Gives the transaction's hash. */
export async function rollBack(sidecar, runId) {
  const { devnet } = sidecar;
  const until = (type) => expect.poll(() => eventsOf(sidecar, runId, type)).not.toEqual([]);
  await until("TRANSACTION_SUBMITTED");
  devnet.makeBlocks();
  await until("TRANSACTION_IN_BLOCK");
  const [hash] = devnet.rollback(1, "drop");
  devnet.makeBlocks();
  await expect.poll(() => stateOf(sidecar, runId)).toBe("RECOVERY_REQUIRED");
  return hash;
}

export async function startRolledBack(sidecar, executionId) {
  await sidecar.txflows.startTxFlow({ flow: inline(paymentFlow(PAUSING)), executionId });
  return rollBack(sidecar, executionId);
}

/** Starts a workflow whose one action is a payment. Gives its child's id. */
export async function startPayingWorkflow(sidecar, runId, execution = {}) {
  await sidecar.txflows.registerTxFlow({ document: paymentFlow(execution) });
  const document = documentAround("action", { actionType: "sideflow.txflow", sideflow: { flow: "payment" } });
  await sidecar.workflows.startWorkflow({ workflow: inline(document), runId });
  const children = async () => (await sidecar.runs.listRuns({ parentRunId: runId })).runs;
  await expect.poll(children).toHaveLength(1);
  return (await children())[0].id;
}

/** Item n pays n + 1.5 ada. Gives the sealed payout. */
export async function sealPayout({ payouts }, key, length) {
  const { id: payoutId } = (await payouts.draftPayout({ key, fromRef: "account://treasury" })).payout;
  const items = Array.from({ length }, (_, index) => ({
    id: `invoice-${index + 1}`,
    address: accountAddress(`supplier-${index % 3}`),
    amounts: [{ unit: "lovelace", quantity: BigInt(index) * 1_000_000n + 2_500_000n }],
  }));
  await payouts.addPayoutItems({ payoutId, items });
  return (await payouts.sealPayout({ payoutId })).payout;
}
