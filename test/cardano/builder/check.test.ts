import { bech32 } from "bech32";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addressFromBytes, addressToBytes } from "../../../src/cardano/address-bytes.js";
import { fromHex, toHex } from "../../../src/cardano/raw-cbor.js";
import { ADA, alice, bob, builder, cbor, collect, pay, planOf, rewardAddress, signer, Workbench } from "./workbench.js";

const [FIRST, SECOND] = ["11".repeat(28), "22".repeat(28)];
const BYRON_TESTNET =
  "37btjrVyb4KDXBNC4haBVPCrro8AQPHwvCMp3RFhhSVWwfFmZ6wwzSK6JK1hY6wHNmtrpTf1kdbva8TCneM2YsiXT7mrzT21EacHnPpz5YyUdj64na";
const BYRON_MAINNET = "Ae2tdPwUPEZFRbyhz3cpfC2CumGzNkFBN2L42rcUc2yjQpEkxDbkPodpMAi";
const address = (hex) => addressFromBytes(fromHex(hex));
const bech = (prefix, hex) => bech32.encode(prefix, bech32.toWords(fromHex(hex)), 200);
const faultsOf = (intent, network = "preprod") => builder.check(planOf([intent], { sender: undefined }), network);

describe("addresses", () => {
  it("pays every kind byte for byte", async () => {
    const kinds = [
      ...["00", "10", "20", "30"].map((header) => header + FIRST + SECOND),
      ...["40", "50"].map((header) => `${header}${FIRST}8198bd431b03`),
      ...["60", "70"].map((header) => header + FIRST),
      toHex(addressToBytes(BYRON_TESTNET)),
    ];
    const bench = new Workbench(100).withRules({ datumlessScripts: [FIRST] });
    const { body } = await bench.run(planOf(kinds.map((hex) => pay(address(hex), 2n * ADA))));
    expect(body[1].slice(0, -1).map(([bytes]) => bytes)).toEqual(kinds);
    for (const hex of kinds) expect(bench.balance(address(hex))).toBe(2n * ADA);
  });

  it("takes mainnet addresses on mainnet only, and bech32 in upper case", async () => {
    for (const payee of [address(`61${FIRST}`), BYRON_MAINNET])
      expect(await faultsOf(pay(payee, ADA), "mainnet")).toEqual([]);
    for (const payee of [bob, BYRON_TESTNET]) {
      expect(await faultsOf(pay(payee, ADA), "mainnet")).toEqual([
        `payment 1: address "${payee}" is for a test network, but the network is mainnet`,
      ]);
    }
    expect(await faultsOf(pay(bob.toUpperCase(), ADA))).toEqual([]);
  });

  it.each([
    ["of mainnet", address(`61${FIRST}`), "is for mainnet, but the network is preprod"],
    ["of Byron's mainnet", BYRON_MAINNET, "is for mainnet"],
    ["for rewards", rewardAddress({ kind: "key", hash: FIRST }), "is a reward address"],
    ["with a wrong checksum", `${bob.slice(0, -1)}q`, "is not valid"],
    ["with a wrong Byron checksum", `${BYRON_TESTNET.slice(0, -1)}b`, "is not a Cardano address"],
    ["whose prefix belies its header", bech("addr", `60${FIRST}`), "is malformed"],
    ["with a padded pointer", bech("addr_test", `40${FIRST}80010203`), "is malformed"],
    ["with a spare byte", bech("addr_test", `60${FIRST}00`), "is not valid"],
    ["that is cut short", bech("addr_test", `00${FIRST}`), "is not valid"],
    ["with no bytes", bech("addr_test", ""), "not a Cardano address"],
    ["of an unknown network", bech("addr_test", `62${FIRST}`), "is not a Cardano address"],
    ["that is empty", "", "is not a Cardano address"],
    ["that is a name", "bob", "is not a Cardano address"],
    ["that is very long", "z".repeat(500_000), "500000 characters"],
  ])("refuses a payee %s", async (_, payee, expected) => {
    const [fault] = await faultsOf(pay(payee, ADA));
    expect(fault).toMatch(expected);
    expect(await new Workbench(10).failure(planOf([pay(payee, ADA)]))).toBe(`invalid: ${fault}`);
  });

  it("reports every fault of a plan, with its field", async () => {
    const bad = address(`61${FIRST}`);
    const parties = { sender: { address: bad }, feePayer: { address: bad }, collateralPayer: { address: bad } };
    const plan = planOf([pay(bob, ADA), pay(bad, ADA)], { ...parties, changeAddress: bad, depositPayer: bad });
    expect((await builder.check(plan, "preview")).map((fault) => fault.split(' "')[0])).toEqual([
      "from",
      "fee_payer",
      "collateral_payer",
      "change_address",
      "deposit_payer",
      "payment 2: address",
    ]);
  });

  it("refuses a reference that resolves to another network, and spending from a Byron address", async () => {
    const bench = new Workbench(10);
    bench.resources.set("wallet://main", { address: address(`61${FIRST}`), keys: [] });
    expect(await bench.failure(planOf([], { sender: { ref: "wallet://main" }, signers: [signer("alice")] }))).toMatch(
      /^invalid: The address of wallet:\/\/main .* is for mainnet/,
    );
    const old = bench.devnet.fund(BYRON_TESTNET, 5n * ADA);
    expect(await bench.failure(planOf([collect(old), pay(alice, ADA)]))).toContain("needs a bootstrap witness");
  });
});

describe("other faults that show without the chain", () => {
  const withDatum = (hex) => pay(bob, ADA, {}, { datum: { inline: cbor(hex) } });
  const validator = (language, hex) => ({ type: "validator", source: { script: { language, cbor: hex } } });
  const mint = (assetName, quantity) => ({
    type: "minting",
    policy: { ref: "policy://a" },
    assets: [{ assetName, quantity }],
  });

  it.each([
    [pay(bob, -1n), "quantity -1 of lovelace is outside"],
    [pay(bob, 2n ** 64n), "is outside 0 to 18446744073709551615"],
    [pay(bob, ADA, { ada: 1n }), 'unit "ada" is neither'],
    [pay(bob, ADA, {}, { datum: { hash: "abcd" } }), "datum_hash must be 64 hex digits"],
    [pay(bob, ADA, {}, { referenceScript: "4100" }), "script_ref_bytes must be a CBOR pair"],
    [withDatum("0102"), "datum is not one whole CBOR item"],
    [withDatum("9bffffffffffffffff"), "datum is not one whole CBOR item"],
    [withDatum("6161"), "datum is not valid"],
    [withDatum(`${"81".repeat(15_000)}00`), "datum is nested more than 200 levels"],
    [validator("plutusV3", "01"), "is not a Plutus program wrapped"],
    [validator("native", "82019fff"), "is not in canonical CBOR"],
    [{ type: "validator", source: { hash: "abcd" } }, "script_hash must be 56 hex digits"],
    [mint("00".repeat(33), 1n), "is 33 bytes, and the limit is 32"],
    [mint("", 0n), "is 0, but must be"],
    [mint("", 2n ** 63n), "but must be 1 to"],
    [{ type: "script_minting", assets: [] }, "policyId is missing"],
    [{ type: "stake_registration", stakeAddress: bob }, "has no stake part"],
    [{ type: "pool_retirement", poolId: "pool1nope", epoch: 1 }, 'pool_id "pool1nope" is not valid'],
  ])("refuses case %#", async (intent, expected) => {
    expect(await faultsOf(intent)).toEqual([expect.stringContaining(expected)]);
  });

  it("takes a datum at the greatest depth", async () => {
    const datum = `${"81".repeat(200)}00`;
    expect((await new Workbench(10).run(planOf([withDatum(datum)]))).outputs[0].inlineDatum).toBe(datum);
  });
});

describe("damaged bytes", () => {
  const hash = `581c${FIRST}`;
  const account = rewardAddress({ kind: "key", hash: FIRST });
  const anchor = { url: "u", hash: "00".repeat(32) };
  const samples = [
    ["d8799f01a1410080c24101d8668218809f01ffff", (hex) => pay(bob, ADA, {}, { datum: { inline: cbor(hex) } })],
    [`820083030182820418648200${hash}`, (hex) => pay(bob, ADA, {}, { referenceScript: hex })],
    ["a201826161410002a10120", (hex) => ({ type: "metadata", metadata: { cbor: hex } })],
    [`8200${hash}`, (hex) => ({ type: "voting_delegation", address: account, drep: { cbor: hex } })],
    [`8202${hash}`, (voter) => ({ type: "voting", voter, actionTxHash: anchor.hash, actionIndex: 0, vote: "no" })],
    [`8302a1581de0${FIRST}01f6`, (action) => ({ type: "governance_proposal", action, returnAddress: account, anchor })],
    [`40${FIRST}8198bd431b03`, (hex) => pay(bech("addr_test", hex), ADA)],
    [toHex(addressToBytes(BYRON_TESTNET)), (hex) => pay(address(hex), ADA)],
  ];

  it.each(samples)("are judged, and never thrown over, in sample %#", async (hex, intentOf) => {
    expect(await faultsOf(intentOf(hex))).toEqual([]);
    const edits = fc.array(fc.tuple(fc.nat(hex.length / 2 - 1), fc.nat(255)), { minLength: 1, maxLength: 2 });
    const isJudged = fc.asyncProperty(edits, async (changes) => {
      const bytes = fromHex(hex);
      for (const [index, byte] of changes) bytes[index] = byte;
      await expect(faultsOf(intentOf(toHex(bytes)))).resolves.toBeInstanceOf(Array);
    });
    await fc.assert(isJudged, { seed: 1, numRuns: 200 });
  });
});
