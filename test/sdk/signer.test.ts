import { writeFileSync } from "node:fs";
import { join } from "node:path";
import CSL from "@emurgo/cardano-serialization-lib-nodejs";
import { createSigner, RefusedError, readKeyFile } from "@sideflow/sdk";
import { KeyScope } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { temporaryFolder } from "./support.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const HARDENED = 0x8000_0000;
const PLAIN = "PaymentSigningKeyShelley_ed25519";
const EXTENDED = "PaymentExtendedSigningKeyShelley_ed25519_bip32";

function plainKey(fill) {
  const key = CSL.PrivateKey.from_normal_bytes(Buffer.alloc(32, fill));
  return { key, file: { type: PLAIN, cborHex: `5820${key.to_hex()}` } };
}

function derivedKey(index) {
  const root = CSL.Bip32PrivateKey.from_bip39_entropy(Buffer.alloc(32, 1), Buffer.alloc(0));
  const key = [HARDENED + 1852, HARDENED + 1815, HARDENED, 0, index].reduce(
    (parent, step) => parent.derive(step),
    root,
  );
  return { key: key.to_raw_key(), file: { type: EXTENDED, cborHex: `5880${hex(key.to_128_xprv())}` } };
}

function read(file) {
  const path = join(temporaryFolder(), "key.skey");
  writeFileSync(path, typeof file === "string" || Buffer.isBuffer(file) ? file : JSON.stringify(file));
  return readKeyFile(path);
}

const bodyCbor = Buffer.from(`a30081825820${"11".repeat(32)}000180021a00029810`, "hex");
const txHash = CSL.FixedTransaction.new_from_body_bytes(bodyCbor).transaction_hash();
const request = { ref: "account://a", scopes: [KeyScope.PAYMENT], bodyCbor, txHash: txHash.to_hex() };
const context = { signal: new AbortController().signal };

describe("a signer for key files", () => {
  it.each([["plain", plainKey(7)], ...[0, 1, 2, 3].map((index) => ["extended", derivedKey(index)])])(
    "gives CSL's addresses, key hash and witness for a key that is %s",
    async (_, { key, file }) => {
      const keys = { payment: await read(file) };
      const keyHash = key.to_public().hash();
      for (const [networkId, network] of ["testnet", "mainnet"].entries()) {
        const address = CSL.EnterpriseAddress.new(networkId, CSL.Credential.from_keyhash(keyHash)).to_address();
        expect(createSigner({ network, keys }).describe()).toEqual({
          address: address.to_bech32(),
          keys: [{ scope: KeyScope.PAYMENT, keyHash: keyHash.to_hex() }],
        });
      }
      const [witness] = await createSigner({ network: "testnet", keys }).sign(request, context);
      expect(hex(witness.publicKey)).toBe(key.to_public().to_hex());
      expect(hex(witness.signature)).toBe(CSL.make_vkey_witness(txHash, key).signature().to_hex());
    },
  );

  it("signs with each key of the scopes asked for, once, and refuses if it has none", async () => {
    const [a, b, c] = await Promise.all([1, 2, 3].map((fill) => read(plainKey(fill).file)));
    const signer = createSigner({
      network: "testnet",
      address: "addr_test1given",
      keys: { payment: a, stake: c, policy: [a, b] },
    });
    const witnesses = await signer.sign({ ...request, scopes: [KeyScope.PAYMENT, KeyScope.POLICY] }, context);
    expect(witnesses.map(({ publicKey }) => publicKey)).toEqual([a.publicKey, b.publicKey]);
    expect(signer.address).toBe("addr_test1given");
    await expect(signer.sign({ ...request, scopes: [KeyScope.DREP] }, context)).rejects.toThrow("has no DREP key");
  });

  it.each([
    ["a hash that is not the body's", { txHash: "00".repeat(32) }, () => true, "The body hashes to"],
    ["what the hook denies", {}, async () => false, "did not approve"],
    ["what the hook forgets to approve", {}, () => {}, "did not approve"],
  ])("refuses %s, without using the key", async (_, change, approve, message) => {
    const payment = { publicKey: new Uint8Array(32), sign: () => expect.unreachable() };
    const signer = createSigner({ network: "testnet", keys: { payment }, approve });
    const error = await signer.sign({ ...request, ...change }, context).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RefusedError);
    expect(error.message).toContain(message);
  });

  it.each([true, false])("neither signs nor refuses what was withdrawn before the hook said %s", async (verdict) => {
    const controller = new AbortController();
    const approve = () => controller.abort(new Error("Withdrawn")) ?? verdict;
    const signer = createSigner({ network: "testnet", keys: { payment: await read(plainKey(1).file) }, approve });
    await expect(signer.sign(request, controller)).rejects.toThrow("Withdrawn");
  });

  it.each([
    [{ network: "preview", keys: {} }, 'network is "preview"'],
    [{ network: "testnet", keys: { spending: [] } }, "keys.spending is not one of payment"],
    [{ network: "testnet", keys: { payment: Promise.resolve() } }, "keys.payment needs a publicKey of 32 bytes"],
  ])("refuses bad options %#", (options, message) => {
    expect(() => createSigner(options)).toThrow(message);
  });

  it("reads a key file that was saved with a byte order mark, and names UTF-16 as the cause", async () => {
    const { key, file } = plainKey(7);
    const text = `\uFEFF${JSON.stringify(file)}\r\n`;
    expect(hex((await read(text)).publicKey)).toBe(key.to_public().to_hex());
    await expect(read(Buffer.from(text, "utf16le"))).rejects.toThrow("byte order mark of UTF-16, save it as UTF-8");
  });

  const secret = "ab".repeat(32);
  it.each([
    [`${secret} is not JSON`, "is not a cardano-cli key file"],
    [{ type: "PaymentVerificationKeyShelley_ed25519", cborHex: `5820${secret}` }, "give an Ed25519 signing key"],
    [
      { type: "PaymentSigningKeyByron_ed25519_bip32", cborHex: `5880${secret.repeat(4)}` },
      "give an Ed25519 signing key",
    ],
    [{ type: PLAIN, cborHex: `5820${secret}00` }, "has 32 bytes"],
    [{ type: EXTENDED, cborHex: `5880${secret.repeat(4)}` }, "public key does not belong"],
  ])("refuses bad file %# without quoting it", async (file, expected) => {
    const { message } = await read(file).catch((error) => error);
    expect(message).toContain(expected);
    expect(message).not.toContain("ababab");
  });
});
