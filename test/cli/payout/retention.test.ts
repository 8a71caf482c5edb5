import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { openSqliteStore } from "../../../src/store/sqlite/open.js";
import { startChainSidecar } from "../../support/chain-sidecar.js";
import { tempStorePath } from "../../support/runtime.js";
import { inFolder, sideflow } from "../support.js";

function pay({ address }, names, flags = "") {
  const rows = names.map((name) => `${name},${accountAddress(name)},2000000\n`);
  writeFileSync("list.csv", `id,address,lovelace\n${rows.join("")}`);
  return sideflow(`payout list.csv --from account://treasury ${flags}`, { SIDEFLOW_GRPC: address });
}

/** Pays ada and bob, and gives a sidecar on a store from which that payout has been deleted. */
async function paidAndDeleted(flags) {
  inFolder();
  const storePath = tempStorePath();
  const before = await startChainSidecar({ storePath });
  await pay(before, ["ada", "bob"], flags);
  const [, deed, id] = /(Payout (\S+) of \S+ paid)/.exec((await pay(before, ["ada"])).stderr);
  await before.until(`${id}/batch-1`, ({ waitingFor }) => waitingFor.length === 0);
  await before.stop();
  const store = await openSqliteStore(storePath);
  expect(await store.deleteRun(id, { beforeMs: Number.MAX_SAFE_INTEGER, rollbackDepth: 0 })).toBe(true);
  await store.close();
  const sidecar = await startChainSidecar({ storePath, chain: before.devnet });
  return { sidecar, deed, payments: () => ["ada", "bob", "cy"].map((name) => before.paymentsTo(name).length) };
}

test("a keyless list with a row that a deleted payout paid is refused, with that payout's id and date", async () => {
  const { sidecar, deed, payments } = await paidAndDeleted();
  for (const names of [
    ["ada", "bob"],
    ["ada", "cy"],
  ]) {
    expect(await pay(sidecar, names)).toMatchObject({ status: 1, stderr: expect.stringContaining(deed) });
  }
  expect(payments()).toEqual([1, 1, 0]);
});

test.each(["", "--key june"])("--only-new %s skips the rows that a deleted payout paid", async (key) => {
  const { sidecar, deed, payments } = await paidAndDeleted(key);
  for (const names of [
    ["ada", "bob"],
    ["ada", "bob", "cy"],
  ]) {
    const outcome = await pay(sidecar, names, `--only-new ${key}`);
    expect(outcome).toMatchObject({ status: 0, stderr: expect.stringContaining(`Skipped: ${deed}`) });
  }
  expect(payments()).toEqual([1, 1, 1]);
});

test("the key of a deleted payout pays nothing again", async () => {
  const { sidecar, payments } = await paidAndDeleted("--key june");
  const outcome = await pay(sidecar, ["ada", "bob"], "--key june");
  expect([outcome.status, outcome.stderr, payments()]).toEqual([1, expect.stringContaining("RUN_DELETED"), [1, 1, 0]]);
});
