import { RunState } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { FOR_GOOD } from "../../src/core/run.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { openSqliteStore } from "../../src/store/sqlite/open.js";
import { attachHost } from "../api/support.js";
import { sideflow } from "../cli/support.js";
import { treasurySigner } from "../faults/support.js";
import { ADA, TREASURY } from "../runtime/execution/world.js";
import { commitOf } from "../store/records.js";
import { chargeOf, describeWalletStore, foundOf, holdOf } from "../store/wallet-suite.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { tempStorePath } from "../support/runtime.js";
import { join, newDatabase } from "./databases.js";
import { endOf, itemsFor, startChainFleet, startFlow } from "./fleet.js";

describeWalletStore("PostgreSQL", () => {
  const url = newDatabase();
  return async () => (await join(await url)).store;
});

it("copies pins, charges, paid ids, forgotten payments and the order of a line", async () => {
  const [path, url] = [tempStorePath(), await newDatabase()];
  const store = await openSqliteStore(path);
  const [charges, found, ticket] = [[chargeOf("x", 1)], [foundOf("x", 1, ["mark"])], holdOf("line", "ticket")];
  await store.savePin("ref", "address");
  await store.commit(commitOf("z", 1, {}, { charges, takenHolds: [holdOf(FOR_GOOD, "id", true), ticket] }));
  await store.saveRestoreState({ revision: 0, found });
  await store.close();
  expect(await sideflow(`copy-store ${path}`, { SIDEFLOW_STORE: url })).toMatchObject({ status: 0 });
  const { store: copied } = await join(url);
  await copied.commit(commitOf("a", 1, {}, { takenHolds: [ticket] }));
  expect([await copied.pin("ref"), await copied.holder(FOR_GOOD, "id")]).toEqual(["address", "z"]);
  expect([await copied.chargesOn("w", 0), await copied.foundPaying(["mark"])]).toEqual([
    { lastSerial: 1, charges },
    found,
  ]);
  expect(await copied.holds("line", 9)).toMatchObject([{ runId: "z" }, { runId: "a" }]);
});

it("lets two sidecars that race pay one id once, and no more than one cap", async () => {
  const refs = [TREASURY, "vault://alias"];
  const wallets = [{ ref: TREASURY, address: accountAddress("treasury"), maxPerDay: { lovelace: BigInt(20 * ADA) } }];
  const { sidecars, devnet, paidTo } = await startChainFleet(2, { wallets });
  // With coins of their own, the builds need not wait for each other.
  for (let coins = 0; coins < 8; coins++) devnet.fund(accountAddress("treasury"), BigInt(50 * ADA));
  devnet.makeBlocks(3);
  const resources = Object.fromEntries(refs.map((ref) => [ref, treasurySigner(() => true)]));
  for (const sidecar of sidecars) await attachHost(sidecar, { resources });

  const [item] = itemsFor("ann", [2 * ADA]);
  const sends = sidecars.flatMap(({ payments }) =>
    refs.map((fromRef) => payments.sendPayment({ fromRef, item, wait: { seconds: 120n } })),
  );
  const sent = (await Promise.all(sends)).map(({ payment }) => `${RunState[payment.state]} ${payment.runId}`);
  expect([sent, paidTo("ann")]).toEqual([Array(4).fill(expect.stringMatching(/^COMPLETED/)), [2 * ADA]]);
  expect(new Set(sent).size).toBe(1);

  const flows = [...sidecars, ...sidecars, ...sidecars, ...sidecars].map(async (sidecar, index) => {
    await startFlow(sidecar, paymentFlow(), { executionId: `run-${index}` });
    const state = await endOf(sidecar, `run-${index}`);
    return (await sidecar.runs.getRun({ runId: `run-${index}` })).run.detail.value.error?.code ?? state;
  });
  const outcomes = [...Array(3).fill("COMPLETED"), ...Array(5).fill("WALLET_MAX_PER_DAY")];
  expect([(await Promise.all(flows)).sort(), paidTo("supplier")]).toEqual([outcomes, Array(3).fill(5 * ADA)]);
});
