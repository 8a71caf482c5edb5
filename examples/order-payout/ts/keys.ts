import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createSigner, readKeyFile, type Signer } from "@sideflow/sdk";

/** Signs with FOLDER/NAME.skey. If there is no such file it makes one, as `cardano-cli address key-gen` would. */
export async function loadSigner(folder: string, name: string): Promise<Signer> {
  const path = join(folder, `${name}.skey`);
  if (!existsSync(path)) {
    const cborHex = `5820${randomBytes(32).toString("hex")}`;
    const key = { type: "PaymentSigningKeyShelley_ed25519", description: "Payment Signing Key", cborHex };
    await mkdir(folder, { recursive: true });
    await writeFile(path, JSON.stringify(key), { flag: "wx", mode: 0o600 });
  }
  return createSigner({
    network: "testnet",
    keys: { payment: await readKeyFile(path) },
    // The place for your own rules: return false, and nothing is signed.
    approve({ stepId, txHash }): boolean {
      console.log(`The ${name} key signs step ${stepId}: ${txHash}`);
      return true;
    },
  });
}
