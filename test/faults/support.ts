import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Code } from "@connectrpc/connect";
import { createSigner, errorDetail } from "@sideflow/sdk";
import { fromHex, toHex } from "../../src/cardano/raw-cbor.js";
import { accountAddress, accountWitness } from "../../src/devnet/accounts.js";
import { connectKit } from "../api/support.js";
import { SIDEFLOW, scratchFolder, startProcess, startSideflow } from "../support/process.js";

/** A store and a socket that one sidecar process after another serves, and a client that outlives them. */
export function site({ folder = scratchFolder(), store = join(folder, "store.db"), flags = [], env } = {}) {
  const address = `unix:${join(scratchFolder(), "grpc.sock")}`;
  const serve = [SIDEFLOW, "serve", "--store", store, "--grpc", address, "--http", "127.0.0.1:0", ...flags];
  /** `wrapper` is a command that runs the one after it. */
  function spawn(wrapper = []) {
    const [command, ...args] = [...wrapper, process.execPath, ...serve];
    return startProcess(command, args, { env });
  }
  async function start(wrapper) {
    const started = spawn(wrapper);
    const [, http] = await started.waitFor(/ is ready: .* http=(\S+)\n/);
    return Object.assign(started, { httpUrl: `http://${http}` });
  }
  return { folder, store, address, client: connectKit(address), spawn, start };
}

export const BACKENDS = ["Blockfrost", "UTxO RPC"];

/** A devnet in a process of its own, so that it outlives the sidecar. `flags` point a sidecar at it, by one of `BACKENDS`. */
export async function startDevnet(backend = "Blockfrost") {
  const alsoServed = backend === "UTxO RPC" ? ["--utxorpc", "127.0.0.1:0"] : [];
  const { http, utxorpc } = await startSideflow([
    "devnet",
    "--http",
    "127.0.0.1:0",
    "--block-interval",
    "200ms",
    ...alsoServed,
  ]);
  const url = `http://${http}`;
  return {
    utxorpc,
    flags: [
      "--chain",
      utxorpc ? `utxorpc://${utxorpc}` : url,
      "--chain-requests-per-second",
      "500",
      "--settlement-depth",
      "3",
    ],
    control: (name, body = {}) =>
      fetch(`${url}/devnet/${name}`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      }).then((response) => response.json()),
    /** The lovelace of each output that the ledger has for an address. */
    async paidTo(address) {
      const amounts = [];
      for (let page = 1; amounts.length === (page - 1) * 100; page++) {
        const utxos = await (await fetch(`${url}/addresses/${address}/utxos?page=${page}`)).json();
        amounts.push(...utxos.map(({ amount }) => Number(amount[0].quantity)));
      }
      return amounts;
    },
  };
}

/** Repeats a call, as a careful application does, until the sidecar answers it or refuses it for good. */
export async function answered(call) {
  for (; ; await delay(25)) {
    try {
      return await call({ timeoutMs: 30_000 });
    } catch (error) {
      if (errorDetail(error) && error.code !== Code.Unavailable) throw error;
    }
  }
}

export async function until(read) {
  for (; ; await delay(50)) {
    const value = await answered(read);
    if (value) return value;
  }
}

/** The kit's signer for one of the devnet's accounts. */
export function devnetAccountSigner(name, approve) {
  const { publicKey } = accountWitness(name, "payment", "00");
  const sign = (txHash) => fromHex(accountWitness(name, "payment", toHex(txHash)).signature);
  const keys = { payment: { publicKey: fromHex(publicKey), sign } };
  return createSigner({ network: "testnet", address: accountAddress(name), keys, approve });
}

export const treasurySigner = (approve) => devnetAccountSigner("treasury", approve);
