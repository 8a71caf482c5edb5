/** The scenario hosts' keys. CSL makes the files and the addresses, so that no kit is checked against itself. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import csl from "@emurgo/cardano-serialization-lib-nodejs";
import { scratchFolder } from "../../support/process.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const harden = (index) => 0x80000000 + index;

const plain = csl.PrivateKey.from_normal_bytes(Buffer.alloc(32, 1));
const offline = csl.PrivateKey.from_normal_bytes(Buffer.alloc(32, 4));
const extended = [harden(1852), harden(1815), harden(0), 0, 0].reduce(
  (key, index) => key.derive(index),
  csl.Bip32PrivateKey.from_bip39_entropy(Buffer.alloc(32, 2), Buffer.alloc(0)),
);

function addressOf(key) {
  return csl.EnterpriseAddress.new(0, csl.Credential.from_keyhash(key.to_public().hash())).to_address().to_bech32();
}

export const ADDRESSES = {
  plain: addressOf(plain),
  extended: addressOf(extended.to_raw_key()),
  supplier: addressOf(csl.PrivateKey.from_normal_bytes(Buffer.alloc(32, 3))),
};

/** Of the plain key, the extended one, and one that no host offers. */
export const KEY_HASHES = [plain, extended.to_raw_key(), offline].map((key) => key.to_public().hash().to_hex());

export const SECRET = "open sesame";

/** Gives the folder that a scenario host takes as `KEYS`. */
export function writeKeys() {
  const folder = scratchFolder();
  const write = (name, type, cborHex) =>
    writeFileSync(join(folder, name), JSON.stringify({ type, description: "Payment Signing Key", cborHex }));
  write("plain.skey", "PaymentSigningKeyShelley_ed25519", `5820${hex(plain.as_bytes())}`);
  write("offline.skey", "PaymentSigningKeyShelley_ed25519", `5820${hex(offline.as_bytes())}`);
  write("extended.skey", "PaymentExtendedSigningKeyShelley_ed25519_bip32", `5880${hex(extended.to_128_xprv())}`);
  writeFileSync(join(folder, "secret.txt"), SECRET);
  return folder;
}
