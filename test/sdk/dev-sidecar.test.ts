import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attach, pay, signerFromMnemonic, startDevSidecar } from "@sideflow/sdk";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { temporaryFolder } from "./support.js";

const PHRASE = "test walk nut penalty hip pave soap entry language right filter choice";

describe("a sidecar for tests", () => {
  it("pays from a mnemonic within its hook's limit, ignores the developer's settings, and stops", async () => {
    const store = join(temporaryFolder(), "real.db");
    vi.stubEnv("SIDEFLOW_STORE", store);
    onTestFinished(() => vi.unstubAllEnvs());
    const approve = vi.fn(({ body }) => body.outflow.lovelace <= 10_000_000n);
    const treasury = signerFromMnemonic(PHRASE, { network: "testnet", approve });
    const { address } = signerFromMnemonic(PHRASE, { network: "testnet", account: 1 });
    const dev = await startDevSidecar({ fund: [treasury.address], args: ["--settlement-depth=1"] });
    onTestFinished(() => dev.stop());
    await attach(dev.sideflow, { resources: { "account://ours": treasury } }).id();

    const item = { id: "refund", address, amounts: [{ unit: "lovelace", quantity: 9_000_000n }] };
    const { receipt } = await pay(dev.sideflow, { fromRef: "account://ours", item });
    const [{ body, txHash }] = approve.mock.lastCall;
    expect([txHash, body.outflow.lovelace]).toEqual([receipt.transactionHash, 9_000_000n + body.feeLovelace]);
    expect(existsSync(store)).toBe(false);
    await dev.stop();
    await expect(fetch(`http://${dev.httpAddress}`)).rejects.toThrow();
  });

  it("runs the program on the kit's page", async () => {
    const page = readFileSync(new URL("../../docs/kit-typescript.md", import.meta.url), "utf8");
    const [words, program] = ["treasury.words", "page.ts"].map((name) => join(temporaryFolder(), name));
    const code = [...page.matchAll(/```ts\n(.*?)```/gs)].map(([, block]) => block).join("\n");
    writeFileSync(words, `${PHRASE}\n`);
    writeFileSync(program, `${code.replace('"treasury.words"', JSON.stringify(words))}\nexport { dev };`);
    expect((await import(program)).dev.address).toMatch(/^127\.0\.0\.1:\d+$/);
  });

  it.each([
    [{ args: ["--lease=soon"] }, "--lease must be"],
    [{ command: ["/no/such/sideflow"] }, 'Install sideflow, or give the option "command"'],
  ])("says why it did not start in case %#", async (options, message) => {
    await expect(startDevSidecar(options)).rejects.toThrow(message);
  });
});
