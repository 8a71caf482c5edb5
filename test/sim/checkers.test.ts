import { expect, test } from "vitest";
import { newCheckers } from "../../sim/checkers/all.js";
import { EXACT_JSON, SECRET } from "../../sim/world/planted-values.js";

const answered = (reply) => ({ kind: "answered", name: "start", id: "call", runId: "a", reply });
const event = (sequence, more) => ({
  kind: "event",
  consumer: "c",
  event: { runId: "a", sequence, type: "X", ...more },
});
const callback = (id, kind, value) => ({ kind: "callback", callback: { id, request: { case: kind, value } } });
const execute = (id, more) =>
  callback(id, "execute", {
    runId: "a",
    visitId: "1",
    idempotencyKey: "k",
    inputsJson: `{"exact":${EXACT_JSON}}`,
    ...more,
  });
const sign = (txHash) => callback(txHash, "sign", { runId: "a", stepId: "pay", txHash, summary: "" });
const chain = (...hashes) => ({ kind: "chain", transactions: hashes.map((hash) => ({ hash })) });
const viewed = (...waits) => ({
  kind: "viewed",
  record: { id: "a", state: "WAITING", revision: 1, lastSequence: 1 },
  waits,
  clockMs: 100,
});
const timer = (dueMs) => viewed({ kind: "TIMER", dueMs, description: "a timer" });
const shown = (sidecar, askedMs, revision) => ({
  ...viewed(),
  sidecar,
  askedMs,
  record: { id: "a", revision, lastSequence: revision },
});
const calm = { kind: "calm" };
const log = (level, error) => ({ kind: "log", level, message: "", fields: { error } });

/** Shows the facts to all checkers, a minute apart. */
function judge(facts) {
  const checkers = newCheckers();
  for (const [index, fact] of facts.entries()) for (const checker of checkers) checker(fact, index * 60_000);
}

test.each([
  ["durability", "a start that is new twice", [answered("CREATED")], answered("EXISTING"), answered("CREATED")],
  ["durability", "a sidecar that goes back", [shown("x", 0, 2)], shown("y", 0, 1), shown("x", 0, 1)],
  ["durability", "a view older than its call", [shown("x", 0, 2)], shown("y", 0, 1), shown("y", 1, 1)],
  ["durability", "a view older than an event", [event(1), event(2)], shown("y", 1, 1), shown("y", 60_001, 1)],
  ["actions", "a key that changes", [execute("1")], execute("2"), execute("2", { idempotencyKey: "other" })],
  ["actions", "a key that two visits share", [execute("1")], execute("1"), execute("2", { visitId: "2" })],
  ["events", "a gap", [event(1)], event(2), event(3)],
  ["events", "a compaction that never was", [event(1)], event(2), { kind: "eventsGone", consumer: "c" }],
  ["neverTwice", "two payments", [sign("x"), sign("y")], chain("y"), chain("x", "y")],
  ["progress", "a wait for a time that has passed", [calm, timer(99)], timer(101), timer(99)],
  ["progress", "a run that names no wait", [calm], timer(101), viewed()],
  [
    "exactness",
    "a float that became an integer",
    [],
    execute("1"),
    execute("1", { inputsJson: '{"exact":{"float":42}}' }),
  ],
  ["secrecy", "the value in a log", [], log("info", "***"), log("info", SECRET)],
  ["secrecy", "the value in an event", [], event(1), event(1, { details: new Map([["message", SECRET]]) })],
  ["ownFaults", "an error of the product's own", [], log("error", "(injected)"), log("error", "x is undefined")],
])("the %s checker objects to %s", (promise, _, before, sound, broken) => {
  judge([...before, sound]);
  expect(() => judge([...before, broken])).toThrow(new RegExp(`^${promise}:`));
});
