import { Code, ConnectError } from "@connectrpc/connect";
import { describe, expect, it } from "vitest";
import { addressToBytes } from "../../../src/cardano/address-bytes.js";
import { blake2b256 } from "../../../src/cardano/blake2b.js";
import { toHex } from "../../../src/cardano/raw-cbor.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { ADA, plainAddress, rawTransaction } from "../../support/raw-transaction.js";
import { FAILS, PASSES, scriptSpend } from "../../support/script-spend.js";
import { HABITS, start } from "./servers.js";

const [ALICE, BOB, SHOP] = [accountAddress("alice"), accountAddress("bob"), plainAddress("shop")];

async function world(...changes) {
  const started = await start(changes);
  const { devnet, chain } = started;
  async function land(tx) {
    expect((await devnet.submit(tx.cbor)).kind).toBe("accepted");
    devnet.advanceSlots(10);
    devnet.makeBlocks(2);
    return tx;
  }
  /** Pays all of a new coin away, so that nothing but the input and the signature ties the transaction to its payer. */
  function sweep(from, to) {
    const coin = devnet.fund(accountAddress(from), 9n * ADA);
    return land({ coin, ...rawTransaction({ from, inputs: [coin], body: { 1: [[addressToBytes(to), 8n * ADA]] } }) });
  }
  const list = async (address, range = {}) =>
    chain.history.list(address, { fromHeight: 0, sinceMs: 0, through: await devnet.tip(), ...range });
  return { ...started, land, sweep, list };
}

const listed = (...txs) => ({ kind: "listed", txHashes: txs.map(({ hash }) => hash) });

describe.each(Object.entries(HABITS))("a wallet's history, as %s serves blocks", (_, habits) => {
  it("has its spends and what it was paid, with their bytes and inputs", async () => {
    const { chain, sweep, list } = await world(habits);
    const [spend, other, receipt] = [await sweep("alice", SHOP), await sweep("bob", SHOP), await sweep("bob", ALICE)];
    expect(await list(ALICE)).toEqual(listed(spend, receipt));
    expect(await list(SHOP)).toEqual(listed(spend, other));
    expect(await chain.history.cbor(spend.hash)).toBe(spend.cbor);
    expect(await chain.history.inputs(spend.hash)).toEqual([spend.coin]);
  });

  it("follows a rollback of blocks that it has read", async () => {
    const { devnet, chain, sweep, list } = await world(habits);
    const [kept, undone] = [await sweep("alice", SHOP), await sweep("alice", SHOP)];
    expect(await list(ALICE)).toEqual(listed(kept, undone));
    devnet.rollback(2, "drop");
    const replacement = await sweep("alice", BOB);
    expect(await list(ALICE)).toEqual(listed(kept, replacement));
    expect(await chain.history.cbor(undone.hash)).toBeUndefined();
  });

  it("begins at the height or the time that is asked for", async () => {
    const { devnet, sweep, list } = await world(habits);
    await sweep("alice", SHOP);
    for (let slot = 0; slot < 40; slot++) {
      devnet.advanceSlots(1);
      devnet.makeBlocks();
    }
    const { height } = await devnet.tip();
    const spends = [await sweep("alice", SHOP), await sweep("alice", SHOP), await sweep("alice", SHOP)];
    const sinceMs = devnet.timing.zeroTimeMs + devnet.blocks.at(height + 1).slot * 1_000 + 500;
    expect(await list(ALICE, { sinceMs })).toEqual(listed(...spends));
    expect(await list(ALICE, { fromHeight: height + 1 })).toEqual(listed(...spends));
    expect(await list(ALICE, { fromHeight: height + 2 })).toEqual(listed(...spends.slice(1)));
  });
});

describe("a wallet's history", () => {
  it("has a spend from a script's address, and collateral that was lost", async () => {
    const { devnet, chain, land, list } = await world();
    const unlock = await land(scriptSpend(devnet, PASSES.plutusV3));
    const failed = await land(scriptSpend(devnet, FAILS, { valid: false }));
    expect((await list(unlock.locked.address)).txHashes).toContain(unlock.hash);
    expect(await list(ALICE)).toEqual(listed(unlock, failed));
    expect(await chain.history.inputs(failed.hash)).toEqual([failed.locked, failed.collateral]);
  });

  it("reads the blocks once, however many wallets ask", async () => {
    const { devnet, calls, sweep, list } = await world();
    await sweep("alice", SHOP);
    devnet.makeBlocks(250);
    await Promise.all(Array.from({ length: 10 }, (_, index) => list(plainAddress(`${index}`))));
    expect(calls.filter((call) => call === "dumpHistory").length).toBeLessThanOrEqual(5);
  });

  it("is behind until the server has the tip that was asked for, and has indexed what is listed", async () => {
    const { devnet, sweep, list } = await world();
    expect(await list(ALICE, { through: { hash: "ab".repeat(32), height: 1, slot: 1 } })).toEqual({ kind: "behind" });
    devnet.lagIndex(2);
    const spend = await sweep("alice", SHOP);
    expect(await list(ALICE)).toEqual({ kind: "behind" });
    devnet.makeBlocks();
    expect(await list(ALICE)).toEqual(listed(spend));
  });

  it("is unavailable from a server that has let the blocks go", async () => {
    const pruned = (own) => ({
      dumpHistory: (request) =>
        own.dumpHistory({ ...request, startToken: request.startToken ?? { hash: [], height: 3n } }),
    });
    const { sweep, list } = await world(pruned);
    for (const _ of [1, 2, 3]) await sweep("alice", SHOP);
    expect(await list(ALICE)).toEqual({ kind: "unavailable" });
  });

  it("leaves out an input that cannot be resolved only if it cannot be the wallet's", async () => {
    const noSeeds = (own) => ({
      readTx(request) {
        const reply = own.readTx(request);
        if (reply.tx.blockRef.height === 0n) throw new ConnectError("pruned", Code.NotFound);
        return reply;
      },
    });
    const { chain, sweep, list } = await world(noSeeds);
    const [spend, receipt] = [await sweep("alice", SHOP), await sweep("bob", ALICE)];
    await list(ALICE);
    expect(await chain.history.inputs(receipt.hash)).toEqual([]);
    await expect(chain.history.inputs(spend.hash)).rejects.toThrow(`lacks ${spend.coin.txHash}`);
  });

  it("resolves an input that a private network's genesis made", async () => {
    const funded = (own) => ({
      async readGenesis() {
        const reply = await own.readGenesis();
        reply.config.value.initialFunds = {
          [toHex(addressToBytes(ALICE))]: { bigInt: { case: "int", value: 9n * ADA } },
        };
        return reply;
      },
      readTx: ({ hash }) =>
        toHex(hash) === spend.hash ? { tx: { nativeBytes: Buffer.from(spend.cbor, "hex"), blockRef: {} } } : {},
    });
    const amounts = [{ unit: "lovelace", quantity: 9n * ADA }];
    const coin = { txHash: blake2b256(addressToBytes(ALICE)), outputIndex: 0, address: ALICE, amounts };
    const spend = rawTransaction({ inputs: [coin] });
    const { chain } = await world(funded);
    expect(await chain.history.inputs(spend.hash)).toEqual([coin]);
  });
});
