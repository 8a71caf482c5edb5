import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Settlement } from "../../gen/ts/sideflow/v1/execution_pb.js";
import { ada } from "../../src/console/data/format.js";
import { indented, membersOf, partsOf } from "../../src/console/data/json-text.js";
import { moneyOf } from "../../src/console/runs/money.js";

describe("JSON text", () => {
  it("is laid out and taken apart as JSON.stringify would", () => {
    const agrees = (items) => {
      expect(indented(JSON.stringify(items))).toBe(JSON.stringify(items, null, 2));
      expect(partsOf(JSON.stringify(items))).toEqual(items.map((item) => JSON.stringify(item)));
    };
    fc.assert(fc.property(fc.array(fc.jsonValue()), agrees), { seed: 1 });
  });

  it("keeps its numbers and the order of its keys", () => {
    const members = membersOf('{"2": 2.0, "1": [9007199254740993], "__proto__": {}}');
    expect([...members].flat()).toEqual(["2", "2.0", "1", "[9007199254740993]", "__proto__", "{}"]);
  });
});

it("writes ada exactly", () => {
  const expected = ["0 ada", "0.000001 ada", "10 ada", "2.5 ada", "9,007,199,254.740993 ada"];
  expect([0n, 1n, 10_000_000n, 2_500_000n, 9007199254740993n].map(ada)).toEqual(expected);
});

describe("whether money has moved", () => {
  const attempt = (settlement, ...rollbacks) => ({
    settlement: Settlement[settlement],
    inclusions: rollbacks.map((rolledBack) => ({ rolledBack })),
  });
  const execution = (...attempts) => ({ unsettled: [], detail: { case: "execution", value: { attempts, steps: [] } } });

  it.each([
    ["No", []],
    ["No", [attempt("EXPIRED"), attempt("CONFLICTED", true)]],
    ["Maybe", [attempt("UNSPECIFIED")]],
    ["Maybe", [attempt("UNSPECIFIED", true)]],
    ["Maybe", [attempt("ABANDONED")]],
    ["Yes, settling", [attempt("UNSPECIFIED", true, false)]],
    ["Yes", [attempt("EXPIRED"), attempt("INCLUDED", false)]],
    ["Yes, maybe more", [attempt("INCLUDED", false), attempt("UNSPECIFIED")]],
  ])("is %j for the attempts %j", (answer, attempts) => {
    expect(moneyOf(execution(...attempts), [], false).answer).toBe(answer);
  });

  it("is never denied for a workflow with children that were not read", () => {
    expect(moneyOf({ unsettled: [], detail: { case: "workflow" } }, [execution()], true).answer).toBe("Maybe");
  });
});
