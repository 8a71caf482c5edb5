import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { documentAround, inline } from "../api/support.js";
import { ADA, plainAddress, rawTransaction } from "../support/raw-transaction.js";
import { openConsole, region, shows } from "./support/page.js";
import { startOnSteppedChain } from "./support/runs.js";

it("shows what a deposit has received, and does not call that a payment of its workflow", async () => {
  const sidecar = await startOnSteppedChain();
  const { devnet, runs, workflows } = sidecar;
  const shop = plainAddress("shop");
  const inputs = { address: `'${shop}'`, lovelace: 7_000_000 };
  const document = documentAround("action", { actionType: "sideflow.deposit", inputs });
  await workflows.startWorkflow({ workflow: inline(document), runId: "order" });
  const children = async () => (await runs.listRuns({ parentRunId: "order" })).runs;
  await expect.poll(children).toHaveLength(1);
  const [{ id }] = await children();
  const page = await openConsole(sidecar, `run?id=${encodeURIComponent(id)}`);
  await shows(region(page, "Money"), "Nothing is credited");

  const paid = rawTransaction({ inputs: devnet.truth.utxosAt(accountAddress("alice")), pay: [[shop, 8n * ADA]] });
  await devnet.submit(paid.cbor);
  await sidecar.untilMined("order", "COMPLETED");
  for (const text of [shop, "7 ada", `${paid.hash}#0`]) await shows(region(page, "Deposit"), text);
  await page.goto(`${sidecar.httpUrl}/#/run?id=order`);
  for (const text of ["Only coming in", "8 ada came in."]) await shows(region(page, "Money"), text);
});
