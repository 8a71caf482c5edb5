import { create } from "@bufbuild/protobuf";
import { describe, expect, test } from "vitest";
import { ExecutionResultSchema } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import { resultMessage } from "../../../src/api/wire/execution.js";
import { resultJson } from "../../../src/cli/show/run.js";
import { accountAddress, accountWitness } from "../../../src/devnet/accounts.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { resultToJson } from "../../../src/txflow/execution/result-json.js";
import { json, plain } from "../../support/json.js";
import { ADA, flow, oneStep, openWorld, payment, STAGING, step, TREASURY } from "./world.js";

const amount = { parameters: { amount: { type: "integer", required: true } } };
const byAmount = oneStep({}, "${{ inputs.amount }}", amount);
const key = { keyNamespace: "orders", key: "17" };
const withContext = (context, execution) =>
  flow([step("pay", TREASURY, { intents: [payment("supplier", 5 * ADA)] }, {}, context)], execution);

describe("a start that is refused", () => {
  const wrongNetwork = oneStep().replace(
    accountAddress("supplier"),
    "addr1vx2fxv2umyhttkxyxp8x0dlpdt3k6cwng5pxj3jhsydzers66hrl8",
  );

  test.each([
    ["a document that does not parse", "{", {}, {}, "TXFLOW_COMPILATION_FAILED", "VALIDATION"],
    ["a missing binding", byAmount, {}, {}, "TXFLOW_COMPILATION_FAILED", "VALIDATION"],
    [
      "a mode that policy forbids",
      oneStep(),
      {},
      { policy: { allowedModes: ["BATCH"] } },
      "TXFLOW_COMPILATION_FAILED",
      "VALIDATION",
    ],
    ["an address of another network", wrongNetwork, {}, {}, "TXFLOW_COMPILATION_FAILED", "VALIDATION"],
    ["another network", oneStep({}, ADA, { network: "mainnet" }), {}, {}, "TXFLOW_NETWORK_MISMATCH", "VALIDATION"],
    [
      "a forbidden opt-out",
      oneStep(),
      { allowConcurrentSpending: true },
      {},
      "TXFLOW_CONCURRENT_SPENDING_FORBIDDEN",
      "POLICY",
    ],
    ["no backend", oneStep(), {}, { chain: undefined }, "TXFLOW_NO_CHAIN_BACKEND", "BACKEND_UNAVAILABLE"],
  ])("for %s is a failed result, and stores nothing", async (_, document, request, options, code, category) => {
    const world = await openWorld(options);
    const { outcome, result } = await world.request(document, request);
    expect([outcome, result]).toMatchObject([
      "REFUSED",
      { state: "FAILED", steps: [], error: { code, category, retryable: false } },
    ]);
    expect(result.diagnostics.length > 0).toBe(code === "TXFLOW_COMPILATION_FAILED");
    await expect(world.result(result.executionId)).rejects.toMatchObject({ code: "RUN_NOT_FOUND" });
  });

  test.each([
    [{ executionId: " " }, /must not be blank/],
    [{ executionId: "é".repeat(257) }, /514 bytes; the limit is 512/],
    [{ key: "1" }, /both a key and its namespace/],
    [{ ...key, keyNamespace: "n".repeat(256) }, /the limit is 255/],
    [{ spendingIdentities: ["a\0"] }, /no NUL/],
    [{ ...key, key: "\ud800" }, /well-formed/],
    [{ bindings: { amount: 1.5 } }, /must be a string, a boolean or/],
  ])("for the misuse %j throws", async (request, message) => {
    await expect((await openWorld()).request(oneStep(), request)).rejects.toThrow(message);
  });
});

describe("a repeated start", () => {
  const request = { ...key, bindings: { amount: 5 * ADA } };

  test("gives the one execution, however many come at once, and its full result after a restart", async () => {
    const world = await openWorld({ onDisk: true });
    const started = await Promise.all([1, 2, 3].map(() => world.request(byAmount, request)));
    expect(started.map(({ outcome }) => outcome).sort()).toEqual(["CREATED", "EXISTING", "EXISTING"]);
    const result = await world.finish(started[0].result.executionId);
    await world.restart();
    expect(await world.request(byAmount, { ...request, executionId: "another" })).toEqual({
      outcome: "EXISTING",
      result,
    });
    expect(world.paymentsTo("supplier")).toHaveLength(1);
  });

  test("with other content, or an id with another key, is a conflict", async () => {
    const world = await openWorld();
    const executionId = await world.start(byAmount, request);
    const codeOf = async (more) => (await world.request(byAmount, { ...request, ...more })).result.error.code;
    expect(await codeOf({ bindings: { amount: 6 * ADA } })).toBe("TXFLOW_IDEMPOTENCY_CONFLICT");
    expect(await codeOf({ spendingIdentities: ["more"] })).toBe("TXFLOW_IDEMPOTENCY_CONFLICT");
    expect(await codeOf({ executionId, key: "18" })).toBe("TXFLOW_EXECUTION_ID_CONFLICT");
    expect(await codeOf({ executionId, key: undefined, keyNamespace: undefined })).toBe("TXFLOW_EXECUTION_ID_CONFLICT");
  });

  test.each([
    ["the policy forbids its mode", { policy: { ...DEFAULT_POLICY, allowedModes: ["BATCH"] } }],
    ["the policy caps its timeout", { policy: { ...DEFAULT_POLICY, maxConfirmationTimeoutMs: 5_000 } }],
    ["the default validity is another", { policy: { ...DEFAULT_POLICY, defaultValidityWindowMs: 60_000 } }],
    ["the catalog lacks its account", { catalog: [] }],
    ["there is no backend", { chain: undefined }],
    ["the backend is down", {}, ({ devnet }) => devnet.faults.startOutage()],
    ["its name has another flow", {}, ({ executions }) => executions.register(oneStep())],
  ])("gives the payment that was made, though by now %s", async (_, options, change) => {
    const world = await openWorld({ onDisk: true });
    await world.executions.register(byAmount);
    const start = () => world.request(undefined, { ...request, source: { name: "flow" } });
    const result = await world.finish((await start()).result.executionId);
    await world.restart(options);
    await change?.(world);
    expect(await start()).toEqual({ outcome: "EXISTING", result });
  });

  test("that is worded otherwise is the same if it compiles the same, and else names the key's execution", async () => {
    const world = await openWorld({ onDisk: true });
    const executionId = await world.start(byAmount, request);
    const reworded = JSON.stringify(JSON.parse(byAmount), null, 2);
    expect(await world.request(reworded, request)).toMatchObject({ outcome: "EXISTING", result: { executionId } });
    await world.restart({ catalog: [] });
    expect((await world.request(reworded, request)).result.error).toMatchObject({
      code: "TXFLOW_IDEMPOTENCY_CONFLICT",
      message: expect.stringContaining(`Execution ${executionId} has this key`),
    });
  });

  test("without a key is claimed by its id", async () => {
    const world = await openWorld();
    await world.start(oneStep(), { executionId: "mine" });
    expect((await world.request(oneStep(), { executionId: "mine" })).outcome).toBe("EXISTING");
    expect((await world.request(oneStep({}, 6 * ADA), { executionId: "mine" })).result.error.code).toBe(
      "TXFLOW_EXECUTION_ID_CONFLICT",
    );
  });
});

test("a name points at the latest document, and an execution keeps its own", async () => {
  const world = await openWorld({ onDisk: true });
  world.hosts.detach("resource", TREASURY);
  const { digest } = await world.executions.register(oneStep());
  const { result } = await world.executions.start({ source: { name: "flow" }, bindings: json({}) });
  expect((await world.executions.register(oneStep({}, 9 * ADA))).digest).not.toBe(digest);
  await world.restart();
  expect((await world.finish(result.executionId)).steps[0].producedUtxos[0].amounts[0].quantity).toBe(5_000_000n);
  const preflight = await world.executions.preflight({ source: { name: "flow" }, bindings: json({}) });
  expect(preflight.definitionFingerprint).toMatch(/^[0-9a-f]{64}$/);
  expect(preflight.definitionFingerprint).not.toBe(result.definitionFingerprint);
});

test("a legacy document is converted, and polled for as it asks for no depth", async () => {
  const world = await openWorld();
  const { transaction } = step("pay", TREASURY, { intents: [payment("supplier", 5 * ADA)] });
  const id = await world.start(
    JSON.stringify({ version: "1.0", flow: { id: "old", steps: [{ step: { id: "pay", ...transaction } }] } }),
  );
  world.devnet.makeBlocks();
  await world.wait(2_000);
  expect((await world.result(id)).state).toBe("COMPLETED");
});

describe("every body expires", () => {
  test.each([
    ["after two hours by default", {}, {}, {}, 7_200],
    ["when the flow's window ends", {}, { validity: { window: "10m" } }, {}, 600],
    ["at a written slot", { valid_to_slot: 77 }, { validity: { window: "10m" } }, {}, 77],
    ["within the policy's slots", {}, {}, { maxValidityWindowSlots: 100 }, 100],
  ])("%s", async (_, context, execution, policy, validToSlot) => {
    const world = await openWorld({ policy });
    await world.start(withContext(context, execution));
    expect(world.signed).toMatchObject([{ validToSlot }]);
  });

  test("and a written slot past the policy's limit fails the step", async () => {
    const world = await openWorld({ policy: { maxValidityWindowSlots: 100 } });
    const { error } = await world.result(await world.start(withContext({ valid_to_slot: 101 })));
    expect(error).toMatchObject({ code: "TXFLOW_POLICY_VALIDITY_WINDOW", category: "POLICY" });
  });
});

test("the witness of a listed signer that the ledger does not need is sent too, since the fee covers it", async () => {
  const world = await openWorld();
  const sent = [];
  const submit = world.devnet.submit.bind(world.devnet);
  world.devnet.submit = (cbor) => {
    sent.push(cbor);
    return submit(cbor);
  };
  const id = await world.start(withContext({ signers: [{ ref: TREASURY }, { ref: STAGING }] }));
  const { state, steps } = await world.finish(id);
  const { signature } = accountWitness("staging", "payment", steps[0].transactionHash);
  expect([state, sent]).toEqual(["COMPLETED", [expect.stringContaining(signature)]]);
});

test("a cancel is acknowledged once, with its caller on the event", async () => {
  const world = await openWorld();
  const submit = world.devnet.submit.bind(world.devnet);
  let answer = null;
  world.devnet.submit = (cbor) =>
    new Promise((resolve) => {
      answer = () => resolve(submit(cbor));
    });
  const id = await world.start(oneStep());
  const cancel = () => world.engine.cancel(id, { reason: "withdrawn" });
  expect([await cancel(), await cancel()]).toEqual(["REQUESTED", "ALREADY_REQUESTED"]);
  answer();
  await world.settle();
  expect([await cancel(), plain((await world.events(id)).at(-1).details)]).toEqual([
    "ALREADY_TERMINAL",
    { reason: "withdrawn" },
  ]);
});

test("the result as JSON has the format's field names, and exact amounts", async () => {
  const world = await openWorld();
  const result = await world.finish(await world.start(oneStep()));
  const [txHash] = world.paymentsTo("supplier");
  const exact = resultToJson(result);
  expect(exact.get("steps")[0].get("producedUtxos")[0].get("amounts")[0].get("quantity")).toBe(5_000_000n);
  expect(plain(exact)).toMatchObject({
    executionId: result.executionId,
    state: "COMPLETED",
    isSuccessful: true,
    error: null,
    startedAt: "2030-01-01T00:00:00.000Z",
    completedAt: "2030-01-01T00:00:03.000Z",
    steps: [
      {
        stepId: "pay",
        status: "COMPLETED",
        transactionHash: txHash,
        producedUtxos: [{ address: accountAddress("supplier") }, {}],
      },
    ],
    attempts: [
      {
        attemptNumber: 1,
        state: "CONFIRMED",
        payloadSha256: expect.stringMatching(/^[0-9a-f]{64}$/),
        validToSlot: 7_200,
        inputs: [{ txHash: expect.stringMatching(/^[0-9a-f]{64}$/), outputIndex: 0 }],
        inclusions: [{ block: { height: 1 }, rolledBack: false }],
      },
    ],
  });
});

test("a workflow sees a result in the shape that the command line prints", async () => {
  const world = await openWorld();
  const result = await world.finish(await world.start(oneStep()));
  const printed = plain(resultJson(create(ExecutionResultSchema, resultMessage(result))));
  expect(plain(resultToJson(result))).toEqual(printed);
  expect(printed.steps[0].spentInputs).toEqual([{ txHash: expect.any(String), outputIndex: expect.any(Number) }]);
});
