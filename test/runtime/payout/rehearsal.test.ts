import { expect, test } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { amountsText } from "../../../src/core/chain/amounts.js";
import { accountKeyHash, describeAccount, devnetSigner } from "../../../src/devnet/accounts.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { DEPTH, item, items, openWorld, TOKEN } from "./world.js";

const PAYER = "account://petty";
const OTHER_TOKEN = `${"cd".repeat(28)}54494e`;
const gold = (quantity) => ({ unit: TOKEN, quantity });

/** A payer with just these coins, each given as its lovelace and its tokens. */
async function openPayer(coins, options) {
  const world = await openWorld({ maxTxBytes: 900, ...options });
  // The devnet makes each account's own address rich, so this one has the account's key and another stake part.
  const address = addressFromBytes(Buffer.from(`00${accountKeyHash(PAYER, "payment")}${"07".repeat(28)}`, "hex"));
  const describe = async () => ({ kind: "described", resource: { ...describeAccount(PAYER), address } });
  world.hosts.attach("resource", PAYER, { describe, sign: devnetSigner.sign });
  const fund = (lovelace, tokens) => world.devnet.fund(address, lovelace, tokens);
  for (const coin of coins) fund(...coin);
  await world.tick(DEPTH + 1);
  const send = ([ada, ...tokens]) =>
    fund(ada.quantity, Object.fromEntries(tokens.map(({ unit, quantity }) => [unit, quantity])));
  return { world, send, fund };
}

const smallCoins = Array.from({ length: 12 }, () => [1_200_000n]);
const CASES = [
  ["nothing", [], items(3)],
  ["one coin", [[5_000_000n]], items(20)],
  ["many small coins", smallCoins, items(20)],
  ["all but the fee", [[6_000_003n]], items(3)],
  ["tokens that it keeps", [[3_000_000n, { [OTHER_TOKEN]: 5n }], [4_000_000n]], items(20)],
  ["ada, but too few tokens", [[90_000_000n, { [TOKEN]: 2n }]], [item(0, 2_000_000n, gold(7n))]],
  ["a coin that the first batch all but uses up", [[21_000_000n]], items(20)],
];

for (const blocks of [0, DEPTH + 1]) {
  test.each(CASES)(`a payer with %s pays, ${blocks} blocks after it is sent the shortfall`, async (_, coins, list) => {
    const { world, send } = await openPayer(coins);
    const id = await world.seal(list, { fromRef: PAYER });
    const { shortfall, digest } = await world.preview(id);
    expect(shortfall[0]).toMatchObject({ unit: "lovelace", quantity: expect.toSatisfy((least) => least >= 969_750n) });
    send(shortfall);
    await world.tick(blocks);
    expect((await world.preview(id)).shortfall).toEqual([]);
    await world.payouts.execute(id, digest);
    expect(await world.finish(id)).toBe("COMPLETED");
    await world.expectLedgerToAgree(id);
  });
}

test("the shortfall is enough where the policy makes each transaction a little longer", async () => {
  const policy = { ...DEFAULT_POLICY, requireValidityInterval: true };
  const { world, send } = await openPayer([], { policy });
  const id = await world.pay(items(20), { fromRef: PAYER });
  send((await world.preview(id)).shortfall);
  await world.engine.resume(id, {});
  expect(await world.finish(id)).toBe("COMPLETED");
});

test("a payer with a little less than the shortfall pays nobody, and is told what to add", async () => {
  const { world, send, fund } = await openPayer(smallCoins);
  const id = await world.seal(items(20), { fromRef: PAYER });
  fund((await world.preview(id)).shortfall[0].quantity - 20_000n);
  await world.payouts.execute(id, await world.digest(id));
  expect([await world.finish(id), await world.counts(id)]).toEqual(["FAILED", { CANCELLED: 20 }]);
  const { shortfall } = await world.preview(id);
  expect((await world.error(id)).message).toContain(`lacks ${amountsText(shortfall)}, so nothing was paid`);
  send(shortfall);
  await world.engine.resume(id, {});
  expect(await world.finish(id)).toBe("COMPLETED");
});

test("a payer who runs short for some of the items is told what those take", async () => {
  const { world, fund } = await openPayer([]);
  const id = await world.pay(items(20), { fromRef: PAYER });
  await world.engine.payouts.retry(id, ["item-3", "item-4"], {});
  expect(await world.finish(id)).toBe("FAILED");
  const lacking = BigInt(/lacks (\d+) lovelace, so the rest/.exec((await world.error(id)).message)[1]);
  expect(lacking).toBeLessThan(4_200_000n);
  fund(lacking);
  await world.engine.payouts.retry(id, ["item-3", "item-4"], {});
  await world.finish(id);
  expect(await world.counts(id)).toEqual({ PAID: 2, CANCELLED: 18 });
});
