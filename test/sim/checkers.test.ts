import { expect, test } from "vitest";
import { VAULT } from "../../sim/chain/vault.js";
import { newCheckers } from "../../sim/checkers/all.js";
import { EXACT_JSON, SECRET } from "../../sim/world/planted-values.js";
import { waitTag } from "../../src/core/tags.js";
import { restoreWait } from "../../src/core/wait.js";

const answered = (reply) => ({ kind: "answered", name: "start", id: "call", runId: "a", reply });
const event = (sequence, more) => ({
  kind: "event",
  consumer: "c",
  event: { runId: "a", sequence, type: "X", ...more },
});
const crash = { kind: "fault", fault: "crash at any time" };
const blamed = event(1, { details: new Map([["code", "STEP_KILLS_SIDECAR"]]) });
const callback = (id, kind, value) => ({ kind: "callback", callback: { id, request: { case: kind, value } } });
const execute = (id, more) =>
  callback(id, "execute", {
    runId: "a",
    visitId: "1",
    idempotencyKey: "k",
    inputsJson: `{"exact":${EXACT_JSON}}`,
    ...more,
  });
const undoing = (visitId, idempotencyKey) =>
  execute(visitId, { visitId, idempotencyKey, inputsJson: `{"exact":${EXACT_JSON},"undoes":"answer"}` });
const body = (hash, inputs, more) => ({
  kind: "body",
  hash,
  inputs,
  outputs: [],
  validToSlot: 10,
  step: { runId: "a", stepId: "pay" },
  ...more,
});
const fromVault = (hash, builtMs) => body(hash, ["c#0"], { outputs: [VAULT], builtMs });
const ofRun = (runId) => ({ step: { runId, stepId: "pay" } });
const paying = (runId) => ({ ...ofRun(runId), outputs: [{ address: "ann" }] });
const chain = (...hashes) => ({
  kind: "chain",
  tip: { slot: 0 },
  settledHeight: 0,
  settledSlot: 0,
  transactions: hashes.map((hash) => ({ hash, height: 1, outputs: [] })),
});
const settledAt = (settledSlot) => ({ ...chain(), settledSlot });
const settled = (settlement) => ({ ...viewed(), result: { attempts: [{ transactionHash: "x", settlement }] } });
const ended = (id, more) => ({ record: { id, kind: "payout", state: "COMPLETED", ...more }, waits: [] });
const end = (...views) => ({ kind: "end", views: new Map(views.map((view) => [view.record.id, view])), leaks: [] });
const repeated = (reply) => ({ kind: "repeated", id: "call", runId: "a", expected: "REQUEST_CONFLICT", reply });
const viewed = (...waits) => ({
  kind: "viewed",
  record: {
    whereabouts: waits.map(({ kind }) => waitTag(kind)),
    id: "a",
    state: "WAITING",
    revision: 1,
    lastSequence: 1,
  },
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
const copy = { kind: "copy", name: "copy" };
const restore = (isAnnounced, ...forgotten) => ({ kind: "restore", name: "copy", isAnnounced, forgotten });
const payroll = { kind: "listed", items: [{ address: "ann" }] };
const first = body("x", ["c#0"], { ...paying("a"), builtMs: 0 });
const again = (input) => body("y", [input], { ...paying("b"), builtMs: 3_600_000 });
const purposes = (byRun) => ({ kind: "purposes", purposes: new Map(Object.entries(byRun)) });
const held = {
  ...viewed(restoreWait({ code: "RESTORE_HOLD" })),
  record: { ...viewed().record, whereabouts: [waitTag("OPERATOR")], attention: { own: {} } },
};

const worth = (address, quantity) => ({ address, amounts: [{ quantity }] });
const refund = { id: "refund", ...worth("ann", 5n) };
const owed = { kind: "owed", items: [refund] };
const refundOnChain = { ...chain(), settledHeight: 1, transactions: [{ hash: "x", height: 1, outputs: [refund] }] };
const payment = (state, more) => ({ kind: "payment", runId: "a", state, receipt: refund, ...more });
const receipt = (outputIndex) =>
  payment("COMPLETED", { receipt: { ...refund, proof: { txHash: "x", blockHeight: 1, outputIndex } } });
const stopped = (askedMs) => payment("CANCELLED", { askedMs });
const sent = (runId) => ({ kind: "sent", fromRef: "own", item: refund, askedMs: 1, runId });
const capped = { kind: "capped", address: "own", lovelace: 9n };
const taking = (hash, input) => body(hash, [input], { ...ofRun(hash), spent: [worth("own", 5n)] });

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
  ["whereabouts", "a wait that no list finds", [], timer(200), { ...timer(200), record: viewed().record }],
  ["actions", "a key that changes", [execute("1")], execute("2"), execute("2", { idempotencyKey: "other" })],
  ["actions", "a key that two visits share", [execute("1")], execute("1"), execute("2", { visitId: "2" })],
  ["compensation", "a result that is undone twice", [undoing("1", "k")], undoing("1", "k"), undoing("2", "other")],
  ["events", "a gap", [event(1)], event(2), event(3)],
  ["events", "a compaction that never was", [event(1)], event(2), { kind: "eventsGone", consumer: "c" }],
  ["durability", "a reused request id that is accepted", [], repeated("REQUEST_CONFLICT"), repeated("done")],
  [
    "durability",
    "the deletion of a run that needs attention",
    [],
    { kind: "deleted", view: ended("a") },
    { kind: "deleted", view: ended("a", { needsAttention: true }) },
  ],
  [
    "durability",
    "a run that is gone but was never deleted",
    [{ kind: "deleted", view: ended("a") }],
    { kind: "missing", runId: "a" },
    { kind: "missing", runId: "b" },
  ],
  ["neverTwice", "two payments", [body("x", ["c#0"]), body("y", ["c#0"])], chain("y"), chain("x", "y")],
  ["neverTwice", "two bodies that could both land", [body("x", ["c#0"])], body("y", ["c#0"]), body("y", ["d#0"])],
  [
    "neverTwice",
    "two bodies that only share an ancestor",
    [body("p", ["c#0"], ofRun("b")), body("x", ["p#0"])],
    body("y", ["c#0"]),
    body("y", ["p#1"]),
  ],
  ["neverTwice", "one body for two steps", [body("x", ["c#0"])], body("x", ["c#0"]), body("x", ["c#0"], ofRun("b"))],
  [
    "neverTwice",
    "a settlement that a fork could undo",
    [body("x", ["c#0"]), settledAt(10)],
    settled("EXPIRED"),
    settled("INCLUDED"),
  ],
  [
    "paidOnce",
    "two batches that could both pay an item",
    [{ kind: "listed", items: [{ address: "ann" }] }, body("x", ["c#0"], paying("a"))],
    body("y", ["c#0"], paying("b")),
    body("y", ["d#0"], paying("b")),
  ],
  [
    "restores",
    "an item paid again after a backup",
    [payroll, copy, first, restore(true, "x")],
    again("c#0"),
    again("d#0"),
  ],
  [
    "restores",
    "an item paid again although the chain showed the first",
    [payroll, copy, first, chain("x"), restore(false, "x")],
    again("c#0"),
    again("d#0"),
  ],
  [
    "restores",
    "a step paid again under another id",
    [copy, first, purposes({ a: "rent" }), restore(true, "x"), again("d#0")],
    purposes({ b: "wages" }),
    purposes({ b: "rent" }),
  ],
  [
    "durability",
    "a restore that loses what came before its copy",
    [shown("x", 0, 2), copy, shown("x", 0, 3), restore(false)],
    shown("x", 0, 2),
    shown("x", 0, 1),
  ],
  ["progress", "a hold with no restore", [calm, held], timer(101), held],
  ["attention", "an unpaid payout that is quiet", [], end(ended("a")), end(ended("a", { state: "FAILED" }))],
  [
    "attention",
    "a parent that does not share its child's need",
    [],
    end(ended("a", { needsAttention: true }), ended("b", { parentId: "a", needsAttention: true })),
    end(ended("a"), ended("b", { parentId: "a", needsAttention: true })),
  ],
  [
    "signatures",
    "a witness that is no longer listed",
    [{ kind: "witnessed", txHash: "x", keyHash: "cy" }],
    { kind: "presented", txHash: "x", signed: ["cy"], askedMs: 1 },
    { kind: "presented", txHash: "x", signed: [], askedMs: 1 },
  ],
  [
    "signatures",
    "a multisig body that is replaced while it is valid",
    [fromVault("x", 0)],
    fromVault("x", 1),
    fromVault("y", 1),
  ],
  ["receipts", "a receipt for another output", [owed, refundOnChain], receipt(0), receipt(1)],
  ["receipts", "a cancelled payment that a body can still pay", [owed, first], stopped(0), stopped(1)],
  ["receipts", "a repeat that gets another run", [sent("a")], sent("a"), sent("b")],
  [
    "caps",
    "two bodies that could pass a cap together",
    [capped, taking("x", "c#0")],
    taking("y", "c#0"),
    taking("y", "d#0"),
  ],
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
  ["ownFaults", "a step blamed for four deaths", [crash, crash, crash, crash], event(1), blamed],
  ["ownFaults", "an error of the product's own", [], log("error", "(injected)"), log("error", "x is undefined")],
])("the %s checker objects to %s", (promise, _, before, sound, broken) => {
  judge([...before, sound]);
  expect(() => judge([...before, broken])).toThrow(new RegExp(`^${promise}:`));
});

test("a second payment is excused if nobody announced the restore and the first was in no block", () => {
  expect(() => judge([payroll, copy, first, restore(false, "x"), again("d#0"), chain("x", "y")])).not.toThrow();
});
