import { describe, expect, test } from "vitest";
import { coinsToForce, excludesAll } from "../../src/ledger/exclusion.js";
import { body, byHash, nameOf, utxo, WALLET } from "./bodies.js";

/**
 *     coin ──► parent ──► original ◄── own
 *       └────► uncle
 */
const parent = body("parent", ["coin"], { outputs: ["parent", "parent#1"] });
const uncle = body("uncle", ["coin"]);
const original = body("original", ["parent", "own"], { parents: ["parent"] });
const family = byHash(parent, uncle, original);
const doomed = body("doomed", ["parent", "uncle"], { parents: ["parent", "uncle"] });

describe("a new body", () => {
  const excludes = (bodies, earlier, inputs) => {
    const parents = inputs.map((name) => utxo(name).txHash);
    return excludesAll(bodies, earlier, body("new", inputs).transaction, parents);
  };

  test.each([
    ["an input of the original", ["own"], true],
    ["an input of the original's parent", ["coin"], true],
    ["the change of a rival of that parent", ["uncle"], true],
    ["an unrelated coin", ["other"], false],
    ["another output of the same parent", ["parent#1"], false],
    ["the original's own change", ["original"], false],
    ["the outputs of two rivals, and so can never land", ["own", "parent#1", "uncle"], false],
  ])("that spends %s (%j) excludes it: %s", (_, inputs, isExcluding) => {
    expect(excludes(family, [original], inputs)).toBe(isExcluding);
  });

  test("must exclude every earlier attempt", () => {
    const second = body("second", ["other"]);
    const bodies = byHash(parent, original, second);
    expect(excludes(bodies, [original, second], ["own"])).toBe(false);
    expect(excludes(bodies, [original, second], ["own", "other"])).toBe(true);
  });

  test("cannot exclude through an ancestor that is no longer guarded", () => {
    expect(excludes(byHash({ ...parent, settlement: "ABANDONED" }, original), [original], ["coin"])).toBe(false);
  });

  test("need not exclude an attempt that can never land", () => {
    expect(excludes(byHash(parent, uncle, doomed), [doomed], ["other"])).toBe(true);
  });

  test("need not exclude itself, if the same bytes are built again", () => {
    expect(excludesAll(family, [original], original.transaction, original.parents)).toBe(true);
  });
});

describe("the coins that a replacement is made to spend", () => {
  function forced(bodies, earlier, ...offered) {
    const coins = offered.map((one) => ({ utxo: typeof one === "string" ? utxo(one) : one, tier: "firm" }));
    return coinsToForce(bodies, earlier, coins, [WALLET]).map(nameOf);
  }

  test.each([
    ["one input of the original is enough", ["other", "own", "coin"], ["own"]],
    ["an input of its parent will do", ["other", "coin"], ["coin"]],
    ["so will the change of that parent's rival", ["other", "parent#1", "uncle"], ["uncle"]],
    ["a shared input comes before such change", ["uncle", "own"], ["own"]],
    ["there are none if no coin would exclude it", ["other", "parent#1"], []],
    ["the original's own input is taken at any address", [utxo("own", "elsewhere")], ["own"]],
    ["no other coin is taken from an address that does not pay", [utxo("coin", "x"), utxo("uncle", "x")], []],
  ])("%s", (_, offered, chosen) => {
    expect(forced(family, [original], ...offered)).toEqual(chosen);
  });

  test("each earlier attempt adds a coin, unless those chosen exclude it already", () => {
    const earlier = [body("first", ["a", "b"]), body("second", ["a", "c"]), body("third", ["d"])];
    expect(forced(byHash(...earlier), earlier, "a", "b", "c", "d")).toEqual(["a", "d"]);
  });

  test("no coin is added that would keep the replacement itself from landing", () => {
    const earlier = [body("first", ["coin"]), body("second", ["parent#1", "spare"])];
    expect(forced(byHash(parent, ...earlier), earlier, "coin", "parent#1", "spare")).toEqual(["coin", "spare"]);
  });

  test("an attempt that can never land needs none", () => {
    expect(forced(byHash(parent, uncle, doomed), [doomed], "coin", "parent")).toEqual([]);
  });
});
