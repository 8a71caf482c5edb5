import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { attach, connect } from "@sideflow/sdk";
import { describe, expect, it, onTestFinished } from "vitest";
import { formatAddress } from "../../src/api/address.js";
import { Gate } from "../../src/api/gate.js";
import { listenGrpc } from "../../src/api/grpc-listener.js";
import { hostService } from "../../src/api/services/host.js";
import { HostChain } from "../../src/host/host-chain.js";
import { HostHub } from "../../src/host/hub.js";
import { chainProviderFor } from "../support/chain-provider.js";
import { chainSuite } from "../support/chain-suite.js";
import { FakeClock } from "../support/fake-clock.js";
import { attachRawHost } from "../support/raw-host.js";
import { clientsFor } from "../support/sidecar.js";

async function serve() {
  const clock = new FakeClock();
  const log = { info() {}, warn() {}, error() {} };
  const hub = new HostHub({ clock, log, newId: randomUUID });
  const listener = await listenGrpc({ host: "127.0.0.1", port: 0 }, [hostService(hub)], { gate: new Gate(), log });
  onTestFinished(async () => {
    const closed = listener.close();
    listener.destroy();
    await closed;
  });
  return { clock, address: formatAddress(listener.address), chain: new HostChain(hub.switchboard, clock, randomUUID) };
}

chainSuite("A host's chain provider", async (devnet) => {
  const { address, chain } = await serve();
  const sideflow = connect(address, { warn() {} });
  await attach(sideflow, { chain: chainProviderFor(devnet) }).id();
  return { chain, close: () => sideflow.close() };
});

describe("a chain provider that fails", () => {
  it("gives a timeout when none attaches, and turns a submit away unsent", async () => {
    const { chain, clock } = await serve();
    const tip = chain.tip().catch((error) => error);
    await clock.advance(30_000);
    expect(await tip).toMatchObject({ name: "ChainError", kind: "timeout" });
    expect((await chain.submit("00")).kind).toBe("busy");
  });

  it("takes a read to another provider, but never a submit", async () => {
    const { chain, address } = await serve();
    const { hosts } = clientsFor(address);
    const first = await attachRawHost(hosts, { chainProvider: true });
    const [submitted, spender] = [chain.submit("00"), chain.spenderOf({ txHash: "ab".repeat(32), outputIndex: 0 })];
    await first.next();
    await first.next();
    const second = await attachRawHost(hosts, { chainProvider: true });
    first.drop();
    await second.answer(await second.next(), { case: "chain", value: { response: { case: "spenderOf", value: "" } } });
    expect(await spender).toBeUndefined();
    expect((await submitted).kind).toBe("unknown");
    expect(second.received).toHaveLength(1);
  });

  it("refuses a malformed answer by naming the field", async () => {
    const { chain, address } = await serve();
    const host = await attachRawHost(clientsFor(address).hosts, { chainProvider: true });
    const tip = chain.tip().catch((error) => error);
    await host.answer(await host.next(), {
      case: "chain",
      value: { response: { case: "tip", value: { hash: "xyz" } } },
    });
    expect((await tip).message).toMatch(/hash is not 32 bytes/);
  });
});

describe("a wallet's history", () => {
  const [HASH, CBOR] = ["ab".repeat(32), "84a0"];
  const range = { fromHeight: 3, sinceMs: 1_000, through: { hash: HASH, height: 9, slot: 90 } };
  const input = { txHash: HASH, outputIndex: 1, address: "addr", amounts: [{ unit: "lovelace", quantity: 5n }] };

  function attachProvider(address, backend) {
    const sideflow = connect(address, { warn() {} });
    onTestFinished(() => sideflow.close());
    return attach(sideflow, { chain: chainProviderFor({ tip: async () => range.through, ...backend }) }).id();
  }

  it("is unavailable from a provider that lacks it, which is asked nothing", async () => {
    const { chain, address } = await serve();
    const host = await attachRawHost(clientsFor(address).hosts, { chainProvider: true });
    expect(await chain.history.list("addr", range)).toEqual({ kind: "unavailable" });
    expect(host.received).toEqual([]);
  });

  it("waits for a provider before it says so, and then asks only those that have it", async () => {
    const { chain, address } = await serve();
    const history = {
      list: async (wallet, asked) =>
        isDeepStrictEqual([wallet, asked], ["addr", range]) ? { kind: "listed", txHashes: [HASH] } : { kind: "behind" },
      cbor: async (txHash) => (txHash === HASH ? CBOR : undefined),
      inputs: async () => [input],
    };
    const listed = chain.history.list("addr", range);
    await attachProvider(address, { history });
    expect(await listed).toEqual({ kind: "listed", txHashes: [HASH] });
    await attachRawHost(clientsFor(address).hosts, { chainProvider: true, maxConcurrent: 1_000 });
    expect(await chain.history.list("addr", { ...range, fromHeight: 4 })).toEqual({ kind: "behind" });
    expect([await chain.history.cbor(HASH), await chain.history.cbor("00")]).toEqual([CBOR, undefined]);
    expect(await chain.history.inputs(HASH)).toEqual([input]);
  });

  it("is not switched off unseen by a provider that has only a part of it", async () => {
    const sideflow = connect((await serve()).address);
    onTestFinished(() => sideflow.close());
    const chain = { listHistory() {}, transactionCbor() {} };
    expect(() => attach(sideflow, { chain })).toThrow("lacks transactionInputs");
  });
});
