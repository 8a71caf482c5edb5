import { expect, test } from "vitest";
import { markOf } from "../../src/ledger/marks.js";
import { nextAdoption } from "../../src/payout/found-batches.js";
import { paymentOf } from "../../src/payout/item.js";
import { planOf } from "../../src/payout/packing.js";

const terms = { fromRef: "account://treasury" };
const [secret, payer] = ["00".repeat(32), "treasury"];
const subject = { lineage: "payroll", stepId: "pay" };
const itemFor = (address) => ({
  id: address,
  address,
  amounts: [{ unit: "lovelace", quantity: 2_000_000n }],
  topUpLovelace: 0n,
});

/** A forgotten transaction paid ann and bob, as the first two items. */
function adoptionIn(names, queued) {
  const payments = ["ann", "bob"].map(itemFor).map(paymentOf);
  const mark = markOf(secret, { ...subject, items: [[0, 2]] }, planOf(terms.fromRef, payments));
  const found = [{ address: payer, mark, transaction: { hash: "forgotten", outputs: payments } }];
  const list = { tally: { itemCount: names.length }, read: async ([[from, to]]) => names.slice(from, to).map(itemFor) };
  const payout = { terms, queued, expired: [], cancelled: [], batches: [] };
  return nextAdoption(payout, list, { secret, subject, payer, found });
}

test("a forgotten transaction is adopted if its items are still unpaid", async () => {
  expect(await adoptionIn(["ann", "bob", "cy"], [[0, 3]])).toEqual({ kind: "found", items: [[0, 2]] });
});

test("a payout stops, and says so, if another transaction has paid one of those items too", async () => {
  expect((await adoptionIn(["ann", "bob", "cy"], [[1, 3]])).problem).toEqual({
    code: "PAYOUT_PAID_TWICE",
    message: expect.stringMatching(/^Transaction forgotten .* also paid 1 of its items/),
  });
});

test.each([[["bob", "ann"]], [["ann"]]])("the list %j is another than the one that was paid", async (names) => {
  expect((await adoptionIn(names, [[0, names.length]])).problem.code).toBe("PAYOUT_RESTORE_MISMATCH");
});
