import { expect, it } from "vitest";
import { BusyMap } from "../../src/core/busy-map.js";

it("holds what was set and not deleted, oldest first", () => {
  const map = new BusyMap();
  for (const key of ["a", "b", "c"]) map.set(key, key.toUpperCase());
  map.delete("b");
  map.delete("none");
  map.set("a", "again");
  expect([map.has("a"), map.get("a"), map.has("b"), map.get("b")]).toEqual([true, "again", false, undefined]);
  expect([[...map.keys()], map.values()]).toEqual([
    ["a", "c"],
    ["again", "C"],
  ]);
});
