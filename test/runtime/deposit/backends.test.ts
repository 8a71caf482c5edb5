import { attach, connect } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { expect, onTestFinished, test } from "vitest";
import { BlockfrostChain } from "../../../src/cardano/blockfrost/blockfrost-chain.js";
import { UtxoRpcChain } from "../../../src/cardano/utxorpc/utxorpc-chain.js";
import { systemClock } from "../../../src/cli/system.js";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { imitate, SERVERS } from "../../cardano/blockfrost/imitations.js";
import { HABITS, serve } from "../../cardano/utxorpc/servers.js";
import { chainProviderFor } from "../../support/chain-provider.js";
import { ADA, rawTransaction } from "../../support/raw-transaction.js";
import { startTestSidecar } from "../../support/sidecar.js";
import { depositWorkflow } from "./world.js";

const KIOSK = accountAddress("kiosk");

const blockfrost = (name) => async (devnet) => {
  const server = await imitate(devnet, SERVERS[name]);
  const chain = new BlockfrostChain(server.options, systemClock);
  onTestFinished(() => Promise.all([chain.close(), server.close()]));
  return chain;
};

const utxoRpc = (name) => async (devnet) => {
  const server = await serve(devnet, HABITS[name]);
  const chain = new UtxoRpcChain({ url: server.url }, systemClock);
  onTestFinished(() => Promise.all([chain.close(), server.close()]));
  return chain;
};

test.each([
  ["hosted Blockfrost", blockfrost("hosted Blockfrost")],
  ["Dingo's Blockfrost API", blockfrost("Dingo")],
  ["Dingo's UTxO RPC", utxoRpc("Dingo")],
  ["a host's provider", async () => "host"],
])("through %s, a deposit is credited, change is not, and the statement has both", async (_, reach) => {
  const devnet = new Devnet({ clock: systemClock });
  const sidecar = await startTestSidecar({ chain: await reach(devnet), settlementDepth: 2 });
  const client = connect(sidecar.address, { warn() {} });
  onTestFinished(() => client.close());
  await attach(client, { chain: chainProviderFor(devnet) }).id();
  const contextJson = JSON.stringify({ address: KIOSK, lovelace: 5_000_000, tokens: null, memo: "17" });
  const workflow = { case: "document", value: depositWorkflow({ after: "PT0.2S" }) };
  const { run } = await client.workflows.startWorkflow({ workflow, contextJson });

  const pay = (from) =>
    rawTransaction({
      from,
      inputs: devnet.truth.utxosAt(accountAddress(from)),
      pay: [[KIOSK, 6n * ADA]],
      message: ["17"],
    });
  const [own, customers] = [pay("kiosk"), pay("alice")];
  for (const { cbor } of [own, customers]) await devnet.submit(cbor);
  devnet.makeBlocks(3);
  const ended = (await client.runs.awaitRun({ runId: run.id })).run;
  expect([ended.state, JSON.parse(ended.detail.value.instanceJson).context.deposits]).toMatchObject([
    RunState.COMPLETED,
    [{ txHash: customers.hash }],
  ]);

  const lines = [];
  for await (const { movements } of client.books.streamStatement({ ref: KIOSK, since: {} }))
    lines.push(...movements.map(({ amount, feeLovelace, runId }) => [amount.lovelace, feeLovelace, runId !== ""]));
  expect(lines).toEqual([
    [0n, ADA, false],
    [6n * ADA, 0n, true],
  ]);
  expect(sidecar.errors).toEqual([]);
});
