import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BrokenInvariant } from "../../src/core/errors.js";
import { effectsOf } from "../../src/payout/effects.js";
import { totalOf } from "../../src/payout/item.js";
import { countsOf, errorOf, itemStateOf, itemsIn } from "../../src/payout/payout.js";
import { attentionOf, reportOf } from "../../src/payout/summary.js";
import { executed, FEE, PROBLEM, refusalOf } from "./payouts.js";

/** A script is a list of calls such as `lose 1 expired`. */
function play(bench, script) {
  for (const line of script.split(", ")) {
    const [name, ...words] = line.split(" ");
    bench[name](...words.map((word) => (/^\d+$/.test(word) ? Number(word) : word)));
  }
  return bench;
}

// Items read `.` pending, `P` paid, `E` expired, `C` cancelled and `R` in need of recovery.
describe("of six items, with two batches of two sent,", () => {
  test.each([
    ["pay 2, pay 1, pack 2, pay 3", "PPPPPP", "COMPLETED", undefined],
    ["lose 1 lost, pack 4, pay 3", "PP..PP", "RUNNING", undefined],
    ["lose 1 expired, pay 2, pack 2, pay 3", "EEPPPP", "PARTIALLY_COMPLETED", "PAYOUT_ITEMS_UNPAID"],
    ["lose 1 expired, lose 2 expired, pack 2, lose 3 expired", "EEEEEE", "FAILED", "PAYOUT_ITEMS_UNPAID"],
    ["lose 1 expired, retry 1, pack 1, pay 3", "EP....", "RUNNING", undefined],
    ["lose 1 refused", "CC..CC", "RUNNING", undefined],
    ["lose 1 refused, pay 2", "CCPPCC", "PARTIALLY_COMPLETED", "PROBLEM"],
    ["lose 1 refused, lose 2 lost", "CCCCCC", "FAILED", "PROBLEM"],
    ["lose 1 refused, pay 2, resume", "..PP..", "RUNNING", undefined],
    ["block 1", "RR..CC", "RECOVERY_REQUIRED", "PROBLEM"],
    ["block 1, resume", "......", "RUNNING", undefined],
    ["block 1, cancel", "....CC", "CANCELLED", undefined],
    ["cancel, block 1", "....CC", "CANCELLED", undefined],
    ["cancel, pay 1, lose 2 expired", "PPCCCC", "CANCELLED", undefined],
    ["cancel, resume, lose 1 expired", "EE....", "RUNNING", undefined],
    ["cancel, retry 4, lose 1 lost", "CC...C", "RUNNING", undefined],
    ["pay 1, pay 2, pack 2, pay 3, rollBack 2", "PP..PP", "RUNNING", undefined],
    ["pay 1, pay 2, pack 2, pay 3, rollBack 2, pay 2", "PPPPPP", "COMPLETED", undefined],
    ["pay 1, cancel, rollBack 1, lose 1 lost", "CC..CC", "CANCELLED", "PAYOUT_ROLLED_BACK"],
    ["pay 1, rollBack 1, lose 1 lost, pack 4, pay 3", "PP..PP", "RUNNING", undefined],
  ])("%s leaves %s and %s", (script, items, state, attention) => {
    const bench = play(executed(6, 2, 2), script);
    expect([bench.items, bench.state, attentionOf(bench.payout)?.code]).toEqual([items, state, attention]);
  });

  test.each([
    ["pay 1", ["BATCH_PAID"]],
    ["pay 1, pay 2, pack 2, pay 3", ["BATCH_PAID", "PAYOUT_COMPLETED"]],
    ["pay 1, lose 2 refused", ["BATCH_UNPAID", "PAYOUT_FAILED"]],
    ["block 1", ["RECOVERY_REQUIRED"]],
    ["cancel", ["PAYOUT_CANCELLED"]],
    ["cancel, pay 1", ["BATCH_PAID"]],
    ["pay 1, rollBack 1", ["BATCH_ROLLED_BACK"]],
  ])("%s ends with the events %j", (script, events) => {
    expect(play(executed(6, 2, 2), script).events).toEqual(events);
  });

  test("a rolled back batch of a cancelled payout is followed, but not asked to run", () => {
    const { payout } = play(executed(6, 2, 2), "pay 1, pay 2, cancel, rollBack 1");
    expect(effectsOf(payout)).toMatchObject([{ kind: "batch", number: 1, want: "cancel" }]);
  });
});

describe("packing", () => {
  const packs = ({ payout }) => effectsOf(payout).some(({ kind }) => kind === "pack");

  test("waits until the batch before is sent", () => {
    const bench = executed(4);
    expect([packs(bench), packs(play(bench, "pack 2")), packs(play(bench, "send 1"))]).toEqual([true, false, true]);
  });

  test("does not wait for a batch that was cancelled", () => {
    expect(packs(play(executed(4), "pack 2, cancel, retry 3"))).toBe(true);
  });

  test("waits while 120 batches are open", () => {
    const bench = executed(121, ...Array(120).fill(1));
    expect([packs(bench), packs(play(bench, "pay 1"))]).toEqual([false, true]);
  });

  test("commits a hold-up once, however often it is met", () => {
    const bench = executed(4);
    const changes = ["coins", "coins", "host"].map((holdUp) => bench.packed({ kind: "heldUp", holdUp }) !== undefined);
    expect(changes).toEqual([true, false, true]);
  });

  test("that fails gives up the queued items, and still follows the open batches", () => {
    const bench = executed(4, 2);
    bench.packed({ kind: "failed", problem: PROBLEM });
    expect([bench.items, bench.state, errorOf(bench.payout)]).toEqual(["..CC", "RUNNING", PROBLEM]);
  });

  test("gives up after five batches in a row that could not be built", () => {
    const bench = executed(2);
    const fail = () => play(bench, `pack 1, lose ${bench.payout.batchCount + 1} unbuilt`).state;
    const failFiveTimes = () => Array.from({ length: 5 }, fail);
    Array.from({ length: 4 }, fail);
    play(bench, "pack 1, send 5, pay 5");
    expect(failFiveTimes()).toEqual([...Array(4).fill("RUNNING"), "PARTIALLY_COMPLETED"]);
    bench.resume();
    expect(failFiveTimes()).toEqual([...Array(4).fill("RUNNING"), "PARTIALLY_COMPLETED"]);
  });
});

describe("a batch's report", () => {
  test("gives each item the output that pays it", () => {
    const { rows } = play(executed(4, 1, 2), "lose 1 lost, pack 2, pay 3");
    const proof = (outputIndex) => ({ txHash: "tx-3", outputIndex, blockHeight: 7 });
    expect(rows.map(({ entry }) => entry.proof)).toEqual([proof(0), undefined, undefined, proof(1)]);
  });

  test("is not believed if an output pays somebody else", () => {
    const swapped = [{ address: "address-1" }, { address: "address-0" }];
    expect(() => executed(2, 2).pay(1, swapped)).toThrow(BrokenInvariant);
  });

  test("is not believed for a batch that is closed", () => {
    expect(() => play(executed(2, 2), "pay 1, lose 1 lost")).toThrow(BrokenInvariant);
  });

  test("commits nothing unless it has news", () => {
    const bench = executed(2, 2);
    expect(bench.send(1)).toBeUndefined();
    expect(bench.send(1, { liveAttempts: ["tx-1", "rebuilt"] })).toBeDefined();
  });
});

test("a parent is not told that a cancelled payout has stopped while a batch may have an attempt unheard of", () => {
  const bench = play(executed(2), "pack 2, cancel");
  expect(reportOf(bench.payout)).toMatchObject({ state: "RUNNING", mayHavePaid: true });
  expect(reportOf(play(bench, "send 1").payout)).toMatchObject({ state: "CANCELLED", liveAttempts: ["tx-1"] });
  expect(reportOf(play(bench, "lose 1 expired").payout)).toMatchObject({ liveAttempts: [], mayHavePaid: false });
});

describe("under any inputs", () => {
  const ITEM_COUNT = 6;
  const NUMBERS = Array.from({ length: ITEM_COUNT }, (_, number) => number);
  const numbersIn = (ranges) => ranges.flatMap(([from, to]) => NUMBERS.slice(from, to));
  const pick = (list, choice) => list[choice % list.length];
  const at = (places, place) => NUMBERS.filter((number) => places[number] === place);
  const move = (places, numbers, place) => {
    for (const number of numbers) places[number] = place;
  };
  const isGivenUp = (place) => place === "expired" || place === "cancelled";

  /** Gives the input to the machine if its effect is open, and moves each item of the model as the input allows. */
  function give(bench, places, [kind, choice]) {
    const effects = effectsOf(bench.payout);
    const { number } = pick(bench.payout.batches, choice) ?? {};
    const giveUpQueue = () => move(places, at(places, "queued"), "cancelled");
    if (kind === "pack" || kind === "failToPack") {
      if (!effects.some((effect) => effect.kind === "pack")) return;
      const items = at(places, "queued").slice(0, 1 + (choice % 3));
      if (kind === "failToPack") bench.packed({ kind: "failed", problem: PROBLEM });
      else if (bench.pack(items.length)) move(places, items, `batch ${bench.payout.batchCount}`);
    } else if (kind === "cancel") {
      if (bench.cancel().decision) giveUpQueue();
    } else if (kind === "resume") {
      bench.resume();
      move(places, [...at(places, "expired"), ...at(places, "cancelled")], "queued");
    } else if (kind === "retry") {
      const items = NUMBERS.slice(choice % ITEM_COUNT).slice(0, 1 + (choice % 2));
      const isAllowed = bench.state !== "RECOVERY_REQUIRED" && items.every((item) => isGivenUp(places[item]));
      expect(refusalOf(() => bench.retry(...items)) === undefined).toBe(isAllowed);
      if (isAllowed) move(places, items, "queued");
    } else if (kind === "rollBack") {
      const place = pick(
        places.filter((known) => known.startsWith("paid")),
        choice,
      );
      const paidBy = Number(place?.split("-")[1]);
      if (place && bench.rollBack(paidBy)) move(places, at(places, place), `batch ${paidBy}`);
    } else if (number !== undefined) {
      const items = at(places, `batch ${number}`);
      const isWanted = effects.find((effect) => effect.number === number).want === "run";
      if (kind === "send" || kind === "block") bench[kind](number);
      else if (kind === "pay") bench.pay(number);
      else bench.lose(number, kind);
      if (kind === "pay") move(places, items, `paid by tx-${number}`);
      else if (kind === "expired" && isWanted) move(places, items, "expired");
      else if (kind !== "send" && kind !== "block") move(places, items, isWanted ? "queued" : "cancelled");
    }
    if (bench.payout.stop) giveUpQueue();
  }

  /** All the places that the head and the rows give each item. */
  function placesIn({ payout, rows }) {
    const { queued, expired, cancelled, batches } = payout;
    const sets = [
      ...Object.entries({ queued, expired, cancelled }),
      ...batches.map(({ number, items }) => [`batch ${number}`, items]),
    ];
    return rows.map(({ index, entry: { proof } }) => [
      ...sets.filter(([, ranges]) => numbersIn(ranges).includes(index)).map(([place]) => place),
      ...(proof ? [`paid by ${proof.txHash}`] : []),
    ]);
  }

  const often = ["pack", "pack", "pack", "pack", "send", "send", "pay", "pay", "retry", "retry", "resume", "resume"];
  const seldom = ["failToPack", "cancel", "rollBack", "block", "lost", "expired", "unbuilt", "refused"];
  const input = fc.noBias(fc.tuple(fc.constantFrom(...often, ...seldom), fc.nat(999)));
  const inputs = fc.array(input, { minLength: 20, maxLength: 60 });

  /** `checker` gives, for each payout, what to call after each input. */
  function checkAlways(checker) {
    const states = new Set();
    const property = fc.property(inputs, (list) => {
      const [bench, places] = [executed(ITEM_COUNT), NUMBERS.map(() => "queued")];
      const check = checker(bench, places);
      for (const next of list) {
        give(bench, places, next);
        check();
        states.add(bench.state);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
    expect(states.size).toBe(6);
  }

  test("every item is in exactly one place, and leaves a batch only when that batch is settled", () => {
    checkAlways((bench, places) => () => expect(placesIn(bench)).toEqual(places.map((place) => [place])));
  });

  test("the counts, the lists by state and the fees agree with the items", () => {
    checkAlways((bench, places) => () => {
      const { payout, rows } = bench;
      const states = rows.map(({ index, entry }) => itemStateOf(payout, index, entry));
      const told = Object.entries(countsOf(payout)).map(([state, count]) => [count, numbersIn(itemsIn(payout, state))]);
      const found = Object.keys(countsOf(payout)).map((state) => [at(states, state).length, at(states, state)]);
      const paid = places.filter((place) => place.startsWith("paid"));
      const transactions = new Set(paid).size;
      const amounts = totalOf(rows.filter(({ entry }) => entry.proof));
      const sums = { items: paid.length, transactions, feeLovelace: FEE * BigInt(transactions), amounts };
      expect([told, payout.paid]).toEqual([found, sums]);
    });
  });

  test("a payout with unpaid items has work to do, needs attention, or was cancelled", () => {
    checkAlways((bench, places) => () => {
      const { payout, state } = bench;
      const isAllPaid = places.every((place) => place.startsWith("paid"));
      if (state === "RUNNING") expect(effectsOf(payout)).not.toEqual([]);
      else if (state !== "CANCELLED")
        expect([state === "COMPLETED", !attentionOf(payout)]).toEqual([isAllPaid, isAllPaid]);
    });
  });

  test("an effect's id is never used again, and never changes what it asks for", () => {
    checkAlways((bench) => {
      const [open, closed] = [new Map(), new Set()];
      return () => {
        const effects = new Map(effectsOf(bench.payout).map((effect) => [effect.id, JSON.stringify(effect)]));
        for (const id of open.keys()) if (!effects.has(id)) closed.add(id);
        expect([...effects].filter(([id, text]) => closed.has(id) || text !== (open.get(id) ?? text))).toEqual([]);
        for (const [id, text] of effects) open.set(id, text);
      };
    });
  });
});
