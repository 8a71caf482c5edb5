import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { approveOrder, placeOrder, register } from "../../examples/order-payout/ts/orders.js";
import { ROOT, scratchFolder } from "../support/process.js";
import { paymentStep, txFlow } from "./support/documents.js";
import { ADDRESSES } from "./support/keys.js";
import { KITS } from "./support/kits.js";
import { startProgram } from "./support/programs.js";
import { DEV, startSidecar } from "./support/sidecar.js";

/** Packaging may have to download a language's build plugins. */
const PACKAGE_TIMEOUT_MS = 600_000;

describe.each(KITS)("$name: the order-payout example", { timeout: PACKAGE_TIMEOUT_MS }, (kit) => {
  it("pays an approved order, with the kit installed as a package outside the checkout", async () => {
    const folder = scratchFolder();
    expect((await startProgram([kit.tasks], ["package", folder]).ended).status).toBe(0);
    const run = (name, ...args) => startProgram([join(folder, name)], args, { cwd: folder });

    const sidecar = await startSidecar(DEV);
    const host = run("run-host", sidecar.address, join(folder, "keys"));
    const [, treasury] = await host.waitFor(/The treasury is (addr_test1\w+)/);
    const funding = paymentStep("fund", "account://faucet", { address: treasury, lovelace: 100_000_000 });
    expect((await sidecar.runTxFlow(txFlow([funding]))).state).toBe("COMPLETED");

    await register(sidecar.client, join(ROOT, "examples/order-payout"));
    const order = { orderId: "1001", supplier: ADDRESSES.supplier, lovelace: 25_000_000n };
    const runId = await placeOrder(sidecar.client, order);
    const consumer = run("run-events", sidecar.address, runId);
    await consumer.waitFor(/^\d+ NODE_PARKED approve$/m);
    await approveOrder(sidecar.client, runId, "a test");
    expect(await sidecar.ended(runId)).toMatchObject({ state: "COMPLETED", currentNodeId: "paid" });
    expect(await consumer.ended).toMatchObject({ status: 0, stdout: expect.stringContaining("WORKFLOW_COMPLETED") });

    const { runs } = await sidecar.client.runs.listRuns({ parentRunId: runId });
    const [, pay] = (await sidecar.ended(runs[0].id)).steps;
    expect(pay.producedUtxos[0]).toMatchObject({ address: order.supplier, amounts: [{ quantity: order.lovelace }] });
    expect(host.stdout).toContain(`The staging key signs step pay: ${pay.transactionHash}`);
  });
});
