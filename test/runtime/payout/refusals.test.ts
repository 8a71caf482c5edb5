import { expect, test } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { createBuilder } from "../../../src/cardano/lazy-builder.js";
import { fromHex } from "../../../src/cardano/raw-cbor.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { item, items, openWorld, TOKEN } from "./world.js";

test("an item to a script's address is refused when it is added", async () => {
  const world = await openWorld();
  const locked = { ...item(1), address: addressFromBytes(fromHex(`70${"5c".repeat(28)}`)) };
  expect(await world.payouts.addItems(await world.draft(), [item(0), locked])).toEqual({
    itemCount: 0,
    problems: [{ index: 1, code: "PAYOUT_ITEM_INVALID", message: expect.stringContaining("has no datum") }],
  });
});

test("a fee above the ceiling fails the preview and the payout, with nothing signed", async () => {
  const world = await openWorld();
  const id = await world.seal(items(6));
  (await world.devnet.parameters()).feePerByteLovelace = 44_000n;
  await expect(world.preview(id)).rejects.toThrow("policy.maxFeeLovelace allows 5000000");
  await world.payouts.execute(id, await world.digest(id));
  expect([await world.finish(id), world.signed]).toEqual(["FAILED", []]);
  expect((await world.error(id)).message).toContain("policy.maxFeeLovelace");
});

test("the ceiling on fees does not stop a payer of small coins, whose first trial is far too large", async () => {
  const world = await openWorld({ maxTxBytes: 16_384, builder: createBuilder({ maxFeeLovelace: 1_000_000n }) });
  const treasury = accountAddress("treasury");
  const coins = world.devnet.seed.outputs(Array(700).fill({ address: treasury, lovelace: 2_000_000n }));
  world.devnet.utxosAt = async () => coins;
  const id = await world.seal(Array.from({ length: 12 }, (_, number) => item(number, 100_000_000n)));
  expect(await world.preview(id)).toMatchObject({ transactionCount: 2, shortfall: [] });
});

test("a stranger's tokens whose sum passes 64 bits stop neither the preview nor the payout", async () => {
  const world = await openWorld({ maxTxBytes: 16_384 });
  const spam = { [TOKEN]: 2n ** 63n - 1n };
  for (let made = 0; made < 4; made++) world.devnet.fund(accountAddress("treasury"), 6_000_000n, spam);
  const id = await world.seal([item(0, 1_000_010_000_000n), item(1, 7_000_000n)]);
  expect(await world.preview(id)).toMatchObject({ transactionCount: 1, shortfall: [] });
  await world.payouts.execute(id, await world.digest(id));
  expect(await world.finish(id)).toBe("COMPLETED");
  await world.expectLedgerToAgree(id);
});
