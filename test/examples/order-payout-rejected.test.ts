import { join } from "node:path";
import { connect, parseJson } from "@sideflow/sdk";
import { ResultStatus } from "@sideflow/sdk/v1";
import { expect, it, onTestFinished } from "vitest";
import { placeOrder, register } from "../../examples/order-payout/ts/orders.js";
import { ANY_PORTS, ROOT, scratchFolder, startProcess, startSideflow } from "../support/process.js";

const example = (program) => `dist/examples/order-payout/ts/${program}.js`;

it("pays nothing for an order that is too large, or that a person declines", async () => {
  const { grpc } = await startSideflow(["dev", ...ANY_PORTS]);
  startProcess(process.execPath, [example("host"), grpc, scratchFolder()]);
  const sideflow = connect(grpc);
  onTestFinished(() => sideflow.close());
  await register(sideflow, join(ROOT, "examples/order-payout"));
  const pathOf = async (runId) => {
    const { run } = await sideflow.runs.awaitRun({ runId });
    return parseJson(run.detail.value.instanceJson).history.map(({ nodeId }) => nodeId);
  };

  const large = await placeOrder(sideflow, { orderId: "large", supplier: "unused", lovelace: 2n ** 60n });
  expect(await pathOf(large)).toEqual(["start", "check", "rejected"]);

  const runId = await placeOrder(sideflow, { orderId: "declined", supplier: "unused", lovelace: 5_000_000n });
  await startProcess(process.execPath, [example("consumer"), grpc, runId]).waitFor(/NODE_PARKED approve/);
  const result = { status: ResultStatus.COMPLETED, outputJson: '{"approved":false}' };
  await sideflow.workflows.completeNode({ runId, nodeId: "approve", result });
  expect(await pathOf(runId)).toEqual(["start", "check", "approve", "rejected"]);
});
