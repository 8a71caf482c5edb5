import { encode, Tagged } from "cborg";
import { describe, expect, it, onTestFinished } from "vitest";
import { addressToBytes } from "../../src/cardano/address-bytes.js";
import { SCRIPT_LANGUAGES, scriptHash } from "../../src/cardano/output-cbor.js";
import { fromHex, toHex } from "../../src/cardano/raw-cbor.js";
import { ChainError } from "../../src/core/ports/chain.js";
import { accountAddress, describeAccount } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { DEVNET_PARAMETERS, SAFE_ZONE_SLOTS } from "../../src/devnet/parameters.js";
import { FakeClock } from "./fake-clock.js";
import { ADA, plainAddress, rawTransaction } from "./raw-transaction.js";
import { FAILS, PASSES, scriptSpend } from "./script-spend.js";

const [ALICE, SHOP] = [accountAddress("alice"), plainAddress("shop")];
const NO_SUCH_HASH = "ab".repeat(32);

function outputCarrying({ language, cbor }) {
  const item = language === "native" ? fromHex(cbor) : encode(fromHex(cbor));
  const script = Uint8Array.of(0x82, SCRIPT_LANGUAGES.indexOf(language), ...item);
  return new Map([
    [0, addressToBytes(SHOP)],
    [1, 5n * ADA],
    [3, new Tagged(24, script)],
  ]);
}

/**
 * What every `Chain` must do. `reach(devnet)` resolves to `{chain, close}`, where `chain` is the backend under test with
 * that devnet behind it. It must pass failures on at once, without waiting to try again.
 *
 * `lacks` names what the server behind it cannot do. The suite then asks for the safe answer in place of the exact one.
 */
export function chainSuite(name, reach, { lacks = [] } = {}) {
  const has = (ability) => !lacks.includes(ability);
  const waiting = { kind: has("mempool") ? "inMempool" : "absent" };

  async function start(options) {
    const devnet = new Devnet({ clock: new FakeClock(), ...options });
    const { chain, close } = await reach(devnet);
    onTestFinished(close);
    const [coin] = await chain.utxosAt(ALICE);
    const pay = (input = coin, fields = {}) => rawTransaction({ inputs: [input], pay: [[SHOP, 5n * ADA]], ...fields });
    return { devnet, chain, coin, pay };
  }

  describe(`${name}, as a chain`, () => {
    it("names its network, and gives exact parameters and the tip", async () => {
      const { devnet, chain } = await start();
      devnet.advanceSlots(7);
      const { hash } = devnet.makeBlocks(3);
      const { slotZeroMs, safeZoneSlots, ...info } = await chain.info();
      const { protocolVersion, ...parameters } = await chain.parameters();
      const network = has("genesis") ? "devnet" : "testnet-unknown";
      expect(info).toEqual({ network, slotLengthMs: 1_000, authoritativeAbsence: false });
      expect(parameters).toEqual({ ...DEVNET_PARAMETERS, protocolVersion: undefined });
      expect(safeZoneSlots).toBe(has("genesis") ? SAFE_ZONE_SLOTS : undefined);
      // A backend need not know these, but must not get them wrong.
      expect([undefined, devnet.timing.zeroTimeMs]).toContain(slotZeroMs);
      expect([undefined, 10]).toContain(protocolVersion);
      expect(await chain.tip()).toEqual({ hash, height: 3, slot: 7 });
    });

    it("shows a million ada for an account, and nothing for what it has never seen", async () => {
      const { chain, coin } = await start();
      expect(coin.amounts).toEqual([{ unit: "lovelace", quantity: 1_000_000n * ADA }]);
      expect(await chain.utxosAt(SHOP)).toEqual([]);
      expect(
        await chain.utxosByRef([
          { txHash: NO_SUCH_HASH, outputIndex: 0 },
          { ...coin, outputIndex: 1 },
        ]),
      ).toEqual([]);
      expect(await chain.spenderOf({ txHash: NO_SUCH_HASH, outputIndex: 0 })).toBeUndefined();
      expect(await chain.script("ab".repeat(28))).toBeUndefined();
      expect(await chain.observe(NO_SUCH_HASH)).toEqual({ kind: "absent" });
    });

    it("reports tokens above 2^53, datums and reference scripts exactly", async () => {
      const { devnet, chain } = await start();
      const [unit, quantity] = [`${"cd".repeat(28)}01`, 2n ** 63n - 1n];
      const [{ txHash }] = devnet.seed.outputs([
        { address: SHOP, lovelace: ADA, tokens: { [unit]: quantity } },
        { address: SHOP, lovelace: ADA, datumHash: NO_SUCH_HASH },
        { address: SHOP, lovelace: ADA, inlineDatum: "d8799f01ff", referenceScript: PASSES.plutusV3 },
      ]);
      const common = { txHash, address: SHOP, amounts: [{ unit: "lovelace", quantity: ADA }] };
      const expected = [
        { ...common, outputIndex: 0, amounts: [...common.amounts, { unit, quantity }] },
        { ...common, outputIndex: 1, datumHash: NO_SUCH_HASH },
        { ...common, outputIndex: 2, inlineDatum: "d8799f01ff", referenceScriptHash: scriptHash(PASSES.plutusV3) },
      ];
      expect(await chain.utxosAt(SHOP)).toEqual(expected);
      expect(await chain.utxosByRef([...expected, expected[0]])).toEqual(expected);
    });

    it.each([0, 99, 100, 101, 200, 750])("lists each of %i outputs once", async (count) => {
      const { devnet, chain } = await start();
      const utxos = devnet.seed.outputs(Array(count).fill({ address: SHOP, lovelace: ADA }));
      expect(await chain.utxosAt(SHOP)).toEqual(utxos);
    });

    it("gives scripts of every language by hash", async () => {
      const { devnet, chain } = await start();
      const signature = [0, fromHex("ee".repeat(28))];
      const nested = [
        1,
        [
          [2, [signature, [4, 10]]],
          [3, 1, [signature, [5, 2 ** 40]]],
        ],
      ];
      const scripts = [
        describeAccount("policy://a").script,
        { language: "native", cbor: toHex(encode(nested)) },
        ...Object.values(PASSES),
      ];
      if (has("scriptIndex"))
        devnet.seed.outputs(scripts.map((referenceScript) => ({ address: SHOP, lovelace: ADA, referenceScript })));
      else {
        // Such a backend finds a script in the transaction that made an output which it has listed.
        const input = devnet.fund(ALICE, BigInt(5 * scripts.length + 1) * ADA);
        await chain.submit(rawTransaction({ inputs: [input], body: { 1: scripts.map(outputCarrying) } }).cbor);
        devnet.makeBlocks();
        await chain.utxosAt(SHOP);
      }
      for (const script of scripts) expect(await chain.script(scriptHash(script))).toEqual(script);
    });

    it("shows a transaction's effects only once it is in a block", async () => {
      const { devnet, chain, coin, pay } = await start();
      const tx = pay();
      expect(await chain.submit(tx.cbor)).toEqual({ kind: "accepted", txHash: tx.hash });
      expect(await chain.observe(tx.hash)).toEqual(waiting);
      expect(await chain.utxosAt(SHOP)).toEqual([]);
      expect(await chain.utxosByRef([coin, tx.change])).toEqual([coin]);
      expect(await chain.spenderOf(coin)).toBeUndefined();

      const block = devnet.makeBlocks();
      expect(await chain.observe(tx.hash)).toEqual({ kind: "inBlock", block, valid: true });
      expect(await chain.utxosAt(SHOP)).toEqual([tx.outputs[0]]);
      expect(await chain.utxosByRef([coin, tx.change])).toEqual([tx.change]);
      expect(await chain.spenderOf(coin)).toBe(has("spenders") ? tx.hash : undefined);
    });

    it("takes a child of a waiting transaction, but not before its parent", async () => {
      const { devnet, chain, pay } = await start();
      const parent = pay();
      const child = pay(parent.change);
      expect((await chain.submit(child.cbor)).kind).toBe("unknown");
      for (const tx of [parent, child]) expect((await chain.submit(tx.cbor)).kind).toBe("accepted");
      devnet.makeBlocks();
      const sought = has("blockLists") ? undefined : async () => [parent.hash, NO_SUCH_HASH, child.hash];
      expect((await chain.readBlocks(1, 1, sought))[0].txHashes).toEqual([parent.hash, child.hash]);
    });

    it("answers unknown to a repeat, even an expired one, and to a spend of inputs that are gone", async () => {
      const { devnet, chain, coin, pay } = await start();
      const tx = pay(coin, { validToSlot: 10 });
      const rival = pay(coin, { feeLovelace: 2n * ADA });
      const partRival = rawTransaction({ inputs: [devnet.fund(ALICE, 9n * ADA), coin] });
      const kinds = () => Promise.all([tx, rival, partRival].map(async ({ cbor }) => (await chain.submit(cbor)).kind));
      await chain.submit(tx.cbor);
      expect(await kinds()).toEqual([has("repeatRefusal") ? "unknown" : "accepted", "unknown", "unknown"]);
      devnet.makeBlocks();
      devnet.advanceSlots(20);
      expect(await kinds()).toEqual(["unknown", "unknown", "unknown"]);
    });

    it("rejects what the ledger refuses, with the reason", async () => {
      const { chain, coin, pay } = await start();
      const rejected = (pattern) =>
        has("verdicts")
          ? { kind: "rejected", reason: expect.stringMatching(pattern) }
          : { kind: "unknown", reason: expect.any(String) };
      expect(await chain.submit(pay(coin, { feeLovelace: 1n }).cbor)).toEqual(rejected(/fee/i));
      expect(await chain.submit(pay(coin, { scopes: ["stake"] }).cbor)).toEqual(rejected(/missing/i));
      expect(await chain.submit(pay(coin, { validToSlot: 0 }).cbor)).toEqual(rejected(/validity/i));
      expect(await chain.submit("84a0")).toEqual(rejected(/DeserialiseFailure/));
    });

    it("is busy while the mempool is full", async () => {
      const { devnet, chain, pay } = await start({ mempoolBytes: 300 });
      const first = pay();
      const second = pay(first.change);
      await chain.submit(first.cbor);
      expect((await chain.submit(second.cbor)).kind).toBe(has("busy") ? "busy" : "unknown");
      devnet.makeBlocks();
      expect((await chain.submit(second.cbor)).kind).toBe("accepted");
    });

    it.each([
      [true, waiting.kind],
      [false, "absent"],
    ])("answers unknown when the reply is lost (taken: %s)", async (taken, kind) => {
      const { devnet, chain, pay } = await start();
      devnet.faults.loseNextReply({ taken });
      expect((await chain.submit(pay().cbor)).kind).toBe("unknown");
      expect(await chain.observe(pay().hash)).toEqual({ kind });
    });

    it("reads linked blocks from any height, up to the limit or the tip", async () => {
      const { devnet, chain } = await start();
      const tip = devnet.makeBlocks(230);
      const blocks = await chain.readBlocks(0, 1_000);
      expect(blocks.map(({ height }) => height)).toEqual([...Array(231).keys()]);
      expect(blocks.map(({ previousHash }) => previousHash)).toEqual([
        undefined,
        ...blocks.slice(0, -1).map(({ hash }) => hash),
      ]);
      expect(blocks.at(-1)).toMatchObject({ ...tip, txHashes: [] });
      for (const [from, limit] of [
        [1, 1],
        [2, 150],
        [230, 5],
        [231, 5],
        [999, 5],
        [0, 0],
      ]) {
        expect(await chain.readBlocks(from, limit)).toEqual(blocks.slice(from, from + limit));
      }
    });

    it("shows a rollback as other hashes, and as inputs that are unspent again", async () => {
      const { devnet, chain, coin, pay } = await start();
      await chain.submit(pay().cbor);
      devnet.makeBlocks(2);
      const before = await chain.readBlocks(0, 3, [pay().hash]);
      expect(before[1].txHashes).toEqual([pay().hash]);
      devnet.rollback(2, "drop");
      devnet.makeBlocks(2);
      const after = await chain.readBlocks(0, 3);
      expect(after.map(({ hash }, height) => hash === before[height].hash)).toEqual([true, false, false]);
      expect(await chain.observe(pay().hash)).toEqual({ kind: "absent" });
      expect(await chain.utxosAt(ALICE)).toEqual([coin]);
      expect(await chain.spenderOf(coin)).toBeUndefined();
    });

    it.runIf(has("lag"))("shows blocks ahead of an index that lags", async () => {
      const { devnet, chain, coin, pay } = await start();
      devnet.lagIndex(2);
      await chain.submit(pay().cbor);
      devnet.makeBlocks(2);
      expect((await chain.readBlocks(1, 1))[0].txHashes).toEqual([pay().hash]);
      expect(await chain.observe(pay().hash)).toEqual({ kind: "absent" });
      expect(await chain.utxosAt(ALICE)).toEqual([coin]);
      devnet.makeBlocks();
      expect((await chain.observe(pay().hash)).kind).toBe("inBlock");
    });

    /** Three payments of Alice's, in blocks 1, 2 and 5 and ten seconds apart, and then three empty blocks. */
    async function startWithHistory(context) {
      const { devnet, chain, coin, pay } = await start();
      if (!chain.history) context.skip();
      const txs = [];
      for (const blocks of [1, 3, 4]) {
        txs.push(pay(txs.at(-1)?.change));
        await chain.submit(txs.at(-1).cbor);
        devnet.advanceSlots(10);
        devnet.makeBlocks(blocks);
      }
      const list = async (address, range) =>
        chain.history.list(address, { fromHeight: 0, sinceMs: 0, through: await chain.tip(), ...range });
      const listed = (...wanted) => ({ kind: "listed", txHashes: wanted.map(({ hash }) => hash) });
      return { devnet, chain, coin, pay, txs, list, listed };
    }

    it("lists what a wallet has paid and received, from a height and from a time", async (context) => {
      const { devnet, txs, list, listed } = await startWithHistory(context);
      expect(await list(ALICE)).toEqual(listed(...txs));
      expect(await list(SHOP, { fromHeight: 2 })).toEqual(listed(txs[1], txs[2]));
      expect(await list(ALICE, { sinceMs: devnet.timing.zeroTimeMs + 25_000 })).toEqual(listed(txs[2]));
      expect(await list(ALICE, { fromHeight: 6 })).toEqual(listed());
      expect(await list(plainAddress("nobody"))).toEqual(listed());
    });

    it("gives a listed transaction's bytes and spent inputs, until it is rolled back", async (context) => {
      const { devnet, chain, coin, txs, list, listed } = await startWithHistory(context);
      expect(await chain.history.cbor(txs[0].hash)).toBe(txs[0].cbor);
      expect(await chain.history.inputs(txs[0].hash)).toEqual([coin]);
      devnet.rollback(4, "drop");
      expect(await chain.history.cbor(txs[2].hash)).toBeUndefined();
      expect(await list(ALICE)).toEqual(listed(txs[0], txs[1]));
    });

    it.runIf(has("lag"))(
      "says that a history is behind until the index has the tip's transactions",
      async (context) => {
        const { devnet, chain, pay, txs, list, listed } = await startWithHistory(context);
        const late = pay(txs[2].change);
        expect(await list(ALICE)).toEqual(listed(...txs));
        devnet.lagIndex(3);
        await chain.submit(late.cbor);
        for (let blocks = 0; blocks < 3; blocks++) {
          devnet.makeBlocks();
          expect(await list(ALICE)).toEqual({ kind: "behind" });
        }
        devnet.makeBlocks();
        expect(await list(ALICE)).toEqual(listed(...txs, late));
      },
    );

    it("gives whole blocks with their messages and failed scripts, or says that it cannot", async (context) => {
      const { devnet, chain, pay, txs } = await startWithHistory(context);
      const late = [pay(txs[2].change, { message: ["invoice 7"] }), scriptSpend(devnet, FAILS, { valid: false })];
      for (const { cbor } of late) await chain.submit(cbor);
      devnet.makeBlocks();
      const blocks = await chain.history.wholeBlocks?.(2, 100);
      if (!has("blockLists") || !chain.history.wholeBlocks) return expect(blocks).toBeUndefined();
      const expected = [[txs[1]], [], [], [txs[2]], [], [], [], late];
      expect(blocks.map(({ txCbors }) => txCbors)).toEqual(expected.map((held) => held.map(({ cbor }) => cbor)));
      expect(blocks.at(-1)).toMatchObject({ ...(await chain.tip()), previousHash: blocks.at(-2).hash });
    });

    it("prices a script that passes, and says so of one that fails", async () => {
      const { devnet, chain } = await start();
      const evaluate = (tx) => chain.evaluate(tx.cbor, [tx.locked, tx.collateral]);
      expect(await evaluate(scriptSpend(devnet, PASSES.plutusV3, { units: [0, 0] }))).toEqual({
        kind: "evaluated",
        // The start costs 100 of each, and each of the machine's four steps 100 and 16,000.
        costs: [{ purpose: "spend", index: 0, units: { memory: 500n, steps: 64_100n } }],
      });
      expect(await evaluate(scriptSpend(devnet, FAILS))).toEqual({
        kind: "failed",
        reason: expect.stringMatching(/error/i),
      });
    });

    it.each([true, false])("makes the collateral return only if the script failed (valid: %s)", async (valid) => {
      const { devnet, chain } = await start();
      const script = valid ? PASSES.plutusV3 : FAILS;
      const tx = scriptSpend(devnet, script, { valid });
      expect(await chain.submit(tx.cbor)).toEqual({ kind: "accepted", txHash: tx.hash });
      const block = devnet.makeBlocks();
      const collateralReturn = { ...tx.change, outputIndex: 1, amounts: [{ unit: "lovelace", quantity: 15n * ADA }] };
      const unspent = () => chain.utxosByRef([tx.locked, tx.collateral, tx.change, collateralReturn]);
      expect(await chain.observe(tx.hash)).toEqual({ kind: "inBlock", block, valid });
      expect(await chain.script(scriptHash(script))).toEqual(has("scriptIndex") ? script : undefined);
      expect(await unspent()).toEqual(valid ? [tx.collateral, tx.change] : [tx.locked, collateralReturn]);

      await chain.submit(rawTransaction({ inputs: [valid ? tx.change : collateralReturn] }).cbor);
      devnet.makeBlocks();
      expect(await unspent()).toEqual([valid ? tx.collateral : tx.locked]);
    });

    it("throws ChainError from reads during an outage, while a submit answers unknown", async () => {
      const { devnet, chain, coin, pay } = await start();
      devnet.faults.startOutage();
      const reads = [
        () => chain.parameters(),
        () => chain.tip(),
        () => chain.utxosAt(ALICE),
        () => chain.utxosByRef([coin]),
        () => chain.spenderOf(coin),
        ...(has("scriptIndex") ? [() => chain.script("ab".repeat(28))] : []),
        () => chain.observe(NO_SUCH_HASH),
        () => chain.readBlocks(0, 1),
        () => chain.evaluate(pay().cbor, [coin]),
      ];
      for (const read of reads) {
        await expect(read()).rejects.toSatisfy((error) => error instanceof ChainError && error.kind === "network");
      }
      expect((await chain.submit(pay().cbor)).kind).toBe("unknown");
      devnet.faults.endOutage();
      expect((await chain.submit(pay().cbor)).kind).toBe("accepted");
    });
  });
}
