import { expect, test } from "vitest";
import { payoutMessage } from "../../../src/api/wire/payout.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { commitOf } from "../../store/records.js";
import { DEPTH, item, openWorld, TOKEN, TREASURY } from "./world.js";

const lovelace = (quantity) => ({ unit: "lovelace", quantity });
const gold = (quantity) => ({ unit: TOKEN, quantity });

/** Pays the first batch of two, and holds the second back. */
async function halfPaid() {
  const world = await openWorld();
  world.devnet.fund(accountAddress("treasury"), 5_000_000n, { [TOKEN]: 9n });
  const list = [0, 1, 2, 3].map((number) => item(number, 2_000_000n));
  const id = await world.pay([...list, item(4, 3_000_000n, gold(9n))], { key: "june" });
  const [first] = world.devnet.truth.waiting();
  world.devnet.hold((hash) => hash !== first.hash);
  await world.tick(DEPTH + 3);
  async function figures() {
    const { name, paidAmounts, owedAmounts } = payoutMessage(await world.payouts.get(id));
    return { name, paidAmounts, owedAmounts };
  }
  return { world, id, figures };
}

const HALF = { name: "june", paidAmounts: [lovelace(8_000_000n)], owedAmounts: [lovelace(3_000_000n), gold(9n)] };
const WHOLE = { name: "june", paidAmounts: [lovelace(11_000_000n), gold(9n)], owedAmounts: [] };

test("it says what is paid and what is owed, and owes again what a deep rollback takes back", async () => {
  const { world, figures } = await halfPaid();
  expect(await figures()).toEqual(HALF);
  world.devnet.rollback(DEPTH + 3);
  world.devnet.hold();
  await world.tick(DEPTH + 9);
  expect(await figures()).toMatchObject({ paidAmounts: [], owedAmounts: WHOLE.paidAmounts });
});

test("a payout that was stored without those figures gives them, and keeps them up", async () => {
  const { world, id, figures } = await halfPaid();
  async function forget() {
    const { store, runtime } = world.process;
    const { record, head } = await store.run(id);
    const older = { ...head, name: undefined, paid: { ...head.paid, amounts: undefined } };
    await runtime.runs.evict(id, () =>
      store.commit(commitOf(id, 0, { ...record, revision: record.revision + 1 }, { head: older })),
    );
  }
  await forget();
  expect(await figures()).toEqual(HALF);
  world.devnet.release();
  await world.finish(id);
  expect(await figures()).toEqual(WHOLE);
  await forget();
  expect(await figures()).toEqual(WHOLE);
});

test("a name becomes the run's, and a repeat does not change it", async () => {
  const world = await openWorld();
  const draft = (name) => world.payouts.draft("key", { fromRef: TREASURY, minAda: "REFUSE", name });
  const { id } = await draft("June payroll");
  expect(await draft("Another")).toEqual({ id, created: false });
  expect([(await world.record(id)).name, (await world.payouts.get(id)).name]).toEqual(["June payroll", "June payroll"]);
});
