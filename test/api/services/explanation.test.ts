import { Obstacle, OfferKind } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { paymentFlow, startChainSidecar } from "../../support/chain-sidecar.js";
import { startTestSidecar } from "../../support/sidecar.js";
import { attachHost, documentAround, inline, refused } from "../support.js";

const start = ({ workflows }, runId, config) =>
  workflows.startWorkflow({ workflow: inline(documentAround("action", config)), runId });

async function obstaclesOf({ runs }, runId) {
  const { explanation } = await runs.getRun({ runId, explain: true });
  return explanation.deepestWaits.map(({ runId, wait }) => `${runId} ${Obstacle[wait.obstacle]}`);
}

async function sealed({ payouts }, ids) {
  const { id: payoutId } = (await payouts.draftPayout({ key: "june", fromRef: "account://treasury" })).payout;
  const amounts = [{ unit: "lovelace", quantity: 2_000_000n }];
  await payouts.addPayoutItems({ payoutId, items: ids.map((id) => ({ id, address: accountAddress("ann"), amounts })) });
  return (await payouts.sealPayout({ payoutId })).payout;
}

it("tells an absent host from a busy one, and lists the runs that need each", async () => {
  const sidecar = await startTestSidecar();
  const { runs } = sidecar;
  await attachHost(sidecar, { maxConcurrent: 1, executors: { slow: () => new Promise(() => {}) } });
  for (const [runId, actionType] of Object.entries({ a: "slow", b: "slow", c: "unknown" }))
    await start(sidecar, runId, { actionType });
  const slow = { kind: OfferKind.ACTION_TYPE, name: "slow" };
  await expect
    .poll(async () => (await runs.listHostNeeds({})).needs)
    .toMatchObject([
      { offer: { name: "unknown" }, obstacle: Obstacle.HOST_MISSING, runs: 1 },
      { offer: slow, obstacle: Obstacle.HOST_BUSY, runs: 2 },
    ]);
  const listed = async (filter) => (await runs.listRuns(filter)).runs.map(({ id }) => id);
  expect([await listed({ lacksHost: true }), await listed({ needs: slow })]).toEqual([["c"], ["b", "a"]]);
  expect((await runs.countRuns({ filter: { lacksHost: true, needs: slow } })).count).toBe(0n);
  expect(await refused(runs.listRuns({ needs: { name: "slow" } }))).toBe("InvalidArgument INVALID_ARGUMENT");
  const obstacles = await Promise.all(["a", "b", "c"].map((runId) => obstaclesOf(sidecar, runId)));
  expect(obstacles.flat()).toEqual(["a UNSPECIFIED", "b HOST_BUSY", "c HOST_MISSING"]);
});

describe("a workflow's explanation has a fault of the chain", () => {
  it("that its payout's batch has met, whose items are on their way", async () => {
    const sidecar = await startChainSidecar({ settlementDepth: 2_000 });
    const { id, digest } = await sealed(sidecar, ["a", "b"]);
    await start(sidecar, "w", {
      actionType: "sideflow.payout",
      inputs: { payoutId: `'${id}'`, digest: `'${digest}'` },
    });
    await expect
      .poll(async () => (await sidecar.runs.getRun({ runId: id })).run.unsettled, { timeout: 30_000 })
      .toMatchObject([{ isInBlock: true, itemCount: 2, amounts: [{ quantity: 4_000_000n }] }]);
    sidecar.devnet.faults.startOutage();
    await expect.poll(() => obstaclesOf(sidecar, "w"), { timeout: 30_000 }).toEqual([`${id}/batch-1 CHAIN_FAULT`]);
    const { explanation } = await sidecar.runs.getRun({ runId: `${id}/batch-1`, explain: true });
    expect(explanation.resumeRefusal.code).toBe("PAYOUT_BATCH");
  });

  it("that was there before its payment began", async () => {
    const sidecar = await startChainSidecar();
    await sidecar.txflows.registerTxFlow({ document: paymentFlow() });
    sidecar.devnet.faults.startOutage();
    await start(sidecar, "w", { actionType: "sideflow.txflow", sideflow: { flow: "payment" } });
    await expect
      .poll(() => obstaclesOf(sidecar, "w"), { timeout: 30_000 })
      .toEqual([expect.stringContaining("CHAIN_FAULT")]);
  });
});

it("exports receipts in pages that make one file, whose cells stay text", async () => {
  const sidecar = await startChainSidecar();
  const { id: payoutId } = await sealed(sidecar, ["=1+1", 'a,"b"']);
  const pages = [];
  let pageToken = "";
  do {
    const { csv, nextPageToken } = await sidecar.payouts.exportReceipts({ page: { payoutId, pageSize: 1, pageToken } });
    pages.push(csv);
    pageToken = nextPageToken;
  } while (pageToken);
  const rest = `${accountAddress("ann")},2000000,PENDING,,,\n`;
  expect(pages.join("")).toBe(
    `id,address,lovelace,state,tx_hash,output_index,block_height\n'=1+1,${rest}"a,""b""",${rest}`,
  );
});
