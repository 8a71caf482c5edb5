import fc from "fast-check";
import { expect, test } from "vitest";
import { rangesOf } from "../../src/core/ranges.js";
import { childLineage, markOf, matchAmong, readMark, rootLineage, withMark } from "../../src/ledger/marks.js";

const payment = (address, quantity) => ({ type: "payment", address, amounts: [{ unit: "lovelace", quantity }] });
const planOf = (...intents) => ({ intents });
const plan = planOf(payment("ann", 5n), payment("bob", 7n));
const subject = { lineage: rootLineage({ id: "run" }), stepId: "pay" };
const mark = markOf("secret", subject, plan);

function asOnChain(marked) {
  const value = marked.intents.at(-1).metadata.labels.get("70410");
  const decoded = (part) => (typeof part === "string" ? Buffer.from(part.slice(2), "hex") : Number(part));
  return Array.isArray(value) ? value.map(decoded) : decoded(value);
}

test("a mark is read as it was written, with any items", () => {
  const anyItems = fc.option(fc.array(fc.nat(300), { minLength: 1 }).map(rangesOf), { nil: undefined });
  const property = fc.property(anyItems, (items) => {
    const written = markOf("secret", { ...subject, items }, plan);
    expect(readMark(asOnChain(withMark(plan, written)))).toEqual(written);
  });
  fc.assert(property, { seed: 1 });
});

test.each(
  [
    null,
    "text",
    7,
    [],
    Buffer.alloc(19),
    [Buffer.alloc(20), 1],
    [Buffer.alloc(20), 4, 2],
    [Buffer.alloc(20), -3, 2],
  ].map((v) => [v]),
)("%j is a mark that matches nothing", (value) => expect(readMark(value)).toEqual({ purpose: "", content: "" }));

test("the purpose differs by store, key, node, turn and step, and not by the id of a run that has a key", () => {
  const purpose = (lineage, stepId = "pay", secret = "secret") => markOf(secret, { lineage, stepId }, plan).purpose;
  const root = rootLineage({ id: "a", startKey: "k" });
  expect(purpose(rootLineage({ id: "b", startKey: "k" }))).toBe(purpose(root));
  const children = [childLineage(root, "n", 0), childLineage(root, "n", 1), childLineage(root, "m", 0)];
  const others = [root, rootLineage({ id: "k" }), ...children].map((lineage) => purpose(lineage));
  expect(new Set([...others, purpose(root, "other"), purpose(root, "pay", "another")]).size).toBe(7);
});

test("the content ignores slots and the order of fields", () => {
  const reordered = plan.intents.map(({ type, address, amounts }) => ({ amounts, address, type }));
  expect(markOf("secret", subject, { intents: reordered, validToSlot: 9 })).toEqual(mark);
});

const found = (outputs, changes) => ({ address: "wallet", mark, transaction: { outputs }, ...changes });
const [ann, bob] = plan.intents;

test.each([
  ["the same outputs, and change", found([ann, bob, payment("wallet", 1n)]), "certain"],
  ["an output that was topped up", found([payment("ann", 6n), bob]), "certain"],
  ["less than was asked", found([payment("ann", 4n), bob]), "doubtful"],
  ["another recipient", found([ann, payment("eve", 7n)]), "doubtful"],
  ["another order", found([bob, ann]), "doubtful"],
  ["another content", found([ann, bob], { mark: { ...mark, content: "00" } }), "doubtful"],
  ["another wallet", found([ann, bob], { address: "other" }), "doubtful"],
])("a step that finds its purpose with %s is %s", (_, transaction, kind) => {
  expect(matchAmong([transaction], { mark, plan, fundingAddresses: ["wallet"] }).kind).toBe(kind);
});

test.each([
  [[[0, 2]], "certain"],
  [[[1, 3]], "doubtful"],
  [[[2, 4]], "none"],
])("a batch of items 0 and 1 that finds %j is %s", (items, kind) => {
  const intention = { mark: { ...mark, items: [[0, 2]] }, plan, fundingAddresses: ["wallet"] };
  expect(matchAmong([found([ann, bob], { mark: { ...mark, items } })], intention).kind).toBe(kind);
});
