import { generateKeyPairSync, sign, verify } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blake2b } from "@noble/hashes/blake2.js";
import { createSigner } from "@sideflow/sdk";
import { KeyScope } from "@sideflow/sdk/v1";
import { expect, it, onTestFinished } from "vitest";
import { loadSigner } from "../../examples/order-payout/ts/keys.js";
import { startTestSidecar } from "../support/sidecar.js";
import { temporaryFolder } from "./support.js";

const page = readFileSync(new URL("../../docs/hosts.md", import.meta.url), "utf8");

async function runPage(address, folder) {
  const program = [...page.matchAll(/```ts\n(.*?)```/gs)]
    .map(([, code]) => code)
    .join("\n")
    .replace('connect("127.0.0.1:7410")', `connect("${address}")`)
    .replace('"treasury.skey"', JSON.stringify(join(folder, "treasury.skey")));
  expect(program).toContain(address);
  const path = join(folder, "page.ts");
  writeFileSync(path, `${program}\nexport { sideflow, seen, instance, tries, treasury, kmsKey };`);
  const results = await import(path);
  onTestFinished(() => results.sideflow.close());
  return results;
}

it("runs the examples of the manual page on hosts", async () => {
  const folder = temporaryFolder();
  const { address } = await loadSigner(folder, "treasury");
  const { seen, instance, tries, treasury, kmsKey } = await runPage((await startTestSidecar()).address, folder);
  expect([seen[0], seen.at(-1)]).toEqual(["WORKFLOW_STARTED", "WORKFLOW_COMPLETED"]);
  expect({ ...instance, tries }).toMatchObject({ status: "completed", context: { total: 120 }, tries: 3 });
  expect(treasury.address).toBe(address);

  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const kms = {
    publicKeyDer: async () => publicKey.export({ type: "spki", format: "der" }),
    sign: async (_keyId, message) => sign(null, message, privateKey),
  };
  const bodyCbor = Buffer.from("a0", "hex");
  const txHash = Buffer.from(blake2b(bodyCbor, { dkLen: 32 }));
  const signer = createSigner({ network: "testnet", keys: { payment: await kmsKey(kms, "key") } });
  const request = { scopes: [KeyScope.PAYMENT], bodyCbor, txHash: txHash.toString("hex") };
  const [witness] = await signer.sign(request, new AbortController());
  expect(witness.publicKey.toString("base64url")).toBe(publicKey.export({ format: "jwk" }).x);
  expect(verify(null, txHash, publicKey, witness.signature)).toBe(true);
});
