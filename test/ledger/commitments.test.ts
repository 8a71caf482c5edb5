import { describe, expect, test } from "vitest";
import { commitmentsAt } from "../../src/ledger/commitments.js";
import { body, byHash, nameOf, utxo, WALLET } from "./bodies.js";

/** What the first of these bodies means for a build of step 1 of the run "me". It leaves out whatever is empty. */
function seenBy(spender, bodies, facts) {
  const { spent, made, promised, isContended, ...sets } = commitmentsAt(
    { address: WALLET, bodyHashes: ["tx"], earmarks: [], absent: new Set(), ...facts },
    byHash(...bodies),
    { runId: "me", stepIndex: 1, ignoresReservations: false, earlierInputs: new Set(), ...spender },
  );
  const lists = {
    ...sets,
    promised: promised.map(nameOf),
    spent: [...spent].map(([output, hash]) => `${output} by ${hash}`),
    made: made.map(({ utxo, isInBlock }) => `${nameOf(utxo)} in ${isInBlock ? "a block" : "a mempool"}`),
  };
  const words = Object.entries(lists).flatMap(([name, list]) => [...list].map((entry) => `${name} ${entry}`));
  return isContended ? [...words, "contended"] : words;
}

const tx = (more) => body("tx", ["coin"], { collateral: ["pledge"], ...more });
const SPENT = "spent coin#0 by tx";

describe("a body that waits in a round", () => {
  const waiting = { standing: "reserved", round: "june" };
  const HELD = ["taken coin#0", "taken pledge#0", "contended"];

  test.each([
    ["june", ["promised tx", SPENT]],
    ["july", HELD],
    [undefined, HELD],
  ])("for a build in the round %s", (round, seen) => {
    expect(seenBy({ round }, [tx(waiting)])).toEqual(seen);
  });

  test("is not built on once it, or a body that it descends from, has been replaced", () => {
    const parent = (isCurrent) => body("coin", ["root"], { ...waiting, isCurrent });
    const child = tx({ ...waiting, parents: ["coin"] });
    expect(seenBy({ round: "june" }, [child, parent(true)])).toEqual(["promised tx", SPENT]);
    expect(seenBy({ round: "june" }, [child, parent(false)])).toEqual(HELD);
    expect(seenBy({ round: "june" }, [tx({ ...waiting, isCurrent: false })])).toEqual(HELD);
  });
});

describe("another run's body", () => {
  test.each([
    ["reserved", ["taken coin#0", "taken pledge#0", "contended"]],
    ["submitted", [SPENT, "made tx in a mempool"]],
    ["inBlock", [SPENT, "made tx in a block"]],
    ["stray", ["taken coin#0", "contended"]],
    [undefined, []],
  ])("that is %s", (standing, seen) => {
    expect(seenBy({}, [tx({ standing })])).toEqual(seen);
  });

  test("that is stray gives way once the backend does not have it", () => {
    expect(seenBy({}, [tx({ standing: "stray" })], { absent: new Set(["tx"]) })).toEqual(["contested coin#0"]);
  });

  test.each([
    ["reserved", []],
    ["stray", ["taken coin#0", "contended"]],
    ["submitted", [SPENT, "made tx in a mempool"]],
  ])("that is %s, for a build that ignores reservations", (standing, seen) => {
    expect(seenBy({ ignoresReservations: true }, [tx({ standing })])).toEqual(seen);
  });

  test("cannot reserve an input away from the step whose earlier attempt spends it", () => {
    const seen = seenBy({ earlierInputs: new Set(["coin#0"]) }, [tx({ standing: "reserved" })]);
    expect(seen).toEqual(["taken pledge#0", "contended"]);
  });

  test("counts only for what it does at this address", () => {
    const outputs = [utxo("tx", "supplier"), "tx#1"];
    const seen = seenBy({}, [body("tx", [utxo("theirs", "elsewhere"), "coin"], { outputs })]);
    expect(seen).toEqual([SPENT, "made tx#1 in a mempool"]);
  });
});

describe("a body of the run that is building", () => {
  test.each([
    ["that an earlier step counts on keeps its inputs", { standing: "reserved" }, [SPENT]],
    ["that its step has given up does not", { standing: "reserved", isCurrent: false }, ["contested coin#0"]],
    ["of the same step is left to the rule of exclusion", { stepIndex: 1 }, []],
  ])("%s", (_, more, seen) => {
    expect(seenBy({}, [tx({ runId: "me", ...more })])).toEqual(seen);
  });

  test("is not confused with the same step of another run", () => {
    expect(seenBy({}, [tx({ stepIndex: 1 })])).toContain(SPENT);
  });
});

describe("the change of a submitted body", () => {
  const line = (standing) => [
    tx({ parents: ["parent"] }),
    body("parent", ["grandparent"], { parents: ["grandparent"] }),
    body("grandparent", ["root"], { standing }),
  ];

  test.each(["submitted", "inBlock"])("can be spent if its ancestor is %s", (standing) => {
    expect(seenBy({}, line(standing))).toEqual([SPENT, "made tx in a mempool"]);
  });

  test.each(["reserved", "stray", undefined])("is waited for if its ancestor is %s", (standing) => {
    expect(seenBy({}, line(standing))).toEqual([SPENT, "contended"]);
  });

  test("can be spent if retention has deleted its parent", () => {
    expect(seenBy({}, [tx({ parents: ["deleted"] })])).toEqual([SPENT, "made tx in a mempool"]);
  });
});

test.each([
  ["by another run is waited for", "other", {}, [], ["earmarked coin#0", "contended"]],
  ["by this run is not", "me", {}, [], ["earmarked coin#0"]],
  ["by another run is free to a build that ignores reservations", "other", { ignoresReservations: true }, [], []],
  ["by this run is kept even from such a build", "me", { ignoresReservations: true }, [], ["earmarked coin#0"]],
  ["and spent is not waited for", "other", {}, [tx({ outputs: [] })], ["earmarked coin#0", SPENT]],
])("an output that is earmarked %s", (_, runId, spender, bodies, seen) => {
  expect(seenBy(spender, bodies, { earmarks: [{ outputRef: "coin#0", runId }] })).toEqual(seen);
});
