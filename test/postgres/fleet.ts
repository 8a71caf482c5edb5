/** Several whole sidecars in this process, on one new database. */
import { RunState } from "@sideflow/sdk/v1";
import { onTestFinished } from "vitest";
import { systemClock } from "../../src/cli/system.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { inline } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { newDatabase } from "./databases.js";

export async function startFleet(count, options = {}) {
  const storePath = options.storePath ?? (await newDatabase());
  return Promise.all(Array.from({ length: count }, () => startTestSidecar({ ...options, storePath })));
}

/** They share a devnet, and have no signer of their own. */
export async function startChainFleet(count, options) {
  const devnet = new Devnet({ clock: systemClock, blockIntervalMs: 50 });
  onTestFinished(() => devnet.close());
  const url = await newDatabase();
  const sidecars = await startFleet(count, { storePath: url, chain: devnet, settlementDepth: 2, ...options });
  const outputs = () => devnet.truth.transactions().flatMap(({ outputs }) => outputs);
  const paidTo = (name) =>
    outputs().flatMap(({ address, amounts }) => (address === accountAddress(name) ? Number(amounts[0].quantity) : []));
  return { sidecars, devnet, url, paidTo };
}

export const start = ({ workflows }, source, fields) =>
  workflows.startWorkflow({ workflow: inline(source), runId: "run", ...fields });

export const startFlow = ({ txflows }, document, fields) =>
  txflows.startTxFlow({ flow: inline(document), executionId: "run", ...fields });

export const stateOf = async ({ runs }, runId = "run") => RunState[(await runs.getRun({ runId })).run.state];
export const endOf = async ({ runs }, runId = "run") => RunState[(await runs.awaitRun({ runId })).run.state];

export async function untilListed({ hosts }, count) {
  while ((await hosts.listHosts({})).hosts.length !== count);
}

export const itemsFor = (name, amounts) =>
  amounts.map((lovelace) => ({
    id: `item-${lovelace}`,
    address: accountAddress(name),
    amounts: [{ unit: "lovelace", quantity: BigInt(lovelace) }],
  }));
