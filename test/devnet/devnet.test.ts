import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { BLOCK_LIMITS } from "../../src/devnet/parameters.js";
import { chainSuite } from "../support/chain-suite.js";
import { FakeClock } from "../support/fake-clock.js";
import { ADA, plainAddress, rawTransaction } from "../support/raw-transaction.js";
import { PASSES, scriptSpend } from "../support/script-spend.js";

const [ALICE, SHOP] = [accountAddress("alice"), plainAddress("shop")];

chainSuite("The embedded devnet", (devnet) => ({ chain: devnet, close: () => devnet.close() }));

function start(options) {
  const clock = new FakeClock();
  const devnet = new Devnet({ clock, ...options });
  const pay = (input = devnet.fund(ALICE, 10_000n * ADA), fields = {}) =>
    rawTransaction({ inputs: [input], pay: [[SHOP, 5n * ADA]], ...fields });
  const send = async (input, fields) => {
    const tx = pay(input, fields);
    expect(await devnet.submit(tx.cbor)).toEqual({ kind: "accepted", txHash: tx.hash });
    return tx;
  };
  const onChain = () => devnet.truth.transactions().map(({ hash }) => hash);
  const waiting = () => devnet.truth.waiting().map(({ hash }) => hash);
  return { clock, devnet, pay, send, onChain, waiting };
}

describe("blocks and time", () => {
  it("makes a block every interval, with slots that follow the clock, unless paused or closed", async () => {
    const { clock, devnet } = start({ blockIntervalMs: 20 });
    await clock.advance(2_000);
    expect(await devnet.tip()).toMatchObject({ height: 100, slot: 2 });
    devnet.pauseBlocks();
    await clock.advance(1_000);
    devnet.resumeBlocks();
    devnet.resumeBlocks();
    await clock.advance(20);
    devnet.close();
    await clock.advance(1_000);
    expect(await devnet.tip()).toMatchObject({ height: 101, slot: 3 });
  });

  it("takes another slot length, and holds the slot when the clock is set back", () => {
    const { clock, devnet } = start({ slotLengthMs: 100 });
    clock.jump(1_000);
    expect(devnet.makeBlocks().slot).toBe(10);
    clock.jump(-5_000);
    expect(devnet.makeBlocks().slot).toBe(10);
  });

  it("gives the same chain for the same clock and calls", async () => {
    const tips = [];
    for (const { devnet, send } of [start(), start()]) {
      await send();
      devnet.makeBlocks(2);
      tips.push(await devnet.readBlocks(0, 3));
    }
    expect(tips[0]).toEqual(tips[1]);
  });

  it("fills a block to its size limit and leaves the rest for the next", async () => {
    const { devnet, send } = start();
    for (let count = 0; count < 6; count++) await send(undefined, { pay: Array(400).fill([SHOP, 2n * ADA]) });
    devnet.makeBlocks(2);
    const txs = devnet.truth.transactions();
    expect(Math.floor(BLOCK_LIMITS.bytes / txs[0].sizeBytes)).toBe(5);
    expect(txs.map(({ height }) => height)).toEqual([1, 1, 1, 1, 1, 2]);
  });

  it("fills a block to its script budget", async () => {
    const { devnet } = start();
    for (let count = 0; count < 3; count++) {
      await devnet.submit(scriptSpend(devnet, PASSES.plutusV3, { units: [1_000, 8_000_000_000] }).cbor);
    }
    devnet.makeBlocks(2);
    expect(devnet.truth.transactions().map(({ height }) => height)).toEqual([1, 1, 2]);
  });
});

describe("the mempool", () => {
  it("drops a transaction in the slot of its expiry, along with its child", async () => {
    const { clock, devnet, send, onChain } = start();
    const parent = await send(undefined, { validToSlot: 10 });
    const child = await send(parent.change);
    clock.jump(9_999);
    expect(await devnet.observe(child.hash)).toEqual({ kind: "inMempool" });
    clock.jump(1);
    devnet.makeBlocks();
    expect(await devnet.observe(child.hash)).toEqual({ kind: "absent" });
    expect(onChain()).toEqual([]);
  });

  it("holds a transaction and its child out of blocks while others pass", async () => {
    const { devnet, send, onChain } = start();
    const parent = await send();
    const [child, other] = [await send(parent.change), await send()];
    devnet.hold((hash) => hash === parent.hash);
    devnet.makeBlocks(2);
    expect(onChain()).toEqual([other.hash]);
    devnet.release();
    devnet.makeBlocks();
    expect(onChain()).toEqual([other.hash, parent.hash, child.hash]);
  });
});

describe("rollbacks", () => {
  it("returns transactions to the mempool ahead of those that wait", async () => {
    const { devnet, send, onChain, waiting } = start();
    const parent = await send();
    devnet.makeBlocks(3);
    const child = await send(parent.change);
    expect(devnet.rollback(3)).toEqual([parent.hash]);
    expect([onChain(), waiting()]).toEqual([[], [parent.hash, child.hash]]);
    devnet.makeBlocks();
    expect(devnet.truth.balance(SHOP)).toBe(10n * ADA);
  });

  it("brings a dropped transaction back, unless a rival has taken its input", async () => {
    const { devnet, send, onChain } = start();
    const coin = devnet.fund(ALICE, 50n * ADA);
    const [loser, survivor] = [await send(coin), await send()];
    devnet.makeBlocks();
    devnet.rollback(1, "drop");
    const rival = await send(coin, { feeLovelace: 2n * ADA });
    expect(devnet.bringBack(loser.hash).kind).toBe("unknown");
    expect(devnet.bringBack(survivor.hash).kind).toBe("accepted");
    devnet.makeBlocks();
    expect(onChain()).toEqual([rival.hash, survivor.hash]);
  });

  it("keeps what was seeded, and never credits an account twice", async () => {
    const { devnet, send } = start();
    devnet.makeBlocks();
    devnet.fund(SHOP, 3n * ADA);
    await send((await devnet.utxosAt(ALICE))[0]);
    devnet.makeBlocks();
    expect(devnet.truth.balance(ALICE)).toBe(999_994n * ADA);
    devnet.rollback(2, "drop");
    expect([devnet.truth.balance(ALICE), devnet.truth.balance(SHOP)]).toEqual([1_000_000n * ADA, 3n * ADA]);
  });

  it("keeps the index equal to a replay of the blocks, under any mix of controls", async () => {
    const step = fc.tuple(fc.constantFrom("pay", "pay", "blocks", "mempool", "drop", "lag"), fc.nat(3));
    const run = async (steps) => {
      const { devnet, pay } = start();
      const [first] = await devnet.utxosAt(ALICE);
      const coins = [first];
      for (const [action, count] of steps) {
        if (action === "pay") {
          const tx = pay(coins.at(-1 - (count % coins.length)), { feeLovelace: ADA + BigInt(coins.length) });
          if ((await devnet.submit(tx.cbor)).kind === "accepted") coins.push(tx.change);
        } else if (action === "blocks") devnet.makeBlocks(count);
        else if (action === "lag") devnet.lagIndex(count);
        else devnet.rollback(Math.min(count, devnet.blocks.height), action);
      }
      devnet.lagIndex(0);
      const txs = devnet.truth.transactions();
      expect(await devnet.utxosAt(SHOP)).toEqual(txs.map(({ outputs }) => outputs[0]));
      expect(await devnet.utxosAt(ALICE)).toEqual([txs.at(-1)?.outputs[1] ?? first]);
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), run), { seed: 1, numRuns: 40 });
  });
});

describe("faults", () => {
  it("rejects one submit when told to", async () => {
    const { devnet, pay } = start();
    const { cbor } = pay();
    devnet.faults.rejectNextSubmit("FeeTooSmallUTxO");
    expect(await devnet.submit(cbor)).toEqual({ kind: "rejected", reason: "FeeTooSmallUTxO" });
    expect((await devnet.submit(cbor)).kind).toBe("accepted");
  });

  it("limits an outage to some calls, a number of them, or a time", async () => {
    const { clock, devnet } = start();
    devnet.faults.startOutage({ kind: "timeout", calls: ["tip"], times: 1 });
    await devnet.parameters();
    await expect(devnet.tip()).rejects.toMatchObject({ kind: "timeout" });
    await devnet.tip();
    devnet.faults.startOutage({ forMs: 100 });
    await expect(devnet.tip()).rejects.toMatchObject({ kind: "network" });
    clock.jump(100);
    await devnet.tip();
  });

  it("never reports an included transaction absent if absence is authoritative, whatever the lag", async () => {
    const { devnet, send } = start({ authoritativeAbsence: true });
    devnet.lagIndex(5);
    const { hash } = await send();
    devnet.makeBlocks();
    expect((await devnet.info()).authoritativeAbsence).toBe(true);
    expect((await devnet.observe(hash)).kind).toBe("inBlock");
  });
});

describe("bad requests", () => {
  it.each([
    [(devnet) => devnet.rollback(1), "blocks is 1, but must be a whole number from 0 to 0"],
    [(devnet) => devnet.makeBlocks(-1), "count is -1"],
    [(devnet) => devnet.bringBack("ab"), "dropped no transaction ab"],
    [(devnet) => devnet.fund("addr_test1nope", ADA), "is not a payment address"],
    [(devnet) => devnet.fund("addr1vx2fxv2umyhttkxyxp8x0dlpdt3k6cwng5pxj3jhsydzers66hrl8", ADA), "belongs to mainnet"],
    [(devnet) => devnet.fund(SHOP, 0n), "The quantity of lovelace is 0"],
    [(devnet) => devnet.fund(SHOP, ADA, { gold: 1n }), "The unit gold"],
    [(devnet) => devnet.seed.outputs([{ address: SHOP, lovelace: ADA, inlineDatum: "xy" }]), "inlineDatum"],
    [() => start({ blockIntervalMs: 0 }), "blockIntervalMs is 0"],
  ])("are refused by name (%#)", (request, message) => {
    expect(() => request(start().devnet)).toThrow(message);
  });

  it("rejects any damaged transaction without throwing", async () => {
    const { devnet, pay, waiting } = start();
    const bytes = Buffer.from(pay().cbor, "hex");
    const damage = async (position, byte, length) => {
      const damaged = Buffer.from(bytes)
        .fill(byte, position, position + 1)
        .subarray(0, length);
      expect((await devnet.submit(damaged.toString("hex"))).kind).toMatch(/rejected|unknown/);
    };
    const inBody = fc.integer({ min: 1, max: 120 });
    const property = fc.asyncProperty(inBody, fc.nat(255), fc.nat(4 * bytes.length), async (position, byte, length) => {
      if (bytes[position] !== byte) await damage(position, byte, length);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
    expect(waiting()).toEqual([]);
  });
});
