import { expect, test } from "vitest";
import { DAY_MS } from "../../../src/core/chain/charge.js";
import { accountAddress, describeAccount, devnetSigner } from "../../../src/devnet/accounts.js";
import { oneStep } from "../execution/world.js";
import { item, items, recipient, TREASURY } from "../payout/world.js";
import { ALIAS, openQueueWorld } from "../queue/world.js";

const ADA = 1_000_000n;
const capped = (ada, rules) => ({ wallets: [{ ref: TREASURY, maxPerDay: { lovelace: ada * ADA }, ...rules }] });

async function startFlow(world, ada, document = oneStep({}, Number(ada * ADA))) {
  const { result } = await world.engine.executions.start({ source: { document }, bindings: new Map() });
  return result.executionId;
}

async function flowOutcome(world, id) {
  const state = await world.finish(id);
  return (await world.engine.executions.result(id)).error?.code ?? state;
}

test("flows that start together get no more than the cap, and no signer sees the rest", async () => {
  const world = await openQueueWorld(capped(25n));
  const ids = await Promise.all([10n, 10n, 10n, 10n].map((ada) => startFlow(world, ada)));
  const outcomes = [];
  for (const id of ids) outcomes.push(await flowOutcome(world, id));
  expect(outcomes.sort()).toEqual(["COMPLETED", "COMPLETED", "WALLET_MAX_PER_DAY", "WALLET_MAX_PER_DAY"]);
  expect(world.signed).toHaveLength(2);
});

test("a payment counts for a day from its block, and the refusal says when there is room", async () => {
  const world = await openQueueWorld(capped(15n));
  await world.outcomes([await world.send(item(0, 10n * ADA))]);
  const { message } = await world.send(item(1, 10n * ADA)).catch((error) => error);
  const [, time] = /maxPerDay is 15000000, of which 10\d{6} is used.* room at (\S+)$/.exec(message);
  const leftMs = Date.parse(time) - world.clock.nowMs();
  expect(leftMs).toBeGreaterThan(DAY_MS - 20_000);

  await world.process.advance(leftMs - 1);
  await expect(world.send(item(1, 10n * ADA))).rejects.toMatchObject({ code: "WALLET_MAX_PER_DAY" });
  await world.process.advance(1);
  expect(await world.outcomes([await world.send(item(1, 10n * ADA))])).toEqual(["PAID"]);
});

test("a live attempt counts until it has expired, and its replacement does not count again", async () => {
  const world = await openQueueWorld(capped(15n));
  world.devnet.hold();
  const id = await startFlow(world, 10n);
  await world.settle();
  expect(await flowOutcome(world, await startFlow(world, 10n))).toBe("WALLET_MAX_PER_DAY");
  await world.expireAll();
  await world.finish(id);
  world.devnet.release();
  await world.engine.resume(id);
  expect(await flowOutcome(world, id)).toBe("COMPLETED");
});

test("the queue pays what fits under the cap, and refuses only the rest", async () => {
  const world = await openQueueWorld(capped(11n));
  const ids = await world.sendAll([item(0, 5n * ADA), item(1, 8n * ADA), item(2, 5n * ADA)]);
  expect(await world.outcomes(ids)).toEqual(["PAID", "WALLET_MAX_PER_DAY", "PAID"]);
});

test.each([
  ["WALLET_MAX_PER_DAY", capped(20n)],
  ["WALLET_MAX_PER_PAYMENT", capped(99n, { maxPerPayment: { lovelace: 2n * ADA + 8n } })],
  ["WALLET_RECIPIENT_NOT_ALLOWED", capped(99n, { allowedRecipients: items(9).map(({ address }) => address) })],
])("a payout whose last item meets %s is refused whole", async (code, options) => {
  const world = await openQueueWorld(options);
  const id = await world.pay(items(10));
  expect([await world.finish(id), (await world.error(id)).code, world.signed]).toEqual(["FAILED", code, []]);
});

test("a payout keeps its share from others while it runs, and gives back what a cancel leaves", async () => {
  const world = await openQueueWorld(capped(30n));
  let signatures = 1;
  world.attach((request) => (signatures-- > 0 ? devnetSigner.sign(request) : new Promise(() => {})));
  const id = await world.pay(items(14));
  await expect(world.send(item(99, 5n * ADA))).rejects.toMatchObject({ code: "WALLET_MAX_PER_DAY" });
  await world.engine.cancel(id);
  world.attach();
  expect(await world.outcomes([await world.send(item(99, 5n * ADA))])).toEqual(["PAID"]);
});

test("a payout that just fits is paid whole, since its batches draw on its own share", async () => {
  const world = await openQueueWorld(capped(21n));
  expect(await world.finish(await world.pay(items(10)))).toBe("COMPLETED");
});

test("the rules bind another reference to the wallet, even before the entry's own has been used", async () => {
  const world = await openQueueWorld(capped(5n));
  world.attachAlias();
  const document = oneStep({}, 9_000_000).replaceAll(TREASURY, ALIAS);
  expect(await flowOutcome(world, await startFlow(world, 0n, document))).toBe("WALLET_MAX_PER_DAY");
  expect(await world.outcomes([await world.send(item(0, 9n * ADA), { fromRef: ALIAS })])).toEqual([
    "WALLET_MAX_PER_DAY",
  ]);
});

test.each([
  [TREASURY, ALIAS],
  [ALIAS, TREASURY],
])("a payment from %s that has filled the cap is not refused when %s repeats it", async (first, second) => {
  const world = await openQueueWorld(capped(15n));
  world.attachAlias();
  for (const fromRef of [first, second])
    expect(await world.outcomes([await world.send(item(0, 10n * ADA), { fromRef })])).toEqual(["PAID"]);
});

test("a host cannot describe a pinned wallet as another, across a restart too", async () => {
  const world = await openQueueWorld({ ...capped(99n), onDisk: true });
  await world.outcomes([await world.send(item(0))]);
  await world.restart();
  const resource = { ...describeAccount(TREASURY), address: accountAddress("staging") };
  world.hosts.attach("resource", TREASURY, { describe: async () => ({ kind: "described", resource }) });
  const payout = await world.pay([{ ...item(2), address: recipient(2) }]);
  await world.finish(payout);
  const codes = [await flowOutcome(world, await startFlow(world, 5n)), (await world.error(payout)).code];
  expect([...codes, ...(await world.outcomes([await world.send(item(1))]))]).toEqual(
    Array(3).fill("WALLET_MISDESCRIBED"),
  );
});

test.each([
  [10_250_000n, "FAILED"],
  [10_500_000n, "COMPLETED"],
])("a payout of 10 ada needs room for a spare fee, so under a cap of %d it is %s", async (lovelace, state) => {
  const world = await openQueueWorld({ wallets: [{ ref: TREASURY, maxPerDay: { lovelace } }] });
  expect(await world.finish(await world.pay([item(0, 5n * ADA), item(1, 5n * ADA)]))).toBe(state);
  expect(world.signed).toHaveLength(state === "FAILED" ? 0 : 1);
});
