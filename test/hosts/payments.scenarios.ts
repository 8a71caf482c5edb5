import { ErrorCategory } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { sideflow } from "../cli/support.js";
import { SERVE_ON_HOST_CHAIN, startChainRelay } from "./support/chain-relay.js";
import { paymentStep, txFlow } from "./support/documents.js";
import { ADDRESSES, SECRET } from "./support/keys.js";
import { KITS } from "./support/kits.js";
import { attachHost } from "./support/programs.js";
import { DEV, startSidecar } from "./support/sidecar.js";

describe.each(KITS)("$name: payments", (kit) => {
  it("describes and signs with plain and extended keys, and passes on a refusal", async () => {
    const sidecar = await startSidecar(DEV);
    const host = await attachHost(kit, sidecar);
    const paid = await sidecar.runTxFlow(txFlow(["plain", "extended"].map((id) => paymentStep(id, `account://${id}`))));
    expect(paid.error).toBeUndefined();
    expect(paid.steps.map(({ producedUtxos }) => producedUtxos.map(({ address }) => address))).toEqual([
      [ADDRESSES.supplier, ADDRESSES.plain],
      [ADDRESSES.supplier, ADDRESSES.extended],
    ]);
    expect(host.lines("signing")).toEqual(
      paid.steps.map((step) => `${paid.id} ${step.stepId} ${step.transactionHash}`),
    );

    const refused = await sidecar.runTxFlow(txFlow([paymentStep("pay", "account://refusing")]));
    expect(refused.state).toBe("FAILED");
    expect(refused.error).toMatchObject({
      category: ErrorCategory.SIGN,
      message: expect.stringContaining("over the limit"),
    });
  });

  it("provides the chain, and gives a secret again after the sidecar is killed", async () => {
    const relay = await startChainRelay();
    const sidecar = await startSidecar(SERVE_ON_HOST_CHAIN);
    const host = await attachHost(kit, sidecar, relay.url);
    const memo = { type: "metadata", metadata: { 674: "${{ inputs.memo }}" } };
    const steps = [
      paymentStep("first", "account://plain"),
      paymentStep("second", "account://plain", { intents: [memo] }),
    ];

    // With no blocks the first step cannot be confirmed, so the second is still to be built at the crash.
    relay.chain.pauseBlocks();
    const runId = await sidecar.startTxFlow(txFlow(steps, { memo: { type: "string", sensitive: true } }), {
      bindingsJson: JSON.stringify({ memo: SECRET }),
      secureBindingRefs: { memo: "secret://memo" },
    });
    await expect.poll(() => relay.submitted).not.toHaveLength(0);
    await sidecar.process.stop("SIGKILL");
    relay.chain.resumeBlocks();
    await sidecar.start();

    const run = await sidecar.ended(runId);
    expect(run.error).toBeUndefined();
    expect(host.lines("resolving")).toContain("secret://memo");
    expect(relay.submitted.at(-1)).toContain(Buffer.from(SECRET).toString("hex"));
    const received = await relay.chain.utxosAt(ADDRESSES.supplier);
    expect(received.map(({ txHash }) => txHash).sort()).toEqual(run.steps.map((step) => step.transactionHash).sort());
  });

  it("tells a wallet's history, from which a restored store adopts the payment that it has forgotten", async () => {
    const relay = await startChainRelay();
    const sidecar = await startSidecar(SERVE_ON_HOST_CHAIN);
    await attachHost(kit, sidecar, relay.url);
    const pay = async () => {
      const runId = await sidecar.startTxFlow(txFlow([paymentStep("pay", "account://plain")]), {
        keyNamespace: "shop",
        key: "17",
      });
      return (await sidecar.ended(runId)).steps[0].transactionHash;
    };
    const backup = `${sidecar.store}.backup`;
    expect(await sideflow(`backup ${backup} --grpc ${sidecar.address}`)).toMatchObject({ status: 0 });
    const paid = await pay();
    await sidecar.process.stop("SIGKILL");
    expect(await sideflow(`restore ${backup} --store ${sidecar.store}`)).toMatchObject({ status: 0 });
    await sidecar.start();

    expect(await pay()).toBe(paid);
    expect(await relay.chain.utxosAt(ADDRESSES.supplier)).toMatchObject([{ txHash: paid }]);
  });
});
