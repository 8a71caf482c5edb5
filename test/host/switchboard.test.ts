import { create } from "@bufbuild/protobuf";
import { describe, expect, it, vi } from "vitest";
import { HelloSchema } from "../../gen/ts/sideflow/v1/host_pb.js";
import { Aborter } from "../../src/core/signal.js";
import { AttachedHost } from "../../src/host/attached-host.js";
import { Switchboard } from "../../src/host/switchboard.js";
import { FakeClock } from "../support/fake-clock.js";

it("takes, of the answers that come before their callback, the first whose host may give it", async () => {
  const switchboard = new Switchboard(new FakeClock(), { info() {}, warn() {}, error() {} });
  switchboard.revive = async () => true;
  const hosts = ["stranger", "first", "second"].map((id) => new AttachedHost(id, create(HelloSchema), 0));
  const superseded = hosts.map((host) => vi.spyOn(host, "supersede"));
  for (const host of hosts) {
    switchboard.attach(host);
    await switchboard.answer(host, [{ callbackId: "call", outcome: { case: "notified", value: {} } }]);
  }
  const audience = { key: "key", hosts: () => hosts.slice(1) };
  const answered = await switchboard.ask({ case: "notify", value: {} }, audience, {
    id: "call",
    signal: AbortSignal.any([]),
  });
  expect([answered.hostId, superseded.map(({ mock }) => mock.calls.length)]).toEqual(["first", [1, 0, 1]]);
});

/** One host with two places. `held` gives the ids that it has yet to answer. */
function oneHost(hello) {
  const clock = { now: 0, nowMs: () => clock.now };
  const switchboard = new Switchboard(clock, { info() {}, warn() {}, error() {} });
  const host = new AttachedHost("h", create(HelloSchema, { maxConcurrent: 2, actionTypes: ["a", "b"], ...hello }), 0);
  switchboard.attach(host);
  const held = () => [...host.unanswered.keys()];
  function ask(id, call) {
    const audience = { key: id[0], offer: { kind: "executor", name: id[0] }, hosts: () => [host] };
    return switchboard.ask({ case: "execute", value: {} }, audience, { id, signal: new Aborter(), ...call });
  }
  const askMany = (call) => Array.from({ length: 100 }, (_, index) => ask(`a${index}`, call));
  const answer = (ids, kind = "executed") =>
    switchboard.answer(
      host,
      ids.map((callbackId) => ({ callbackId, outcome: { case: kind, value: {} } })),
    );
  /** The host answers all that it holds after each of these times. Gives how many it then holds. */
  function rounds(...timesMs) {
    return timesMs.map((timeMs) => {
      clock.now += timeMs;
      answer(held());
      return held().length;
    });
  }
  return { held, ask, askMany, answer, rounds };
}

describe("a host that will queue callbacks", () => {
  it("is sent more while it answers quickly, up to its limit, and no more than it runs once it turns slow", () => {
    const { askMany, rounds } = oneHost({ maxQueued: 10 });
    askMany();
    expect(rounds(1, 1, 1, 1, 1, 600, 600)).toEqual([2, 4, 8, 12, 12, 2, 2]);
  });

  it.each([
    ["its actions are slow", { maxQueued: 10 }, 251],
    ["its limit is a hard one", {}, 1],
    ["the action's timeout would run in the queue", { maxQueued: 10 }, 1, { onDelivered() {} }],
  ])("is sent none ahead if %s", (_, hello, timeMs, call) => {
    const { askMany, rounds } = oneHost(hello);
    askMany(call);
    expect(rounds(...Array(5).fill(timeMs))).toEqual([2, 2, 2, 2, 2]);
  });

  it("is sent none ahead while slow actions have all of its places", () => {
    const { held, ask, rounds } = oneHost({ maxQueued: 10 });
    ask("a1");
    rounds(1);
    for (const id of ["b1", "b2", "a2"]) ask(id);
    expect(held()).toEqual(["b1", "b2"]);
  });

  it("empties its queue for a callback that cannot wait there", () => {
    const { held, ask, askMany, answer, rounds } = oneHost({ maxQueued: 10 });
    askMany();
    rounds(1, 1, 1, 1);
    ask("b");
    for (let answers = 0; answers < 12 && !held().includes("b"); answers++) answer(held().slice(0, 1));
    expect(held()).toContain("b");
    expect(held().indexOf("b")).toBeLessThan(2);
  });
});

it("does not take the abort of a withdrawn callback for the answer to its next delivery", async () => {
  const { held, ask, answer } = oneHost();
  const signal = new Aborter();
  const first = ask("a", { signal });
  signal.abort(new Error("Withdrawn"));
  await expect(first).rejects.toThrow("Withdrawn");
  const second = ask("a");
  await answer(["a"], "thrown");
  expect(held()).toEqual(["a"]);
  await answer(["a"]);
  expect((await second).outcome.case).toBe("executed");
});
