import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { attachShop, placeOrder } from "../../examples/order-saga/shop.js";
import { connectKit, documentAround, inline } from "../api/support.js";
import { paymentFlow, startChainSidecar } from "../support/chain-sidecar.js";
import { startTestSidecar } from "../support/sidecar.js";
import { openConsole, prepare, region, shows } from "./support/page.js";

const document = readFileSync(new URL("../../examples/order-saga/workflow.yaml", import.meta.url), "utf8");

it("cancels a saga, retries its failed compensation, and shows what was undone", async () => {
  const sidecar = await startTestSidecar();
  const sideflow = connectKit(sidecar.address);
  let isBankDown = true;
  attachShop(sideflow, (line) => {
    if (isBankDown && line.startsWith("Refunded")) throw new Error("the bank is down");
  });
  await sidecar.workflows.registerWorkflow({ document: document.replace(/retry: .*/g, "retry: { maxAttempts: 1 }") });
  await placeOrder(sideflow, "order", "good");
  const page = await openConsole(sidecar, "run?id=order");
  await shows(region(page, "What is happening"), "A person");
  await shows(region(page, "Graph"), "for each of context.lines");
  await (await prepare(page, "Cancel run")).click();
  await shows(region(page, "What is happening"), "A compensation has failed");
  isBankDown = false;
  await (await prepare(page, "Retry")).click();
  await shows(region(page, "What is happening"), "It was cancelled and is compensated");
  await shows(region(page, "What to do"), "cannot be reopened");
  await shows(region(page, "History"), "Undo visit 3: Reserve each line, item 1");
  expect(await page.getByRole("img", { name: "Compensated" }).count()).toBe(2);
});

it("counts what a sub-workflow has paid, and draws onError", async () => {
  const sidecar = await startChainSidecar();
  await sidecar.txflows.registerTxFlow({ document: paymentFlow() });
  const inner = documentAround("action", { actionType: "sideflow.txflow", sideflow: { flow: "payment" } });
  const { name } = await sidecar.workflows.registerWorkflow({ document: inner });
  const outer = documentAround("action", {
    actionType: "sideflow.workflow",
    sideflow: { workflow: name, onError: "end" },
  });
  await sidecar.workflows.startWorkflow({ workflow: inline(outer), runId: "r" });
  const page = await openConsole(sidecar, "run?id=r");
  await shows(region(page, "Money"), "1 transaction settled");
  await shows(region(page, "Graph"), "on error");
});
