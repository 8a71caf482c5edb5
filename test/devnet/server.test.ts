import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { scriptHash } from "../../src/cardano/output-cbor.js";
import { fromHex } from "../../src/cardano/raw-cbor.js";
import { accountAddress, describeAccount } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { CONTROLS } from "../../src/devnet/http/controls.js";
import { QUERIES } from "../../src/devnet/http/queries.js";
import { serveDevnet } from "../../src/devnet/server.js";
import { FakeClock } from "../support/fake-clock.js";
import { ADA, plainAddress, rawTransaction } from "../support/raw-transaction.js";
import { FAILS, PASSES, scriptSpend } from "../support/script-spend.js";

const [ALICE, SHOP] = [accountAddress("alice"), plainAddress("shop")];

async function start(options) {
  const clock = new FakeClock();
  const devnet = new Devnet({ clock, ...options });
  const { url, close } = await serveDevnet(devnet, { port: 0 });
  onTestFinished(close);
  const call = async (path, body) => {
    const response = await fetch(url + path, body === undefined ? {} : { method: "POST", body });
    return { status: response.status, body: await response.json() };
  };
  const control = async (name, fields) => {
    const { status, body } = await call(`/devnet/${name}`, fields ? JSON.stringify(fields) : "");
    expect(status, body.message).toBe(200);
    return body;
  };
  const pay = () =>
    rawTransaction({ inputs: [devnet.fund(ALICE, 9n * ADA)], pay: [[SHOP, 2n * ADA]], validToSlot: 99 });
  return { clock, devnet, url, call, control, pay };
}

/** Returns a function that lists how a reply departs from Blockfrost's OpenAPI document. */
function loadSchemas() {
  const path = createRequire(import.meta.url)
    .resolve("@blockfrost/openapi/package.json")
    .replace("package.json", "openapi.yaml");
  const { paths, components } = parse(readFileSync(path, "utf8"));
  const ajv = new Ajv({ strict: false, validateFormats: false, allErrors: true });
  return (route, { status, body }) => {
    const [, { get, post }] = Object.entries(paths).find(([name]) => name.replace(/{.*}/, "{id}") === route);
    const declared = (get ?? post).responses[status];
    const response = declared.$ref ? components.responses[declared.$ref.split("/").at(-1)] : declared;
    ajv.validate({ ...response.content["application/json"].schema, components }, body);
    return ajv.errors ?? [];
  };
}

it("answers every route as Blockfrost's schemas say", async () => {
  const faultsOf = loadSchemas();
  const { devnet, call, pay } = await start({ mempoolBytes: 1_000 });
  const native = describeAccount("policy://a").script;
  const tokens = { ["cd".repeat(28)]: 1n };
  const [seeded] = devnet.seed.outputs([
    { address: ALICE, lovelace: ADA, tokens, inlineDatum: "00", referenceScript: native },
  ]);
  const included = [pay(), scriptSpend(devnet, PASSES.plutusV3), scriptSpend(devnet, FAILS, { valid: false })];
  for (const { cbor } of included) {
    await devnet.submit(cbor);
    devnet.makeBlocks();
  }
  const waiting = pay();
  const tooMuch = rawTransaction({ inputs: [devnet.fund(ALICE, 99n * ADA)], pay: Array(30).fill([SHOP, ADA]) });
  for (const [{ cbor }, status] of [
    [waiting, 200],
    [waiting, 400],
    [tooMuch, 425],
  ]) {
    const reply = await call("/tx/submit", fromHex(cbor));
    expect([reply.status, faultsOf("/tx/submit", reply)]).toEqual([status, []]);
  }

  const ids = {
    blocks: [0, 1, (await devnet.tip()).hash],
    addresses: [ALICE],
    txs: [seeded.txHash, ...included.map(({ hash }) => hash)],
    mempool: [waiting.hash],
    scripts: [native, FAILS].map(scriptHash),
  };
  for (const route of QUERIES.keys()) {
    for (const id of ids[route.split("/")[1]] ?? [""]) {
      // No transaction made a seeded output, so there are no bytes to give.
      if (route === "/txs/{id}/cbor" && id === seeded.txHash) continue;
      const reply = await call(`/api/v0${route.replace("{id}", id)}`);
      expect([route, reply.status, faultsOf(route, reply)]).toEqual([route, 200, []]);
    }
  }
  const missing = await call("/txs/00");
  expect([missing.status, faultsOf("/txs/{id}", missing)]).toEqual([404, []]);
  expect(faultsOf("/genesis", { status: 200, body: {} })).not.toEqual([]);
});

describe("controls", () => {
  it("fund, make blocks, move time, and pause and resume", async () => {
    const { clock, devnet, control } = await start({ blockIntervalMs: 1_000 });
    const unit = "cd".repeat(28);
    await control("fund", { address: SHOP, lovelace: 2_000_000, tokens: { [unit]: "9007199254740993" }, outputs: 2 });
    expect([devnet.truth.balance(SHOP), devnet.truth.balance(SHOP, unit)]).toEqual([4n * ADA, 18014398509481986n]);
    expect(await control("time", { slots: 50 })).toEqual({ slot: 50 });
    expect(await control("blocks", { count: 2 })).toMatchObject({ height: 2, slot: 50 });
    await control("pause");
    await clock.advance(5_000);
    await control("resume");
    await clock.advance(1_000);
    expect(await control("state")).toMatchObject({ height: 3, slot: 56 });
  });

  it("hold, lag, roll back, drop and bring back", async () => {
    const { devnet, call, control, pay } = await start();
    const { hash, cbor } = pay();
    await devnet.submit(cbor);
    await control("hold", { txHashes: [hash] });
    await control("blocks");
    expect(await control("state")).toMatchObject({ mempool: [hash], transactions: [] });
    await control("release");
    await control("lag", { blocks: 1 });
    await control("blocks");
    expect((await control("state")).transactions).toEqual([{ hash, height: 2 }]);
    expect((await call(`/txs/${hash}`)).status).toBe(404);
    expect(await control("rollback", { blocks: 1 })).toEqual({ txHashes: [hash] });
    await control("drop", { txHashes: [hash] });
    expect((await control("state")).mempool).toEqual([]);
    expect(await control("bring-back", { txHash: hash })).toEqual({ kind: "accepted", txHash: hash });
  });

  it("reject a submit, hang up on one, and fail for a while", async () => {
    const { clock, call, control, pay } = await start();
    const { hash, cbor } = pay();
    await control("reject", { reason: "No" });
    await control("lose-reply");
    expect(await call("/tx/submit", fromHex(cbor))).toMatchObject({
      status: 400,
      body: { message: "ConwayUtxowFailure (No)" },
    });
    await expect(call("/tx/submit", fromHex(cbor))).rejects.toThrow("fetch failed");
    await control("outage", { forMs: 10 });
    expect((await call(`/mempool/${hash}`)).status).toBe(500);
    clock.jump(10);
    expect((await call(`/mempool/${hash}`)).status).toBe(200);
  });

  it("are all in the manual, whose examples work", async () => {
    const { call } = await start();
    const page = readFileSync(new URL("../../docs/devnet.md", import.meta.url), "utf8");
    const listed = [...page.matchAll(/^\| `\/devnet\/([a-z-]+)`/gm)].map(([, name]) => name);
    expect(listed.sort()).toEqual([...CONTROLS.keys()].sort());
    const examples = [...page.matchAll(/^curl \$DEVNET(\S+)(?: -d '(.*)')?$/gm)];
    expect(examples.length).toBe(page.match(/^curl/gm).length);
    for (const [line, path, body] of examples) expect((await call(path, body)).status, line).toBe(200);
  });
});

describe("bad requests", () => {
  it.each([
    ["/devnet/blocks", "{", "The body is not JSON"],
    ["/devnet/blocks", '{"cuont": 2}', "cuont"],
    ["/devnet/blocks", '{"count": 1000000}', "count: Too big"],
    ["/devnet/rollback", '{"blocks": 9}', "blocks is 9"],
    ["/devnet/fund", `{"address": "${SHOP}", "lovelace": 9007199254740993}`, "lovelace: "],
    ["/devnet/constructor", "", "does not serve POST /devnet/constructor"],
    ["/devnet/blocks", undefined, "does not serve GET"],
    ["/addresses/nope/utxos", undefined, "is not a payment address"],
    [`/addresses/${SHOP}/utxos?count=101`, undefined, "count: Too big"],
    ["/tx/submit", "", "DeserialiseFailure"],
  ])("get a 400 that names the cause: %s %s", async (path, body, message) => {
    const { call } = await start();
    expect(await call(path, body)).toMatchObject({ status: 400, body: { message: expect.stringContaining(message) } });
  });

  it("include a body past the limit", async () => {
    const { call } = await start();
    expect((await call("/tx/submit", new Uint8Array(2 ** 20 + 1))).body.message).toContain("the limit is 1048576");
  });
});

it("refuses a taken port with the system's error, and any host but loopback", async () => {
  const { devnet, url } = await start();
  await expect(serveDevnet(devnet, { port: Number(new URL(url).port) })).rejects.toMatchObject({ code: "EADDRINUSE" });
  await expect(serveDevnet(devnet, { host: "not a host", port: 0 })).rejects.toThrow("loopback only");
});
