import { describe, expect, it } from "vitest";
import { sha256 } from "../../src/core/digest.js";
import { writeJson } from "../../src/core/json/write.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { json } from "../support/json.js";
import { graph, node } from "../workflow/definition/build.js";
import { ADA, flow, openWorld, payment, step, TREASURY } from "./execution/world.js";
import { Deployment } from "./workflow/support.js";

/** Stores a definition as a release that accepted it did. */
function storeUnchecked(store, kind, name, text) {
  return store.saveDefinition({ digest: sha256(`${kind}\n${text}`), text }, { kind, name });
}

describe("a stored definition that would be refused today", () => {
  it("keeps its meaning as a workflow, across a restart", async () => {
    const text = `
id: old
name: Lot #7
version: +1
nodes:
  - { id: start, type: start }
  - { id: ask, type: human-task, name: &Co Check }
  - { id: first, type: end }
  - { id: second, type: end }
edges:
  - { id: a, source: start, target: ask }
  - { id: b, source: ask, target: first, condition: ! context.held }
  - { id: c, source: ask, target: second, isDefault: true, priority: 1 }`;
    const deployment = await Deployment.open();
    expect((await deployment.workflows.starts.register(text)).diagnostics).toMatchObject([
      { code: "WORKFLOW_PARSE_ERROR" },
    ]);
    // The run starts as it did under the release that accepted the text: a valid document stands in for the check.
    const document = writeJson(graph("start>end"));
    const digest = sha256(`workflow\n${document}`);
    await deployment.store.saveDefinition({ digest, text });
    const { definitions, runs } = deployment.workflows.starts.runtime;
    await definitions.byDigest(runs.typeOf("workflow"), digest);
    const context = json({ held: true });
    await deployment.workflows.starts.start({ id: "run", source: { document }, context, handler: "fail", caller: {} });
    await deployment.restart();
    await deployment.complete("ask");
    expect(await deployment.visited()).toBe("start ask first");
  });

  it("keeps its meaning as a TxFlow, across a restart", async () => {
    const transaction = (metadata) => `
        tx:
          from_ref: ${TREASURY}
          intents:
            - { type: payment, address: ${accountAddress("supplier")}, amounts: [{ unit: lovelace, quantity: 2000000 }] }
            - { type: metadata, metadata: ${metadata} }
        context: { signers: [{ ref: "${TREASURY}" }] }`;
    const text = `
api_version: txflow.cardano-client.dev/v1
kind: TxFlow
metadata: { name: ! old }
spec:
  parameters: { memo: { type: string, sensitive: true, default: hush, maximum: 1 } }
  steps:
    - id: one
      transaction: ${transaction("{ 1: +31 }")}
    - id: two
      transaction: ${transaction('"1: ${{ inputs.memo }} #12"')}`;
    const world = await openWorld({ onDisk: true });
    expect((await world.executions.register(text)).diagnostics).toMatchObject([{ code: "TXFLOW_PARSE_ERROR" }]);
    await storeUnchecked(world.process.store, "execution", "old", text);
    const { result } = await world.executions.start({ source: { name: "old" }, bindings: new Map() });
    expect([result.state, result.diagnostics[0].code]).toEqual(["FAILED", "TXFLOW_PARSE_ERROR"]);
    const source = { digest: sha256(`execution\n${text}`) };
    const id = await world.start("", { source, secureBindingRefs: new Map([["memo", "secret://m"]]) });
    await world.restart();
    expect((await world.finish(id)).state).toBe("COMPLETED");
    const [one, two] = world.devnet.truth.transactions().map(({ cbor }) => cbor);
    // Label 1 holds the integer 31, and then the four letters alone. The map's second entry is the mark.
    expect(one).toContain("a201181f1a0001130a");
    expect(two).toContain(`a20164${Buffer.from("hush").toString("hex")}1a0001130a`);
  });
});

describe("a new run is refused", () => {
  const start = (world, source) =>
    world.workflows.starts.start({ id: "run", source, context: json({}), handler: "fail", caller: {} });
  const refusal = (pattern) => ({ code: "WORKFLOW_INVALID", message: expect.stringMatching(pattern) });

  it("by the name of a stored workflow whose guard is misspelt, until that is registered again", async () => {
    const world = await openWorld();
    const text = writeJson(graph("start>end"));
    const misspelt = text.replace('"target"', '"conditon":"context.approved","target"');
    await storeUnchecked(world.process.store, "workflow", "old", misspelt);
    await expect(start(world, { name: "old" })).rejects.toMatchObject(refusal(/"old" must be corrected.*conditon/));
    await storeUnchecked(world.process.store, "workflow", "old", text);
    expect((await start(world, { name: "old" })).created).toBe(true);
  });

  it("if it would pin a stored TxFlow that is misread", async () => {
    const world = await openWorld();
    const intents = [payment("supplier", 2 * ADA), { type: "metadata", metadata: "674: Invoice #12" }];
    await storeUnchecked(world.process.store, "execution", "old", flow([step("pay", TREASURY, { intents })]));
    const pay = node("pay", "action", { actionType: "sideflow.txflow", inputs: {}, sideflow: { flow: "old" } });
    const document = writeJson(graph("start>pay pay>end", { pay }));
    await expect(start(world, { document })).rejects.toMatchObject(refusal(/TxFlow "old" must be corrected/));
  });
});
