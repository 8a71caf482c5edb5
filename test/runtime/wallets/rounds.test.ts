import { describe, expect, it } from "vitest";
import { quantityOf, sumOf } from "../../../src/core/chain/amounts.js";
import { Aborter } from "../../../src/core/signal.js";
import { accountWitness, devnetSigner } from "../../../src/devnet/accounts.js";
import { readBalance } from "../../../src/runtime/books/balance.js";
import { readStatement } from "../../../src/runtime/books/statement.js";
import { summarizeWallet } from "../../../src/runtime/chain/wallet-summary.js";
import { addWitness, listWaitingBodies } from "../../../src/runtime/wallets/offline-signing.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { VAULT, VAULT_ADDRESS, vaultEntry } from "../../support/vault.js";
import { flow, payment, step } from "../execution/world.js";
import { DEPTH, item, items, TOKEN } from "../payout/world.js";
import { openQueueWorld } from "../queue/world.js";
import { snapshotOf } from "../restore/snapshots.js";

const HOUR_MS = 3_600_000;
const FROM_VAULT = { fromRef: VAULT };

/** Ada's host signs, Bob's is away, and Cy's key is offline. A transaction holds about four payments. */
async function openVault({ coins = 1, ...options } = {}) {
  const world = await openQueueWorld({ wallets: [vaultEntry()], maxTxBytes: 760, ...options });
  for (let coin = 0; coin < coins; coin++) world.devnet.fund(VAULT_ADDRESS, 100_000_000n);
  await world.tick(DEPTH + 1);
  world.attach(devnetSigner.sign, "account://ada");
  const context = () => world.engine.executions.context;
  const bodies = async (id) => {
    await world.settle();
    return (await listWaitingBodies(context(), id)).bodies;
  };
  const hashes = async (id) => (await bodies(id)).map(({ transactionHash }) => transactionHash);
  async function signOffline(id, txHashes) {
    for (const txHash of txHashes ?? (await hashes(id))) {
      await addWitness(context(), id, accountWitness("cy", "payment", txHash));
      await world.settle();
    }
  }
  return Object.assign(world, { context, bodies, hashes, signOffline });
}

const landed = (world) => world.devnet.truth.transactions().map(({ hash }) => hash);

describe("a payout from a multisig wallet", () => {
  it("presents all its batches at once from a single coin, and sends them in order however they are signed", async () => {
    const world = await openVault();
    const id = await world.pay(items(10), FROM_VAULT);
    const hashes = await world.hashes(id);
    expect([hashes.length, world.signed]).toEqual([(await world.preview(id)).transactionCount, hashes]);
    expect(hashes.length).toBeGreaterThan(2);
    expect((await world.waits(id)).map(({ kind, description }) => [kind, description])).toEqual(
      hashes.map((_, index) => [
        "SIGNATURES",
        expect.stringMatching(
          `^batch ${index + 1} to get signatures from 2 of .* until .*; signed: account://ada; missing`,
        ),
      ]),
    );
    await world.signOffline(id, hashes.slice(1).reverse());
    await world.tick(2);
    expect([landed(world), (await world.record(id)).needsAttention]).toEqual([[], false]);
    await world.signOffline(id);
    expect([await world.finish(id), landed(world)]).toEqual(["COMPLETED", hashes]);
    await world.expectLedgerToAgree(id);
  });

  it("holds one coin and no spending identity, so that a TxFlow and the queue pay meanwhile", async () => {
    const catalog = [{ ref: VAULT, capabilities: ["SPEND", "SIGN"], spendingIdentity: "vault" }];
    const world = await openVault({ coins: 2, catalog });
    const id = await world.pay(items(10), FROM_VAULT);
    const document = flow([step("pay", VAULT, { intents: [payment("supplier", 5_000_000)] })]);
    await world.engine.executions.start({ source: { document }, bindings: new Map(), executionId: "flow" });
    await world.signOffline("flow");
    const queued = await world.send(item(99), FROM_VAULT);
    const [{ validToSlot }] = await world.bodies(queued);
    expect(validToSlot - (await world.devnet.tip()).slot).toBe(DEFAULT_POLICY.defaultValidityWindowMs / 1_000);
    await world.signOffline(queued);
    expect([await world.finish("flow"), await world.outcomes([queued])]).toEqual(["COMPLETED", ["PAID"]]);
    await world.signOffline(id);
    expect(await world.finish(id)).toBe("COMPLETED");
  });

  it.each([true, false])(
    "keeps its bodies and witnesses over a restart, with resumeAfterRestart %s",
    async (goesOn) => {
      const world = await openVault({ onDisk: true, resumeAfterRestart: goesOn });
      const id = await world.pay(items(6), FROM_VAULT);
      const hashes = await world.hashes(id);
      await world.restart();
      await world.tick(5);
      await world.signOffline(id, hashes);
      expect([await world.finish(id), landed(world)]).toEqual(["COMPLETED", hashes]);
    },
  );

  it("ends when its window closes, and a resume presents a new round", async () => {
    const world = await openVault();
    const id = await world.pay(items(6), { ...FROM_VAULT, windowMs: 6 * HOUR_MS });
    const hashes = await world.hashes(id);
    await world.expireAll();
    expect(await world.hashes(id)).toEqual(hashes);
    world.devnet.advanceSlots(6 * 3_600);
    expect([await world.finish(id), await world.counts(id)]).toEqual(["FAILED", { EXPIRED: 6 }]);
    expect((await world.record(id)).needsAttention).toBe(true);
    await world.engine.resume(id);
    await world.signOffline(id);
    expect(await world.finish(id)).toBe("COMPLETED");
    await world.expectLedgerToAgree(id);
  });

  it("keeps its items pending after a cancel, and counts a body that its signers send themselves", async () => {
    const world = await openVault();
    const id = await world.pay(items(6), FROM_VAULT);
    const [{ cborHex, transactionHash }] = await world.bodies(id);
    await world.engine.cancel(id);
    await world.tick(DEPTH + 2);
    expect(await world.counts(id)).toEqual({ PENDING: 6 });
    await expect(world.payouts.retry(id, ["item-0"])).rejects.toMatchObject({ code: "PAYOUT_ITEM_NOT_RETRYABLE" });
    const witnesses = ["ada", "cy"].map((name) => accountWitness(name, "payment", transactionHash));
    await world.devnet.submit((await world.context().builder.assemble(cborHex, witnesses, [], 2)).signedCbor);
    await world.tick();
    await world.expireAll();
    const { PAID, CANCELLED } = await world.counts(id);
    expect([PAID + CANCELLED, landed(world)]).toEqual([6, [transactionHash]]);
    await world.expectLedgerToAgree(id);
  });

  it("takes up the same bodies when a cancel is followed by a resume", async () => {
    const world = await openVault();
    const id = await world.pay(items(6), FROM_VAULT);
    await world.engine.cancel(id);
    await world.engine.resume(id);
    await world.tick();
    const hashes = await world.hashes(id);
    expect(hashes).toEqual(world.signed);
    await world.signOffline(id);
    expect([await world.finish(id), landed(world)]).toEqual(["COMPLETED", hashes]);
  });

  it("needs an operator once too many have refused, and goes on with the same body", async () => {
    const refusing = await openVault();
    for (const name of ["ada", "bob"])
      refusing.attach(async () => ({ kind: "refused", reason: "Not today" }), `account://${name}`);
    const stuck = await refusing.pay(items(2), FROM_VAULT);
    expect([await refusing.finish(stuck), (await refusing.error(stuck)).message]).toEqual([
      "RECOVERY_REQUIRED",
      expect.stringContaining("can no longer get enough signatures"),
    ]);
    refusing.attach(devnetSigner.sign, "account://bob");
    await refusing.engine.resume(stuck);
    await refusing.tick();
    await refusing.signOffline(stuck);
    expect([await refusing.finish(stuck), landed(refusing)]).toEqual(["COMPLETED", [refusing.signed[0]]]);
  });

  it("refuses a window above maxValidity, and another window under the same key", async () => {
    const world = await openVault();
    await expect(world.draft({ ...FROM_VAULT, windowMs: 25 * HOUR_MS })).rejects.toMatchObject({
      code: "PAYOUT_WINDOW_TOO_LONG",
      message: expect.stringMatching(/The window is 25h, but the setting maxValidity .* only 24h/),
    });
    const id = await world.draft({ ...FROM_VAULT, windowMs: 24 * HOUR_MS });
    expect(await world.draft(FROM_VAULT)).toBe(id);
    await expect(world.draft({ ...FROM_VAULT, windowMs: HOUR_MS })).rejects.toMatchObject({
      code: "PAYOUT_KEY_CONFLICT",
    });
  });
});

describe("a queued payment whose body expires unsigned", () => {
  it("is cancelled if that was asked, while the others need attention and share a new body with those that came since", async () => {
    const world = await openVault();
    const [dropped, kept] = await world.sendAll(items(2), FROM_VAULT);
    const hashes = await world.hashes(dropped);
    expect([hashes.length, await world.hashes(kept)]).toEqual([1, hashes]);
    const late = await world.send(item(2), FROM_VAULT);
    await world.engine.cancel(dropped);
    await world.expireAll();
    expect((await world.view(dropped)).state).toBe("CANCELLED");
    expect((await world.record(kept)).attention.own.code).toBe("TXFLOW_SIGNATURES_OVERDUE");
    await world.signOffline(kept);
    expect(await world.outcomes([dropped, kept, late])).toEqual(["PAYMENT_CANCELLED", "PAID", "PAID"]);
    expect([world.sizes(), (await world.record(kept)).needsAttention]).toEqual([[2], false]);
  });

  it("is not paid after a cancel when its one signer comes back", async () => {
    const world = await openQueueWorld();
    let isBack = false;
    world.attach(async (request) => (isBack ? devnetSigner.sign(request) : { kind: "unavailable", reason: "Locked" }));
    const id = await world.send(item(0));
    await world.tick();
    await world.engine.cancel(id);
    expect((await world.view(id)).liveAttempts).toHaveLength(1);
    await world.expireAll();
    isBack = true;
    expect(await world.outcomes([id])).toEqual(["PAYMENT_CANCELLED"]);
  });
});

describe("a multisig wallet with a daily cap", () => {
  const CAP = 20_000_000n;
  const CAPPED = { wallets: [vaultEntry(undefined, { maxPerDay: { lovelace: CAP } })] };
  const balanceOf = (world) => readBalance(world.context(), VAULT_ADDRESS);
  const capLeft = async (world) => quantityOf((await balanceOf(world)).capLeft, "lovelace");

  it("counts a cancelled payout's bodies until they have expired", async () => {
    const world = await openVault(CAPPED);
    await world.engine.cancel(await world.pay(items(6), FROM_VAULT));
    await world.tick(DEPTH + 2);
    await expect(world.send(item(9, 10_000_000n), FROM_VAULT)).rejects.toMatchObject({ code: "WALLET_MAX_PER_DAY" });
    await world.expireAll();
    expect(await capLeft(world)).toBe(CAP);
  });

  it.each(["before they were sent", "while they waited for a key"])(
    "pays a payout and a payment once, and counts them, after a restore from %s",
    async (moment) => {
      const world = await openVault({ onDisk: true, coins: 2, ...CAPPED });
      const send = async () => [await world.pay(items(6), FROM_VAULT), await world.send(item(9), FROM_VAULT)];
      if (moment.startsWith("while")) await send();
      const restore = await snapshotOf(world);
      world.attach(devnetSigner.sign, "account://ada");
      const ids = await send();
      for (const id of ids) await world.signOffline(id);
      for (const id of ids) await world.finish(id);
      const [hashes, left] = [landed(world), await capLeft(world)];

      await restore({ isAnnounced: true });
      const [payout, queued] = await send();
      expect([await world.finish(payout), await world.outcomes([queued])]).toEqual(["COMPLETED", ["PAID"]]);
      expect([landed(world), await capLeft(world)]).toEqual([hashes, left]);
    },
  );

  it("has a statement that adds up in each unit, whichever way it pays", async () => {
    const world = await openVault(CAPPED);
    world.devnet.fund(VAULT_ADDRESS, 5_000_000n, { [TOKEN]: 10n });
    await world.tick(DEPTH + 1);
    const { held: before } = await balanceOf(world);
    const gold = (quantity) => ({ unit: TOKEN, quantity });
    const intent = payment("supplier", 2_000_000);
    const document = flow([step("pay", VAULT, { intents: [{ ...intent, amounts: [...intent.amounts, gold(1)] }] })]);
    const payers = [
      async () => {
        await world.engine.executions.start({ source: { document }, bindings: new Map(), executionId: "flow" });
        return "flow";
      },
      () => world.pay([item(0, 2_000_000n, gold(2n))], FROM_VAULT),
      () => world.send(item(1, 2_000_000n, gold(3n)), FROM_VAULT),
    ];
    const ids = [];
    for (const pay of payers) {
      ids.push(await pay());
      await world.signOffline(ids.at(-1));
      await world.finish(ids.at(-1));
    }
    const lines = [];
    const always = { sinceMs: 0, untilMs: Infinity };
    for await (const some of readStatement(world.context(), VAULT_ADDRESS, always, new Aborter())) lines.push(...some);
    expect(lines.map(({ runId, itemId, amounts }) => [runId, itemId, quantityOf(amounts, TOKEN)])).toEqual([
      [ids[0], undefined, -1n],
      [ids[1], "item-0", -2n],
      [ids[2], "item-1", -3n],
    ]);
    const moved = lines.flatMap(({ amounts, feeLovelace }) => [
      ...amounts,
      { unit: "lovelace", quantity: -feeLovelace },
    ]);
    expect((await balanceOf(world)).held).toEqual(sumOf([...before, ...moved]));
    expect(await capLeft(world)).toBe(CAP + quantityOf(sumOf(moved), "lovelace"));
  });
});

it("gives a multisig wallet's address and funds with no host", async () => {
  const world = await openVault();
  const summary = await summarizeWallet(world.context(), VAULT, new AbortController().signal);
  expect(summary).toMatchObject({ address: VAULT_ADDRESS, lovelace: 100_000_000n });
});
