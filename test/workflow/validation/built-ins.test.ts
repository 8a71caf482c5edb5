import { describe, expect, it } from "vitest";
import { readDefinition } from "../../../src/workflow/definition/read.js";
import { builtInProblems } from "../../../src/workflow/validation/built-ins.js";
import { around } from "../definition/build.js";

const SOUND = {
  payment: { from: "'account://treasury'", to: "context.to", lovelace: 2_000_000 },
  deposit: { address: "context.address", lovelace: "context.price" },
  payout: { payoutId: "context.id", digest: "context.digest" },
};

function problemsOf(kind, changes) {
  const config = { actionType: `sideflow.${kind}`, inputs: { ...SOUND[kind], ...changes } };
  const node = readDefinition(around("action", config)).nodesById.get("n");
  return [...builtInProblems(node)].flatMap((problem) => problem?.diagnostic ?? []);
}

describe("a built-in action", () => {
  it.each([
    ["payment", {}],
    ["payment", { tokens: { abcd: 5 } }],
    ["payment", { tokens: "context.tokens" }],
    ["deposit", { tokens: null, memo: "context.orderId" }],
    ["payout", {}],
  ])("%s may have %j", (kind, changes) => {
    expect(problemsOf(kind, changes)).toEqual([]);
  });

  it.each([
    ["payment", { to: null, from: " " }, "needs from and to"],
    ["payment", { token: { abcd: 5 } }, "Did you mean tokens"],
    ["payment", { memo: "'hi'" }, "it takes from, to, lovelace, tokens"],
    ["payment", { from: "account://treasury" }, "plain text needs quotes"],
    ["payment", { lovelace: 2.5 }, "a whole number"],
    ["payment", { lovelace: -1 }, "not negative"],
    ["payment", { tokens: { abcd: "context.count" } }, "one expression that gives the whole map"],
    ["deposit", { memo: 17 }, "gives text"],
    ["deposit", { lovelace: null }, "needs lovelace"],
    ["payout", { constructor: 1 }, "has no input"],
  ])("%s may not have %j", (kind, changes, advice) => {
    expect(problemsOf(kind, changes)).toMatchObject([
      { code: `SIDEFLOW_INVALID_${kind.toUpperCase()}_INPUTS`, message: expect.stringContaining(advice) },
    ]);
  });

  it("is named among the others when a reserved type is unknown", () => {
    expect(problemsOf("pay", {})[0].message).toContain('"sideflow.payment", "sideflow.deposit"');
  });
});
