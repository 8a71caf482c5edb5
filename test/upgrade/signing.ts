import { RunState } from "@sideflow/sdk/v1";
import { expect } from "vitest";
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import { VAULT_ADDRESS } from "../support/vault.js";
import { stillChain } from "./still-chain.js";

/** By execution: its signers, of whom the one at `stuckAt` had been asked and had not answered. */
export const HALF_SIGNED = {
  second: { signers: ["ada", "bob", "cy"], stuckAt: 1 },
  last: { signers: ["bob", "ada", "cy"], stuckAt: 2 },
  "plain-keys": { signers: ["payer", "sponsor"], stuckAt: 1 },
};

export async function fundSigners({ devnet }) {
  for (const lovelace of [100_000_000n, 90_000_000n]) devnet.fund(VAULT_ADDRESS, lovelace);
  for (const name of HALF_SIGNED["plain-keys"].signers) await devnet.utxosAt(accountAddress(name));
  devnet.makeBlocks(4);
}

/** Each execution pays with the body that it had, and those who had signed are not asked again. */
export async function finishSigning({ storePath, facts: { stoppedAtMs, hashes } }) {
  const { clock, devnet, serve } = stillChain();
  await fundSigners({ devnet });
  clock.jump(stoppedAtMs - clock.nowMs());
  const asked = [];
  const sign = (request) => {
    asked.push(`${request.runId} ${request.ref}`);
    return devnetSigner.sign(request);
  };
  const sidecar = await serve(storePath, { ...devnetSigner, sign });
  const states = async () => (await sidecar.runs.listRuns({})).runs.map(({ state }) => RunState[state]);
  for (let blocks = 0; blocks < 300 && (await states()).includes("RUNNING"); blocks++) {
    devnet.makeBlocks();
    await clock.advance(500);
  }
  expect(await states()).toEqual(["COMPLETED", "COMPLETED", "COMPLETED"]);
  expect(new Set(devnet.truth.transactions().map(({ hash }) => hash))).toEqual(new Set(hashes));
  const owed = Object.entries(HALF_SIGNED).flatMap(([id, { signers, stuckAt }]) =>
    signers.slice(stuckAt).map((name) => `${id} account://${name}`),
  );
  expect([asked.sort(), sidecar.errors]).toEqual([owed.sort(), []]);
}
