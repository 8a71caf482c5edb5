import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { accountAddress, accountWitness } from "../../src/devnet/accounts.js";
import { isPostgresUrl } from "../../src/store/location.js";
import { markDatabaseRestored } from "../../src/store/postgres/restore.js";
import { markFileRestored } from "../../src/store/sqlite/restore.js";
import { connectKit } from "../api/support.js";
import { scratchFolder } from "../support/process.js";
import { testStore } from "../support/stores.js";
import { VAULT, VAULT_ADDRESS, vaultEntry } from "../support/vault.js";
import { button, openConsole, prepare, region, shows } from "./support/page.js";
import { sealPayout, startOnSteppedChain } from "./support/runs.js";

const TREASURY = "account://treasury";

async function send({ payments }, fromRef, id, quantity, to = "ann") {
  const item = { id, address: accountAddress(to), amounts: [{ unit: "lovelace", quantity }] };
  return (await payments.sendPayment({ fromRef, item })).payment.runId;
}

it("shows a wallet's balance, what is left of its cap, its queue, and what went in and out", async () => {
  const sidecar = await startOnSteppedChain({ wallets: [{ ref: TREASURY, maxPerDay: { lovelace: 1_000_000_000n } }] });
  await sidecar.untilMined(await send(sidecar, "account://customer", "order-9", 40_000_000n, "treasury"), "COMPLETED");
  await sidecar.untilMined(await send(sidecar, TREASURY, "refund-1", 2_500_000n), "COMPLETED");
  const waiting = await send(sidecar, TREASURY, "refund-2", 7_000_000n);
  const page = await openConsole(sidecar, "wallets");
  await shows(region(page, TREASURY), "used of 1,000 ada in any 24 hours");
  await region(page, TREASURY).getByRole("link").click();
  await shows(region(page, "Queue").getByRole("row", { name: /refund-2/ }), "7 ada");
  const flows = region(page, "In and out");
  await shows(flows.getByRole("row", { name: /refund-1/ }), "−2.5 ada");
  await shows(flows.getByRole("row", { name: /order-9/ }), "+40 ada");
  await flows.getByRole("img", { name: /2.5 ada out$/ }).waitFor();

  await sidecar.untilMined(waiting, "COMPLETED");
  await shows(region(page, "Queue"), "No payment is waiting");
  await button(flows, "Read again").click();
  await shows(flows, "Out\n9.5 ada");
});

it("lists a transaction that awaits signatures, with who has signed, until it has enough", async () => {
  const sidecar = await startOnSteppedChain({ wallets: [vaultEntry(["ada"])] });
  sidecar.devnet.fund(VAULT_ADDRESS, 100_000_000n);
  sidecar.devnet.makeBlocks(4);
  const page = await openConsole(sidecar, "signatures");
  await shows(page.getByRole("main"), "No signatures are awaited");
  const runId = await send(sidecar, VAULT, "rent", 25_000_000n);
  for (const text of ["25 ada in 1 payment", "2 of", "Signed\naccount://ada", "Missing"])
    await shows(page.getByRole("main"), text);
  await page.getByRole("link", { name: "Signatures 1" }).waitFor();

  const { signing } = connectKit(sidecar.address);
  const [{ cborHex, transactionHash }] = (await signing.listWaitingBodies({ runId })).bodies;
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download to sign offline").click(),
  ]);
  const path = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(path);
  expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({ type: "Unwitnessed Tx ConwayEra", cborHex });
  const { publicKey, signature } = accountWitness("bob", "payment", transactionHash);
  const witness = { publicKey: Buffer.from(publicKey, "hex"), signature: Buffer.from(signature, "hex") };
  await signing.addWitness({ runId, witness });
  await shows(page.getByRole("main"), "No signatures are awaited");
});

it("says on every screen that payments are held after a restore, and states what a release would pay", async () => {
  const storePath = await testStore(join(scratchFolder(), "store.db"));
  await (await startOnSteppedChain({ storePath })).stop();
  await (isPostgresUrl(storePath) ? markDatabaseRestored : markFileRestored)(storePath, Date.now());
  const sidecar = await startOnSteppedChain({ storePath });
  const { id, digest } = await sealPayout(sidecar, "june", 2);
  await sidecar.payouts.executePayout({ payoutId: id, digest });
  await send(sidecar, TREASURY, "refund", 4_000_000n);
  const heldKinds = async () => (await sidecar.runs.listRuns({ needsAttention: true, omitBatches: true })).runs.length;
  await expect.poll(() => sidecar.devnet.makeBlocks() && heldKinds()).toBeGreaterThan(1);

  const page = await openConsole(sidecar, "tasks");
  await page.getByRole("link", { name: "See the hold" }).click();
  await shows(region(page, "Hold"), "The store was opened from a backup");
  await button(page, "Read the wallets now").click();
  await shows(page.getByRole("status"), "were read at");
  const confirm = await prepare(page, "Release the hold", "checked the chain");
  await shows(page.getByRole("dialog"), "10 ada in 3 payments");
  await page.getByLabel("may be paid a second time").check();
  await confirm.click();
  await shows(region(page, "Hold"), "ann: checked the chain");
  await page.getByRole("link", { name: "See the hold" }).waitFor({ state: "detached" });
  await sidecar.untilMined(id, "COMPLETED");
});
