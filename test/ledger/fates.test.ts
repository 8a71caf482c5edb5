import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { firstHeightToRead, inclusionsIn, lossesIn } from "../../src/ledger/fates.js";
import { blockAt, body, byHash, includedAt } from "./bodies.js";
import { bodyFrom, canAllStand, canLand, choice, pick, sketch } from "./model.js";

test("blocks are read from the lowest that could hold a body that is live or was paid", () => {
  const from = (fromHeight, settlement) => body(`from-${fromHeight}`, [], { fromHeight, settlement });
  expect(firstHeightToRead([from(9), from(7), from(2, "ABANDONED")])).toBe(7);
  expect(firstHeightToRead([from(9), from(5, "INCLUDED")])).toBe(5);
  expect(firstHeightToRead([from(2, "ABANDONED")])).toBeUndefined();
  expect(firstHeightToRead([from(9), { ...from(7), fate: includedAt(8) }])).toBe(9);
});

describe("a block", () => {
  const block = { ...blockAt(5), previousHash: "block-4", txHashes: ["stranger", "plain", "script"] };
  const bodies = byHash(body("plain", ["a"]), body("script", ["b"], { collateral: ["c"] }), body("absent", ["d"]));

  test("includes those of our bodies that it lists", () => {
    expect([...inclusionsIn(bodies, [block]).keys()]).toEqual(["plain", "script"]);
    expect(inclusionsIn(bodies, [block]).get("plain")).toEqual(includedAt(5));
  });

  test("does not say whether a body with collateral is valid", () => {
    expect(inclusionsIn(bodies, [block]).get("script")).toEqual(includedAt(5, { valid: undefined }));
  });
});

describe("after blocks 5 to 7, at slots 50 to 70,", () => {
  const ours = (more) => body("ours", ["coin"], more);
  const child = ours({ parents: ["parent"] });
  const rival = (fate, inputs = ["coin"], collateral = []) => body("rival", inputs, { fate, collateral });
  const parent = (more) => body("parent", ["root"], more);
  const failed = includedAt(6, { valid: false });
  const unchecked = includedAt(6, { valid: undefined });

  test.each([
    ["that is valid to slot 71 is still open", [ours({ validToSlot: 71 })], undefined],
    ["that is valid to slot 70 has expired", [ours({ validToSlot: 70 })], "expired at 7"],
    ["expires in the first block that is too late", [ours({ validToSlot: 51 })], "expired at 6"],
    ["that is in a block does not expire", [ours({ validToSlot: 60, fate: includedAt(5) })], undefined],
    ["keeps the fate that it has", [ours({ validToSlot: 60, fate: { kind: "lost", height: 2 } })], undefined],
    ["that was paid and rolled back waits for its run", [ours({ validToSlot: 60, settlement: "INCLUDED" })], undefined],
    ["that was abandoned expires like any other", [ours({ validToSlot: 60, settlement: "ABANDONED" })], "expired at 6"],
    ["is lost to another that spent its input", [ours(), rival(includedAt(6))], "lost at 6"],
    ["is not lost to one that is in no block", [ours(), rival(undefined)], undefined],
    ["is not lost to one that may not be valid", [ours(), rival(unchecked, ["coin"], ["coin"])], undefined],
    ["is not lost to the inputs of one whose script failed", [ours(), rival(failed)], undefined],
    ["is lost to the collateral of that one", [ours(), rival(failed, ["other"], ["coin"])], "lost at 6"],
    ["is not lost to the collateral of a valid one", [ours(), rival(includedAt(6), ["other"], ["coin"])], undefined],
    ["expires with its parent", [child, parent({ validToSlot: 60 })], "expired at 6"],
    ["is lost with its parent", [child, parent(), rival(includedAt(5), ["root"])], "lost at 5"],
    ["is lost with a parent lost earlier", [child, parent({ fate: { kind: "lost", height: 2 } })], "lost at 2"],
    ["is lost if its parent's script failed", [child, parent({ fate: failed })], "lost at 6"],
    [
      "outlives the expiry of a parent that landed",
      [child, parent({ validToSlot: 60, fate: includedAt(5) })],
      undefined,
    ],
    ["outlives a parent that retention has deleted", [child], undefined],
    ["is lost if that came before its expiry", [ours({ validToSlot: 70 }), rival(includedAt(6))], "lost at 6"],
    ["has expired if that came before its loss", [ours({ validToSlot: 50 }), rival(includedAt(6))], "expired at 5"],
  ])("a body %s", (_, bodies, outcome) => {
    const fate = lossesIn(byHash(...bodies), [5, 6, 7].map(blockAt)).get("ours");
    expect(fate && `${fate.kind} at ${fate.height}`).toBe(outcome);
  });
});

describe("over random graphs of bodies and random blocks", () => {
  const graph = fc.array(fc.tuple(sketch, fc.noBias(fc.integer({ min: 5, max: 120 }))), { minLength: 4, maxLength: 9 });
  const block = fc.record({ tries: fc.array(choice, { maxLength: 3 }), endsPoll: fc.boolean() });
  const blocks = fc.array(block, { minLength: 3, maxLength: 8 });

  function bodiesOf(sketches) {
    const bodies = new Map();
    for (const [sketch, validToSlot] of sketches) {
      const made = bodyFrom(sketch, bodies, { validToSlot });
      const { inputs, referenceInputs } = made.transaction;
      const parents = [...inputs, ...referenceInputs].map(({ txHash }) => txHash).filter((hash) => bodies.has(hash));
      bodies.set(made.hash, { ...made, parents });
    }
    return bodies;
  }

  /** Makes the blocks, and notes their fates a poll at a time. Gives the chain as it stood after each block. */
  function follow(bodies, pool, plans) {
    const [chain, unread] = [[], []];
    return plans.map(({ tries, endsPoll }, height) => {
      const made = { ...blockAt(height), txHashes: [] };
      for (const next of tries.map((number) => pick(pool, number))) {
        if (!canLand(chain, next, made.slot)) continue;
        chain.push(next);
        made.txHashes.push(next.hash);
      }
      unread.push(made);
      if (endsPoll || height === plans.length - 1) {
        const read = unread.splice(0);
        for (const find of [inclusionsIn, lossesIn])
          for (const [hash, fate] of find(bodies, read)) bodies.get(hash).fate = fate;
      }
      return [...chain];
    });
  }

  test("a body that is judged lost cannot land on any chain that keeps the block of that judgement", () => {
    const seen = { expired: 0, lost: 0 };
    const property = fc.property(graph, blocks, (sketches, plans) => {
      const bodies = bodiesOf(sketches);
      const pool = [...bodies.values()].map(({ transaction }) => transaction);
      const chains = follow(bodies, pool, plans);
      for (const { hash, fate } of bodies.values()) {
        const height = chains.findIndex((chain) => chain.some((landed) => landed.hash === hash));
        expect(fate?.kind === "included" ? fate.height : -1).toBe(height);
        if (!fate || fate.kind === "included") continue;
        seen[fate.kind]++;
        expect(canAllStand(chains[fate.height], pool, [hash], blockAt(fate.height).slot)).toBe(false);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
    expect(Math.min(seen.expired, seen.lost)).toBeGreaterThan(200);
  });

  test("every body has a fate once its time is up", () => {
    const property = fc.property(graph, blocks, (sketches, plans) => {
      const bodies = bodiesOf(sketches);
      const pool = [...bodies.values()].map(({ transaction }) => transaction);
      follow(bodies, pool, plans);
      const open = [...bodies.values()].filter(({ fate }) => !fate);
      for (const { transaction } of open) expect(transaction.validToSlot).toBeGreaterThan(10 * (plans.length - 1));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
