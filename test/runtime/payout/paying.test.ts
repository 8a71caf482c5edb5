import { expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { cancelOf } from "../../../src/payout/payout.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { DEPTH, items, openWorld, TREASURY } from "./world.js";

const refusal = (code) => expect.objectContaining({ code });
const refusing = async () => ({ kind: "refused", reason: "not today" });
const waiting = (world) => world.devnet.truth.waiting().map(({ hash }) => hash);

test("a transaction is filled until the next payment would not fit", async () => {
  const world = await openWorld({ maxTxBytes: 16_384 });
  const id = await world.pay(items(250));
  const [first, ...rest] = world.devnet.truth.waiting();
  expect([16_384 - first.cbor.length / 2 < 65 + 8, rest.length]).toEqual([true, 1]);
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
});

test("batches chain 41 deep before any block, though the payer has a spending identity and the policy is narrow", async () => {
  const catalog = [{ ref: TREASURY, capabilities: ["SPEND", "SIGN"], spendingIdentity: "treasury" }];
  const narrow = { strictSettings: true, requireValidityInterval: true, maxRetryAttempts: 2, allowedModes: ["BATCH"] };
  const world = await openWorld({ maxTxBytes: 410, catalog, policy: { ...DEFAULT_POLICY, ...narrow } });
  const id = await world.pay(items(41));
  const chain = world.devnet.truth.waiting();
  expect(chain.slice(1).map(({ inputs }) => inputs[0].txHash)).toEqual(chain.slice(0, 40).map(({ hash }) => hash));
  const next = await world.pay(items(1), { key: "next" });
  expect(await world.waits(next)).toMatchObject([{ kind: "FUNDS" }]);
  expect([await world.finish(id), await world.finish(next)]).toEqual(["COMPLETED", "COMPLETED"]);
});

test("a wallet of small coins pays in smaller batches", async () => {
  const world = await openWorld({ maxTxBytes: 900 });
  const address = accountAddress("dusty");
  world.attach(undefined, "account://dusty");
  const utxosAt = world.devnet.utxosAt.bind(world.devnet);
  world.devnet.utxosAt = async (at) => (await utxosAt(at)).filter(({ amounts }) => amounts[0].quantity < 10n ** 9n);
  world.devnet.seed.outputs(Array(40).fill({ address, lovelace: 1_200_000n }));
  const id = await world.pay(items(12), { fromRef: "account://dusty" });
  expect(await world.finish(id)).toBe("COMPLETED");
  expect(await world.events(id)).not.toContain("BATCH_UNPAID");
  await world.expectLedgerToAgree(id);
});

test("a full mempool holds new batches back, and each body is signed once", async () => {
  const world = await openWorld({ devnet: { mempoolBytes: 1_200 } });
  const id = await world.pay(items(24));
  await world.process.advance(20_000);
  expect([waiting(world).length, world.signed.length]).toEqual([2, 3]);
  expect([await world.finish(id), world.signed.length]).toEqual(["COMPLETED", 6]);
  expect(await world.payouts.execute(id, await world.digest(id))).toBe(false);
  await world.expectLedgerToAgree(id);
});

test("no receipt is given above the settlement depth, and after a rollback the same bytes are sent again", async () => {
  const world = await openWorld();
  const id = await world.pay(items(10));
  await world.tick(DEPTH);
  expect(await world.counts(id)).toEqual({ PENDING: 10 });
  const rolledBack = world.devnet.rollback(DEPTH, "drop");
  expect(await world.finish(id)).toBe("COMPLETED");
  expect([world.signed, world.devnet.truth.transactions().map(({ hash }) => hash)]).toEqual([rolledBack, rolledBack]);
  await world.expectLedgerToAgree(id);
});

test("items move to a new batch only once a rival's spend is at the settlement depth", async () => {
  const world = await openWorld();
  const id = await world.pay(items(10));
  await world.rivalSpend();
  await world.tick(DEPTH);
  expect(world.signed).toHaveLength(3);
  expect([await world.finish(id), world.signed.length]).toEqual(["COMPLETED", 6]);
  expect(await world.process.store.listRuns({ states: ["RECOVERY_REQUIRED"] }, 1e9, 9)).toEqual([]);
  await expect(world.engine.resume(`${id}/batch-1`, {})).rejects.toEqual(refusal("PAYOUT_BATCH"));
  await world.expectLedgerToAgree(id);
});

test("a cancel stops new batches and lists what is live, which can be retried only once it is settled unpaid", async () => {
  const world = await openWorld({ devnet: { mempoolBytes: 1_200 } });
  const id = await world.pay(items(20));
  expect(await world.engine.cancel(id, {})).toBe("REQUESTED");
  await world.tick();
  expect((await world.waits(id)).map(({ transactionHash }) => transactionHash)).toEqual(world.signed);
  expect(await world.counts(id)).toEqual({ PENDING: 12, CANCELLED: 8 });
  await expect(world.payouts.retry(id, ["item-9"])).rejects.toEqual(refusal("PAYOUT_ITEM_NOT_RETRYABLE"));
  await world.expireAll();
  expect([await world.finish(id), await world.counts(id)]).toEqual(["CANCELLED", { PAID: 8, CANCELLED: 12 }]);
  await expect(world.payouts.retry(id, ["item-9", "item-0"])).rejects.toEqual(refusal("PAYOUT_ITEM_NOT_RETRYABLE"));
  await expect(world.payouts.retry(id, ["nobody"])).rejects.toEqual(refusal("PAYOUT_ITEM_NOT_FOUND"));
  for (const _ of [1, 2]) await world.payouts.retry(id, ["item-19", "item-9"], { requestId: "once" });
  expect([await world.finish(id), await world.counts(id)]).toEqual([
    "PARTIALLY_COMPLETED",
    { PAID: 10, CANCELLED: 10 },
  ]);
  expect(cancelOf(await world.payouts.get(id))).toBe("The payout was cancelled");
  await world.engine.resume(id, {});
  expect([cancelOf(await world.payouts.get(id)), await world.finish(id)]).toEqual([undefined, "COMPLETED"]);
  await world.expectLedgerToAgree(id);
});

test("items whose transaction expires stay unpaid until the payout is resumed", async () => {
  const world = await openWorld();
  const id = await world.pay(items(6));
  await world.expireAll();
  expect([await world.finish(id), await world.counts(id)]).toEqual(["FAILED", { EXPIRED: 6 }]);
  await world.engine.resume(id, {});
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
});

test("a signer that refuses is not asked again until an operator resumes the payout", async () => {
  const world = await openWorld();
  world.attach(refusing);
  const id = await world.pay(items(6));
  await world.tick(6);
  expect([await world.finish(id), world.signed.length]).toEqual(["RECOVERY_REQUIRED", 1]);
  expect([await world.counts(id), (await world.error(id)).message]).toEqual([
    { RECOVERY_REQUIRED: 4, CANCELLED: 2 },
    expect.stringContaining("not today"),
  ]);
  world.attach();
  await world.engine.resume(id, {});
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
});

test("it says what it waits for while its host is away or its backend is down, and then goes on", async () => {
  const world = await openWorld();
  const id = await world.pay(items(2), { fromRef: "account://late" });
  expect(await world.waits(id)).toMatchObject([{ kind: "HOST", subject: "account://late" }]);
  world.devnet.faults.startOutage({ forMs: 5_000 });
  world.attach(undefined, "account://late");
  await world.settle();
  expect(await world.waits(id)).toMatchObject([{ kind: "CHAIN" }]);
  expect(await world.finish(id)).toBe("COMPLETED");
});

test("receipts can be listed by state, a page at a time, at every stage of a payout", async () => {
  const world = await openWorld({ devnet: { mempoolBytes: 1_200 } });
  const seen = new Set();
  async function expectFiltersToAgree(id) {
    const all = await world.receipts(id);
    for (const { state } of all) seen.add(state);
    for (const states of [["PENDING"], ["PAID"], ["EXPIRED"], ["RECOVERY_REQUIRED"], ["CANCELLED", "PAID", "PAID"]]) {
      const wanted = all.filter(({ state }) => states.includes(state));
      const page = await world.payouts.receipts(id, 0, 3, states);
      const rest = await world.payouts.receipts(id, page.at(-1)?.position ?? 0, 1_000, states);
      expect([page, rest]).toEqual([wanted.slice(0, 3), wanted.slice(3)]);
    }
  }
  const id = await world.seal(items(20));
  const stages = [
    async () => {},
    async () => world.payouts.execute(id, await world.digest(id)),
    () => world.tick(),
    () => world.expireAll(),
    async () => {
      world.attach(refusing);
      await world.engine.resume(id, {});
      await world.tick(6);
    },
  ];
  for (const stage of stages) {
    await stage();
    await world.settle();
    await expectFiltersToAgree(id);
  }
  const unexecuted = await world.seal(items(5), { key: "other" });
  await world.engine.cancel(unexecuted, {});
  await expectFiltersToAgree(unexecuted);
  expect(seen.size).toBe(5);
});
