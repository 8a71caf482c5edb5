import csl from "@emurgo/cardano-serialization-lib-nodejs";
import { expect, it } from "vitest";
import { addressFromBytes, addressToBytes } from "../../src/cardano/address-bytes.js";
import { blake2b256 } from "../../src/cardano/blake2b.js";
import { fromHex, toHex } from "../../src/cardano/raw-cbor.js";
import { accountAddress, accountKeyHash, devnetSigner, isAccountAddress } from "../../src/devnet/accounts.js";
import { plainAddress } from "../support/raw-transaction.js";

const BODY = { bodyCbor: "a0", txHash: blake2b256(fromHex("a0")) };

it("gives each reference its own keys, and an address made of them", async () => {
  const { resource } = await devnetSigner.describe("account://alice");
  const address = csl.BaseAddress.from_address(csl.Address.from_bech32(resource.address));
  expect(resource.address).toBe(accountAddress("alice"));
  expect(resource.keys.slice(0, 2)).toEqual([
    { scope: "payment", keyHash: address.payment_cred().to_keyhash().to_hex() },
    { scope: "stake", keyHash: address.stake_cred().to_keyhash().to_hex() },
  ]);
  expect(new Set(resource.keys.map(({ keyHash }) => keyHash)).size).toBe(6);
  expect(new Set(["alice", "bob", "wallet://alice"].map(accountAddress)).size).toBe(3);
});

it("tells an account's address from any other", () => {
  const mixed = addressFromBytes(fromHex(`00${accountKeyHash("alice", "payment")}${accountKeyHash("bob", "stake")}`));
  const addresses = [accountAddress("alice"), accountAddress("wallet://x"), mixed, plainAddress("shop")];
  expect(addresses.map(isAccountAddress)).toEqual([true, true, false, false]);
});

it("describes a policy as a script that asks for its one key", async () => {
  const { resource } = await devnetSigner.describe("policy://receipts");
  const keyHash = csl.NativeScript.from_hex(resource.script.cbor).as_script_pubkey().addr_keyhash().to_hex();
  expect(resource).toEqual({
    keys: [{ scope: "policy", keyHash }],
    script: { language: "native", cbor: expect.any(String) },
  });
});

it("signs with the key of each scope", async () => {
  const scopes = ["payment", "stake", "drep"];
  const { witnesses } = await devnetSigner.sign({ ref: "account://alice", scopes, ...BODY });
  const signers = witnesses.map(({ publicKey, signature }) => {
    const key = csl.PublicKey.from_hex(publicKey);
    return key.verify(fromHex(BODY.txHash), csl.Ed25519Signature.from_hex(signature)) && key.hash().to_hex();
  });
  expect(signers).toEqual(scopes.map((scope) => accountKeyHash("alice", scope)));
});

it.each([
  [{ ref: "script://vault" }, "not for script://vault"],
  [{ ref: "policy://receipts" }, "has no payment key"],
  [{ bodyCbor: "a10000" }, "is not the hash of the body"],
])("refuses to sign %j", async (fields, reason) => {
  const answer = await devnetSigner.sign({ ref: "account://alice", scopes: ["payment"], ...BODY, ...fields });
  expect(answer).toEqual({ kind: "refused", reason: expect.stringContaining(reason) });
});

it("reads and writes a Byron address as CSL does", () => {
  const address = "Ae2tdPwUPEZFRbyhz3cpfC2CumGzNkFBN2L42rcUc2yjQpEkxDbkPodpMAi";
  expect(toHex(addressToBytes(address))).toBe(toHex(csl.ByronAddress.from_base58(address).to_bytes()));
  expect(addressFromBytes(addressToBytes(address))).toBe(address);
});
