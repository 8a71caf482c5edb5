import { describe, expect, it } from "vitest";
import { DEFAULT_POLICY } from "../../src/txflow/compile/policy.js";
import { documentAround } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { newDatabase, query } from "./databases.js";
import { start } from "./fleet.js";
import { startProxy } from "./proxy.js";

const withPolicy = (changes) => ({ policy: { ...DEFAULT_POLICY, ...changes } });
const backendOn = (network) => ({ info: async () => ({ network, slotLengthMs: 1_000 }) });
const disagreementOn = (names) => ({ code: "SETTINGS_DISAGREE", message: expect.stringContaining(` in ${names}. `) });

describe("a sidecar that would join others", () => {
  it("is refused, by the names of the settings that differ, and leaves no lease", async () => {
    const storePath = await newDatabase();
    await startTestSidecar({ storePath });
    for (const [names, options] of [
      ["keyFile", { secretKey: new Uint8Array(32).fill(1) }],
      ["keyFile", { secretKey: undefined }],
      ["policy", withPolicy({ maxFeeLovelace: 9_000_000n })],
      ["payoutPolicy", { payoutPolicy: { maxPerItem: { lovelace: 1n } } }],
      ["catalog, settlementDepth", { catalog: [], settlementDepth: 3 }],
      ["transactionMarks, maxValidity", { transactionMarks: false, maxValidityMs: 3_600_000 }],
      ["datumlessScripts", { datumlessScripts: ["5c".repeat(28)] }],
    ]) {
      await expect(startTestSidecar({ storePath, ...options })).rejects.toMatchObject(disagreementOn(names));
    }
    expect(await query(storePath, "select id from sideflow.sidecars")).toHaveLength(1);
  });

  it("may list the same things in another order", async () => {
    const storePath = await newDatabase();
    await startTestSidecar({ storePath, ...withPolicy({ allowedNetworks: ["preprod", "preview"] }) });
    await startTestSidecar({ storePath, ...withPolicy({ allowedNetworks: ["preview", "preprod"] }) });
    expect(await query(storePath, "select id from sideflow.sidecars")).toHaveLength(2);
  });

  it("is refused for its network, even before the store has a run", async () => {
    const storePath = await newDatabase();
    await startTestSidecar({ storePath, chain: backendOn("preprod") });
    await expect(
      startTestSidecar({ storePath, chain: backendOn("mainnet"), settingsVersion: 2 }),
    ).rejects.toMatchObject({
      code: "STORE_OTHER_NETWORK",
    });
  });

  it("is the only one let in, of several that start together and all differ", async () => {
    const storePath = await newDatabase();
    const starts = await Promise.allSettled(
      [1, 2, 3].map((settlementDepth) => startTestSidecar({ storePath, settlementDepth })),
    );
    expect(starts.map(({ reason }) => reason?.code ?? "joined").sort()).toEqual([
      "SETTINGS_DISAGREE",
      "SETTINGS_DISAGREE",
      "joined",
    ]);
  });
});

describe("a change of settings", () => {
  const [OLD, NEW] = [{ settlementDepth: 10 }, { settlementDepth: 20, settingsVersion: 2 }];

  it("rolls through with a higher version, after which the old ones are refused", async () => {
    const storePath = await newDatabase();
    const join = (options) => startTestSidecar({ storePath, ...options });
    const olds = [await join(OLD)];
    await join(NEW);
    // An old pod that restarts halfway, or a rollout that is undone.
    olds.push(await join(OLD));
    await join(NEW);
    await expect(join({ ...NEW, settlementDepth: 30 })).rejects.toThrow("set settingsVersion to 3");
    await Promise.all(olds.map(({ stop }) => stop()));
    await expect(join(OLD)).rejects.toMatchObject(disagreementOn("settlementDepth"));
  });

  it("needs no version once every sidecar has stopped", async () => {
    const storePath = await newDatabase();
    await (await startTestSidecar({ storePath, ...NEW })).stop();
    expect((await start(await startTestSidecar({ storePath, ...OLD }), documentAround("human-task"))).created).toBe(
      true,
    );
  });

  it("keeps out a sidecar that was cut off meanwhile, and tells its callers why", async () => {
    const storePath = await newDatabase();
    const proxy = await startProxy(storePath);
    const old = await startTestSidecar({ storePath: proxy.url, leaseMs: 1_000, ...OLD });
    proxy.cut();
    await startTestSidecar({ storePath, ...NEW });
    const poll = (ask) => expect.poll(ask, { timeout: 60_000 });
    await poll(() => query(storePath, "select id from sideflow.sidecars")).toHaveLength(1);
    proxy.mend();
    await poll(() => start(old, documentAround("human-task")).catch(String)).toContain("in settlementDepth");
    expect((await fetch(`${old.httpUrl}/readyz`)).status).toBe(503);
  });
});
