import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { commitmentsAt } from "../../src/ledger/commitments.js";
import { hashesUsedBy, verdictOn } from "../../src/ledger/verdict.js";
import { body, byHash, utxo, WALLET } from "./bodies.js";
import { bodyFrom, canAllStand, canLand, choice, pick, sketch } from "./model.js";

const judge = (bodies, { transaction }, facts) =>
  verdictOn(bodies, { transaction, earlier: [], commitments: new Map(), spenders: new Map(), ...facts });

function committedBy(other) {
  const facts = { address: WALLET, bodyHashes: [other.hash], earmarks: [], absent: new Set() };
  const spender = { runId: "me", stepIndex: 0, ignoresReservations: false, earlierInputs: new Set() };
  return { commitments: new Map([[WALLET, commitmentsAt(facts, byHash(other), spender)]]) };
}

const first = body("first", ["coin"]);
const spentBy = (hash) => ({ spenders: new Map([["coin#0", hash]]) });
const refusedFor = (hash) => ({ kind: "refused", message: `Output coin#0 is already spent, by transaction ${hash}` });
const STORE = { kind: "store", parents: [] };

test.each([
  ["is stored if nothing stands in its way", {}, STORE],
  ["is a twin if another step has the same bytes", { twinRunId: "other" }, { kind: "twin", runId: "other" }],
  [
    "waits for an input that another run has reserved",
    committedBy(body("other", ["coin"], { standing: "reserved" })),
    { kind: "waitForCoins", address: WALLET },
  ],
  ["is refused an input that another run has sent", committedBy(body("other", ["coin"])), refusedFor("other")],
  ["is refused an input that a stranger has spent", spentBy("stranger"), refusedFor("stranger")],
  ["may spend what its step's earlier attempt spends", { ...spentBy("first"), earlier: [first] }, STORE],
  [
    "waits for a block if it could land beside an earlier attempt",
    { earlier: [first, body("second", ["elsewhere"])] },
    { kind: "waitForBlock" },
  ],
])("a body %s", (_, facts, verdict) => {
  expect(judge(byHash(...(facts.earlier ?? [])), body("new", ["change", "coin"]), facts)).toEqual(verdict);
});

test("a body's parents are our live bodies whose outputs it spends, reads or pledges", () => {
  const live = ["spent", "read", "pledged"].map((hash) => body(hash, [`for-${hash}`]));
  const settled = body("settled", ["old"], { settlement: "INCLUDED" });
  const child = body("child", ["spent", "spent#1", "settled", "deposit"], { reads: ["read"], collateral: ["pledged"] });
  expect(judge(byHash(...live, settled), child).parents).toEqual(["spent", "read", "pledged"]);
});

test("each transaction that a body uses is named once", () => {
  const { transaction } = body("new", [utxo("one"), utxo("one#1")], { reads: ["two"], collateral: ["one#2"] });
  expect(hashesUsedBy(transaction)).toEqual(["one", "two"]);
});

describe("over random graphs of bodies", () => {
  const build = fc.record({ kind: fc.constant("build"), stepIndex: fc.noBias(fc.nat(2)), sketch });
  const change = fc.record({ kind: fc.constantFrom("land", "settle"), which: choice });
  const transactionsOf = (bodies) => [...bodies.values()].map(({ transaction }) => transaction);
  const attemptsOf = (bodies, index) => [...bodies.values()].filter(({ stepIndex }) => stepIndex === index);

  /** Stores the body if the verdict allows it. */
  function offer(bodies, { sketch, stepIndex }) {
    const candidate = bodyFrom(sketch, bodies, { stepIndex });
    const earlier = attemptsOf(bodies, stepIndex).filter(({ settlement }) => !settlement);
    const { kind, parents } = judge(bodies, candidate, { earlier });
    if (kind === "store") bodies.set(candidate.hash, { ...candidate, parents });
    return { kind, candidate, earlier };
  }

  test("no two attempts of a step can both stand, in any order of landing", () => {
    let pairs = 0;
    const actions = fc.array(fc.oneof(build, build, change), { minLength: 8, maxLength: 18 });
    const property = fc.property(actions, (list) => {
      const [bodies, chain] = [new Map(), []];
      for (const action of list) {
        if (action.kind === "build") {
          const isPaid = attemptsOf(bodies, action.stepIndex).some(({ settlement }) => settlement === "INCLUDED");
          if (!isPaid) offer(bodies, action);
          continue;
        }
        const chosen = pick([...bodies.values()], action.which);
        if (!chosen) continue;
        if (action.kind === "land" && canLand(chain, chosen.transaction)) chain.push(chosen.transaction);
        else if (chain.includes(chosen.transaction)) chosen.settlement = "INCLUDED";
        else if (!canAllStand(chain, transactionsOf(bodies), [chosen.hash])) chosen.settlement = "CONFLICTED";
      }
      // Until something is settled, the whole chain may be rolled back.
      const isSettled = [...bodies.values()].some(({ settlement }) => settlement);
      for (const one of bodies.values()) {
        for (const other of attemptsOf(bodies, one.stepIndex).filter(({ hash }) => hash < one.hash)) {
          pairs++;
          expect(canAllStand(isSettled ? chain : [], transactionsOf(bodies), [one.hash, other.hash])).toBe(false);
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
    expect(pairs).toBeGreaterThan(500);
  });

  test("a body that can land waits only if it could stand beside an earlier attempt", () => {
    let waits = 0;
    const property = fc.property(fc.array(build, { minLength: 6, maxLength: 12 }), (list) => {
      const bodies = new Map();
      for (const { stepIndex, sketch } of list) {
        // An output that is read need only be unspent at that moment, which the ledger's rule does not try to use.
        const { kind, candidate, earlier } = offer(bodies, { stepIndex, sketch: { ...sketch, reads: [] } });
        const pool = [...transactionsOf(bodies), candidate.transaction];
        if (kind === "store" || !canAllStand([], pool, [candidate.hash])) continue;
        waits++;
        expect(earlier.some(({ hash }) => canAllStand([], pool, [hash, candidate.hash]))).toBe(true);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
    expect(waits).toBeGreaterThan(300);
  });
});
