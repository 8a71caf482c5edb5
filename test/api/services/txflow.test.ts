import { attach, connect } from "@sideflow/sdk";
import { describe, expect, it, onTestFinished } from "vitest";
import { Severity } from "../../../gen/ts/sideflow/v1/common_pb.js";
import { AttemptState, ErrorCategory, StepStatus } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { CancelOutcome, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { StartOutcome, UnknownFields } from "../../../gen/ts/sideflow/v1/txflow_pb.js";
import { systemClock } from "../../../src/cli/system.js";
import { accountAddress, devnetSigner } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { chainProviderFor } from "../../support/chain-provider.js";
import { paymentFlow, startChainSidecar } from "../../support/chain-sidecar.js";
import { startTestSidecar } from "../../support/sidecar.js";

const flow = { case: "document", value: paymentFlow() };
const wait = { seconds: 100n };

describe("TxFlowService", () => {
  it("runs a registered flow once for a key, and gives a repeat the whole result", async () => {
    const { txflows, runs, paymentsTo } = await startChainSidecar();
    expect(await txflows.registerTxFlow({ document: paymentFlow() })).toMatchObject({
      name: "payment",
      diagnostics: [],
    });
    const request = { flow: { case: "name", value: "payment" }, keyNamespace: "orders", key: "7", wait };

    const first = await txflows.startTxFlow(request);
    expect(first).toMatchObject({ outcome: StartOutcome.CREATED, result: { state: RunState.COMPLETED } });
    const [step] = first.result.steps;
    expect(step.status).toBe(StepStatus.COMPLETED);
    expect(step.producedUtxos[0]).toMatchObject({
      address: accountAddress("supplier"),
      amounts: [{ quantity: 5_000_000n }],
    });
    expect(first.result.attempts).toMatchObject([
      { state: AttemptState.CONFIRMED, transactionHash: step.transactionHash },
    ]);

    const { executionId } = first.result;
    expect(await txflows.startTxFlow(request)).toMatchObject({
      outcome: StartOutcome.EXISTING,
      result: { steps: [step] },
    });
    expect((await txflows.getExecution({ executionId })).result.steps).toEqual([step]);
    expect((await runs.getRun({ runId: executionId })).run).toMatchObject({ kind: RunKind.EXECUTION, name: "payment" });
    expect((await runs.cancelRun({ runId: executionId })).outcome).toBe(CancelOutcome.ALREADY_TERMINAL);

    const conflict = await txflows.startTxFlow({ ...request, bindingsJson: '{"lovelace": 6000000}' });
    expect(conflict).toMatchObject({
      outcome: StartOutcome.REFUSED,
      result: { error: { code: "TXFLOW_IDEMPOTENCY_CONFLICT" } },
    });
    expect(paymentsTo("supplier")).toHaveLength(1);
  });

  it("gives authoring mistakes as diagnostics, and stores nothing for a refused start", async () => {
    const { txflows, runs } = await startChainSidecar();
    const document = paymentFlow({}, { colour: "red" });
    const unknown = { code: "TXFLOW_UNKNOWN_FIELD", path: "$.spec.colour", line: 1 };
    expect(await txflows.parseTxFlow({ document })).toMatchObject({ valid: false, diagnostics: [unknown] });
    expect(await txflows.parseTxFlow({ document, unknownFields: UnknownFields.WARN })).toMatchObject({
      valid: true,
      stepIds: ["pay"],
      diagnostics: [{ ...unknown, severity: Severity.WARNING }],
    });
    expect(await txflows.registerTxFlow({ document })).toMatchObject({ name: "", digest: "" });

    const bindingsJson = '{"lovelace": "5"}';
    const diagnostics = [{ code: "TXFLOW_BINDING_TYPE", path: "$.bindings.lovelace" }];
    expect(await txflows.preflightTxFlow({ flow, bindingsJson })).toMatchObject({ valid: false, diagnostics });
    expect((await txflows.preflightTxFlow({ flow })).definitionFingerprint).toMatch(/^[0-9a-f]{64}$/);
    expect((await txflows.startTxFlow({ flow, bindingsJson, wait })).result).toMatchObject({
      state: RunState.FAILED,
      error: { code: "TXFLOW_COMPILATION_FAILED", category: ErrorCategory.VALIDATION },
      diagnostics,
    });
    expect((await runs.listRuns({})).runs).toEqual([]);
  });

  const mainnetAddress = "addr1vx2fxv2umyhttkxyxp8x0dlpdt3k6cwng5pxj3jhsydzers66hrl8";
  it.each([
    [{ type: "payment", address: mainnetAddress, amounts: [{ unit: "lovelace", quantity: 1 }] }, /mainnet/],
    [{ type: "metadata", metadata: JSON.stringify({ 674: { a: [{ b: "é".repeat(33) }] } }) }, /64/],
  ])("refuses at start, before an earlier step pays, a later one with %j", async (intent, message) => {
    const { txflows, runs } = await startChainSidecar();
    const [first] = JSON.parse(paymentFlow()).spec.steps;
    const second = { ...structuredClone(first), id: "later" };
    second.transaction.tx.intents.push(intent);
    const flow = { case: "document", value: paymentFlow({}, { steps: [first, second] }) };
    expect((await txflows.preflightTxFlow({ flow })).valid).toBe(true);
    expect(await txflows.startTxFlow({ flow, wait })).toMatchObject({
      outcome: StartOutcome.REFUSED,
      result: { diagnostics: [{ path: "$.spec.steps[1].transaction", message: expect.stringMatching(message) }] },
    });
    expect((await runs.listRuns({})).runs).toEqual([]);
  });

  it("refuses misuse with a status", async () => {
    const { txflows } = await startChainSidecar();
    await expect(txflows.startTxFlow({ flow, key: "half" })).rejects.toThrow(/invalid_argument.*namespace/);
    await expect(txflows.startTxFlow({ flow, bindingsJson: '{"lovelace": 1.5}' })).rejects.toThrow(/invalid_argument/);
    await expect(txflows.startTxFlow({ flow: { case: "name", value: "nope" } })).rejects.toThrow(/not_found/);
  });

  it("says so when the sidecar has no chain backend", async () => {
    const { txflows } = await startTestSidecar();
    expect((await txflows.startTxFlow({ flow })).result.error.code).toBe("TXFLOW_NO_CHAIN_BACKEND");
  });

  it("pays through a host's chain provider", async () => {
    const devnet = new Devnet({ clock: systemClock, blockIntervalMs: 10 });
    onTestFinished(() => devnet.close());
    const { txflows, address } = await startTestSidecar({ chain: "host", localSigner: devnetSigner });
    const sideflow = connect(address, { warn() {} });
    onTestFinished(() => sideflow.close());
    attach(sideflow, { chain: chainProviderFor(devnet) });
    const { result } = await txflows.startTxFlow({ flow, wait });
    expect(result.state).toBe(RunState.COMPLETED);
    expect(devnet.truth.transactions().map(({ hash }) => hash)).toEqual([result.steps[0].transactionHash]);
  });
});
