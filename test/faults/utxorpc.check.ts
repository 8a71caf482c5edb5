import { once } from "node:events";
import { createConnection } from "node:net";
import { createServer } from "node:tls";
import { expect, it, onTestFinished } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { newCertificate } from "../support/certificates.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { Load } from "./load.js";
import { site, startDevnet, until } from "./support.js";

/** TLS in front of a server, as a hosted one has. `cut` breaks every connection, with whatever is on its way. */
async function tlsGateway(address, { cert, key }) {
  const sockets = new Set();
  const server = createServer({ cert, key, ALPNProtocols: ["h2"] }, (outer) => {
    const inner = createConnection(Number(address.split(":")[1]), "127.0.0.1");
    for (const [from, to] of [
      [outer, inner],
      [inner, outer],
    ]) {
      sockets.add(from);
      from
        .on("error", () => {})
        .on("close", () => to.destroy())
        .pipe(to);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    server.close();
    cut();
  });
  return { url: `utxorpc+tls://localhost:${server.address().port}`, cut };
}

it("pays each payment once over TLS, through cut connections, lost replies, rollbacks, lag and an outage", async () => {
  const [devnet, certificate] = [await startDevnet("UTxO RPC"), newCertificate()];
  const gateway = await tlsGateway(devnet.utxorpc, certificate);
  const env = { NODE_EXTRA_CA_CERTS: certificate.certFile, SIDEFLOW_CHAIN_HEADERS: "api-key: hunter2" };
  const { client, start } = site({ flags: ["--chain", gateway.url, "--settlement-depth", "3"], env });
  const sidecar = await start();
  const load = new Load([client]);
  const document = paymentFlow({ confirmation: { min_confirmations: 3, check_interval: "100ms", timeout: "30m" } });
  await client.txflows.registerTxFlow({ document });
  const following = load.follow();
  const faults = [
    ["TRANSACTION_SUBMITTED", gateway.cut],
    ["signing", () => devnet.control("lose-reply")],
    ["TRANSACTION_SUBMITTED", () => devnet.control("outage", { forMs: 700 })],
    ["TRANSACTION_IN_BLOCK", () => devnet.control("rollback", { blocks: 2 })],
    ["signing", () => devnet.control("lag", { blocks: 4 })],
  ];
  for (const [cue, strike] of faults)
    await Promise.race([Promise.all([once(load.cues, cue).then(strike), load.payment()]), following]);
  await load.payout(300);

  await devnet.control("lag", { blocks: 0 });
  await until(async () => (await devnet.control("state")).mempool.length === 0);
  const paid = (await devnet.paidTo(accountAddress("supplier"))).filter((lovelace) => lovelace < 1e9);
  expect(paid.sort((a, b) => a - b)).toEqual(load.payments);
  const { status, stderr } = await sidecar.stop();
  expect([status, stderr.includes("hunter2")]).toEqual([0, false]);
});
