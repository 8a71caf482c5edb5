import { expect, it, vi } from "vitest";
import { ChainError } from "../../../src/core/ports/chain.js";
import { guardNetwork } from "../../../src/runtime/chain/network-guard.js";
import { documentAround, inline, refused } from "../../api/support.js";
import { tempStorePath } from "../../support/runtime.js";
import { startTestSidecar } from "../../support/sidecar.js";
import { testStore } from "../../support/stores.js";

const TIP = { hash: "ab".repeat(32), height: 1, slot: 1 };

/** With no network, it is down. */
function backendOn(network) {
  return {
    network,
    async info() {
      if (!this.network) throw new ChainError("network", "connection refused");
      return { network: this.network, slotLengthMs: 1_000, authoritativeAbsence: false };
    },
    tip: vi.fn(async () => TIP),
    submit: vi.fn(async () => ({ kind: "accepted" })),
  };
}

async function storeOn(network, { hasRun = true } = {}) {
  const storePath = await testStore(tempStorePath());
  const sidecar = await startTestSidecar({ storePath, chain: backendOn(network) });
  if (hasRun) await sidecar.workflows.startWorkflow({ workflow: inline(documentAround("human-task")) });
  await sidecar.stop();
  return storePath;
}

it("refuses to start on a backend of another network, and still starts on its own or on none", async () => {
  const storePath = await storeOn("preprod");
  await expect(startTestSidecar({ storePath, chain: backendOn("mainnet") })).rejects.toMatchObject({
    code: "STORE_OTHER_NETWORK",
    message: expect.stringContaining("belongs to the network preprod, but the backend is on mainnet"),
  });
  for (const chain of [backendOn("preprod"), undefined]) await (await startTestSidecar({ storePath, chain })).stop();
});

it("lets a store that has no run yet take another network", async () => {
  const storePath = await storeOn("preview", { hasRun: false });
  const { txflows } = await startTestSidecar({ storePath, chain: backendOn("preprod") });
  expect(await txflows.getChainTip({})).toMatchObject({ network: "preprod" });
});

it("starts while the backend is down, and refuses it if it comes up on another network", async () => {
  const chain = backendOn(undefined);
  const { txflows, errors } = await startTestSidecar({ storePath: await storeOn("preprod"), chain });
  chain.network = "mainnet";
  expect(await refused(txflows.getChainTip({}))).toBe("Unavailable CHAIN_UNAVAILABLE");
  await expect(txflows.getChainTip({})).rejects.toThrow("belongs to the network preprod");
  expect(errors).toHaveLength(1);
  chain.network = "preprod";
  expect(await txflows.getChainTip({})).toMatchObject({ network: "preprod" });
});

it("neither reads from nor sends to a backend that has not named the store's network", async () => {
  const backend = backendOn(undefined);
  const chain = guardNetwork(backend, { bindNetwork: async () => "preprod" }, { error() {} });
  for (const network of [undefined, "mainnet"]) {
    backend.network = network;
    await expect(chain.tip()).rejects.toBeInstanceOf(ChainError);
    expect((await chain.submit("00")).kind).toBe("busy");
  }
  expect([backend.tip.mock.calls, backend.submit.mock.calls]).toEqual([[], []]);
  backend.network = "preprod";
  expect([await chain.tip(), (await chain.submit("00")).kind]).toEqual([TIP, "accepted"]);
});
