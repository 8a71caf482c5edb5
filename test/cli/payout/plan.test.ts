import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { startChainSidecar } from "../../support/chain-sidecar.js";
import { inFolder, sideflow } from "../support.js";

const fromRef = "account://treasury";
/** A row is written as `ID PAYEE ADA`, or as `PAYEE ADA` in a list with no ids. */
function csv(rows) {
  const cells = rows.map((row) => row.split(" "));
  const lines = cells.map((row) => [...row.slice(0, -2), accountAddress(row.at(-2)), `${row.at(-1)}000000`].join());
  return [cells[0].length === 3 ? "id,address,lovelace" : "address,lovelace", ...lines].join("\n");
}

async function open() {
  inFolder();
  const sidecar = await startChainSidecar();
  const { payouts, paymentsTo } = sidecar;
  let files = 0;
  function pay(rows, flags = "", from = fromRef) {
    writeFileSync(`${++files}.csv`, csv(rows));
    return sideflow(`payout ${files}.csv --from ${from} ${flags}`, { SIDEFLOW_GRPC: sidecar.address });
  }
  async function draft(key, rows) {
    const payoutId = (await payouts.draftPayout({ key, fromRef })).payout.id;
    const items = rows
      .map((row) => row.split(" "))
      .map(([id, payee, ada]) => ({
        id,
        address: accountAddress(payee),
        amounts: [{ unit: "lovelace", quantity: BigInt(ada) * 1_000_000n }],
      }));
    await payouts.addPayoutItems({ payoutId, items });
    return payoutId;
  }
  return { ...sidecar, pay, draft, timesPaid: (...names) => names.map((name) => paymentsTo(name).length) };
}

const failure = (pattern) => ({ status: 1, stdout: "", stderr: expect.stringMatching(pattern) });
const idsIn = ({ stdout }) => stdout.match(/^[^,\n]+(?=,addr_)/gm) ?? [];

test("a keyless list that has grown is refused, --only-new pays its new row, and a new key pays all", async () => {
  const { pay, timesPaid, runs } = await open();
  const [, payoutId] = /^Payout (\S+)/.exec((await pay(["a ada 3", "b bob 3"])).stderr);
  const grown = ["c cy 3", "b bob 3", "a ada 3"];
  const named = new RegExp(`Payout ${payoutId} of \\d{4}-\\d\\d-\\d\\d\\S+ paid rows 3 .*"b".*, 4 .*"a"`);
  expect([await pay(grown), await pay(grown, "--dry-run")]).toEqual([failure(named), failure(named)]);
  expect((await runs.listRuns({ name: "payout" })).runs).toHaveLength(1);
  expect((await pay(grown, "--only-new --dry-run")).stdout).toContain("Total: 3000000 lovelace");
  const added = await pay(grown, "--only-new");
  expect([added.status, idsIn(added), added.stderr]).toEqual([0, ["c"], expect.stringMatching(named)]);
  const again = await pay(grown, "--only-new --json");
  expect([again.status, JSON.parse(again.stdout)]).toEqual([0, { payout: null, receipts: [] }]);
  expect([await pay(grown), timesPaid("ada", "bob", "cy")]).toEqual([failure(/PAYOUT_ROWS_REPEATED/), [1, 1, 1]]);
  expect([(await pay(grown, "--key again")).status, timesPaid("ada", "bob", "cy")]).toEqual([0, [2, 2, 2]]);
});

test("the same keyless list, once its payout has ended, says when that paid and fails", async () => {
  const { pay, timesPaid } = await open();
  await pay(["a ada 3", "b bob 3"]);
  expect(await pay(["b bob 3", "a ada 3"])).toEqual(failure(/paid this list on \d{4}-.*new --key/));
  expect(timesPaid("ada")).toEqual([1]);
});

test("rows are known again when their ids are renumbered or dropped", async () => {
  const { pay, timesPaid } = await open();
  await pay(["1 bob 3", "2 cy 3"]);
  expect(await pay(["bob 3", "dee 4"])).toEqual(failure(/row 2 \(as "1"\)/));
  expect(idsIn(await pay(["1 ada 3", "2 bob 3", "3 cy 3"], "--only-new"))).toEqual(["1"]);
  expect(timesPaid("ada", "bob", "cy", "dee")).toEqual([1, 1, 1, 0]);
});

test("a second invoice for the same amount is new, beside the first", async () => {
  const { pay } = await open();
  await pay(["inv-1 ada 3"]);
  expect(idsIn(await pay(["inv-2 ada 3", "inv-1 ada 3"], "--only-new"))).toEqual(["inv-2"]);
});

test("a changed row is refused, and only a keyless payment that shares just an id or an address is made", async () => {
  const { pay, timesPaid } = await open();
  await pay(["a ada 3"]);
  for (const row of ["a ada 4", "a bob 3", "a bob 4", "b ada 4"])
    expect(await pay([row, "c cy 3"], "--only-new")).toEqual(
      failure(/^\S+:2: error PAYOUT_ROW_CHANGED.* paid 3000000/),
    );
  for (const row of ["a ada 4", "a bob 3"]) expect(await pay([row])).toEqual(failure(/with another/));
  expect((await pay(["a bob 4", "b ada 4"])).status).toBe(0);
  expect((await pay(["z ada 3"], "", "account://other")).status).toBe(0);
  expect(timesPaid("ada", "bob", "cy")).toEqual([3, 1, 0]);
});

test("--only-new adds rows under a key that is taken, and a repeat prints their receipts", async () => {
  const { pay, timesPaid } = await open();
  await pay(["a ada 3"], "--key june --only-new");
  const added = await pay(["a ada 3", "b bob 3"], "--key june --only-new");
  expect([added.status, idsIn(added)]).toEqual([0, ["b"]]);
  expect(await pay(["b bob 3", "a ada 3"], "--key june --only-new")).toMatchObject({ status: 0, stdout: added.stdout });
  expect([(await pay(["a ada 3", "b bob 3"], "--key june")).status, timesPaid("ada", "bob")]).toEqual([1, [1, 1]]);
});

test("rows of a list that waits to be executed are kept for it, until it is cancelled", async () => {
  const { pay, draft, runs, timesPaid } = await open();
  const runId = await draft("awaits approval", ["a ada 3"]);
  expect(await pay(["a ada 3", "b bob 3"])).toEqual(failure(/unless it is cancelled.* may yet pay row 2/));
  const rest = await pay(["a ada 3", "b bob 3"], "--only-new");
  expect([rest.status, idsIn(rest), rest.stderr]).toEqual([1, ["b"], expect.stringContaining("1 stay unpaid")]);
  await runs.cancelRun({ runId });
  expect([(await pay(["a ada 3", "b bob 3"], "--only-new")).status, timesPaid("ada", "bob")]).toEqual([0, [1, 1]]);
});

test("rows of a payout that stopped are kept for its resume", async () => {
  const { pay, draft, payouts, runs, timesPaid } = await open();
  const payoutId = await draft("too dear", ["a ada 3", "b bob 2000000"]);
  await payouts.executePayout({ payoutId, digest: (await payouts.sealPayout({ payoutId })).payout.digest });
  await runs.awaitRun({ runId: payoutId });
  expect(await pay(["a ada 3"])).toEqual(failure(/if it is resumed will pay row 2/));
  expect([(await pay(["a ada 3"], "--only-new")).status, timesPaid("ada")]).toEqual([1, [0]]);
});

test("a command that was cut off is taken up again under the default key that the first release gave its list", async () => {
  const { pay, draft, timesPaid } = await open();
  const payoutId = await draft("93d5c1c7cfa0e16bb9d4a0117c7c20e5d01d66ca6cf8b5ade94113e53db0cdf5", ["a ada 3"]);
  const attached = { status: 0, stderr: expect.stringContaining(`Attached to payout ${payoutId}`) };
  expect([await pay(["b bob 4", "a ada 3"]), timesPaid("ada", "bob")]).toMatchObject([attached, [1, 1]]);
});

test.each(["", "--only-new"])(
  "of commands that run at once with %j, one pays the row that they share",
  async (flags) => {
    const { pay, timesPaid } = await open();
    const ended = await Promise.all(["bob", "cy", "dee"].map((name) => pay(["a ada 3", `${name} ${name} 3`], flags)));
    expect(timesPaid("ada")).toEqual([1]);
    expect(timesPaid("bob", "cy", "dee")).toEqual(ended.map(({ status }) => 1 - status));
  },
);

test("the same keyless command, run twice at once, pays once and gives both the receipts", async () => {
  const { pay, timesPaid } = await open();
  const [first, second] = await Promise.all([pay(["a ada 3"]), pay(["a ada 3"])]);
  expect([second, timesPaid("ada")]).toMatchObject([{ status: 0, stdout: first.stdout }, [1]]);
});
