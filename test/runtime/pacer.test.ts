import { setImmediate } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { mapPausing } from "../../src/core/pausable.js";
import { Pacer } from "../../src/runtime/pacer.js";
import { FakeClock } from "../support/fake-clock.js";

/** `log` has the name of each piece of work, and a `|` for each turn of the event loop that was given away. */
function paced() {
  const clock = new FakeClock();
  const log = [];
  const pacer = new Pacer({ clock, giveWay: () => setImmediate().then(() => log.push("|")) });
  const work = (name, ms) => () => {
    clock.jump(ms);
    log.push(name);
    return name;
  };
  return { pacer, work, log };
}

describe("the pacer", () => {
  it("runs cheap work at once", () => {
    const { pacer, work } = paced();
    expect([..."abc"].map((name) => pacer.call("owner", work(name, 1)))).toEqual([..."abc"]);
  });

  it("gives way for several turns between costly pieces, and keeps an owner's order", async () => {
    const { pacer, work, log } = paced();
    await Promise.all([..."abcd"].map((name) => pacer.call("owner", work(name, 300))));
    expect(log.join("")).toBe("a|b|||||||||c|||||||||d");
  });

  it.each([
    ["one owner", () => "costly"],
    ["a thousand owners", (index) => index],
  ])("serves a newcomer before the backlog of %s", async (_, ownerOf) => {
    const { pacer, work, log } = paced();
    const backlog = Array.from({ length: 1_000 }, (_, index) => pacer.call(ownerOf(index), work("x", 300)));
    await pacer.call("cheap", work("c", 0));
    expect(log.indexOf("c")).toBe(2);
    await Promise.all(backlog);
  });

  it("reads large texts one at a time, and a small one meanwhile", async () => {
    const { pacer, work, log } = paced();
    const read = (name, size) => pacer.read(" ".repeat(size), mapPausing([1, 2], work(name, size / 10)));
    await Promise.all([read("A", 1_000), read("B", 1_000), read("s", 10)]);
    expect(log.join("").replace(/\|+/g, "|")).toBe("A|ssA|B|B|");
  });

  it("fails only the caller whose work throws", async () => {
    const { pacer, work } = paced();
    const fail = () => expect.unreachable("boom");
    const calls = [work("a", 300), fail, work("b", 0)].map((compute) => pacer.call("owner", compute));
    const outcomes = await Promise.allSettled([...calls, pacer.run("owner", mapPausing([1], fail))]);
    expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled", "rejected"]);
  });
});
