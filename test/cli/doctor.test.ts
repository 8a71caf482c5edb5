import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { attach, connect, RefusedError } from "@sideflow/sdk";
import { KeyScope } from "@sideflow/sdk/v1";
import { describe, expect, it, onTestFinished } from "vitest";
import { addressFromBytes } from "../../src/cardano/address-bytes.js";
import { checkRequests } from "../../src/cli/doctor/chain.js";
import { systemClock } from "../../src/cli/system.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { serveDevnet } from "../../src/devnet/server.js";
import { openSqliteStore } from "../../src/store/sqlite/open.js";
import { stubbed } from "../cardano/blockfrost/stub.js";
import { commitOf } from "../store/records.js";
import { chainProviderFor } from "../support/chain-provider.js";
import { startChainSidecar } from "../support/chain-sidecar.js";
import { startTestSidecar } from "../support/sidecar.js";
import { unpack } from "../upgrade/stores.js";
import { begin, inFolder, sideflow, sideflowJson } from "./support.js";

/** Gives each finding that is not `ok` as one line. */
async function doctor(flags, env) {
  const { status, json } = await sideflowJson(`doctor ${flags}`, env);
  const lines = json.findings.map((finding) => `${finding.status} ${finding.check}: ${finding.message}`);
  expect([status, json.ok]).toEqual(lines.some((line) => line.startsWith("fault")) ? [1, false] : [0, true]);
  const having = (start) => lines.filter((line) => line.startsWith(start));
  return { lines, faults: having("fault"), warnings: having("warning") };
}

const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

/** A devnet behind the Blockfrost API, on which it is `aheadMs` later than here. */
async function serveChain(aheadMs = 0) {
  const devnet = new Devnet({ clock: { ...systemClock, nowMs: () => Date.now() + aheadMs }, blockIntervalMs: 600_000 });
  devnet.makeBlocks(3);
  const server = await serveDevnet(devnet, { host: "127.0.0.1", port: 0 });
  onTestFinished(() => server.close().finally(() => devnet.close()));
  return server.url;
}

/** Passes requests on to `url`, but for those that `instead` answers. */
async function inFrontOf(url, instead, headers) {
  const answer = async (path, { method }) => {
    const reply = await fetch(url + path, { method, headers: { "content-type": "application/cbor" } });
    return instead(path) ?? [reply.status, Buffer.from(await reply.arrayBuffer()), headers];
  };
  return (await stubbed(answer)).url;
}

function attachHost(address, offers) {
  const client = connect(address, { warn() {} });
  onTestFinished(() => client.close());
  return attach(client, offers).id();
}

describe("the backend", () => {
  it("passes if it is sound, and nothing is written", async () => {
    inFolder();
    const url = await serveChain();
    const { status, stdout } = await sideflow(`doctor --chain ${url} --payments-per-day 10`, { SIDEFLOW_CHIAN: "x" });
    expect([status, readdirSync(".")]).toEqual([0, []]);
    expect(stdout.split("\n")).toEqual([
      ...like(/^warning +settings +SIDEFLOW_CHIAN .*SIDEFLOW_CHAIN/, /^ok +routes/, /^ok +network +devnet$/),
      ...like(/^ok +tip +Block \d+ is \d+ s old$/, /^ok +backend/, /^ok +clock/, /^ok +requests .* 15150 a day/),
      ...like(/^warning +sidecar .*no wallet is checked$/, /^warning +store +There is none/, /^Found no fault$/, /^$/),
    ]);
  });

  it("is checked over UTxO RPC too", async () => {
    inFolder();
    const devnet = begin("devnet --http 127.0.0.1:0 --utxorpc 127.0.0.1:0 --block-interval 100ms");
    const [, address] = await devnet.waitFor(/utxorpc=(\S+)/);
    const check = () => doctor(`--chain utxorpc://${address}`);
    expect((await check()).lines.slice(0, 3)).toEqual(like(/^ok network: devnet/, /^ok tip: .* s old/, /^ok backend/));
    await devnet.stop();
    expect((await check()).faults).toEqual(like(/^fault backend/));
  });

  it("is faulted if it is down, lacks a route, or is on a network that the policy forbids", async () => {
    inFolder();
    const url = await serveChain();
    const down = await stubbed((_, { socket }) => void socket.destroy());
    expect((await doctor(`--chain ${down.url} --chain-retries 0`)).faults).toEqual(like(/backend: Could not reach/));
    const partial = await inFrontOf(url, (path) => (/submit|cbor/.test(path) ? [501, {}] : undefined));
    const { faults, warnings } = await doctor(`--chain ${partial}`, { SIDEFLOW_POLICY: "allowedNetworks: [mainnet]" });
    expect(faults).toEqual(
      like(/routes: .*\/tx\/submit\. Set chainSubmitUrl/, /network: It is devnet, but .* only mainnet/),
    );
    expect(warnings[0]).toMatch(/cbor is missing, so a restored store/);
  });

  it("shows a stale tip, and a clock that is wrong either way", async () => {
    inFolder();
    const [stale, future] = [await serveChain(-3_600_000), await serveChain(3_600_000)];
    expect((await doctor(`--chain ${stale}`)).faults).toEqual(like(/tip: Block \d+ is \d{4} s old/));
    expect((await doctor(`--chain ${future}`)).faults).toEqual(like(/clock: .* \d{4} s behind the newest block's/));
    const slow = await inFrontOf(await serveChain(), () => {}, { date: new Date(Date.now() - 120_000).toUTCString() });
    expect((await doctor(`--chain ${slow}`)).faults).toEqual(like(/clock: .* s ahead of the backend's/));
  });

  it("warns of the free quota only where there is one", () => {
    const hosted = "https://cardano-mainnet.blockfrost.io/api/v0";
    const findings = [checkRequests(hosted, 2_000), checkRequests(hosted, 3_000), checkRequests("http://own", 3_000)];
    expect(findings.map(({ status }) => status)).toEqual(["ok", "warning", "ok"]);
  });

  it("is seen through the sidecar if a host provides it", async () => {
    inFolder();
    const { address } = await startTestSidecar({ chain: "host" });
    const check = () => doctor(`--chain host --grpc ${address}`);
    expect((await check()).faults).toEqual(like(/No attached host provides the chain/));
    const info = async () => ({ network: "preprod", slotLengthMs: 1_000, slotZeroMs: Date.now() - 10_000_000 });
    const tip = async () => ({ hash: "ab".repeat(32), height: 5, slot: 1_000 });
    await attachHost(address, { chain: chainProviderFor({ info, tip }) });
    const { faults, warnings } = await check();
    expect([faults, warnings]).toEqual([
      like(/tip: Block 5 is 9\d{3} s old/),
      like(/no wallet's history/, /None was checked/),
    ]);
  });
});

it("judges the wallets that are named, in the catalog or offered, and asks for no signature", async () => {
  inFolder({ settings: { catalog: [{ ref: "vault://listed", capabilities: ["SPEND"] }] } });
  const { address, devnet } = await startChainSidecar();
  const addressOf = (fill, header = 0x60) => addressFromBytes(Uint8Array.of(header, ...new Uint8Array(28).fill(fill)));
  const signed = [];
  const wallet = (at, key) => ({
    describe: () => ({ address: at, keys: key ? [{ scope: KeyScope.PAYMENT, keyHash: key.repeat(28) }] : [] }),
    sign: (request) => signed.push(request),
  });
  const failing = (error) => ({ describe: () => Promise.reject(error) });
  devnet.fund(addressOf(1), 12_500_000n);
  await attachHost(address, {
    secrets: { "secret://memo": () => "text" },
    resources: {
      "vault://good": wallet(addressOf(1), "01"),
      "vault://empty": wallet(addressOf(2), "02"),
      "vault://keyless": wallet(addressOf(1)),
      "vault://locked": failing(new Error("the HSM is locked")),
      "vault://mainnet": wallet(addressOf(1, 0x61), "01"),
      "vault://other-key": wallet(addressOf(1), "03"),
      "vault://refusing": failing(new RefusedError("not yours")),
    },
  });
  const { lines } = await doctor(
    `--config settings --grpc ${address} --wallet account://treasury --wallet vault://refusing`,
  );
  expect(lines.filter((line) => line.includes(" wallet: ")).sort()).toEqual(
    like(
      /^fault wallet: vault:\/\/empty has 0.000000 ada .* Fund it$/,
      /^fault wallet: vault:\/\/listed: No attached host offers it/,
      /^fault wallet: vault:\/\/locked: .*the HSM is locked/,
      /^fault wallet: vault:\/\/mainnet: .*mainnet/,
      /^fault wallet: vault:\/\/other-key: its payment key is not/,
      /^fault wallet: vault:\/\/refusing: .*not yours/,
      /^ok wallet: account:\/\/treasury has 1000000.000000 ada/,
      /^ok wallet: vault:\/\/good has 12.500000 ada/,
      /^warning wallet: vault:\/\/keyless .* no payment key/,
    ),
  );
  expect(signed).toEqual([]);
  expect((await doctor("--wallet vault://good")).faults).toEqual(like(/sidecar: Cannot reach/));
});

describe("the store", () => {
  it("is faulted if a sidecar would refuse it", async () => {
    inFolder({ "text.db": "address,ada\n", "short.key": "abc" });
    const store = await openSqliteStore("s.db");
    await store.bindNetwork("mainnet");
    await store.commit(commitOf("a", 1));
    await store.close();
    const faultsOf = async (flags) => (await doctor(flags)).faults;
    expect(await faultsOf(`--store s.db --chain ${await serveChain()}`)).toEqual(
      like(/belongs to mainnet, but .* devnet/),
    );
    expect(await faultsOf("--store s.db --key-file short.key")).toEqual(like(/holds 3 characters/));
    expect(await faultsOf("--store text.db")).toEqual(like(/damaged/));
    expect(await faultsOf("--store nowhere/s.db")).toEqual(like(/Cannot write .*no such file/));
    writeFileSync("backup.db", readFileSync("s.db"));
    const { replaced } = (await sideflowJson("restore backup.db --store s.db")).json;
    expect(await faultsOf(`--store ${replaced}`)).toEqual(like(/retired/));
    const { address } = await startTestSidecar({ storePath: "s.db" });
    expect((await doctor(`--store s.db --grpc ${address}`)).lines).toEqual(
      like(/^ok sidecar/, /^warning sidecar: It holds payments/, /^warning backend/, /no key file/, /being served/),
    );
  });

  it("is left in the format that it has", async () => {
    inFolder();
    const { storePath } = await unpack("0.1.0", "waiting", "sqlite");
    const before = readFileSync(storePath);
    expect((await doctor(`--store ${storePath}`)).lines.at(-1)).toMatch(/^ok store: .* is sound$/);
    expect(readFileSync(storePath).equals(before)).toBe(true);
  });
});

it("finds wallet rules that bind nothing, a pin that a host contradicts, and a workflow that nobody has registered", async () => {
  inFolder({ "sideflow.yaml": { wallets: [{ ref: "account://new" }] } });
  const address = accountAddress("treasury");
  const wallets = [
    { ref: "account://treasury", address, onlyThrough: ["payroll"] },
    { ref: "vault://typo" },
    { ref: "vault://cold", address },
    { ref: "account://moved", address },
    { ref: "account://unpinned" },
  ];
  const sidecar = await startChainSidecar({ wallets });
  const { lines } = await doctor("--config sideflow.yaml", { SIDEFLOW_GRPC: sidecar.address });
  expect(lines.filter((line) => line.includes(" rules: "))).toEqual(
    like(
      /^fault .*new: the running sidecar has no rules/,
      /^ok .*treasury is pinned/,
      /^fault .*treasury: .*"payroll", which no operator has registered/,
      /^fault .*typo: no host describes it and it has no address/,
      /^warning .*cold: no host describes it now/,
      /^fault .*moved: its host describes it as addr.* but it is pinned to/,
      /^warning .*unpinned: only a host's word/,
    ),
  );
});
