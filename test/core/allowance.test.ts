import { expect, it } from "vitest";
import { Allowance } from "../../src/core/allowance.js";

const isGranted = ({ granted }) => Promise.race([granted, "waiting"]).then((outcome) => outcome !== "waiting");

it("grants what fits, and the rest of a group in the order of asking", async () => {
  const allowance = new Allowance(10);
  const [first, second, large, small] = [4, 4, 6, 1].map((amount) => allowance.ask("group", amount));
  expect(await Promise.all([first, second, large, small].map(isGranted))).toEqual([true, true, false, false]);
  first.release();
  first.release();
  expect(await Promise.all([large, small].map(isGranted))).toEqual([true, false]);
  second.release();
  expect(await isGranted(small)).toBe(true);
});

it("gives each group one share, however large and whatever the others have", async () => {
  const allowance = new Allowance(10);
  const shares = ["hog", "other", "other"].map((group) => allowance.ask(group, 50));
  expect(await Promise.all(shares.map(isGranted))).toEqual([true, true, false]);
});

it("passes over a request that was given up", async () => {
  const allowance = new Allowance(0);
  const [first, second, third] = [1, 2, 3].map(() => allowance.ask("group", 1));
  second.release();
  first.release();
  expect(await Promise.all([second, third].map(isGranted))).toEqual([false, true]);
});
