import { describe, expect, test } from "vitest";
import { plain } from "../../support/json.js";
import { oneStep, openWorld, TREASURY, twoSteps } from "./world.js";

const OBSERVATION_FAILED = "TXFLOW_RECOVERY_OBSERVATION_FAILED";

/** An execution that needs recovery, because neither of its two sends arrived. */
async function uncertain(document = twoSteps(), options = {}, request = {}) {
  const world = await openWorld(options);
  const sent = [];
  const submit = world.devnet.submit.bind(world.devnet);
  world.devnet.submit = (cbor) => sent.push(cbor) && submit(cbor);
  world.devnet.faults.startOutage({ calls: ["submit"], times: 2 });
  const executionId = await world.start(document, request);
  expect(await world.record(executionId)).toMatchObject({ state: "RECOVERY_REQUIRED", needsAttention: true });
  const recover = (more, caller) => world.executions.recover({ executionId, ...more }, caller);
  return { world, executionId, recover, sent };
}

describe("recovering", () => {
  test("sends the same bytes again, and does not go on with the flow", async () => {
    const { world, executionId, recover, sent } = await uncertain();
    expect(await recover({}, { actor: "ada" })).toMatchObject({
      stepId: "stage",
      attemptNumber: 1,
      state: "SUBMITTED",
      resubmitted: true,
    });
    expect([sent.length, new Set(sent).size]).toEqual([3, 1]);
    const [started, completed] = (await world.events(executionId)).slice(-2);
    expect([started.type, completed.type, completed.actor]).toEqual(["RECOVERY_STARTED", "RECOVERY_COMPLETED", "ada"]);
    expect(plain(completed.details)).toEqual({ attempt: 1, state: "SUBMITTED", resubmitted: true });
    await world.tick(8);
    expect([(await world.result(executionId)).state, world.paymentsTo("supplier")]).toEqual(["RECOVERY_REQUIRED", []]);
  });

  test("reports one that the backend has, and adds its inclusion once", async () => {
    const { world, executionId, recover, sent } = await uncertain();
    await world.devnet.submit(sent[0]);
    expect(await recover()).toMatchObject({ state: "SUBMITTED", resubmitted: false });
    world.devnet.makeBlocks();
    expect(await recover()).toMatchObject({
      state: "IN_BLOCK",
      resubmitted: false,
      inclusion: { block: { height: 1 } },
    });
    expect((await recover()).inclusion).toBeUndefined();
    await world.tick();
    expect((await world.result(executionId)).attempts[0].inclusions).toHaveLength(1);
  });

  test.each([
    ["the lookup fails", ({ faults }) => faults.startOutage({ calls: ["observe"] }), {}, OBSERVATION_FAILED],
    ["the slot cannot be read", ({ faults }) => faults.startOutage({ calls: ["tip"] }), {}, OBSERVATION_FAILED],
    ["the caller's slot is past its expiry", () => {}, { currentSlot: 7_200n }, "TXFLOW_VALIDITY_WINDOW_EXPIRED"],
    [
      "the margin reaches its expiry",
      () => {},
      { currentSlot: 7_100n, resubmitSafetyMarginSlots: 100n },
      "TXFLOW_VALIDITY_WINDOW_EXPIRED",
    ],
    [
      "the backend's slot is past its expiry",
      (devnet) => [devnet.advanceSlots(7_200), devnet.makeBlocks()],
      {},
      "TXFLOW_VALIDITY_WINDOW_EXPIRED",
    ],
    ["the resend is refused", ({ faults }) => faults.rejectNextSubmit(), {}, "TXFLOW_IDENTICAL_RESUBMISSION_FAILED"],
    ["the resend gets no answer", ({ faults }) => faults.loseNextReply({ taken: false }), {}, OBSERVATION_FAILED],
  ])("leaves it unresolved if %s", async (_, prepare, request, code) => {
    const { world, executionId, recover } = await uncertain();
    prepare(world.devnet);
    const error = { code, category: "RECOVERY", retryable: false };
    expect(await recover(request)).toMatchObject({ state: "RECOVERY_REQUIRED", resubmitted: false, error });
    expect((await world.result(executionId)).attempts).toMatchObject([{ state: "RECOVERY_REQUIRED", errorCode: code }]);
    expect(world.devnet.truth.waiting()).toEqual([]);
  });

  test("takes the flow's margin by default", async () => {
    const { recover } = await uncertain(oneStep({ validity: { window: "100s", resubmit_safety_margin: 30 } }));
    expect((await recover({ currentSlot: 70n })).error.code).toBe("TXFLOW_VALIDITY_WINDOW_EXPIRED");
    expect((await recover({ currentSlot: 69n })).resubmitted).toBe(true);
  });

  test("checks an external payload before it sends it", async () => {
    const { world, recover, sent } = await uncertain();
    const payloadRef = "vault://tx";
    const gives = (value) =>
      world.hosts.attach("resource", payloadRef, { resolve: async () => ({ kind: "resolved", value }) });
    expect((await recover({ payloadRef })).error.message).toContain("TXFLOW_PAYLOAD_RESOLVER_REQUIRED");
    gives(`${sent[0]}00`);
    expect((await recover({ payloadRef })).error.message).toContain("TXFLOW_PAYLOAD_DIGEST_MISMATCH");
    gives(sent[0]);
    expect([sent.length, (await recover({ payloadRef })).resubmitted]).toEqual([2, true]);
  });

  test("answers a repeated request with its first reply", async () => {
    const { recover } = await uncertain();
    const first = await recover({}, { requestId: "once" });
    expect([first.resubmitted, await recover({}, { requestId: "once" })]).toEqual([true, first]);
  });

  test("has nothing to send for a body that was never signed", async () => {
    const world = await openWorld();
    world.attach(TREASURY, { sign: () => new Promise(() => {}) });
    const executionId = await world.start(oneStep());
    await expect(world.executions.recover({ executionId })).rejects.toMatchObject({ code: "TXFLOW_EXECUTION_RUNNING" });
    await world.engine.cancel(executionId);
    expect((await world.executions.recover({ executionId })).error.code).toBe("TXFLOW_SIGNED_PAYLOAD_MISSING");
  });

  test("picks the attempt that is named, even of a step that is settled", async () => {
    const world = await openWorld();
    const executionId = await world.start(twoSteps());
    await world.tick(12);
    const recover = (choice) => world.executions.recover({ executionId, ...choice });
    expect(await recover({ stepId: "stage", attemptNumber: 1 })).toMatchObject({ stepId: "stage", state: "IN_BLOCK" });
    await expect(recover({ attemptNumber: 2 })).rejects.toMatchObject({ code: "TXFLOW_ATTEMPT_NOT_FOUND" });
    await expect(recover({ currentSlot: -1n })).rejects.toMatchObject({ kind: "invalid" });
  });

  test("is refused while another execution holds a spending identity", async () => {
    const request = { spendingIdentities: ["wallet"] };
    const { world, recover } = await uncertain(oneStep(), {}, request);
    await world.start(oneStep(), request);
    await expect(recover()).rejects.toMatchObject({ code: "TXFLOW_RESOURCE_BUSY" });
  });
});

test("an abandoned attempt is recorded with its reason, never sent again, and replaced on resuming", async () => {
  const { world, executionId, recover } = await uncertain(oneStep());
  const choice = { executionId, stepId: "pay", attemptNumber: 1 };
  await expect(world.executions.abandon(choice, {})).rejects.toThrow(/needs a reason/);
  await world.executions.abandon(choice, { reason: "never left the building" });
  expect((await world.events(executionId)).at(-1)).toMatchObject({
    type: "ATTEMPT_ABANDONED",
    reason: "never left the building",
  });
  await expect(recover()).rejects.toMatchObject({ code: "TXFLOW_ATTEMPT_ABANDONED" });
  await world.tick(2);
  await world.engine.resume(executionId);
  expect((await world.finish(executionId)).attempts).toMatchObject([
    { settlement: "ABANDONED" },
    { state: "CONFIRMED" },
  ]);
});

test("a repeated resume does not resume an execution that has stopped again", async () => {
  const { world, executionId } = await uncertain(oneStep());
  await world.engine.resume(executionId, { requestId: "once" });
  await world.engine.cancel(executionId);
  await world.engine.resume(executionId, { requestId: "once" });
  expect((await world.result(executionId)).state).toBe("CANCELLED");
});

test("a restart leaves executions to an operator if the sidecar is set that way", async () => {
  const world = await openWorld({ onDisk: true, resumeAfterRestart: false });
  const id = await world.start(twoSteps());
  await world.restart();
  await world.tick(8);
  expect([(await world.waits(id))[0].kind, world.paymentsTo("supplier")]).toEqual(["OPERATOR", []]);
  await world.engine.resume(id);
  expect((await world.finish(id)).state).toBe("COMPLETED");
});

test("an attempt that a recovery saw in a block is the step's outcome once its rival has left its own", async () => {
  const world = await openWorld();
  const { devnet } = world;
  const sent = [];
  const submit = devnet.submit.bind(devnet);
  devnet.submit = async (cbor) => sent.push(cbor) && { kind: "rejected", reason: "no" };
  const executionId = await world.start(oneStep());
  await world.tick(2);
  await world.engine.resume(executionId);
  await world.until(() => sent.length === 2);
  devnet.submit = submit;
  await submit(sent[0]);
  await world.tick(2);
  devnet.rollback(2, "drop");
  await submit(sent[1]);
  devnet.makeBlocks(2);
  expect(await world.executions.recover({ executionId, attemptNumber: 2 })).toMatchObject({ state: "IN_BLOCK" });
  await world.settleAll();
  await world.engine.resume(executionId);
  expect([(await world.finish(executionId)).state, world.paymentsTo("supplier").length]).toEqual(["COMPLETED", 1]);
});
