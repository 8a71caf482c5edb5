import { describe, expect, it } from "vitest";
import { dumpOf, unpack } from "../upgrade/stores.js";
import { describeUpgrade } from "../upgrade/upgrade-suite.js";
import { join, query } from "./databases.js";

// A sequence keeps its place when a transaction is rolled back. That only leaves a gap in positions.
describeUpgrade("postgres", (url) => dumpOf(url).replace(/^SELECT pg_catalog\.setval.*$/gm, ""));

/** It is played here by the calls that it makes, which go to the released functions in the dump. */
describe("a sidecar of version 0.1.0", () => {
  const takeLease = async (url) => (await query(url, "select sideflow.join_1('old', 3600000) as term"))[0].term;
  const beat = (url, term, group) =>
    query(url, `select sideflow.write_1('old', $1, $2, 3600000, '[{"kind": "beat"}]') as written`, [term, group]);

  it("keeps the store from being migrated for as long as its lease lives, and is not disturbed", async () => {
    const { storePath: url } = await unpack("0.1.0", "waiting", "postgres");
    const term = await takeLease(url);
    const before = dumpOf(url);
    const refusal = { code: "STORE_IN_USE", message: expect.stringContaining("Stop every sidecar") };
    await expect(join(url)).rejects.toMatchObject(refusal);
    expect(dumpOf(url)).toBe(before);
    expect(await beat(url, term, 1)).toMatchObject([{ written: { isRepeat: false } }]);
    await query(url, "select sideflow.dismiss_1('old')");
    await join(url);
  });

  it("can neither write nor take a new lease if it was frozen while the store was migrated", async () => {
    const { storePath: url } = await unpack("0.1.0", "waiting", "postgres");
    const term = await takeLease(url);
    await query(url, "update sideflow.effects set claimed_by = 'old'; update sideflow.sidecars set expires_at = now()");
    await join(url);
    await expect(beat(url, term, 1)).rejects.toThrow(/write_1.* does not exist/);
    await expect(takeLease(url)).rejects.toThrow(/join_1.* does not exist/);
    expect(await query(url, "select id from sideflow.effects where claimed_by is not null")).toEqual([]);
  });
});
