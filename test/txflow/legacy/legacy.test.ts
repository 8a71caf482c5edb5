import { describe, expect, it } from "vitest";
import { parseFlow } from "../../../src/txflow/document/parse.js";
import { convertFlow, loadFlow } from "../../../src/txflow/legacy/convert.js";
import { compiled, found, parsed, pay, planned, portable } from "../document/flows.js";

const NOTICE = "warning LEGACY_FORMAT $";
const SECOND = "$.flow.steps[1].step";

/** A legacy document of two steps, `a` and `b`. */
function legacy({ a, b, flow, ...root } = {}) {
  const steps = [{ step: { id: "a", tx: {}, ...a } }, { step: { id: "b", tx: {}, ...b } }];
  return JSON.stringify({ version: "1.0", flow: { id: "old", steps, ...flow }, ...root }, null, 1);
}

const paying = (fields) => ({ tx: { intents: [pay(fields)] } });
const depending = (fields) => ({ b: { depends_on: [{ from_step: "a", ...fields }] } });
const convertedPlan = (parts, options) => planned(convertFlow(legacy(parts)).text, options);

describe("parsing a legacy document", () => {
  it("warns of the form, a missing version and each filter", () => {
    expect(found(parseFlow(legacy()))).toEqual([NOTICE]);
    expect(found(parseFlow(legacy({ version: undefined, ...depending({ filter: { lovelace: 1 } }) })))).toEqual([
      NOTICE,
      "warning LEGACY_VERSION_DEFAULTED $.version",
      `warning LEGACY_UNUSED_FILTER ${SECOND}.depends_on[0].filter`,
    ]);
  });

  it("reads the context, with bare seconds, into a flow that compiles as it is", () => {
    const context = {
      chaining_mode: "PIPELINED",
      confirmation: { preset: "devnet", timeout: 90, max_rollback_retries: 1 },
      retry: { max_attempts: "2", initial_delay: "250ms", max_delay: "1m", retry_on_timeout: true },
    };
    expect(planned(legacy({ context })).settings).toMatchObject({
      mode: "PIPELINED",
      confirmation: { minConfirmations: 3, timeoutMs: 90_000 },
      retry: { maxAttempts: 2, initialDelayMs: 250, maxDelayMs: 60_000 },
    });
    expect(planned(legacy({ context: { confirmation: "testnet" } })).settings.confirmation.minConfirmations).toBe(6);
  });

  it.each([
    [{ b: { tx: undefined, scriptTx: {} } }, `UNKNOWN_FIELD ${SECOND}.scriptTx`],
    [{ b: { typo: 1 } }, `UNKNOWN_FIELD ${SECOND}.typo`],
    [{ b: { tx: undefined } }, `FIELD_VALUE ${SECOND}.tx`],
    [{ b: { id: "a" } }, "GRAPH_INVALID $.spec.steps"],
    [depending({ from_step: "x" }), "GRAPH_INVALID $.spec.steps"],
    [depending({ strategy: "index" }), `FIELD_VALUE ${SECOND}.depends_on[0].utxo_index`],
    [{ context: { retry: { max_delay: "1h" } } }, "FIELD_VALUE $.context.retry.max_delay"],
    [{ context: { confirmation: "slow" } }, "CONFIRMATION_PRESET_UNSUPPORTED $.context.confirmation"],
    [{ b: paying({ address: "${{ inputs.x }}" }) }, "EXPRESSION_SYNTAX $"],
    [{ b: paying({ address: "$${x}" }), flow: { variables: { x: "{{ inputs.y }}" } } }, "EXPRESSION_SYNTAX $"],
    [{ b: paying({ address: "${y}" }), flow: { variables: { x: 1 } } }, "PARSE_ERROR $"],
    [{ b: paying({ address: "${y}" }), flow: { variables: { x: 1, y: "${x}" } } }, "PARSE_ERROR $"],
    [{ b: paying({ address: "${x}".repeat(4) }), flow: { variables: { x: "x".repeat(1e6) } } }, "DOCUMENT_TOO_LARGE $"],
  ])("refuses mistake %#, whatever the option for unknown fields", (parts, expected) => {
    expect(found(parseFlow(legacy(parts), { unknownFields: "IGNORE" }))).toEqual([expected]);
  });

  it("places a compile diagnostic of the converted flow in the legacy text", () => {
    const text = "flow:\n  id: old\n  steps:\n    - step:\n        id: a\n        tx:\n          typo: 1\n";
    expect(compiled(loadFlow(text).flow).diagnostics).toMatchObject([
      { path: "$.spec.steps[0].transaction.tx.typo", line: 7, column: 11, stepId: "a" },
    ]);
  });
});

describe("the parts that are not portable", () => {
  const DEPENDENCY = "NON_PORTABLE_DEPENDENCY $.spec.steps[1].depends_on[0]";
  const STEP_RETRY = "NON_PORTABLE_STEP_RETRY $.spec.steps[1].retry";
  const FILTERS = "NON_PORTABLE_RETRY_FILTERS $.spec.execution.retry";
  const STRATEGY = "NON_PORTABLE_ROLLBACK_STRATEGY $.spec.execution.rollback";
  const WAIT = "NON_PORTABLE_CONFIRMATION_COMPATIBILITY $.spec.execution.confirmation";
  const VARIABLES = [
    "NON_PORTABLE_FLOW_VARIABLES $.spec.variables",
    "NON_PORTABLE_TXPLAN_VARIABLES $.spec.steps[1].transaction",
  ];
  const retry = { max_attempts: 7 };
  const waiting = { wait_for_backend_after_rollback: true };

  it.each([
    [depending({}), [DEPENDENCY]],
    [depending({ strategy: "filter", optional: true }), [DEPENDENCY]],
    [{ b: paying({ address: "${x}" }), flow: { variables: { x: "addr" } } }, VARIABLES],
    [{ b: { retry }, context: { retry } }, [STEP_RETRY]],
    [{ context: { retry: { max_attempts: 1, retry_on_timeout: false } } }, [FILTERS]],
    [{ context: { rollback_strategy: "FAIL_IMMEDIATELY" } }, [STRATEGY]],
    [{ context: { confirmation: waiting } }, [WAIT]],
  ])("of %j do not compile, but convert with the meaning kept", (parts, refusals) => {
    const text = legacy(parts);
    expect(found(compiled(text))).toEqual(refusals);
    const conversion = convertFlow(text);
    expect([conversion.keepsMeaning, found(conversion), found(loadFlow(text))]).toEqual([true, [NOTICE], [NOTICE]]);
    expect(planned(loadFlow(text).flow)).toEqual(planned(conversion.text));
  });

  it.each([
    [depending({ strategy: "index", utxo_index: 2 }), [DEPENDENCY], /every output of step "a", and not just output 2/],
    [{ b: { retry } }, [STEP_RETRY], /tried once/],
    [{ b: { retry }, context: { retry: {} } }, [STEP_RETRY], /follow the flow's retry/],
    [{ context: { retry: { retry_on_network_error: false } } }, [FILTERS], /network errors would be retried/],
    [{ context: { rollback_strategy: "NOTIFY_ONLY" } }, [STRATEGY], /WAIT_FOR_REINCLUSION.*confirmation depth/],
    [{ context: { rollback_strategy: "REBUILD_FROM_FAILED", confirmation: waiting } }, [STRATEGY, WAIT], /reconcil/],
  ])("of %j are converted only on request, with word of what changes", (parts, refusals, change) => {
    const text = legacy(parts);
    expect(found(compiled(text))).toEqual(refusals);
    expect(found(loadFlow(text))).toEqual([NOTICE, ...refusals]);
    expect(loadFlow(text).flow).toBeUndefined();
    const conversion = convertFlow(text);
    expect(found(conversion)).toEqual([NOTICE, ...refusals.map((refusal) => `warning ${refusal}`)]);
    expect(conversion.keepsMeaning).toBe(false);
    expect(conversion.diagnostics[1].message).toMatch(change);
    expect(found(compiled(conversion.text))).toEqual([]);
  });
});

describe("converting", () => {
  it("turns a dependency into needs and funding_from", () => {
    expect(convertedPlan(depending({ strategy: "all" })).steps[1]).toMatchObject({ needs: ["a"], fundingFrom: ["a"] });
  });

  it("puts in variables, as whole values and inside text", () => {
    const b = { ...paying({ address: "addr${n}" }), context: { valid_from_slot: "${n}", valid_to_slot: "${n}" } };
    const { text } = convertFlow(legacy({ b, flow: { variables: { n: 7 } } }));
    expect(text).toContain("address: addr7");
    expect(text).toContain("valid_to_slot: 7\n");
  });

  it("moves a retry that all steps share up to the flow", () => {
    const own = { retry: { max_attempts: 7 } };
    expect(convertFlow(legacy({ a: own, b: own })).keepsMeaning).toBe(true);
    expect(convertedPlan({ a: own, b: own }).settings.retry.maxAttempts).toBe(7);
  });

  it("turns a rebuilding strategy into a rollback section", () => {
    const context = { rollback_strategy: "REBUILD_ENTIRE_FLOW", confirmation: { max_rollback_retries: 5 } };
    expect(convertedPlan({ context }).settings.rollback).toMatchObject({
      action: "RECONCILE_AND_REBUILD",
      monitoringHorizon: "UNTIL_FLOW_TERMINAL",
      rebuildScope: "INVALIDATED_CLOSURE",
      maxRecoveryCycles: 5,
    });
  });

  it("turns a placeholder that is left over into a required parameter", () => {
    const parts = { b: paying({ address: "${payee}" }) };
    expect(found(compiled(loadFlow(legacy(parts)).flow))).toEqual(["REQUIRED_BINDING $.bindings.payee"]);
    expect(convertedPlan(parts, { bindings: { payee: "x" } }).steps[1].transaction.intents[0].address).toBe("x");
  });

  it("refuses text that no portable document may hold", () => {
    const conversion = convertFlow(legacy({ b: paying({ address: "${not a name}" }) }));
    expect(found(conversion)).toEqual([NOTICE, "EXPRESSION_SYNTAX $"]);
    expect(conversion.text).toBeUndefined();
  });

  it("keeps an error that comes after a flood of warnings", () => {
    const depends_on = Array(1_001).fill({ from_step: "a", strategy: "index", utxo_index: 0 });
    const conversion = convertFlow(legacy({ b: { depends_on, description: "${" } }));
    expect(found(conversion)).toContain("EXPRESSION_SYNTAX $");
    expect(conversion.flow).toBeUndefined();
  });

  it("passes a portable document through", () => {
    expect(loadFlow(portable())).toEqual({
      flow: { ...parsed(portable()), locate: expect.any(Function) },
      diagnostics: [],
    });
    expect(convertFlow(portable(), "json")).toMatchObject({ keepsMeaning: true, text: expect.stringMatching(/^\{/) });
  });
});

describe("a DRep that a legacy document writes in both forms", () => {
  const hash = "cd".repeat(28);
  const delegating = (fields) => ({ tx: { intents: [{ type: "voting_delegation", address: "a", ...fields }] } });

  it.each([
    { drep_hex: "8102", drep_type: "abstain" },
    { drep_hex: "8103", drep_type: "no_confidence" },
    { drep_hex: `8200581c${hash}`, drep_type: "key_hash", drep_hash: hash },
    { drep_hex: `8201581c${hash}`, drep_type: "script_hash", drep_hash: hash.toUpperCase() },
  ])("is delegated to, as $drep_type", (fields) => {
    const [intent] = convertedPlan({ a: delegating(fields) }).steps[0].transaction.intents;
    expect(intent.drep).toEqual({ cbor: fields.drep_hex });
  });

  it("is refused if the forms disagree", () => {
    const { diagnostics } = compiled(legacy({ a: delegating({ drep_hex: "8102", drep_type: "no_confidence" }) }));
    expect(diagnostics[0].message).toContain("drep_type cannot be combined with drep_hex");
  });
});
