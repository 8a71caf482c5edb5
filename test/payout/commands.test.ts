import { describe, expect, test } from "vitest";
import { belongsTo, itemIdsIn } from "../../src/payout/commands.js";
import { errorOf } from "../../src/payout/payout.js";
import { DEFAULT_PAYOUT_POLICY } from "../../src/payout/policy.js";
import { Bench, candidate, executed, refusalOf, sealed } from "./payouts.js";

function changed(bench, action) {
  action(bench);
  return bench;
}

const PAYOUTS = {
  draft: () => changed(new Bench(), (bench) => bench.obey({ kind: "addItems", candidates: [candidate(0)] })),
  sealed: () => sealed(1),
  "cancelled before it ran": () => changed(sealed(1), (bench) => bench.cancel()),
  running: () => executed(1, 1),
  blocked: () => changed(executed(1, 1), (bench) => bench.block(1)),
  failed: () => changed(executed(1, 1), (bench) => bench.lose(1, "expired")),
  cancelled: () => changed(executed(1), (bench) => bench.cancel()),
  completed: () => changed(executed(1, 1), (bench) => bench.pay(1)),
};

// Each cell is the state that the command leads to, the code that refuses it, or `-` if it changes nothing.
test.each([
  // payout, execute, cancel, resume, retryItems
  ["draft", "PAYOUT_NOT_SEALED", "CANCELLED", "PAYOUT_NOT_EXECUTED", "PAYOUT_NOT_EXECUTED"],
  ["sealed", "RUNNING", "CANCELLED", "PAYOUT_NOT_EXECUTED", "PAYOUT_NOT_EXECUTED"],
  ["cancelled before it ran", "PAYOUT_CANCELLED", "-", "PAYOUT_NOT_EXECUTED", "PAYOUT_NOT_EXECUTED"],
  ["running", "-", "CANCELLED", "-", "PAYOUT_ITEM_NOT_RETRYABLE"],
  ["blocked", "-", "CANCELLED", "RUNNING", "PAYOUT_RECOVERY_REQUIRED"],
  ["failed", "-", "-", "RUNNING", "RUNNING"],
  ["cancelled", "-", "-", "RUNNING", "RUNNING"],
  ["completed", "-", "-", "-", "PAYOUT_ITEM_NOT_RETRYABLE"],
])("a payout that is %s has an answer to each command", (name, ...cells) => {
  const answers = ["execute", "cancel", "resume", "retryItems"].map((kind) => {
    const bench = PAYOUTS[name]();
    const before = bench.payout;
    const code = refusalOf(() => bench.obey({ kind, ...bench.approval, itemIds: ["item-0"] }));
    return code ?? (bench.payout === before ? "-" : bench.state);
  });
  expect(answers).toEqual(cells);
});

test("adding items answers with their count, and a repeat adds none", () => {
  const bench = new Bench();
  const command = { kind: "addItems", candidates: [candidate(0), candidate(1)] };
  expect(bench.obey(command).reply).toEqual({ problems: [], itemCount: 2 });
  expect(bench.obey(command)).toEqual({ decision: undefined, reply: { problems: [], itemCount: 2 } });
});

test("sealing checks the count that the caller expects", () => {
  expect(refusalOf(() => PAYOUTS.draft().obey({ kind: "seal", expectedCount: 2 }))).toBe("PAYOUT_COUNT_MISMATCH");
});

describe("executing", () => {
  test("tells only the first caller that it started the payout", () => {
    const bench = sealed(2);
    expect([1, 2].map(() => bench.obey({ kind: "execute", ...bench.approval }).reply)).toEqual([true, false]);
    expect(bench.payout.spendingIdentities).toEqual(["treasury"]);
  });

  test.each(["sealed", "running"])("a %s payout needs the digest of its list", (name) => {
    const command = { kind: "execute", ...sealed(2).approval };
    expect(refusalOf(() => PAYOUTS[name]().obey(command))).toBe("PAYOUT_DIGEST_MISMATCH");
  });

  test("obeys a policy that has changed since the items were added", () => {
    const bench = sealed(2);
    const policy = { ...DEFAULT_PAYOUT_POLICY, maxItems: 1 };
    const code = refusalOf(() => bench.obey({ kind: "execute", ...bench.approval }, { policy }));
    expect(code).toBe("PAYOUT_POLICY_MAX_ITEMS");
  });
});

test("cancelling keeps the caller's reason, and says when it came too late", () => {
  const bench = sealed(2);
  const replies = ["wrong list", "again"].map((reason) => bench.obey({ kind: "cancel" }, { reason }).reply);
  expect(replies).toEqual(["REQUESTED", "ALREADY_TERMINAL"]);
  expect([bench.items, errorOf(bench.payout).message]).toEqual(["CC", "The payout was cancelled: wrong list"]);
});

describe("retrying items", () => {
  test.each([
    ["is paid", 1, /"item-1" is paid/],
    ["is in an open batch", 2, /"item-2" may still be paid/],
    ["is queued", 3, /"item-3" may still be paid/],
    ["is not in the list", 4, /has no item "item-4"/],
  ])("takes none if one %s", (_, number, message) => {
    const bench = executed(4, 1, 1, 1);
    bench.lose(1, "expired");
    bench.pay(2);
    expect(() => bench.retry(0, number)).toThrow(message);
  });

  test("cannot split the unpaid items without bound", () => {
    const bench = changed(executed(5_002), ({ cancel }) => cancel());
    const everyOther = Array.from({ length: 2_501 }, (_, number) => 2 * number);
    expect(refusalOf(() => bench.retry(...everyOther))).toBe("PAYOUT_TOO_FRAGMENTED");
  });
});

test("a command names the items that must be read for it", () => {
  const commands = [
    { kind: "addItems", candidates: [candidate(3)] },
    { kind: "retryItems", itemIds: ["a"] },
    { kind: "seal" },
  ];
  expect(commands.map(itemIdsIn)).toEqual([["item-3"], ["a"], []]);
});

describe("a workflow's action", () => {
  const action = { id: "workflow", key: "1", askId: "first" };
  const ask = (bench, more) => bench.obey({ kind: "ask", parent: { ...action, ...more }, ...bench.approval });
  const failedUnderAction = () =>
    changed(sealed(1), (bench) => {
      ask(bench);
      bench.pack(1);
      bench.lose(1, "expired");
    });

  test("executes a sealed payout, and owns it from then on", () => {
    const bench = changed(sealed(1), ask);
    expect([bench.state, belongsTo(bench.payout, action)]).toEqual(["RUNNING", true]);
  });

  test("does not resume it by repeating its request", () => {
    expect(ask(failedUnderAction()).decision).toBeUndefined();
  });

  test("resumes it once for each new request", () => {
    const bench = failedUnderAction();
    expect(ask(bench, { askId: "second" }).decision.state.queued).toEqual([[0, 1]]);
    bench.cancel();
    expect(ask(bench, { askId: "second" }).decision).toBeUndefined();
  });

  test("takes on a payout that an operator has cancelled, and leaves it so", () => {
    const bench = changed(PAYOUTS.cancelled(), ask);
    expect([bench.state, belongsTo(bench.payout, action)]).toEqual(["CANCELLED", true]);
  });

  test.each([{ id: "another" }, { key: "2" }])("cannot have the payout of another (%j)", (other) => {
    expect(refusalOf(() => ask(failedUnderAction(), other))).toBe("PAYOUT_CHILD_CONFLICT");
  });

  test("needs the right digest, even for a payout that it owns", () => {
    const command = { kind: "ask", parent: action, ...sealed(2).approval };
    expect(refusalOf(() => failedUnderAction().obey(command))).toBe("PAYOUT_DIGEST_MISMATCH");
  });
});
