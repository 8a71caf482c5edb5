import { readFileSync, writeFileSync } from "node:fs";
import { encode, Tagged } from "cborg";
import { describe, expect, it } from "vitest";
import { bodyOf } from "../../src/cardano/builder/body.js";
import { fromHex, toHex } from "../../src/cardano/raw-cbor.js";
import { witnessesIn } from "../../src/cardano/text-envelope.js";
import { loadSettings } from "../../src/cli/settings/load.js";
import { writeJson } from "../../src/core/json/write.js";
import { accountAddress, accountWitness, devnetSigner } from "../../src/devnet/accounts.js";
import { startChainSidecar } from "../support/chain-sidecar.js";
import {
  addressOf,
  atLeast,
  keyOf,
  scriptOf,
  sig,
  TWO_OF_THREE,
  VAULT,
  VAULT_ADDRESS,
  vaultEntry,
} from "../support/vault.js";
import { around } from "../workflow/definition/build.js";
import { begin, inFolder, sideflow, sideflowJson } from "./support.js";

const PAGE = readFileSync(new URL("../../docs/multisig.md", import.meta.url), "utf8");
const SETTINGS = PAGE.split('title="sideflow.yaml"\n')[1].split("```")[0];

const pairOf = (name, txHash) => Object.values(accountWitness(name, "payment", txHash)).map(fromHex);
const envelope = (item) =>
  JSON.stringify(
    { type: "TxWitness ConwayEra", description: "Key Witness ShelleyEra", cborHex: toHex(encode(item)) },
    null,
    4,
  );

describe("the setting", () => {
  const read = (...wallets) =>
    loadSettings({ options: {}, io: { env: { SIDEFLOW_WALLETS: JSON.stringify(wallets) } } }).wallets;
  const { cbor } = scriptOf(TWO_OF_THREE);

  it("takes a script as JSON, as that JSON's text, or as CBOR", () => {
    for (const script of [TWO_OF_THREE, JSON.stringify(TWO_OF_THREE, null, 2), cbor, ` ${cbor.toUpperCase()}\n`])
      expect(read({ ref: VAULT, script, address: VAULT_ADDRESS })[0].script).toEqual({ language: "native", cbor });
    const locked = { type: "all", scripts: [sig("ada"), { type: "after", slot: 5 }, { type: "before", slot: 1_000 }] };
    expect(read({ ref: VAULT, script: locked })[0].script.cbor).toBe(`8201838200581c${keyOf("ada")}82040582051903e8`);
  });

  it.each([
    [
      { script: TWO_OF_THREE, address: addressOf(atLeast(1, "ada", "bob", "cy")) },
      "address must be an address of its script",
    ],
    [{ script: TWO_OF_THREE, address: accountAddress("ada") }, "address must be an address of its script"],
    [{ script: atLeast(4, "ada", "bob", "cy") }, "script.required must be no more than there are scripts"],
    [{ script: atLeast(0, "ada") }, "script.required must be a whole number of at least 1"],
    [{ script: atLeast(1, { type: "sig", keyHash: "abcd" }) }, "script.scripts[0].keyHash must be a key's hash"],
    [{ script: { type: "atleast" } }, "script.type must be one of sig, all"],
    [{ script: { type: "sig", keyhash: keyOf("ada") } }, 'has no key "keyhash"'],
    [{ script: cbor.slice(0, -2) }, "script must be a native script"],
    [{ script: cbor.replace("830302", "83031802") }, "script must be a native script"],
    [{ signers: ["account://ada"] }, "script must be given with signers"],
    [{ script: TWO_OF_THREE, signers: [VAULT] }, "no signer has a script of its own"],
  ])("refuses entry %#", (entry, message) => {
    expect(() => read({ ref: VAULT, ...entry })).toThrow(message);
  });
});

it("reads a witness in each form that signers write, and nothing from other bytes", () => {
  const pair = pairOf("cy", "00".repeat(32));
  const set = new Map([[0, new Tagged(258, [pair])]]);
  for (const item of [pair, [0, pair], set, new Map([[0, [pair]]]), [new Map(), set, true, null]])
    expect(witnessesIn(toHex(encode(item)))).toEqual([{ publicKey: pair[0], signature: pair[1] }]);
  for (const item of [pair[0], [1, [...pair, ...pair]], [...pair, ...pair], [new Map(), new Map(), true, null], []])
    expect(witnessesIn(toHex(encode(item)))).toEqual([]);
  for (const text of ["", "zz", "82", "9b7fffffffffffffff"]) expect(witnessesIn(text)).toEqual([]);
});

it("pays a list from the manual's wallet, with one host and one offline key", async () => {
  const key = { type: "PaymentSigningKeyShelley_ed25519", cborHex: `5820${"5e".repeat(32)}` };
  const list = `id,address,lovelace\n1,${accountAddress("supplier")},5000000\n`;
  inFolder({ "sideflow.yaml": SETTINGS, "wages.csv": list, "cy.skey": key });
  const { wallets } = loadSettings({ options: { config: "sideflow.yaml" }, io: { env: {} } });
  expect(wallets).toEqual([vaultEntry()]);
  const localSigner = { ...devnetSigner, offers: (ref) => ref === "account://ada" };
  const sidecar = await startChainSidecar({ wallets, localSigner });
  sidecar.devnet.fund(VAULT_ADDRESS, 100_000_000n);
  const env = { SIDEFLOW_GRPC: sidecar.address };
  const pay = `payout wages.csv --from ${VAULT} --key june`;
  for (const flags of ["--window 2d", "--window 2d --dry-run"])
    expect(await sideflow(`${pay} ${flags}`, env)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("The window is 48h"),
    });

  const payout = begin(`${pay} --window 12h`, env);
  const [, id] = await payout.waitFor(/To sign offline: sideflow body (\S+)/, "stderr");
  const printed = await sideflow(`body ${id}`, env);
  const { type, cborHex } = JSON.parse(printed.stdout);
  const { hash } = bodyOf(cborHex);
  expect(type).toBe("Unwitnessed Tx ConwayEra");
  expect(printed.stderr).toMatch(
    new RegExp(
      `^Transaction ${hash}.*Pay 5000000 lovelace to ${accountAddress("supplier")}.*Needs 2 of.*MISSING key ${keyOf("cy")}`,
      "s",
    ),
  );
  const [listed] = (await sideflowJson(`body ${id} --out-dir bodies`, env)).json;
  expect([listed.file, readFileSync(listed.file, "utf8")]).toEqual([`bodies/${hash}.tx`, printed.stdout]);
  expect(Math.round((listed.validToSlot - sidecar.devnet.slot) / 3_600)).toBe(12);

  const mistake = await sideflow(`witness ${id} cy.skey`, env);
  expect([mistake.status, mistake.stderr]).toEqual([2, expect.stringMatching(/^(?!.*5e5e).*It is a signing key/)]);
  writeFileSync("stranger.witness", envelope(pairOf("stranger", hash)));
  writeFileSync("cy.witness", `\ufeff${envelope([0, pairOf("cy", hash)]).replaceAll("\n", "\r\n")}`);
  expect(await sideflow(`witness ${id} stranger.witness cy.witness`, env)).toEqual({
    status: 1,
    stdout: expect.stringContaining(`cy.witness: key ${keyOf("cy")} has signed transaction ${hash}`),
    stderr: expect.stringMatching(/^sideflow: stranger.witness: .* \(WITNESS_KEY_UNKNOWN\)\n$/),
  });
  expect(await payout.ended).toMatchObject({ status: 0, stdout: expect.stringContaining(`PAID,${hash}`) });
  expect((await sideflowJson(`witness ${id} cy.witness`, env)).json).toMatchObject([
    { outcome: "NOT_NEEDED", isComplete: true },
  ]);
  expect((await sideflow(`body ${id}`, env)).status).toBe(1);
});

it("says whose signatures are missing for a workflow that pays from the wallet", async () => {
  const inputs = { from: `'${VAULT}'`, to: `'${accountAddress("supplier")}'`, lovelace: 5_000_000 };
  inFolder({ "pay.json": writeJson(around("action", { actionType: "sideflow.payment", inputs })) });
  const sidecar = await startChainSidecar({ wallets: [vaultEntry(["ada"])] });
  sidecar.devnet.fund(VAULT_ADDRESS, 100_000_000n);
  const env = { SIDEFLOW_GRPC: sidecar.address };
  await sideflow("start pay.json --id order", env);
  await expect
    .poll(async () => (await sideflow("get order", env)).stdout, { timeout: 20_000 })
    .toMatch(
      new RegExp(`Waiting for signatures from 2 of .* until .*; signed: account://ada; missing: .*${keyOf("cy")}`),
    );
});
