import { describe, expect, it } from "vitest";
import { BlockfrostChain } from "../../../src/cardano/blockfrost/blockfrost-chain.js";
import { FakeClock } from "../../support/fake-clock.js";
import { failure, HASH, PROJECT_ID, stubbed, TIP } from "./stub.js";

const timesOf = (requests) => requests.map(({ atMs }) => atMs);

describe("a submit", () => {
  it("sends the bytes with the project id", async () => {
    const { chain, requests } = await stubbed(() => [200, HASH]);
    expect(await chain.submit("84a0")).toEqual({ kind: "accepted", txHash: HASH });
    const headers = { project_id: PROJECT_ID, "content-type": "application/cbor" };
    expect(requests).toMatchObject([{ path: "/tx/submit", body: "84a0", headers }]);
  });

  it.each([
    ["rejected", failure(400, "ConwayUtxowFailure (UtxoFailure (FeeTooSmallUTxO (Coin 2) (Coin 1)))")],
    [
      "unknown",
      failure(400, 'ConwayMempoolFailure "All inputs are spent. Transaction has probably already been included"'),
    ],
    ["unknown", failure(400, "AllInputsAreSpent")],
    ["unknown", failure(400, "UtxoFailure (ValueNotConservedUTxO ...), UtxoFailure (BadInputsUTxO (fromList [...]))")],
    ["unknown", [400, "<html>Bad request</html>"]],
    ["unknown", failure(400, "Invalid transaction CBOR.")],
    ["unknown", [400, { message: "The request was blocked" }]],
    ["unknown", [400, Buffer.alloc(0)]],
    ["unknown", failure(400, `ConwayUtxowFailure (${"x".repeat(3_000)}), ConwayUtxowFailure (BadInputsUTxO)`)],
    ["unknown", failure(500, "FeeTooSmallUTxO")],
    ["accepted", [200, Buffer.from(`${HASH}\n`)]],
    ["accepted", [202, HASH]],
    ["unknown", [200, "OK"]],
    ...[404, 500, 502, 504].map((status) => ["unknown", failure(status)]),
    ...[402, 403, 418, 425, 429].map((status) => ["busy", failure(status)]),
  ])("is %s after %j, and is sent once", async (kind, reply) => {
    const { chain, requests } = await stubbed(() => reply);
    expect((await chain.submit("84a0")).kind).toBe(kind);
    expect(requests).toHaveLength(1);
  });
});

it("sends a submit to the submit URL, without the project id", async () => {
  const submitApi = await stubbed(() => [202, HASH]);
  const { chain, requests } = await stubbed(() => [200, TIP], { submitUrl: `${submitApi.url}/api/submit/tx` });
  expect(await chain.submit("84a0")).toEqual({ kind: "accepted", txHash: HASH });
  expect([requests, submitApi.requests]).toMatchObject([[], [{ path: "/api/submit/tx", body: "84a0" }]]);
  expect(submitApi.requests[0].headers).not.toHaveProperty("project_id");
});

describe("a read", () => {
  it("is repeated at once after its connection is reset", async () => {
    const { chain, requests } = await stubbed((_, { socket }) =>
      requests.length === 1 ? void socket.resetAndDestroy() : [200, TIP],
    );
    expect((await chain.tip()).height).toBe(7);
    expect(timesOf(requests)).toEqual([0, 0]);
  });

  it("does not wait out an old pause again when the clock is set back", async () => {
    const { chain, clock, requests, skipWaits } = await stubbed(() =>
      requests.length > 1 ? [200, TIP] : failure(500),
    );
    skipWaits();
    await chain.tip();
    clock.jump(-3_600_000);
    await chain.tip();
    expect(timesOf(requests)).toEqual([0, 500, 500 - 3_600_000]);
  });

  it.each([425, 429, 500, 503])("backs off after %i, and then gives up", async (status) => {
    const { chain, requests, skipWaits } = await stubbed(() => failure(status));
    skipWaits();
    await expect(chain.tip()).rejects.toMatchObject({ kind: "network", message: expect.stringContaining(`${status}`) });
    expect(timesOf(requests)).toEqual([0, 500, 1_500, 3_500]);
  });

  it("makes other calls wait out the pause, which a success shortens again", async () => {
    const replies = [failure(500), failure(500), [200, TIP], failure(500), [200, TIP]];
    const { chain, requests, skipWaits } = await stubbed(() => replies.shift(), { retries: 0 });
    skipWaits();
    while (replies.length > 0) await chain.tip().catch(() => {});
    expect(timesOf(requests)).toEqual([0, 500, 1_500, 1_500, 2_000]);
  });

  it.each([
    [[200, { ...TIP, height: "7" }], "network", "is malformed (height: "],
    [failure(400, "Invalid path"), "denied", "Invalid path"],
    [failure(404), "denied", "check the Blockfrost URL"],
    [[302, null, { location: "/elsewhere" }], "denied", "302"],
  ])("fails after %j without another request", async (reply, kind, message) => {
    const { chain, requests } = await stubbed(() => reply);
    await expect(chain.tip()).rejects.toMatchObject({
      name: "ChainError",
      kind,
      message: expect.stringContaining(message),
    });
    expect(requests).toHaveLength(1);
  });
});

describe("the rate limit", () => {
  it("lets a burst through and then spaces requests, with a bucket that refills only to its size", async () => {
    const { chain, clock, requests, skipWaits } = await stubbed(() => [200, TIP], { burst: 3 });
    skipWaits();
    for (let count = 0; count < 5; count++) await chain.tip();
    clock.jump(9_800);
    for (let count = 0; count < 4; count++) await chain.tip();
    expect(timesOf(requests)).toEqual([0, 0, 0, 100, 200, 10_000, 10_000, 10_000, 10_100]);
  });

  it("covers calls that are made together", async () => {
    const { chain, clock, skipWaits } = await stubbed(() => [200, TIP], { burst: 2, requestsPerSecond: 4 });
    skipWaits();
    const startMs = clock.nowMs();
    await Promise.all(Array.from({ length: 10 }, () => chain.tip()));
    expect(clock.nowMs() - startMs).toBe(2_000);
  });

  it("sends no burst after a 429", async () => {
    const replies = [failure(429)];
    const { chain, requests, skipWaits } = await stubbed(() => replies.shift() ?? [200, TIP], { backoffMs: 0 });
    skipWaits();
    for (let count = 0; count < 2; count++) await chain.tip();
    expect(timesOf(requests)).toEqual([0, 100, 200]);
  });
});

describe("a denial", () => {
  it.each([
    [403, "forbidden", 1_000],
    [418, "banned", 300_000],
  ])("with %i pauses all calls, for longer each time, until one gets through", async (status, fault, pauseMs) => {
    const { chain, clock, requests, errors } = await stubbed(() =>
      requests.length < 3 ? failure(status) : [200, TIP],
    );
    for (const waitMs of [pauseMs, 2 * pauseMs]) {
      // Of calls that come together after a pause, only one is sent.
      const results = await Promise.allSettled(Array.from({ length: requests.length * 3 + 1 }, () => chain.tip()));
      for (const { reason } of results)
        expect(reason).toMatchObject({ kind: "denied", retryAfterMs: Math.min(waitMs, 60_000) });
      clock.jump(waitMs - 1);
      expect(await chain.submit("84a0")).toMatchObject({ kind: "busy", retryAfterMs: 1 });
      expect(chain.traffic().fault).toBe(fault);
      clock.jump(1);
    }
    await Promise.all([chain.tip(), chain.tip()]);
    expect(timesOf(requests)).toEqual([0, pauseMs, 3 * pauseMs, 3 * pauseMs]);
    expect([chain.traffic(), errors]).toEqual([{ requests: 4 }, [expect.stringContaining(`${status}`)]]);
  });

  it("with 402 stops them until five past midnight UTC", async () => {
    const replies = [failure(402), [200, TIP]];
    const { chain, clock } = await stubbed(() => replies.shift());
    clock.jump(Date.UTC(2030, 0, 1, 15) - clock.nowMs());
    await expect(chain.tip()).rejects.toMatchObject({ kind: "denied" });
    clock.jump(Date.UTC(2030, 0, 2, 0, 5) - 1 - clock.nowMs());
    await expect(chain.tip()).rejects.toMatchObject({ kind: "denied" });
    clock.jump(1);
    expect(await chain.tip()).toEqual({ hash: HASH, height: 7, slot: 9 });
  });
});

describe("no reply", () => {
  it("is a timeout for a read, and unknown for a submit", async () => {
    const { chain, clock } = await stubbed(() => clock.advance(5_000), { requestTimeoutMs: 5_000 });
    await expect(chain.tip()).rejects.toMatchObject({ kind: "timeout" });
    expect(await chain.submit("84a0")).toEqual({
      kind: "unknown",
      reason: expect.stringContaining("within 5000 ms"),
      retryAfterMs: 20_000,
    });
  });

  it("is a network fault if the connection breaks", async () => {
    const { chain, stop } = await stubbed(() => void stop(), { backoffMs: 0 });
    await expect(chain.tip()).rejects.toMatchObject({
      kind: "network",
      message: expect.stringContaining("Could not reach"),
    });
  });

  it("ends with the client, as does a wait for the rate limit", async () => {
    const { chain } = await stubbed(() => chain.close(), { burst: 1 });
    const results = await Promise.allSettled([chain.tip(), chain.tip()]);
    expect(results.map(({ reason }) => reason.message)).toEqual(Array(2).fill("The Blockfrost client is closed"));
  });
});

describe("the project id", () => {
  it("is cut out of what the server says", async () => {
    const { chain } = await stubbed(() => failure(400, `Bad header ${PROJECT_ID}`));
    await expect(chain.tip()).rejects.toThrow("Bad header [project id]");
  });

  it.each([
    [{ projectId: `${PROJECT_ID}\n` }, "projectId: "],
    [{ url: `http://me:${PROJECT_ID}@127.0.0.1` }, "url: "],
    [{ url: PROJECT_ID }, "url: "],
    [{ burst: 0 }, "burst: "],
  ])("is not quoted when settings are refused: %j", (options, field) => {
    const create = () =>
      new BlockfrostChain({ url: "http://127.0.0.1", projectId: PROJECT_ID, ...options }, new FakeClock());
    expect(create).toThrow(field);
    expect(create).not.toThrow(PROJECT_ID);
  });
});
