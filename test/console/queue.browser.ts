import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { button, openConsole, prepare, region, shows } from "./support/page.js";
import { startOnSteppedChain, stateOf } from "./support/runs.js";

it("shows a failed payment as unpaid, resumes it, and offers no cancel of its queue", async () => {
  const sidecar = await startOnSteppedChain();
  const gold = "ab".repeat(29);
  const amounts = [
    { unit: "lovelace", quantity: 2_500_000n },
    { unit: gold, quantity: 1n },
  ];
  const item = { id: "refund-17", address: accountAddress("ann"), amounts };
  const { runId } = (await sidecar.payments.sendPayment({ fromRef: "account://treasury", item })).payment;
  await expect.poll(() => stateOf(sidecar, runId)).toBe("FAILED");
  const page = await openConsole(sidecar, `run?id=${runId}`);
  await shows(region(page, "What is happening"), "Fund the wallet");
  await shows(region(page, "Money"), "No\n");
  for (const text of ["refund-17", "2.5 ada", item.address]) await shows(region(page, "Payment"), text);

  sidecar.devnet.fund(accountAddress("treasury"), 5_000_000n, { [gold]: 1n });
  sidecar.devnet.makeBlocks(4);
  await (await prepare(page, "Resume")).click();
  await shows(region(page, "Money"), "Maybe");
  await sidecar.untilMined(runId, "COMPLETED");
  await shows(region(page, "Money"), "Paid\n1 item\n2.5 ada");
  await shows(region(page, "Payment"), sidecar.devnet.truth.transactions()[0].hash);

  await page.goto(`${sidecar.httpUrl}/#/runs?kind=Queues`);
  await page.getByRole("row", { name: /Queue/ }).getByRole("link").click();
  await shows(region(page, "What is happening"), "The next payment");
  await shows(region(page, "Batches"), "Completed");
  expect(await button(page, "Cancel run…").count()).toBe(0);
});
