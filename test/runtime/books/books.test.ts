import { EventEmitter, once } from "node:events";
import { expect, test } from "vitest";
import { quantityOf } from "../../../src/core/chain/amounts.js";
import { Aborter } from "../../../src/core/signal.js";
import { accountAddress, devnetSigner } from "../../../src/devnet/accounts.js";
import { addressOf } from "../../../src/runtime/books/address.js";
import { readBalance } from "../../../src/runtime/books/balance.js";
import { find } from "../../../src/runtime/books/find.js";
import { readStatement } from "../../../src/runtime/books/statement.js";
import { Retention } from "../../../src/runtime/retention.js";
import { ADA } from "../../support/raw-transaction.js";
import { openDepositWorld } from "../deposit/world.js";
import { oneStep } from "../execution/world.js";
import { item, recipient, TOKEN, TREASURY } from "../payout/world.js";

const [ADDRESS, SUPPLIER] = [accountAddress("treasury"), accountAddress("supplier")];

async function openBooks(options) {
  const world = await openDepositWorld(options);
  const { context } = world.engine.executions;
  return Object.assign(world, {
    context,
    async balance(address = ADDRESS) {
      const figures = Object.entries(await readBalance(context, address));
      return Object.fromEntries(figures.map(([name, amounts]) => [name, quantityOf(amounts, "lovelace")]));
    },
    async statement(period) {
      const lines = [];
      const whole = { sinceMs: 0, untilMs: Infinity, ...period };
      for await (const some of readStatement(context, ADDRESS, whole, new Aborter())) lines.push(...some);
      return lines;
    },
    find: (text) => find(context, text, 10),
    async startFlow() {
      return (await world.engine.executions.start({ source: { document: oneStep() }, bindings: new Map() })).result
        .executionId;
    },
    async forgetRuns() {
      const retention = new Retention(world.engine.runtime, world.process.store, 1_000, 0);
      void retention.start();
      await world.tick(4);
      retention.stop();
    },
  });
}

test("a balance follows a payment from its signer to its block, however the index lags", async () => {
  const world = await openBooks({ wallets: [{ ref: TREASURY, maxPerDay: { lovelace: 100n * ADA } }] });
  const all = 1_000_000n * ADA;
  const idle = {
    held: all,
    reserved: 0n,
    outgoing: 0n,
    incoming: 0n,
    available: all,
    cap: 100n * ADA,
    capLeft: 100n * ADA,
  };
  expect(await world.balance()).toEqual(idle);

  const signer = new EventEmitter();
  world.attach((request) => once(signer, "willing").then(() => devnetSigner.sign(request)));
  await world.send(item(0, 10n * ADA));
  await world.settle();
  expect(await world.balance()).toMatchObject({ held: all, reserved: all, outgoing: 0n, available: 0n });

  signer.emit("willing");
  world.devnet.lagIndex(2);
  await world.settle();
  const cost = 10n * ADA + world.devnet.truth.waiting()[0].feeLovelace;
  const sent = { ...idle, outgoing: cost, available: all - cost, capLeft: 100n * ADA - cost };
  expect([await world.balance(), (await world.balance(recipient(0))).incoming]).toEqual([sent, 10n * ADA]);
  await world.tick();
  expect(await world.balance()).toEqual(sent);
  world.devnet.lagIndex(0);
  expect(await world.balance()).toEqual({ ...sent, held: all - cost, outgoing: 0n });
});

test("a wallet is named by its reference in any spelling, by its pin, or by its address", async () => {
  const { context } = await openBooks({ wallets: [{ ref: "account://cold", address: SUPPLIER }] });
  const resolve = (written) => addressOf(context, written, new Aborter()).catch(({ code }) => code);
  const written = [
    "ACCOUNT://treasury",
    "account://cold",
    ADDRESS.toUpperCase(),
    "account://absent",
    ADDRESS.slice(0, -1),
  ];
  expect(await Promise.all(written.map(resolve))).toEqual([
    ADDRESS,
    SUPPLIER,
    ADDRESS,
    "WALLET_UNAVAILABLE",
    "WALLET_INVALID",
  ]);
});

test("a statement has every kind of movement with its run and item, and adds up, before and after retention", async () => {
  const world = await openBooks();
  const { truth } = world.devnet;
  world.devnet.fund(ADDRESS, 5n * ADA, { [TOKEN]: 100n });
  const held = () => ["lovelace", TOKEN].map((unit) => truth.balance(ADDRESS, unit));
  const before = held();
  await world.watch("order", 8, { address: ADDRESS });
  await world.customerPays([8, 3], { to: ADDRESS });
  await world.finish("order");
  const depositId = (await world.depositOf("order")).record.id;
  const flowId = await world.startFlow();
  await world.finish(flowId);
  const payoutId = await world.pay([item(0), item(1, 2n * ADA, { unit: TOKEN, quantity: 7n })]);
  await world.finish(payoutId);
  const paymentId = await world.send(item(2));
  await world.tick();

  const expected = [
    [accountAddress("alice"), depositId, undefined],
    [accountAddress("alice"), undefined, undefined],
    [SUPPLIER, flowId, undefined],
    [recipient(0), payoutId, "item-0"],
    [recipient(1), payoutId, "item-1"],
    [recipient(2), paymentId, "item-2"],
  ];
  const lines = await world.statement();
  expect(lines.map(({ counterparty, runId, itemId }) => [counterparty, runId, itemId])).toEqual(expected);
  const amounts = lines.flatMap((line) => [...line.amounts, { unit: "lovelace", quantity: -line.feeLovelace }]);
  expect(["lovelace", TOKEN].map((unit, at) => before[at] + quantityOf(amounts, unit))).toEqual(held());
  expect(await world.statement({ sinceMs: lines[2].timeMs, untilMs: lines[5].timeMs })).toEqual(lines.slice(2, 5));

  await world.finish(paymentId);
  await world.forgetRuns();
  expect(await world.process.store.record(payoutId)).toBeUndefined();
  expect(await world.statement()).toEqual(lines);
});

test("a statement that a rollback overtakes ends in an error", async () => {
  const world = await openBooks();
  await world.customerPays(2, { to: ADDRESS });
  world.devnet.makeBlocks();
  const stream = readStatement(world.context, ADDRESS, { sinceMs: 0, untilMs: Infinity }, new Aborter());
  await stream.next();
  world.devnet.rollback(1, "drop");
  await expect(stream.next()).rejects.toMatchObject({ code: "STATEMENT_ROLLED_BACK" });
});

test.each([
  ["payout", (world) => world.pay([item(0), item(1)]), "item-1", recipient(1), 1],
  ["payment", (world) => world.send(item(1)), "item-1", recipient(1), 0],
  ["execution", (world) => world.startFlow(), undefined, SUPPLIER, 0],
])(
  "a %s is found by its id, address and hash: on its way, paid, and after retention",
  async (kind, pay, itemId, address, outputIndex) => {
    const world = await openBooks();
    const runId = await pay(world);
    await world.settle();
    const [{ hash: txHash }] = world.devnet.truth.waiting();
    async function expectFound(state) {
      const found = { kind, runId, state, txHash, ...(itemId && { itemId, fromRef: TREASURY }) };
      for (const text of [itemId ?? address, ` ${address.toUpperCase()}`])
        expect(await world.find(text)).toMatchObject([{ ...found, address }]);
      expect((await world.find(txHash.toUpperCase())).slice(outputIndex)).toMatchObject([found]);
    }
    await expectFound("PENDING");
    await world.finish(runId);
    await world.untilSettled();
    await expectFound("PAID");
    await world.forgetRuns();
    expect(await world.process.store.record(runId)).toBeUndefined();
    await expectFound("PAID");
    expect(await world.find(ADDRESS)).toEqual([]);
  },
);

test("a limit keeps a recipient's newest items, whether they were queued or in a payout", async () => {
  const world = await openBooks();
  const named = (id) => ({ ...item(1), id });
  await world.finish(await world.send(named("first")));
  await world.finish(await world.pay([named("second")]));
  await world.finish(await world.send(named("third")));
  const newest = await world.process.store.itemsWith("address", recipient(1), 2);
  expect(newest.map(({ entry }) => entry.id)).toEqual(["third", "second"]);
});

test("a TxFlow's transaction that expired is found only by its hash, and a deposit by the hash that paid it", async () => {
  const world = await openBooks();
  world.devnet.hold();
  await world.startFlow();
  await world.settle();
  const [{ hash }] = world.devnet.truth.waiting();
  await world.expireAll();
  expect([await world.find(SUPPLIER), await world.find(hash)]).toMatchObject([
    [],
    [{ state: "EXPIRED", address: SUPPLIER }],
  ]);
  world.devnet.release();
  await world.watch("order", 8);
  await world.process.advance(1);
  const paid = await world.customerPays(8);
  await world.finish("order");
  expect(await world.find(paid.hash)).toMatchObject([
    { kind: "deposit", state: "PAID", outputIndex: 0, amounts: paid.outputs[0].amounts },
  ]);
});
