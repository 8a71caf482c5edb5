import { encode } from "cborg";
import { describe, expect, it, onTestFinished } from "vitest";
import { BlockfrostChain } from "../../../src/cardano/blockfrost/blockfrost-chain.js";
import { scriptHash } from "../../../src/cardano/output-cbor.js";
import { fromHex, toHex } from "../../../src/cardano/raw-cbor.js";
import { scalus } from "../../../src/cardano/scalus.js";
import { formatOutputRef } from "../../../src/core/chain/values.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { serveDevnet } from "../../../src/devnet/server.js";
import { chainSuite } from "../../support/chain-suite.js";
import { FakeClock } from "../../support/fake-clock.js";
import { ADA, rawTransaction } from "../../support/raw-transaction.js";
import { PASSES } from "../../support/script-spend.js";
import { HASH, routes, stubbed, TIP } from "./stub.js";

const ALICE = accountAddress("alice");

chainSuite("Blockfrost, served by the devnet", async (devnet) => {
  const server = await serveDevnet(devnet, { port: 0 });
  return { chain: new BlockfrostChain({ url: server.url, backoffMs: 0 }, new FakeClock()), close: server.close };
});

/** A client of a devnet, where `before(path)` runs ahead of each request, and `ignored` is cut from its path. */
async function intercepted(before, options, ignored = /^$/) {
  const devnet = new Devnet({ clock: new FakeClock(), mempoolBytes: 1e6 });
  const server = await serveDevnet(devnet, { port: 0 });
  onTestFinished(server.close);
  const stub = await stubbed(async (path) => {
    await before(path);
    const response = await fetch(server.url + path.replace(ignored, ""));
    return [response.status, await response.json()];
  }, options);
  const spend = async (inputs) => {
    const tx = rawTransaction({ inputs });
    expect((await devnet.submit(tx.cbor)).kind).toBe("accepted");
    return tx;
  };
  const seed = (count) => devnet.seed.outputs(Array(count).fill({ address: ALICE, lovelace: 3n * ADA }));
  return { ...stub, devnet, spend, seed };
}

describe("paging", () => {
  it("gives each of 5,000 outputs once, though blocks spend and add others between pages", async () => {
    const { chain, devnet, requests, spend, seed } = await intercepted(async (path) => {
      if (requests.length % 8 !== 0 || path.includes("desc")) return;
      await spend(doomed.splice(0, 35));
      devnet.makeBlocks();
    });
    const doomed = seed(5_000).filter((_, position) => position % 7 === 0);
    const refs = (await chain.utxosAt(ALICE)).map(formatOutputRef);
    const found = new Set(refs);
    expect(devnet.blocks.height).toBeGreaterThan(5);
    expect(found.size).toBe(refs.length);
    expect(
      devnet.truth
        .utxosAt(ALICE)
        .map(formatOutputRef)
        .filter((ref) => !found.has(ref)),
    ).toEqual([]);
    expect(requests.length).toBeLessThan(70);
  });

  it("starts again if a rollback puts outputs back between pages", async () => {
    const { chain, devnet, spend, seed } = await intercepted((path) => {
      if (path.includes("count=100&page=2&") && devnet.blocks.height === 1) devnet.rollback(1, "drop");
    });
    await spend(seed(400).slice(0, 50));
    devnet.makeBlocks();
    expect(await chain.utxosAt(ALICE)).toEqual(devnet.truth.utxosAt(ALICE));
    expect(devnet.blocks.height).toBe(0);
  });

  it("needs one request for a small wallet", async () => {
    const { chain, requests } = await intercepted(() => {});
    await chain.utxosAt(ALICE);
    expect(requests).toHaveLength(1);
  });
});

describe("reading blocks", () => {
  it("asks for the transactions of no empty block, and for every page of a full one", async () => {
    const { chain, devnet, requests, spend, seed } = await intercepted(() => {});
    devnet.makeBlocks(20);
    for (const utxo of seed(101)) await spend([utxo]);
    devnet.makeBlocks(20);
    expect(await chain.readBlocks(5, 50)).toEqual(await devnet.readBlocks(5, 50));
    expect(requests).toHaveLength(3);
  });

  it.each([2, 3])("gives one fork only if a rollback comes before request %i", async (request) => {
    const { chain, devnet, requests, spend, seed } = await intercepted(() => {
      if (requests.length !== request) return;
      devnet.rollback(100);
      devnet.makeBlocks(110);
    });
    devnet.makeBlocks(120);
    await spend(seed(1));
    devnet.makeBlocks(30);
    expect(await chain.readBlocks(2, 200)).toEqual(await devnet.readBlocks(2, 200));
  });

  it("fails rather than give blocks that do not link", async () => {
    const { chain } = await stubbed(() => [200, [TIP, { ...TIP, height: 8, previous_block: "cd".repeat(32) }]]);
    await expect(chain.readBlocks(7, 2)).rejects.toMatchObject({ kind: "network" });
  });

  it("starts at height 1 on a chain that has no block 0", async () => {
    const { chain } = await stubbed(routes({ "/blocks/1": { ...TIP, height: 1 } }));
    expect(await chain.readBlocks(0, 1)).toEqual([{ hash: HASH, height: 1, slot: 9, txHashes: [] }]);
  });
});

it("does not call a transaction absent for entering a block between two requests, if absence is proof", async () => {
  const { chain, devnet, spend, seed } = await intercepted(
    (path) => path.startsWith("/mempool") && devnet.makeBlocks(),
    {
      authoritativeAbsence: true,
    },
  );
  const { hash } = await spend(seed(1));
  expect((await chain.observe(hash)).kind).toBe("inBlock");
});

it.each([
  ["an older server names no spender", { collateral: false }, []],
  ["its transaction's script failed", { collateral: false, consumed_by_tx: null }, [{ collateral: true }]],
])("does not take an output to be unspent when %s", async (_, fields, inputs) => {
  const output = {
    address: ALICE,
    output_index: 0,
    amount: [],
    data_hash: null,
    inline_datum: null,
    reference_script_hash: null,
  };
  const { chain } = await stubbed(
    routes({
      [`/txs/${HASH}`]: { block: HASH, block_height: 1, slot: 1, valid_contract: false },
      [`/txs/${HASH}/utxos`]: {
        inputs: inputs.map((input) => ({ ...output, tx_hash: HASH, ...input })),
        outputs: [
          { ...output, ...fields },
          {
            ...output,
            output_index: 1,
            collateral: false,
            consumed_by_tx: fields.consumed_by_tx === null ? HASH : undefined,
          },
        ],
      },
    }),
  );
  expect(await chain.utxosByRef([{ txHash: HASH, outputIndex: 0 }])).toEqual([]);
});

describe("scripts", () => {
  const [script, hash] = [PASSES.plutusV2, scriptHash(PASSES.plutusV2)];
  const serving = (type, cbor) =>
    stubbed(routes({ [`/scripts/${hash}`]: { type }, [`/scripts/${hash}/cbor`]: { cbor } }));

  it("unwraps a program that comes wrapped twice", async () => {
    const { chain } = await serving("plutusV2", toHex(encode(fromHex(script.cbor))));
    expect(await chain.script(hash)).toEqual(script);
  });

  it("refuses one that has another hash", async () => {
    const { chain } = await serving("plutusV1", script.cbor);
    await expect(chain.script(hash)).rejects.toThrow("has another hash");
  });
});

describe("networks", () => {
  const genesis = (magic, fields) => ({
    network_magic: magic,
    system_start: 1_000,
    slot_length: 1,
    active_slots_coefficient: 0.05,
    security_param: 10,
    ...fields,
  });

  it.each([
    ["mainnet", 764824073, 129_600],
    ["preprod", 1, 129_600],
    ["preview", 2, 25_920],
  ])(
    "knows %s by its magic or by its tip, and times its slots as Scalus does",
    async (network, magic, safeZoneSlots) => {
      const [slot, timeMs] = [99_000_000, scalus().SlotConfig[network].slotToTime(99_000_000)];
      for (const served of [{ "/genesis": genesis(magic) }, {}]) {
        const { chain } = await stubbed(
          routes({ ...served, "/blocks/latest": { ...TIP, slot, time: timeMs / 1_000 } }),
        );
        const slotZeroMs = timeMs - slot * 1_000;
        expect(await chain.info()).toMatchObject({ network, slotLengthMs: 1_000, slotZeroMs, safeZoneSlots });
      }
    },
  );

  it.each([
    ["says", { "/genesis": genesis(42, { slot_length: 0.2 }) }, "testnet-42", 600],
    ["rounds", { "/genesis": genesis(42) }, "testnet-42", 600],
    ["does not say", {}, "testnet-unknown", undefined],
  ])("times a private network whose server %s how long a slot is", async (_, served, network, safeZoneSlots) => {
    const blocks = {
      "/blocks/1": { ...TIP, slot: 5, time: 1_001 },
      "/blocks/latest": { ...TIP, slot: 500, time: 1_100 },
    };
    const { chain } = await stubbed(routes({ ...served, ...blocks }));
    expect(await chain.info()).toMatchObject({ network, slotLengthMs: 200, slotZeroMs: 1_000_000, safeZoneSlots });
  });

  it("gives no name to a network whose server has no genesis and is still in the Byron era", async () => {
    const blocks = { "/blocks/1": { ...TIP, slot: 1, time: 20 }, "/blocks/latest": { ...TIP, time: 180 } };
    await expect((await stubbed(routes(blocks))).chain.info()).rejects.toThrow("Byron");
  });

  it("notices from the tip that the server has moved to another network", async () => {
    const served = { "/genesis": genesis(42), "/blocks/latest": { ...TIP, time: 1_009 } };
    const { chain } = await stubbed(routes(served));
    await chain.info();
    Object.assign(served, { "/genesis": genesis(43, { system_start: 0 }), "/blocks/latest": TIP });
    await expect(chain.tip()).rejects.toThrow("from testnet-42 to testnet-43");
    expect([(await chain.info()).network, (await chain.tip()).height]).toEqual(["testnet-43", 7]);
  });
});

it("gives the protocol version", async () => {
  expect((await (await intercepted(() => {})).chain.parameters()).protocolVersion).toBe(10);
});

it("lists a history of several pages whole, though a rollback shifts them", async () => {
  const { chain, devnet, spend, seed } = await intercepted(
    (path) => {
      if (path.includes("transactions?count=100&page=2") && devnet.blocks.height === 2) devnet.rollback(1, "drop");
    },
    { burst: 1_000 },
    /&to=\d+/,
  );
  const txHashes = [];
  for (const utxo of seed(101)) txHashes.push((await spend([utxo])).hash);
  const through = devnet.makeBlocks();
  for (const utxo of seed(2)) await spend([utxo]);
  devnet.makeBlocks();
  expect(await chain.history.list(ALICE, { fromHeight: 0, sinceMs: 0, through })).toEqual({ kind: "listed", txHashes });
});
