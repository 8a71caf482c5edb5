import { describe, expect, it, onTestFinished } from "vitest";
import { BlockfrostChain } from "../../../src/cardano/blockfrost/blockfrost-chain.js";
import { faultOf } from "../../../src/cardano/blockfrost/probe.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { chainSuite } from "../../support/chain-suite.js";
import { FakeClock } from "../../support/fake-clock.js";
import { ADA, rawTransaction } from "../../support/raw-transaction.js";
import { imitate, SERVERS } from "./imitations.js";

const ALICE = accountAddress("alice");
const WITHOUT_TRANSACTIONS = { ...SERVERS.Dingo, missing: /\/txs/ };
const RYO = SERVERS["blockfrost-backend-ryo"];

async function reach(devnet, server, overrides) {
  const { options, close } = await imitate(devnet, server);
  const settings = { ...options, backoffMs: 0, burst: 10_000, ...overrides };
  return { chain: new BlockfrostChain(settings, new FakeClock()), close };
}

for (const [name, server] of Object.entries(SERVERS))
  chainSuite(`A stub of ${name}`, (devnet) => reach(devnet, server), { lacks: server.lacks });

/** A chain with one payment, in block 1 of 15. */
async function used(server, overrides) {
  const devnet = new Devnet({ clock: new FakeClock() });
  const tx = rawTransaction({ inputs: [devnet.fund(ALICE, 9n * ADA)] });
  await devnet.submit(tx.cbor);
  const tip = devnet.makeBlocks(15);
  const { chain, close } = await reach(devnet, server, overrides);
  onTestFinished(close);
  return { devnet, chain, tx, range: { fromHeight: 0, sinceMs: 0, through: tip } };
}

describe("the probe", () => {
  it.each([
    ["hosted Blockfrost", []],
    ["Dingo", ["/blocks/{id}/next", "/blocks/{id}/txs", "/blocks/{id}/txs/cbor"]],
    ["Dolos", []],
    ["Yaci Store", ["/genesis"]],
    ["blockfrost-backend-ryo", ["/mempool/{hash}"]],
  ])("finds that %s will do, without %j", async (name, missing) => {
    const routes = await (await used(SERVERS[name])).chain.probe();
    expect(routes.filter(({ state }) => state === "missing").map(({ route }) => route)).toEqual(missing);
    expect(faultOf(routes)).toBeUndefined();
  });

  it.each([
    [/does not serve \/tx\/submit\. Set chainSubmitUrl/, RYO, { submitUrl: undefined }],
    [/does not serve \/blocks\/latest\. Check the URL/, { ...SERVERS.Dolos, missing: /./ }],
    [/does not serve \/blocks\/\{id\}\./, { ...SERVERS.Dolos, missing: /^\/blocks\/(?!latest)/ }],
    [/does not serve \/txs\/\{hash\}\/utxos\./, { ...SERVERS.Dolos, missing: /^\/txs\/\w+\/utxos/ }],
    [/does not serve \/addresses\/\{address\}\/utxos\./, { ...RYO, missing: /^\/addresses\/\w+\/utxos/ }],
    [/does not serve \/tx\/submit\./, { ...SERVERS.Dolos, missing: /submit/, noRoute: [308, {}] }],
    [/does not serve \/blocks\/latest\./, { ...SERVERS.Dolos, missing: /./, noRoute: [301, {}] }],
    [/does not serve \/txs\/\{hash\}\./, WITHOUT_TRANSACTIONS],
  ])("says that the backend %s", async (fault, server, overrides) => {
    expect(faultOf(await (await used(server, overrides)).chain.probe())).toMatch(fault);
  });

  it("takes no route for missing because the index lags, and uses up no fault of the devnet's", async () => {
    const { devnet, chain } = await used(SERVERS["hosted Blockfrost"]);
    const [first, second] = [9n, 8n].map((ada) => rawTransaction({ inputs: [devnet.fund(ALICE, ada * ADA)] }));
    devnet.lagIndex(50);
    await devnet.submit(first.cbor);
    devnet.makeBlocks(15);
    devnet.faults.rejectNextSubmit();
    expect((await chain.probe()).filter(({ state }) => state === "missing")).toEqual([]);
    expect((await chain.submit(second.cbor)).kind).toBe("rejected");
  });
});

it("does not pass a block off as lacking a payment, where the server can neither list nor find it", async () => {
  const { chain, tx } = await used(WITHOUT_TRANSACTIONS);
  await expect(chain.readBlocks(1, 1, [tx.hash])).rejects.toThrow("neither /blocks/{id}/txs nor /txs/{hash}");
});

it("reads on if the server loses /blocks/{id}/next after the probe", async () => {
  let isLost = false;
  const { chain } = await used({ ...SERVERS.Dolos, missing: { test: (path) => isLost && path.includes("/next") } });
  await chain.probe();
  isLost = true;
  expect((await chain.readBlocks(14, 5, [])).map(({ height }) => height)).toEqual([14, 15]);
});

describe("a wallet's history", () => {
  it.each([
    ["404 to its list", { ...SERVERS.Dolos, missing: /\/transactions/ }],
    ["400 to its list", { ...RYO, missing: /\/transactions/ }],
    ["404 for every transaction's bytes", { ...SERVERS.Dolos, missing: /^\/txs\/\w+\/cbor/ }],
  ])("is unavailable, and not empty, from a server that answers %s", async (_, server) => {
    const { chain, range } = await used(server);
    expect(await chain.history.list(ALICE, range)).toEqual({ kind: "unavailable" });
    expect(faultOf(await chain.probe())).toBeUndefined();
  });

  it("does not pass off a transaction whose bytes the server lacks as rolled back", async () => {
    const { chain, tx } = await used({ ...SERVERS.Dolos, missing: /\/cbor/ });
    await expect(chain.history.cbor(tx.hash)).rejects.toThrow("does not give it");
  });

  it("leaves out an input that the server cannot resolve", async () => {
    const unresolved = ({ inputs, ...body }) => ({
      ...body,
      inputs: inputs.map((input) => ({ ...input, address: "", amount: [] })),
    });
    const { chain, tx } = await used({ ...SERVERS.Dolos, read: (_, [status, body]) => [status, unresolved(body)] });
    expect(await chain.history.inputs(tx.hash)).toEqual([]);
  });

  it("is behind until a long run of empty blocks has been walked, which is done once", async () => {
    const { devnet, chain, tx, range } = await used(SERVERS.Dolos);
    const list = (blocks) => chain.history.list(ALICE, { ...range, through: devnet.makeBlocks(blocks) });
    expect(await list(5_100)).toEqual({ kind: "behind" });
    expect(await list(1)).toEqual({ kind: "listed", txHashes: [tx.hash] });
    const before = chain.traffic().requests;
    expect(await list(3)).toEqual({ kind: "listed", txHashes: [tx.hash] });
    expect(chain.traffic().requests - before).toBe(3);
  });
});
