import { expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { Retention } from "../../../src/runtime/retention.js";
import { ADA, plainAddress, rawTransaction } from "../../support/raw-transaction.js";
import { FAILS, scriptSpend } from "../../support/script-spend.js";
import { flow, payment, step } from "../execution/world.js";
import { DEPTH, item, TOKEN, TREASURY } from "../payout/world.js";
import { depositWorkflow, openDepositWorld, SHOP } from "./world.js";

test("part payments add up once they are settled, and what came before the run is left out", async () => {
  const world = await openDepositWorld();
  await world.customerPays(50);
  world.devnet.makeBlocks();
  await world.process.advance(1);
  await world.watch("order", 10);
  const first = await world.customerPays(4);
  await world.untilSettled();
  const { record } = await world.depositOf("order");
  expect(await world.waits(record.id)).toMatchObject([
    { kind: "DEPOSIT", description: `6000000 lovelace to be paid to ${SHOP}, and to settle` },
  ]);

  const second = await world.customerPays(7);
  await world.tick(DEPTH);
  expect(await world.standing("order")).toEqual(["WAITING 4"]);
  await world.tick();
  expect(await world.contextOf("order")).toMatchObject({
    receivedLovelace: 11_000_000,
    deposits: [
      { txHash: first.hash, outputIndex: 0, lovelace: 4_000_000, tokens: {}, blockHeight: 2 },
      { txHash: second.hash, outputIndex: 0, lovelace: 7_000_000 },
    ],
  });
  expect(await world.events(record.id)).toEqual([
    "DEPOSIT_STARTED",
    "DEPOSIT_CREDITED",
    "DEPOSIT_CREDITED",
    "DEPOSIT_COMPLETED",
  ]);
});

test("an output goes to a run with its memo, or else to the oldest that has none", async () => {
  const world = await openDepositWorld();
  for (const [id, memo] of [["old"], ["young"], ["named", "invoice 7"], ["other", "invoice 70"]]) {
    await world.watch(id, 5, { memo: memo ?? null });
    await world.process.advance(1);
  }
  await world.customerPays(6, { message: ["Thank you", " invoice 7"] });
  await world.customerPays([7, 2], { message: ["invoice"] });
  await world.untilSettled();
  expect(await world.standing("old", "young", "named", "other")).toEqual([
    "COMPLETED 7",
    "WAITING 2",
    "COMPLETED 6",
    "WAITING",
  ]);
});

test("it waits for the tokens too, and our own payment to another address counts", async () => {
  const world = await openDepositWorld();
  world.devnet.fund(accountAddress("treasury"), 5n * ADA, { [TOKEN]: 100n });
  await world.watch("order", 2, { tokens: { [TOKEN.toUpperCase()]: 30 } });
  await world.customerPays(3);
  await world.untilSettled();
  expect(await world.standing("order")).toEqual(["WAITING 3"]);
  await world.send({ ...item(0, 2n * ADA, { unit: TOKEN, quantity: 31n }), address: SHOP });
  await world.finish("order");
  expect(await world.contextOf("order")).toMatchObject({
    receivedLovelace: 5_000_000,
    receivedTokens: { [TOKEN]: 31 },
  });
});

test("change is no deposit, whoever built the transaction and wherever ours sends it", async () => {
  const world = await openDepositWorld();
  await world.watch("treasury", 1, { address: accountAddress("treasury") });
  await world.watch("elsewhere", 1);
  await world.customerPays(9, { from: "treasury", to: accountAddress("treasury") });
  await world.untilSettled();
  const document = flow([step("pay", TREASURY, { change_address: SHOP, intents: [payment("supplier", 5_000_000)] })]);
  const { result } = await world.engine.executions.start({ source: { document }, bindings: new Map() });
  await world.finish(result.executionId);
  await world.outcomes([await world.send(item(0))]);
  await world.untilSettled();
  expect(world.devnet.truth.utxosAt(SHOP)).toHaveLength(1);
  expect(await world.standing("treasury", "elsewhere")).toEqual(["WAITING", "WAITING"]);
});

test("a transaction whose script failed credits nothing", async () => {
  const world = await openDepositWorld({ maxTxBytes: 16_384 });
  const tx = scriptSpend(world.devnet, FAILS, { valid: false });
  await world.watch("order", 1, { address: tx.change.address });
  expect((await world.devnet.submit(tx.cbor)).kind).toBe("accepted");
  await world.untilSettled();
  expect(await world.standing("order")).toEqual(["WAITING"]);
});

test("a rollback above the settlement depth credits nothing, until the transaction lands again", async () => {
  const world = await openDepositWorld();
  await world.watch("order", 5);
  const { hash } = await world.customerPays(5);
  await world.tick(DEPTH);
  world.devnet.rollback(DEPTH, "drop");
  await world.untilSettled();
  expect(await world.standing("order")).toEqual(["WAITING"]);
  world.devnet.bringBack(hash);
  await world.untilSettled();
  expect(await world.standing("order")).toEqual(["COMPLETED 5"]);
});

test("a deeper rollback asks for a person, and a run that still waits counts the output only once it is back", async () => {
  const world = await openDepositWorld();
  await world.watch("done", 5);
  await world.watch("waiting", 9, { memo: "x" });
  await world.customerPays(5);
  const part = await world.customerPays(4, { message: "x" });
  await world.untilSettled();
  world.devnet.rollback(DEPTH + 2, "drop");
  await world.customerPays(6, { message: "x" });
  await world.tick(DEPTH + 3);
  const causes = () =>
    Promise.all(["done", "waiting"].map(async (id) => (await world.record(id)).attention?.inherited?.code));
  expect(await causes()).toEqual(["DEPOSIT_ROLLED_BACK", "DEPOSIT_ROLLED_BACK"]);
  expect((await world.record("waiting")).state).toBe("WAITING");

  world.devnet.bringBack(part.hash);
  await world.untilSettled();
  expect(await causes()).toEqual(["DEPOSIT_ROLLED_BACK", undefined]);
  expect(await world.contextOf("waiting")).toMatchObject({ receivedLovelace: 10_000_000 });
});

test("a node that is reached late finds what was paid since its run began, even if that is spent again", async () => {
  const world = await openDepositWorld();
  const address = accountAddress("kiosk");
  await world.watch("late", 5, { address, document: depositWorkflow({ after: "PT1M" }) });
  const { outputs } = await world.customerPays([5, 3], { to: address });
  await world.devnet.submit(
    rawTransaction({ from: "kiosk", inputs: outputs.slice(0, 2), pay: [[plainAddress("vault"), 5n * ADA]] }).cbor,
  );
  await world.tick();
  world.devnet.makeBlocks(300);
  await world.process.advance(62_000);
  expect(await world.standing("late")).toEqual(["COMPLETED 5"]);
});

test("an output stays its run's after retention has deleted that", async () => {
  const world = await openDepositWorld();
  await world.watch("first", 5);
  await world.watch("second", 5, { document: depositWorkflow({ after: "PT1M" }) });
  await world.customerPays(5);
  await world.untilSettled();
  const retention = new Retention(world.engine.runtime, world.process.store, 1_000);
  void retention.start();
  await world.process.advance(5_000);
  retention.stop();
  expect(await world.process.store.listRuns({ kind: "deposit" }, 1e9, 9)).toEqual([]);
  await world.process.advance(60_000);
  await world.untilSettled();
  expect(await world.standing("second")).toEqual(["WAITING"]);
});

test.each([
  [{ address: `${SHOP.slice(0, -1)}q` }, /DEPOSIT_INVALID.*is not a payment address/],
  [{ address: "addr1vx2fxv2umyhttkxyxp8x0dlpdt3k6cwng5pxj3jhsydzers66hrl8" }, /DEPOSIT_OTHER_NETWORK/],
])("an address that can never be paid fails the node: %j", async (terms, message) => {
  const world = await openDepositWorld();
  await world.watch("order", 5, terms);
  expect([await world.finish("order"), await world.errorOf("order")]).toEqual([
    "FAILED",
    expect.stringMatching(message),
  ]);
});
