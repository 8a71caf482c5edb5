import { expect, it } from "vitest";
import { RunKind } from "../../gen/ts/sideflow/v1/run_pb.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { depositWorkflow, SHOP } from "../runtime/deposit/world.js";
import { ADA, rawTransaction } from "../support/raw-transaction.js";
import { endOf, startChainFleet } from "./fleet.js";

it("credits each output to one run while three sidecars read, and goes on when the one that began them has stopped", async () => {
  const { sidecars, devnet } = await startChainFleet(3);
  const [first, second] = sidecars;
  const ids = Array.from({ length: 12 }, (_, number) => `order-${number}`);
  const contextJson = JSON.stringify({ address: SHOP, lovelace: 4_000_000, tokens: null, memo: null });
  for (const id of ids)
    await first.workflows.startWorkflow({
      runId: id,
      workflow: { case: "document", value: depositWorkflow() },
      contextJson,
    });
  const pay = (from) =>
    rawTransaction({ from, inputs: devnet.truth.utxosAt(accountAddress(from)), pay: ids.map(() => [SHOP, 2n * ADA]) });
  await devnet.submit(pay("alice").cbor);
  expect(await endOf(second, ids[0])).toBe("COMPLETED");
  await first.stop();
  await devnet.submit(pay("bob").cbor);

  for (const id of ids) expect(await endOf(second, id)).toBe("COMPLETED");
  const credited = [];
  for (const { id: runId } of (await second.runs.listRuns({ kind: RunKind.DEPOSIT })).runs) {
    const { credits } = (await second.runs.getRun({ runId })).run.detail.value;
    credited.push(...credits.map(({ transactionHash, outputIndex }) => `${transactionHash}#${outputIndex}`));
  }
  expect([credited.length, new Set(credited).size]).toEqual([24, 24]);
});
