import { randomUUID } from "node:crypto";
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
