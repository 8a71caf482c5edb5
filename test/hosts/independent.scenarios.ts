/** Hosts that owe nothing to our kits' logic or to our Cardano libraries. They use the Python kit's tools. */
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SERVE_ON_HOST_CHAIN, startChainRelay } from "./support/chain-relay.js";
import { inSequence, paymentStep, txFlow } from "./support/documents.js";
import { ADDRESSES, writeKeys } from "./support/keys.js";
import { KITS } from "./support/kits.js";
import { attachHost, attachProgram, startProgram } from "./support/programs.js";
import { socketAddress, startSidecar } from "./support/sidecar.js";

const kit = KITS.find(({ name }) => name === "python");
const python = (script, ...args) => startProgram([kit.command[0], `test/hosts/python/${script}`], args);

describe.skipIf(!kit)("independent hosts", () => {
  it.each([
    ["TCP", () => "127.0.0.1:0"],
    ["a Unix socket", socketAddress],
  ])("attaches with nothing but generated code, over %s", async (_, address) => {
    const sidecar = await startSidecar(["serve"], address());
    const runId = await sidecar.startWorkflow(inSequence({ actionType: "greet", inputs: { name: "'Ada'" } }));
    await python("bare_host.py", sidecar.address).waitFor(/^attached /m);
    expect(await sidecar.ended(runId)).toMatchObject({ state: "COMPLETED", context: { greeting: "Hello, Ada" } });
  });

  it("has pycardano decode a transaction, get the same hash, and sign it for the devnet", async () => {
    const relay = await startChainRelay();
    const sidecar = await startSidecar(SERVE_ON_HOST_CHAIN);
    await attachHost(kit, sidecar, relay.url);
    const keyFile = join(writeKeys(), "extended.skey");
    await attachProgram(sidecar, () => python("pycardano_host.py", "sign", sidecar.address, keyFile));

    const memo = { type: "metadata", metadata: { 674: "an invoice" } };
    const run = await sidecar.runTxFlow(txFlow([paymentStep("pay", "account://pycardano", { intents: [memo] })]));
    expect(run.error).toBeUndefined();
    const [{ transactionHash, feeLovelace }] = run.attempts;
    expect(await relay.chain.utxosAt(ADDRESSES.supplier)).toMatchObject([{ txHash: transactionHash }]);

    const { stdout } = await python("pycardano_host.py", "decode", relay.submitted[0]).ended;
    expect(JSON.parse(stdout)).toEqual({
      hash: transactionHash,
      feeLovelace: Number(feeLovelace),
      outputs: [
        { address: ADDRESSES.supplier, lovelace: 5_000_000 },
        { address: ADDRESSES.extended, lovelace: expect.any(Number) },
      ],
      witnesses: 1,
    });
  });
});
