import { existsSync, readdirSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { addressFromBytes } from "../../src/cardano/address-bytes.js";
import { stubbed } from "../cardano/blockfrost/stub.js";
import { ANY_PORTS, startSideflow } from "../support/process.js";
import { APPROVAL, line, txFlow } from "./documents.js";
import { begin, inFolder, sideflow, sideflowJson } from "./support.js";

const ports = ANY_PORTS.join(" ");
const outsiders = [1, 2].map((fill) => addressFromBytes(Uint8Array.of(0x60, ...new Uint8Array(28).fill(fill))));

describe("serve", () => {
  it("keeps its runs, and its key, across a restart", async () => {
    inFolder({ task: line(APPROVAL) });
    const env = { SIDEFLOW_GRPC: "unix:s.sock" };
    const first = begin("serve --http off", env);
    await first.waitFor(/\n/);
    await sideflow("start task --id r", env);
    expect(await first.stop()).toEqual({ status: 0, stdout: "Sideflow is ready: grpc=unix:s.sock\n", stderr: "" });
    expect(["sideflow.db", "sideflow.db.key"].map(existsSync)).toEqual([true, true]);
    await begin("serve", env).waitFor(/\n/);
    expect((await sideflowJson("get r", env)).json.state).toBe("WAITING");
  });

  it("warns of a sideflow.yaml that it was not told to read", async () => {
    inFolder({ "sideflow.yaml": {} });
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => write.mockRestore());
    async function warns(flags, env) {
      write.mockClear();
      const server = begin(`serve ${ports} ${flags}`, env);
      await server.waitFor(/is ready/);
      await server.stop();
      return write.mock.calls.join().includes("sideflow.yaml is not read");
    }
    expect(await warns("")).toBe(true);
    expect(await warns("--config sideflow.yaml")).toBe(false);
    expect(await warns("", { SIDEFLOW_CONFIG: "sideflow.yaml" })).toBe(false);
  });

  it("says in one line that a port or a store is taken", async () => {
    inFolder();
    const [, grpc] = await begin(`serve ${ports}`).waitFor(/grpc=(\S+)/);
    for (const [command, message] of [
      [`serve --store other.db --grpc ${grpc}`, `Cannot listen on ${grpc}: `],
      [`serve --store other.db --http ${grpc}`, `Cannot listen on ${grpc}: `],
      [`devnet --http ${grpc}`, `Cannot listen on ${grpc}: `],
      [`serve ${ports}`, "Cannot open the store sideflow.db: another process is using it"],
    ]) {
      const stderr = expect.stringMatching(new RegExp(`^sideflow: ${message}.*\n$`));
      expect(await sideflow(command)).toEqual({ status: 1, stdout: "", stderr });
    }
  });

  it("has none of the devnet's keys, even with a devnet as its backend", async () => {
    inFolder({ flow: txFlow() });
    const [, http] = await begin("devnet --http 127.0.0.1:0").waitFor(/http=(\S+)/);
    const [, grpc] = await begin(`serve ${ports} --chain http://${http}`).waitFor(/grpc=(\S+)/);
    let run = (await sideflowJson(`start flow --grpc ${grpc}`)).json;
    while (run.waitingFor[0]?.kind === "CHAIN") run = (await sideflowJson(`get ${run.id} --grpc ${grpc}`)).json;
    expect(run).toMatchObject({ waitingFor: [{ kind: "HOST" }], result: { attempts: [] } });
  });

  it("refuses a backend that lacks a route it needs, but starts without one that is down", async () => {
    inFolder();
    const [, http] = await begin("devnet --http 127.0.0.1:0").waitFor(/http=(\S+)/);
    const backend = await stubbed((_, { socket }) => void socket.destroy());
    for (const [flags, route] of [
      [`--chain http://${http}/api/v9`, "/blocks/latest"],
      [`--chain http://${http} --chain-submit-url http://${http}/nowhere`, "/tx/submit"],
    ]) {
      const stderr = expect.stringContaining(`does not serve ${route}.`);
      expect(await sideflow(`serve ${ports} ${flags}`)).toMatchObject({ status: 2, stderr });
    }
    const [, metrics] = await begin(`serve ${ports} --chain ${backend.url} --chain-retries 0`).waitFor(/http=(\S+)/);
    const page = await (await fetch(`http://${metrics}/metrics`)).text();
    expect(page).toContain('sideflow_chain_fault{cause="unreachable"} 1');
    expect(page).toMatch(/^sideflow_chain_requests_total [1-9]/m);
  });

  it("reads a Blockfrost backend, and never prints the project id", async () => {
    const folder = inFolder({ flow: txFlow({ network: "mainnet" }) });
    const [, http] = await begin("devnet --http 127.0.0.1:0").waitFor(/http=(\S+)/);
    const env = { SIDEFLOW_CHAIN_PROJECT_ID: "hunter2" };
    const server = await startSideflow(["serve", ...ANY_PORTS, "--chain", `http://${http}`], { cwd: folder, env });
    const refused = await sideflow(`start flow --grpc ${server.grpc} --wait 1m`);
    expect([refused.status, refused.stdout + refused.stderr]).toEqual([
      1,
      expect.stringMatching(/mainnet.*devnet|devnet.*mainnet/),
    ]);
    const misused = await sideflow(`serve --chain http://${http}`, { SIDEFLOW_CHAIN_PROJECT_ID: "hunter2\n" });
    expect(misused.status).toBe(2);
    expect(JSON.stringify([refused, misused, await server.stop()])).not.toContain("hunter2");
  });
});

describe("dev", () => {
  it("signs for its own chain, and writes no file", async () => {
    inFolder({ flow: txFlow() });
    const [, grpc] = await begin(`dev ${ports} --block-interval 10ms`).waitFor(/grpc=(\S+)/);
    expect((await sideflowJson(`start flow --grpc ${grpc} --wait 1m`)).json.state).toBe("COMPLETED");
    expect(readdirSync(".")).toEqual(["flow"]);
  });

  it("pays again on a store that it has kept, though its chain is new", async () => {
    inFolder({ flow: txFlow() });
    for (const key of ["first", "second"]) {
      const server = begin(`dev ${ports} --store kept.db --block-interval 10ms --log-level error`);
      const [, grpc] = await server.waitFor(/grpc=(\S+)/);
      const { id, state } = (await sideflowJson(`start flow --key ${key} --grpc ${grpc} --wait 1m`)).json;
      expect(state).toBe("COMPLETED");
      // Until it has settled, the next payment would build on its change, which the new chain never had.
      const waits = async () => (await sideflowJson(`get ${id} --grpc ${grpc}`)).json.waitingFor;
      await expect
        .poll(() => waits().then((all) => all.filter(({ kind }) => kind === "SETTLEMENT")), { timeout: 60_000 })
        .toEqual([]);
      await server.stop();
    }
  });

  it("refuses settings that name another chain", async () => {
    inFolder();
    const { status, stderr } = await sideflow("dev", { SIDEFLOW_CHAIN: "host" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("dev brings its own chain")]);
  });
});

describe("devnet", () => {
  it("funds each address that it is given, and every account", async () => {
    const [, http] = await begin(`devnet --http 0 --fund ${outsiders.join(" --fund ")}`).waitFor(/http=(\S+)/);
    for (const address of [...outsiders, (await sideflow("devnet address ada")).stdout.trim()]) {
      const utxos = await (await fetch(`http://${http}/addresses/${address}/utxos`)).json();
      expect(utxos).toMatchObject([{ amount: [{ quantity: "1000000000000" }] }]);
    }
  });

  it.each([
    ["--http 0 --fund nowhere", "Cannot fund an address"],
    ["--http unix:d.sock", "needs HOST:PORT"],
  ])("refuses %s", async (flags, message) => {
    expect(await sideflow(`devnet ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
