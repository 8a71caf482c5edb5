import { describe, expect, test } from "vitest";
import { causeOf, nextAttention, withFault } from "../../src/core/attention.js";

const unpaid = { code: "UNPAID", message: "Two items are unpaid" };
const morePaid = { code: "UNPAID", message: "One item is unpaid" };
const ofChild = { code: "ROLLED_BACK", message: "A step was rolled back", runId: "child" };
const fault = { code: "INTERNAL_FAULT", message: "A row is missing", effectIds: ["build-1"] };
const DISMISS = { isDismissed: true, fault: undefined };

/** A run's attention over its commits. `commit` gives the types of the events. */
function openRun({ hasParent = false } = {}) {
  const run = {
    revision: 0,
    shown: () => causeOf(run.attention),
    commit({ own, change, openEffects = [{ id: "build-1" }] } = {}) {
      const next = nextAttention(run.attention, change, { own, openEffects, revision: ++run.revision, hasParent });
      Object.assign(run, { attention: next.attention, events: next.events });
      return next.events.map(({ type }) => type);
    },
  };
  return run;
}

test("a run with no cause stores nothing and says nothing", () => {
  const run = openRun();
  expect([run.commit(), run.commit({ change: DISMISS }), run.attention]).toEqual([[], [], undefined]);
});

test("a cause is announced once, and so is its end", () => {
  const run = openRun();
  const events = [unpaid, { ...unpaid }, undefined, undefined].map((own) => run.commit({ own }));
  expect([events, run.attention]).toEqual([[["ATTENTION_NEEDED"], [], ["ATTENTION_ENDED"], []], undefined]);
});

test("the event names the cause, and the descendant in which it arose", () => {
  const run = openRun();
  run.commit({ change: { inherited: ofChild } });
  expect(Object.fromEntries(run.events[0].details)).toEqual(ofChild);
});

test.each([{ code: "OTHER" }, { message: "Other" }, { runId: "other" }])(
  "a cause that differs in %j is news",
  (other) => {
    const run = openRun();
    run.commit({ change: { inherited: ofChild } });
    expect(run.commit({ change: { inherited: { ...ofChild, ...other } } })).toEqual(["ATTENTION_NEEDED"]);
  },
);

test("a fault is shown before the run's own cause, and that before a child's", () => {
  const run = openRun();
  run.commit({ own: unpaid, change: { fault, inherited: ofChild } });
  expect(run.shown()).toMatchObject({ code: "INTERNAL_FAULT" });
  run.commit({ own: unpaid, change: { fault: undefined } });
  expect(run.shown()).toEqual(unpaid);
  run.commit();
  expect(run.shown()).toEqual(ofChild);
});

test("a fault lasts as long as its effect is open", () => {
  const run = openRun();
  run.commit({ change: { fault } });
  expect(run.commit()).toEqual([]);
  expect(run.commit({ openEffects: [{ id: "sign-2" }] })).toEqual(["ATTENTION_ENDED"]);
});

test("a second fault joins the first, and both must end before attention does", () => {
  const run = openRun();
  const openEffects = [{ id: "batch-1" }, { id: "batch-2" }];
  const events = openEffects.map(({ id }) =>
    run.commit({ change: withFault(run.attention, id, `${id} broke`), openEffects }),
  );
  expect([events, run.attention.fault.effectIds]).toEqual([
    [["ATTENTION_NEEDED"], []],
    ["batch-1", "batch-2"],
  ]);
  expect(run.commit({ openEffects: [{ id: "batch-1" }] })).toEqual([]);
  expect(run.commit({ openEffects: [] })).toEqual(["ATTENTION_ENDED"]);
});

describe("a dismissal", () => {
  function dismissed() {
    const run = openRun();
    run.commit({ own: unpaid });
    expect(run.commit({ own: unpaid, change: DISMISS })).toEqual(["ATTENTION_DISMISSED"]);
    return run;
  }

  test("holds while the cause stays the same", () => {
    const run = dismissed();
    expect([run.commit({ own: unpaid }), run.shown()]).toEqual([[], undefined]);
  });

  test("does not cover another cause", () => {
    const run = dismissed();
    expect([run.commit({ own: morePaid }), run.shown()]).toEqual([["ATTENTION_NEEDED"], morePaid]);
  });

  test("does not cover the same cause if it ends and comes back", () => {
    const run = dismissed();
    expect([run.commit(), run.commit({ own: unpaid })]).toEqual([[], ["ATTENTION_NEEDED"]]);
  });

  test("does not cover a child's cause", () => {
    const run = dismissed();
    run.commit({ own: unpaid, change: { inherited: ofChild } });
    expect(run.shown()).toEqual(ofChild);
  });
});

describe("a parent", () => {
  const TOLD = { untoldSince: undefined };

  test("is owed a notice from the commit that changed the cause, until it is told", () => {
    const run = openRun({ hasParent: true });
    const commits = [{}, { own: unpaid }, { own: unpaid }, { own: morePaid }, { own: morePaid, change: TOLD }];
    const owed = commits.map((commit) => run.commit(commit) && run.attention?.untoldSince);
    expect(owed).toEqual([undefined, 2, 2, 4, undefined]);
  });

  test("is also told that the cause has ended, and then nothing is left to store", () => {
    const run = openRun({ hasParent: true });
    for (const commit of [{ own: unpaid }, { own: unpaid, change: TOLD }, {}]) run.commit(commit);
    expect(run.attention).toEqual({ untoldSince: 3 });
    run.commit({ change: TOLD });
    expect(run.attention).toBeUndefined();
  });

  test("that does not exist is owed nothing", () => {
    const run = openRun();
    run.commit({ own: unpaid });
    expect(run.attention).toEqual({ own: unpaid });
  });
});

test("a child's payment that nobody counted on is shown before the run's own cause, which advises a resume", () => {
  const inherited = { code: "TXFLOW_PAID_AFTER_ENDING", message: "It is on the chain", runId: "batch" };
  expect(causeOf({ own: unpaid, inherited })).toBe(inherited);
  expect(causeOf({ own: unpaid, inherited: ofChild })).toBe(unpaid);
});
