import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { keysFromMnemonic, signerFromMnemonic } from "@sideflow/sdk";
import { describe, expect, it } from "vitest";

const vectors = JSON.parse(readFileSync(new URL("vectors/mnemonics.json", import.meta.url), "utf8"));
const [first] = vectors.keys;
const hex = (bytes) => Buffer.from(bytes).toString("hex");

function errorOf(phrase, options) {
  try {
    signerFromMnemonic(phrase, { network: "testnet", ...options });
  } catch (error) {
    return error;
  }
  expect.unreachable();
}

describe("a signer from a mnemonic", () => {
  it.each(vectors.keys)("has the keys and addresses of vector %#", (vector) => {
    for (const [scope, key] of Object.entries(keysFromMnemonic(vector.phrase, vector))) {
      expect(hex(key.publicKey)).toBe(vector[`${scope}PublicKey`]);
      expect(hex(key.sign(Buffer.from(vectors.signedHash, "hex")))).toBe(vector[`${scope}Signature`]);
    }
    for (const network of ["mainnet", "testnet"]) {
      expect(signerFromMnemonic(vector.phrase, { ...vector, network }).address).toBe(vector[`${network}Address`]);
    }
  });

  it.each(vectors.spellings)("reads a file with $name", ({ text }) => {
    expect(signerFromMnemonic(Buffer.from(text), { network: "testnet" }).address).toBe(first.testnetAddress);
  });

  it.each(vectors.refused)("refuses $name without quoting the phrase", ({ text, error }) => {
    const { message } = errorOf(text);
    expect(message).toContain(error);
    expect(message.split(/\W+/).filter((word) => text.split(/\W+/).includes(word) && /[a-z]{2}/.test(word))).toEqual(
      [],
    );
  });

  it.each([
    [undefined, {}, "must be text or a file's bytes, not undefined"],
    [Buffer.from(`\uFEFF${first.phrase}`, "utf16le"), {}, "UTF-16"],
    [first.phrase, { account: -1 }, "account must be a whole number"],
    [first.phrase, { index: 2 ** 31 }, "index must be a whole number"],
    [first.phrase, { index: "1" }, "index must be a whole number"],
    [first.phrase, { network: "preview" }, 'network is "preview"'],
  ])("refuses bad arguments %#", (phrase, options, message) => {
    expect(errorOf(phrase, options).message).toContain(message);
  });

  it("shows no secret when it is logged", () => {
    const signer = signerFromMnemonic(first.phrase, { network: "testnet", passphrase: "hunter2" });
    expect(inspect(signer, { depth: null, showHidden: true })).not.toMatch(/penalty|hunter2|Array|Buffer/);
  });
});
