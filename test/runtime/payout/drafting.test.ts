import { expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { DEFAULT_PAYOUT_POLICY } from "../../../src/payout/policy.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { item, items, openWorld, TOKEN, TREASURY } from "./world.js";

const codes = ({ problems }) => problems.map(({ index, code }) => `${index} ${code}`);
const refusal = (code) => expect.objectContaining({ code });

test("an id counts once with the same content, however it is written, and conflicts with other content", async () => {
  const world = await openWorld();
  const id = await world.draft();
  const shouted = { ...item(0), address: item(0).address.toUpperCase() };
  expect((await world.payouts.addItems(id, [item(0), item(1), item(0)])).itemCount).toBe(2);
  expect((await world.payouts.addItems(id, [shouted, item(2)])).itemCount).toBe(3);
  const refused = await world.payouts.addItems(id, [item(3), item(1, 9_000_000n), item(3, 9_000_000n)]);
  expect([codes(refused), refused.itemCount]).toEqual([["1 PAYOUT_ITEM_CONFLICT", "2 PAYOUT_ITEM_CONFLICT"], 3]);
  await expect(world.payouts.seal(id, 4)).rejects.toEqual(refusal("PAYOUT_COUNT_MISMATCH"));
  await world.payouts.seal(id, 3);
  expect(codes(await world.payouts.addItems(id, [item(2), item(3)]))).toEqual(["1 PAYOUT_SEALED"]);
});

test("every bad item of a chunk is listed with its cause", async () => {
  const world = await openWorld();
  const { problems } = await world.payouts.addItems(await world.draft(), [
    { ...item(0), id: " " },
    { ...item(1), address: `${item(1).address.slice(0, -1)}x` },
    { ...item(2), address: "addr1vx2fxv2umyhttkxyxp8x0dlpdt3k6cwng5pxj3jhsydzers66hrl8" },
    item(3, 0n),
    item(4, 5n),
    item(5, 2_000_000n, { unit: "GOLD", quantity: 1n }),
    item(6, 2_000_000n, { unit: "lovelace", quantity: 1n }),
    item(7, 2n ** 63n),
  ]);
  const causes = [/blank/, /not valid/, /mainnet/, /pays nothing/, /minimum of 969750/, /"gold"/, /twice/, /outside/];
  expect(problems.map(({ message }) => message)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
});

test("the digest covers the payer and each item, and not how the list was cut into chunks", async () => {
  const world = await openWorld();
  const whole = await world.seal(items(3));
  const chunked = await world.draft({ key: "chunked" });
  for (const one of items(3)) await world.payouts.addItems(chunked, [one]);
  await expect(world.payouts.execute(chunked, await world.digest(whole))).rejects.toEqual(refusal("PAYOUT_NOT_SEALED"));
  expect(await world.digest(chunked)).toBe(await world.digest(whole));
  const others = [
    await world.seal([item(0), item(1), item(2, 3_000_000n)], { key: "amount" }),
    await world.seal(items(3), { key: "payer", fromRef: "account://other" }),
  ];
  for (const other of others) {
    await expect(world.payouts.execute(whole, await world.digest(other))).rejects.toEqual(
      refusal("PAYOUT_DIGEST_MISMATCH"),
    );
  }
  expect(await world.waits(whole)).toMatchObject([{ kind: "OPERATOR" }]);
});

test("a key names one payout, until that is cancelled unexecuted", async () => {
  const world = await openWorld();
  const id = await world.seal(items(1));
  expect(await world.draft()).toBe(id);
  await expect(world.draft({ fromRef: "account://other" })).rejects.toEqual(refusal("PAYOUT_KEY_CONFLICT"));
  await world.engine.cancel(id, {});
  await expect(world.payouts.execute(id, await world.digest(id))).rejects.toEqual(refusal("PAYOUT_CANCELLED"));
  await expect(world.engine.resume(id, {})).rejects.toEqual(refusal("PAYOUT_NOT_EXECUTED"));
  expect(await world.draft()).not.toBe(id);
});

test("the caps hold for items, for each item and for the whole list, and again at execution", async () => {
  const payoutPolicy = { maxItems: 3, maxPerItem: { [TOKEN]: 5n }, maxPerPayout: { lovelace: 9_000_000n } };
  const world = await openWorld({ payoutPolicy, onDisk: true });
  const list = [
    item(0),
    item(1, 2_000_000n, { unit: TOKEN, quantity: 6n }),
    item(2, 8_000_000n),
    item(3),
    item(4),
    item(5),
  ];
  expect(codes(await world.payouts.addItems(await world.draft(), list))).toEqual([
    "1 PAYOUT_POLICY_MAX_PER_ITEM",
    "2 PAYOUT_POLICY_MAX_PER_PAYOUT",
    "5 PAYOUT_POLICY_MAX_ITEMS",
  ]);
  const id = await world.seal(items(3));
  await world.restart({ payoutPolicy: { ...DEFAULT_PAYOUT_POLICY, maxItems: 2 } });
  await expect(world.payouts.execute(id, await world.digest(id))).rejects.toEqual(refusal("PAYOUT_POLICY_MAX_ITEMS"));
});

test("a payer that the TxFlow policy bars is refused at the draft", async () => {
  const world = await openWorld({ policy: { ...DEFAULT_POLICY, allowedResourcePrefixes: ["wallet://"] } });
  await expect(world.draft()).rejects.toEqual(refusal("TXFLOW_RESOURCE_UNAUTHORIZED"));
});

test("a preview signs and sends nothing, and gives the figures that paying then shows", async () => {
  const world = await openWorld({ maxTxBytes: 800 });
  world.devnet.fund(accountAddress("treasury"), 5_000_000n, { [TOKEN]: 100n });
  const list = [...items(9), item(9, 0n, { unit: TOKEN, quantity: 7n }), item(10, 5n)];
  const id = await world.seal(list, { minAda: "TOP_UP" });
  const preview = await world.preview(id);
  expect([world.signed, world.devnet.truth.waiting(), preview.shortfall]).toEqual([[], [], []]);
  await world.payouts.execute(id, preview.digest);
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
  const { paid } = await world.payouts.get(id);
  expect(preview).toMatchObject({ itemCount: 11, transactionCount: paid.transactions, feeLovelace: paid.feeLovelace });
  expect(preview.totals).toMatchObject([
    { quantity: 18_000_041n + preview.topUpLovelace },
    { unit: TOKEN, quantity: 7n },
  ]);
  expect(preview.topUpLovelace).toBeGreaterThan(2_000_000n);
});

test("a payer who is short pays nobody, and adding the preview's shortfall is enough to resume", async () => {
  const world = await openWorld();
  const id = await world.pay([
    ...items(5),
    item(5, 1_000_000_000_000n),
    item(6, 2_000_000n, { unit: TOKEN, quantity: 7n }),
  ]);
  expect([await world.finish(id), (await world.error(id)).code, world.signed]).toEqual([
    "FAILED",
    "PAYOUT_INSUFFICIENT_FUNDS",
    [],
  ]);
  const { shortfall, feeLovelace } = await world.preview(id);
  expect(shortfall).toEqual([
    { unit: "lovelace", quantity: 12_000_010n + feeLovelace },
    { unit: TOKEN, quantity: 7n },
  ]);
  world.devnet.fund(accountAddress(TREASURY), shortfall[0].quantity, { [TOKEN]: 7n });
  await world.engine.resume(id, {});
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
});
