import { completed } from "@sideflow/sdk";
import { RunKind, RunState } from "@sideflow/sdk/v1";
import { expect } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { attachHost, connectKit, result } from "../api/support.js";
import { stillChain } from "./still-chain.js";

const PAYERS = [
  "settling",
  "uncertain",
  "confirming",
  "queued",
  "signing",
  "submitting",
  "parent",
  "drafted",
  "sealed",
  "paying",
];

/** Serves a store that has a run in every waiting state, and sees each to its end. */
export async function finishWaitingRuns({ storePath, facts: world }) {
  const { clock, devnet, serve } = stillChain();
  // The devnet funds an account when it is first asked about.
  for (const payer of PAYERS) await devnet.utxosAt(accountAddress(payer));
  clock.jump(world.minedAtMs - clock.nowMs());
  for (const cbor of world.mined) await devnet.submit(cbor);
  devnet.makeBlocks(2);
  clock.jump(world.stoppedAtMs - clock.nowMs());
  for (const cbor of world.mempool) await devnet.submit(cbor);
  expect(devnet.truth.waiting()).toHaveLength(world.mempool.length);

  const sidecar = await serve(storePath);
  const { workflows, recovery, runs, events } = sidecar;
  const { versions } = await runs.listDefinitions({});
  expect(versions.filter(({ isLatest, liveRuns }) => isLatest && liveRuns > 0)).not.toEqual([]);
  await attachHost(sidecar, { provider: () => () => completed({}) });
  expect((await workflows.listTasks({ claimedBy: "ada" })).tasks).toMatchObject([{ runId: "task" }]);
  for (const runId of ["pending", "task", "fork"])
    await workflows.completeNode({ runId, nodeId: "n", result: result() });
  await workflows.publishMessage({ messageJson: '{"type": "paid", "id": "o-1"}' });
  await recovery.retryWorkflow({ runId: "failed" });
  const { payouts } = connectKit(sidecar.address);
  for (const { id: payoutId } of (await runs.listRuns({ kind: RunKind.PAYOUT })).runs) {
    await payouts.executePayout({ payoutId, digest: (await payouts.sealPayout({ payoutId })).payout.digest });
  }
  devnet.makeBlocks(2);
  await recovery.resumeExecution({ executionId: "uncertain" });

  const states = async () =>
    Object.fromEntries((await runs.listRuns({})).runs.map(({ id, state }) => [id, RunState[state]]));
  for (let blocks = 0; blocks < 300 && Object.values(await states()).some((state) => state !== "COMPLETED"); blocks++) {
    devnet.makeBlocks();
    await clock.advance(500);
  }
  expect(await states()).toMatchObject(Object.fromEntries(Object.keys(world.waits).map((id) => [id, "COMPLETED"])));
  const payees = devnet.truth.transactions().map(({ outputs }) => outputs[0].address);
  expect(payees.sort()).toEqual(PAYERS.map((payer) => accountAddress(`to-${payer}`)).sort());
  const { run } = await runs.getRun({ runId: "timer" });
  expect(run.detail.value.instanceJson).toContain('"exact":[9007199254740993,42.0]');
  expect((await events.readEvents({ runId: "timer" })).events).toHaveLength(Number(run.lastSequence));
  expect(sidecar.errors).toEqual([]);
}
