import { describe, expect, it } from "vitest";
import { obey } from "../../src/schedule/commands.js";
import { add, passTime, settle } from "../../src/schedule/machine.js";
import { attentionOf, effectsOf, MAX_PENDING, runStateOf } from "../../src/schedule/schedule.js";

const HOUR_MS = 3_600_000;
const at = (hours) => Date.UTC(2030, 0, 1) + hours * HOUR_MS;
const hourOf = (time) => (new Date(time).getTime() - at(0)) / HOUR_MS;

/** It is added at midnight, and is due on each hour from 1. */
function hourly(terms = {}, owner = {}) {
  const defaults = { name: "s", workflow: "w", cron: "0 * * * *", zone: "UTC", overlap: "SKIP", catchUp: "LATEST" };
  return add({ terms: { ...defaults, ...terms }, owner }, new Map(), at(0)).state;
}

const pendingOf = ({ pending }) => pending.map(({ dueMs, waits }) => `${hourOf(dueMs)}${waits ? " waits" : ""}`);
const skipsIn = ({ events }) =>
  events.flatMap(({ details }) =>
    details?.has("cause") ? `${hourOf(details.get("dueAt"))} ${details.get("cause")}` : [],
  );
const command = (state, kind, hours, more) => obey(state, { kind, ...more }, { nowMs: at(hours), caller: {} });

describe("times that passed while no sidecar ran", () => {
  it.each([
    ["LATEST", "SKIP", 3.5, ["3"], ["1 MISSED", "2 MISSED"]],
    ["NONE", "SKIP", 3.5, [], ["1 MISSED", "2 MISSED", "3 MISSED"]],
    ["NONE", "SKIP", 3.01, ["3"], ["1 MISSED", "2 MISSED"]],
    ["ALL", "SKIP", 3.5, ["1 waits", "2 waits", "3 waits"], []],
    ["ALL", "ALLOW", 3.5, ["1", "2", "3"], []],
    ["ALL", "SKIP", 1.01, ["1"], []],
  ])("under %s and %s, at hour %d", (catchUp, overlap, hours, pending, skips) => {
    const decided = passTime(hourly({ catchUp, overlap }), at(hours));
    expect([pendingOf(decided.state), skipsIn(decided)]).toEqual([pending, skips]);
    expect([hourOf(decided.state.nextDueMs), attentionOf(decided.state)]).toEqual([Math.ceil(hours), undefined]);
  });

  it("are named one by one up to a hundred, and then by their range", () => {
    const { state, events } = passTime(hourly(), at(90_000));
    expect([pendingOf(state), events.length]).toEqual([["90000"], 101]);
    expect(["dueAt", "through"].map((key) => hourOf(events[100].details.get(key)))).toEqual([101, 89_999]);
  });

  it("are all caught up, in order, with a head that stays small", () => {
    let state = hourly({ catchUp: "ALL" });
    const started = [];
    for (state = passTime(state, at(130.5)).state; state.pending.length > 0; state = passTime(state, at(130.5)).state) {
      expect(state.pending.length).toBeLessThanOrEqual(MAX_PENDING);
      state = settle(state, { kind: "started", runId: "r" }).state;
      started.push(hourOf(state.last.dueMs));
    }
    expect(started).toEqual(Array.from({ length: 130 }, (_, index) => index + 1));
  });
});

it("does nothing again when the clock goes back", () => {
  const { state } = settle(passTime(hourly(), at(1)).state, { kind: "started", runId: "r" });
  for (const hours of [0.5, 1]) expect(passTime(state, at(hours))).toEqual({ state, events: [], history: [] });
});

it("skips a time that comes while a catch-up still waits, and asks for a person", () => {
  const decided = passTime(passTime(hourly({ catchUp: "ALL" }), at(2.5)).state, at(3));
  expect([skipsIn(decided), attentionOf(decided.state).code]).toEqual([["3 OVERLAP"], "SCHEDULE_OVERLAP"]);
});

it("asks for a person once its queue is full", () => {
  let state = hourly({ overlap: "QUEUE" });
  for (let hours = 1; hours <= MAX_PENDING; hours++) {
    expect(attentionOf(state)).toBeUndefined();
    state = passTime(state, at(hours)).state;
  }
  expect([attentionOf(state).code, effectsOf(state).map(({ kind }) => kind)]).toEqual(["SCHEDULE_BACKLOG", ["start"]]);
});

it("never catches up on the times of a pause, even if no sidecar saw them come", () => {
  const paused = command(hourly({ catchUp: "ALL" }), "pauseSchedule", 0.5).state;
  const resumed = command(paused, "resumeSchedule", 2.5);
  expect([skipsIn(resumed), pendingOf(resumed.state)]).toEqual([["1 PAUSED", "2 PAUSED"], []]);
});

it("does not catch up on a pause that began while its queue was full", () => {
  const paused = command(hourly({ catchUp: "ALL" }), "pauseSchedule", MAX_PENDING + 0.5).state;
  const resumed = command(paused, "resumeSchedule", MAX_PENDING + 1.5);
  expect([skipsIn(resumed), resumed.state.pending.length]).toEqual([["101 PAUSED"], MAX_PENDING]);
});

it("keeps a queued time through a pause, and accounts for it when it is removed", () => {
  const paused = command(hourly({ overlap: "QUEUE" }), "pauseSchedule", 1).state;
  expect([pendingOf(paused), effectsOf(paused).map(({ kind }) => kind)]).toEqual([["1 waits"], ["due"]]);
  const removed = command(paused, "removeSchedule", 1.5).state;
  const settled = settle(removed, { kind: "removed" });
  expect([runStateOf(removed), skipsIn(settled), runStateOf(settled.state)]).toEqual([
    "WAITING",
    ["1 REMOVED"],
    "CANCELLED",
  ]);
});

it("is triggered for a due time that has passed, and for no other", () => {
  const state = hourly({ catchUp: "NONE" });
  expect(pendingOf(command(state, "trigger", 2.5, { dueMs: at(1) }).state)).toEqual(["1"]);
  for (const hours of [1.5, 3])
    expect(() => command(state, "trigger", 2.5, { dueMs: at(hours) })).toThrow("not a due time");
});

it.each([
  [undefined, ["a"], false],
  [["a", "b"], ["a"], false],
  [["a"], ["a", "b"], true],
  [["a"], undefined, true],
])("with the wallets %j, is set going by a token with %j: %s", (owned, wallets, isAllowed) => {
  for (const kind of ["trigger", "resumeSchedule"]) {
    const ask = () =>
      obey(hourly({}, { wallets: owned }), { kind, extraKey: "k" }, { nowMs: at(0), caller: { wallets } });
    if (isAllowed) ask();
    else expect(ask).toThrow("wallets that this token may not");
  }
});
