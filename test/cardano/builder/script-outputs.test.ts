import { describe, expect, it, vi } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { scriptHash } from "../../../src/cardano/output-cbor.js";
import { fromHex } from "../../../src/cardano/raw-cbor.js";
import { ChainError } from "../../../src/core/ports/chain.js";
import { accountKeyHash, describeAccount } from "../../../src/devnet/accounts.js";
import { PASSES } from "../../support/script-spend.js";
import {
  ADA,
  bob,
  dave,
  int,
  pay,
  planOf,
  refOf,
  rewardAddress,
  scriptAddress,
  signer,
  Workbench,
} from "./workbench.js";

const UNKNOWN = "5c".repeat(28);
const stranger = scriptAddress(UNKNOWN);
const native = describeAccount("policy://club").script;
const [multisig, contract, oldContract] = [native, PASSES.plutusV3, PASSES.plutusV1].map((script) =>
  scriptAddress(scriptHash(script)),
);
const NO_DATUM = /^invalid: .* has no datum.*datumlessScripts$/;
const payTo = (address, fields) => planOf([pay(address, 9n * ADA, {}, fields)]);

/** A bench whose backend has seen these scripts. */
function knowing(scripts = [], options = {}) {
  const bench = new Workbench(100).withRules(options);
  for (const referenceScript of scripts) bench.seed({ address: dave, lovelace: 5n * ADA, referenceScript });
  return bench;
}

const measure = async (bench, address) =>
  bench.builder.measure(pay(address, 9n * ADA), "preprod", await bench.devnet.parameters());

describe("an output to a script with no datum", () => {
  const stakeAddress = rewardAddress({ kind: "key", hash: accountKeyHash("alice", "stake") });
  const assets = [{ assetName: "", quantity: 1n }];

  it.each([`10${UNKNOWN}${UNKNOWN}`, `30${UNKNOWN}${UNKNOWN}`, `50${UNKNOWN}010203`, `70${UNKNOWN}`])(
    "is refused at the address %s, as a payment and as a payout's item",
    async (hex) => {
      const address = addressFromBytes(fromHex(hex));
      expect(await new Workbench(100).failure(payTo(address))).toMatch(NO_DATUM);
      expect((await measure(knowing(), address)).message).toContain(`The item to ${address} has no datum`);
    },
  );

  it.each([
    ["change_address", [pay(bob, ADA)], { changeAddress: stranger }],
    ["a mint's receiver", [{ type: "minting", policy: { script: native }, assets, receiver: stranger }]],
    [
      "a withdrawal's receiver",
      [{ type: "stake_withdrawal", rewardAddress: stakeAddress, lovelace: ADA, receiver: stranger }],
    ],
    ["refund_address", [{ type: "stake_deregistration", stakeAddress, refundAddress: stranger }]],
  ])("is refused as %s", async (_, intents, fields) => {
    expect(await knowing().failure(planOf(intents, fields))).toMatch(NO_DATUM);
  });

  it("is refused as the change of a contract that pays", async () => {
    const bench = knowing();
    const locked = bench.seed({ address: contract, lovelace: 30n * ADA, inlineDatum: "00" });
    const intents = [
      { type: "script_collect_from", source: { refs: [refOf(locked)] }, redeemer: int(0) },
      { type: "validator", source: { script: PASSES.plutusV3 } },
      pay(bob, 9n * ADA),
    ];
    const payers = { sender: { address: contract }, feePayer: { ref: "account://alice" } };
    expect(await bench.failure(planOf(intents, payers))).toContain(`The change to ${contract} has no datum`);
    await bench.run(planOf(intents, { ...payers, changeAddress: contract, changeDatum: { inline: int(1) } }));
  });

  it("is refused when its flow starts if the backend knows a Plutus script, and otherwise left to the build", async () => {
    const bench = knowing([PASSES.plutusV3]);
    const faultsOf = (address) => bench.builder.check(payTo(address), "preprod");
    expect(await faultsOf(contract)).toEqual([expect.stringContaining("belongs to a Plutus script")]);
    expect(await faultsOf(stranger)).toEqual([]);
  });

  it("does not include a key's address that only stakes with a script", async () => {
    await knowing().run(payTo(addressFromBytes(fromHex(`20${UNKNOWN}${UNKNOWN}`))));
  });
});

describe("a native script's address", () => {
  it.each([
    ["lists the script", [{ type: "native_script", source: { script: native } }]],
    ["publishes the script", [pay(bob, 5n * ADA, {}, { referenceScript: `8200${native.cbor}` })]],
    ["has a resource with the script", [], { signers: [signer("alice"), signer("policy://club", "policy")] }],
  ])("is paid by a transaction that %s", async (_, intents, fields) => {
    const bench = knowing();
    expect(await bench.failure(payTo(multisig))).toMatch(NO_DATUM);
    await bench.run(planOf([pay(multisig, 9n * ADA), ...intents], fields));
  });

  it("is paid once an earlier step has published the script", async () => {
    await knowing().built(payTo(multisig), { ledger: { script: async () => native } });
  });

  it("is paid as soon as the backend knows the script, which is then not asked for again", async () => {
    const bench = knowing();
    expect((await measure(bench, multisig)).kind).toBe("invalid");
    bench.seed({ address: dave, lovelace: 5n * ADA, referenceScript: native });
    const asked = vi.spyOn(bench.devnet, "script");
    expect((await measure(bench, multisig)).kind).toBe("measured");
    await bench.run(payTo(multisig));
    expect(asked).toHaveBeenCalledTimes(1);
  });

  it("is not believed of a backend that answers with another script", async () => {
    const bench = knowing();
    bench.devnet.script = async () => native;
    expect(await bench.failure(payTo(stranger))).toMatch(NO_DATUM);
  });

  it("is not judged while the backend is down", async () => {
    const bench = knowing([native]);
    bench.devnet.script = () => Promise.reject(new ChainError("network", "down"));
    await expect(measure(bench, multisig)).rejects.toThrow(ChainError);
    await expect(bench.build(payTo(multisig))).rejects.toThrow(ChainError);
    await bench.run(payTo(contract, { datum: { inline: int(1) } }));
  });
});

describe("datumlessScripts", () => {
  const staked = addressFromBytes(fromHex(`10${UNKNOWN}${"77".repeat(28)}`));

  it("allows every address of a listed hash", async () => {
    const bench = knowing([PASSES.plutusV3], { datumlessScripts: [UNKNOWN, scriptHash(PASSES.plutusV3)] });
    for (const address of [stranger, staked, contract]) await bench.run(payTo(address));
  });

  it("allows a listed address, and no other", async () => {
    const bench = knowing([], { datumlessScripts: [stranger] });
    await bench.run(payTo(stranger.toUpperCase()));
    expect((await measure(bench, stranger)).kind).toBe("measured");
    expect(await bench.failure(payTo(staked))).toMatch(NO_DATUM);
  });
});

describe("an output to a known Plutus V1 script", () => {
  it("is refused with an inline datum, which that script cannot read", async () => {
    const bench = knowing([PASSES.plutusV1]);
    expect(await bench.failure(payTo(oldContract, { datum: { inline: int(1) } }))).toContain("has an inline datum");
    await bench.run(payTo(oldContract, { datum: { hash: "cd".repeat(32) } }));
  });
});
