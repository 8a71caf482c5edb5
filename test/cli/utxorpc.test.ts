import { describe, expect, it, onTestFinished, vi } from "vitest";
import { stubbed } from "../cardano/blockfrost/stub.js";
import { begin, inFolder, sideflow } from "./support.js";

describe("UTxO RPC on the command line", () => {
  it.each([
    "utxorpc://127.0.0.1",
    "utxorpc://u:hunter2@127.0.0.1:1",
    "utxorpc://127.0.0.1:1/hunter2",
    "utxorpcs://127.0.0.1:1",
  ])("refuses the URL %s, and does not repeat it", async (url) => {
    inFolder();
    const { status, stderr } = await sideflow(`serve --chain ${url}`);
    expect([status, stderr.includes("hunter2")]).toEqual([2, false]);
    expect(stderr).toContain("utxorpc[+tls]://HOST:PORT");
  });

  it.each([
    "hunter2",
    "[hunter2]",
    "key hunter2: x",
    "key: [hunter2]",
    'key: "hunter2\\n"',
    "content-type: hunter2",
    "key: hunter2: x",
  ])("refuses the headers %s, and does not repeat them", async (headers) => {
    inFolder();
    const { status, stderr } = await sideflow("serve --chain utxorpc://127.0.0.1:1", {
      SIDEFLOW_CHAIN_HEADERS: headers,
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining("SIDEFLOW_CHAIN_HEADERS")]);
    expect(stderr).not.toContain("hunter2");
  });

  it("refuses a setting that only Blockfrost has", async () => {
    inFolder();
    const { status, stderr } = await sideflow(
      "serve --chain utxorpc://127.0.0.1:1 --chain-submit-url http://127.0.0.1:1",
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining("chainSubmitUrl is for a Blockfrost")]);
  });

  it("refuses headers for a Blockfrost server, which would not be sent them", async () => {
    inFolder();
    const { status, stderr } = await sideflow("serve --chain http://127.0.0.1:1", { SIDEFLOW_CHAIN_HEADERS: "key: x" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("chainHeaders is for a UTxO RPC server")]);
  });

  it("starts though the server does not answer, and logs why", async () => {
    inFolder();
    const { url } = await stubbed((_, { socket }) => void socket.destroy());
    const logged = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => logged.mockRestore());
    await begin(`serve --chain ${url.replace("http", "utxorpc")}`).waitFor(/ready/);
    await expect.poll(() => logged.mock.calls.join()).toMatch(/The chain backend cannot be read.*ReadParams/);
  });

  it("is served by the devnet on a free port of loopback only", async () => {
    const [, address] = await begin("devnet --http 127.0.0.1:0 --utxorpc 127.0.0.1:0").waitFor(/utxorpc=(\S+)/);
    const refusal = async (at) => (await sideflow(`devnet --http 127.0.0.1:0 --utxorpc ${at}`)).stderr;
    expect(await refusal(address)).toContain(`Cannot listen on ${address}`);
    expect(await refusal("0.0.0.0:0")).toContain("loopback only");
  });
});
