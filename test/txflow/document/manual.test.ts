import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { loadFlow } from "../../../src/txflow/legacy/convert.js";
import { INTENTS, planOf } from "../transaction/transactions.js";
import { compiled, found, oneStep, planned } from "./flows.js";

const readPage = (name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8");
const examplesOf = (page) => Array.from(page.matchAll(/^```\w+\n(.*?)^```/gms), ([, example]) => example);

describe("the page on writing a TxFlow", () => {
  const page = readPage("txflow-format");
  const [invoice, pool, script, legacy, mistake, diagnostic, ...untested] = examplesOf(page);

  it("opens with a flow that compiles, even with a quote in its metadata", () => {
    const { steps } = planned(invoice, { bindings: { clearing: "a", supplier: "b", invoice: '7"' } });
    expect(steps).toMatchObject([{}, { spends: [{ step: "set-aside" }] }, { fundingFrom: ["set-aside"] }]);
    expect(steps[1].transaction.intents[2].metadata.labels.get("674").get("msg")).toEqual(['Invoice 7"']);
  });

  it("shows intents that compile", () => {
    expect(planOf({ tx: parseYaml(pool) }).intents[0].pool.relays).toHaveLength(3);
    expect(planOf({ tx: parseYaml(script) }).intents[0].source.filter.limit).toBe(2);
  });

  it("shows a legacy document that converts once its placeholder is filled", () => {
    expect(found(loadFlow(legacy))).toContain("PARSE_ERROR $");
    const { settings, steps } = planned(loadFlow(legacy.replace("${waiter}", "addr")).flow);
    expect([settings.mode, steps[1].fundingFrom]).toEqual(["PIPELINED", ["first"]]);
  });

  it("shows the diagnostic that its mistake gives", () => {
    expect(compiled(oneStep({ tx: parseYaml(mistake) })).diagnostics).toMatchObject([JSON.parse(diagnostic)]);
    expect(untested).toEqual([]);
  });

  it("has a row for every type of intent", () => {
    expect(INTENTS.filter(([type]) => !page.includes(`| \`${type}\` `))).toEqual([]);
  });
});

describe("the page on policy", () => {
  const page = readPage("policy");

  it("gives its flow the result that it states", () => {
    const [config, flow] = examplesOf(page);
    const result = compiled(flow, parseYaml(config));
    expect(found(result)).toEqual(["warning POLICY_RETRY_CAPPED $.spec.execution.retry.max_attempts"]);
    expect(result.plan).toMatchObject({ spendingIdentities: ["till"], settings: { retry: { maxAttempts: 4 } } });
  });

  it("names every setting", () => {
    expect(Object.keys(DEFAULT_POLICY).filter((name) => !page.includes(`\`${name.replace(/Ms$/, "")}`))).toEqual([]);
  });
});
