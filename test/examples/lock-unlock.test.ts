import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { address, cborHex } from "../../examples/lock-unlock/validator.js";
import { ACCOUNT_LOVELACE, accountAddress, accountKeyHash } from "../../src/devnet/accounts.js";
import { ADA, plansOf, signer, Workbench } from "../cardano/builder/workbench.js";
import { sideflowJson } from "../cli/support.js";

const example = (name) => readFileSync(new URL(`../../examples/lock-unlock/${name}`, import.meta.url), "utf8");

describe("the lock and unlock example", () => {
  it("holds the compiled validator and its address", () => {
    const [lock, unlock] = parse(example("flow.yaml")).spec.steps.map(({ transaction }) => transaction.tx);
    expect([lock.intents[0].address, unlock.scripts[0].cbor_hex]).toEqual([address, cborHex]);
  });

  it("completes when it is run as its README says", async () => {
    const [, line] = example("README.md").match(/^sideflow (.*)$/m);
    const command = line.replace(/"\$\(cat (.*?)\)"/, (_, path) => `'${readFileSync(path, "utf8")}'`);
    const { status, json } = await sideflowJson(command);
    const [lock, unlock] = json.steps;
    expect([status, lock.producedUtxos[0].address]).toEqual([0, address]);
    expect(unlock.spentInputs).toContainEqual({ txHash: lock.transactionHash, outputIndex: 0 });
  });

  it("locks ada that only the beneficiary can unlock", async () => {
    const [lock, unlock] = plansOf(example("flow.yaml"), JSON.parse(example("devnet-input.json")));
    const bench = new Workbench();
    bench.flowOutputs.set("lock.locked", (await bench.run(lock)).outputs[0]);
    expect(bench.balance(address)).toBe(10n * ADA);

    const stranger = {
      sender: { ref: "account://eve" },
      signers: [signer("eve")],
      requiredSigners: [accountKeyHash("eve", "payment")],
    };
    expect(await bench.failure({ ...unlock, ...stranger })).toMatch(/^scriptFailed/);

    const { feeLovelace } = await bench.run(unlock);
    expect(bench.balance(address)).toBe(0n);
    expect(bench.balance(accountAddress("beneficiary"))).toBe(ACCOUNT_LOVELACE + 10n * ADA - feeLovelace);
  });
});
