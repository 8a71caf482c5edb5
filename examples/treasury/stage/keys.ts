/** The example's keys. Anyone can derive them from their names, so they must never guard anything of value. */
import { createHash } from "node:crypto";
import csl from "@emurgo/cardano-serialization-lib-nodejs";
import { createSigner, type Signer } from "@sideflow/sdk";

export function keyOf(name: string): csl.PrivateKey {
  return csl.PrivateKey.from_normal_bytes(createHash("sha256").update(`treasury example ${name}`).digest());
}

export function signerOf(name: string): Signer {
  const key = keyOf(name);
  const payment = { publicKey: key.to_public().as_bytes(), sign: (hash: Uint8Array) => key.sign(hash).to_bytes() };
  return createSigner({ network: "testnet", keys: { payment } });
}

export function addressOf(name: string): string {
  return signerOf(name).address;
}

/** Stands in for `cardano-cli conway transaction witness`: from a body's text envelope to a witness's. */
export function witnessOffline(name: string, bodyEnvelope: string): string {
  const hash = csl.FixedTransaction.from_hex(JSON.parse(bodyEnvelope).cborHex).transaction_hash();
  const cborHex = csl.make_vkey_witness(hash, keyOf(name)).to_hex();
  return JSON.stringify({ type: "TxWitness ConwayEra", description: "Key Witness ShelleyEra", cborHex });
}
