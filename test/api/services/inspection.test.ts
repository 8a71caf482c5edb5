import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { paymentFlow, startChainSidecar } from "../../support/chain-sidecar.js";
import { scratchFolder } from "../../support/process.js";
import { startTestSidecar } from "../../support/sidecar.js";
import { documentAround, inline, refused } from "../support.js";

const start = ({ workflows }, fields) =>
  workflows.startWorkflow({ workflow: inline(documentAround("human-task")), ...fields });
const listed = async ({ runs }, filter) => (await runs.listRuns(filter)).runs.map(({ id }) => id).join();

describe("searching runs", () => {
  it("finds part of an id or a key in either case, and takes no character as a wildcard", async () => {
    const sidecar = await startTestSidecar();
    await start(sidecar, { runId: "Order-17" });
    await start(sidecar, { runId: "b", key: "invoice_9" });
    const searches = ["order-1", "INVOICE", "_", "%", "workflow"].map((search) => listed(sidecar, { search }));
    expect(await Promise.all(searches)).toEqual(["Order-17", "b", "b", "", ""]);
  });

  it("reads a long list a stretch at a time, and misses no run at the seam", async () => {
    const storePath = join(scratchFolder(), "store.db");
    const first = await startTestSidecar({ storePath });
    for (const runId of ["x1", "x2", "other"]) await start(first, { runId });
    await first.stop();
    new Sqlite(storePath).exec("update runs set position = 20001 where id = 'other'").close();
    const sidecar = await startTestSidecar({ storePath });
    const { runs, nextPageToken: pageToken } = await sidecar.runs.listRuns({ search: "x" });
    const rest = await sidecar.runs.listRuns({ search: "x", pageToken });
    expect([runs, rest]).toMatchObject([[{ id: "x2" }], { runs: [{ id: "x1" }], nextPageToken: "" }]);
  });

  it("tells those that need attention from the others", async () => {
    const sidecar = await startTestSidecar();
    await start(sidecar, { runId: "fine" });
    await start(sidecar, { runId: "failed" });
    const result = { status: 2 };
    await sidecar.workflows.completeNode({ runId: "failed", nodeId: "n", result });
    const lists = [true, false, undefined].map((needsAttention) => listed(sidecar, { needsAttention }));
    expect(await Promise.all(lists)).toEqual(["failed", "fine", "failed,fine"]);
  });
});

describe("a run's definition", () => {
  it("is a workflow's document, nodes and edges", async () => {
    const sidecar = await startTestSidecar();
    const document = documentAround("action");
    await start(sidecar, { runId: "r", workflow: inline(document) });
    expect(await sidecar.runs.getRunDefinition({ runId: "r" })).toMatchObject({
      document,
      nodes: [{ type: "start" }, { id: "n", type: "action", subject: "work" }, { type: "end" }],
      edges: [{ targetId: "n" }, { sourceId: "n" }],
    });
    expect(await refused(sidecar.runs.getRunDefinition({ runId: "x" }))).toBe("NotFound RUN_NOT_FOUND");
  });

  it("is a TxFlow's document and steps", async () => {
    const { txflows, runs } = await startChainSidecar();
    await txflows.startTxFlow({ flow: inline(paymentFlow()), executionId: "e" });
    const definition = await runs.getRunDefinition({ runId: "e" });
    expect(definition).toMatchObject({ document: paymentFlow(), nodes: [{ id: "pay", type: "step" }] });
  });
});

describe("the chain's tip", () => {
  it("is the backend's, or a refusal that says why there is none", async () => {
    const { txflows, devnet } = await startChainSidecar();
    devnet.pauseBlocks();
    const { hash } = devnet.makeBlocks(2);
    const expected = { network: "devnet", tip: { hash }, slotLength: { seconds: 1n } };
    expect(await txflows.getChainTip({})).toMatchObject(expected);
    devnet.faults.startOutage({ calls: ["tip"] });
    expect(await refused(txflows.getChainTip({}))).toBe("Unavailable CHAIN_UNAVAILABLE");
    const chainless = await startTestSidecar();
    expect(await refused(chainless.txflows.getChainTip({}))).toBe("FailedPrecondition TXFLOW_NO_CHAIN_BACKEND");
  });
});
