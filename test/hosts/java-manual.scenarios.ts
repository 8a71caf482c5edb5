import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, scratchFolder } from "../support/process.js";
import { ADDRESSES } from "./support/keys.js";
import { KITS } from "./support/kits.js";
import { startProgram } from "./support/programs.js";
import { DEV, startSidecar } from "./support/sidecar.js";

const page = readFileSync(join(ROOT, "docs/kit-java.md"), "utf8");
const [makeKey, pay, , ...examples] = [...page.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code);

/** Stands in for the page's key file, with the JDK as the KMS. */
const JDK_KMS = `
class JdkKms implements KmsKey.Kms {
  final java.security.KeyPair pair = java.security.KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
  JdkKms() throws Exception {}
  public byte[] publicKeyDer(String keyId) { return pair.getPublic().getEncoded(); }
  public byte[] sign(String keyId, byte[] message) throws Exception {
    var signature = java.security.Signature.getInstance("Ed25519");
    signature.initSign(pair.getPrivate());
    signature.update(message);
    return signature.sign();
  }
}`;

async function expectToPay(source, folder) {
  writeFileSync(join(folder, "Pay.java"), source);
  const sidecar = await startSidecar(DEV);
  const java = ["java", "-cp", join(ROOT, ".tools/java/lib/*"), "Pay.java"];
  const { status, stdout } = await startProgram(java, [sidecar.address, ADDRESSES.supplier], { cwd: folder }).ended;
  expect({ status, stdout }).toMatchObject({ status: 0, stdout: expect.stringContaining("Signing:") });
  expect(stdout).toContain("invoice-1 RUN_STATE_COMPLETED");
  const [step] = (await sidecar.ended("invoice-1")).steps;
  expect(step.producedUtxos[0]).toMatchObject({ address: ADDRESSES.supplier, amounts: [{ quantity: 5_000_000n }] });
}

describe.runIf(KITS.some(({ name }) => name === "java"))("java: the manual", () => {
  it("makes a key and pays with it", async () => {
    const folder = scratchFolder();
    execFileSync("sh", ["-c", makeKey], { cwd: folder });
    await expectToPay(pay, folder);
  });

  it("pays with a key in a KMS, and compiles the other examples", async () => {
    const parts = examples.map((code) => code.split(/(?=^(?:record|class) )/m));
    const [imports, records] = [0, 1].map((index) => parts.map((part) => part[index]).join(""));
    const program = pay.replace('SigningKey.read(Path.of("wallet.skey"))', 'new KmsKey(new JdkKms(), "key")');
    await expectToPay(imports + program + records + JDK_KMS, scratchFolder());
  });
});
