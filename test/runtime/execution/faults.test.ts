import { describe, expect, test } from "vitest";
import { ChainError } from "../../../src/core/ports/chain.js";
import { accountAddress, accountWitness } from "../../../src/devnet/accounts.js";
import { ADA, oneStep, openWorld, SETTLEMENT_DEPTH, STAGING, statuses, TREASURY, twoSteps } from "./world.js";

const MODES = ["SEQUENTIAL", "PIPELINED", "BATCH"];
const LAST_EVENTS = {
  COMPLETED: "EXECUTION_COMPLETED",
  PARTIALLY_COMPLETED: "EXECUTION_FAILED",
  FAILED: "EXECUTION_FAILED",
  CANCELLED: "EXECUTION_CANCELLED",
  RECOVERY_REQUIRED: "RECOVERY_REQUIRED",
};

const rollback = (action, more) => ({ rollback: { action, reinclusion_window: "20s", ...more } });

/** Takes the first step's block, and all above it, off the chain. A longer fork without the transactions follows. */
async function rollBack(world, id, when) {
  await world.untilEvent(id, when, "stage");
  const [{ height }] = world.devnet.truth.transactions();
  const depth = world.devnet.blocks.height - height + 1;
  const dropped = world.devnet.rollback(depth, "drop");
  world.devnet.makeBlocks(depth);
  // Coin selection would prefer one of these to the first attempt's input, if nothing stopped it.
  for (const ada of [25, 5_000_000]) world.devnet.fund(accountAddress("treasury"), BigInt(ada * ADA));
  return dropped;
}

/** Keeps the second step out of blocks, so that the flow is still running when the first has reached its depth. */
async function rollBackConfirmed(world, id) {
  world.devnet.hold((hash) => hash !== world.signed[0].txHash);
  await rollBack(world, id, "STEP_COMPLETED");
  world.devnet.release();
}

const ROLLBACK_TIMES = {
  "before the target depth": (world, id) => rollBack(world, id, "TRANSACTION_IN_BLOCK"),
  "after the target depth": rollBackConfirmed,
};
const PROVEN = ["TRANSACTION_ROLLBACK_SUSPECTED", "TRANSACTION_ROLLED_BACK"];
const ROLLBACK_ENDS = {
  FAIL: { state: "FAILED", category: "ROLLBACK", paid: [0, 0], events: [...PROVEN, "STEP_FAILED"] },
  PAUSE_FOR_RECOVERY: { state: "RECOVERY_REQUIRED", category: "RECOVERY", paid: [0, 0], events: PROVEN },
  WAIT_FOR_REINCLUSION: { attempts: 1, events: [...PROVEN, "TRANSACTION_IN_BLOCK", "STEP_COMPLETED"] },
  RECONCILE_AND_REBUILD: { attempts: 2, events: [...PROVEN, "TRANSACTION_PREPARED", "STEP_COMPLETED"] },
};

/** Kills the sidecar in the very turn in which the first attempt is stored in this state. */
const killAt = (state) => ({
  world: { onDisk: true },
  before(world) {
    const { runtime, kill } = world.process;
    const committed = (run) => {
      if (run.state.steps[0]?.attempts[0]?.state === state) world.killed ??= kill();
    };
    runtime.runs.listen({ committed });
  },
  async during(world) {
    for (let ticks = 0; !world.killed && ticks < 10; ticks++) await world.tick();
    expect(world.killed).toBeDefined();
    await world.killed;
    await world.open();
  },
  attempts: 1,
});

const isFirstOnly = (mode) => (mode === "BATCH" ? [0, 0] : [1, 0]);

/** `events` are some of the first step's, in order. `paid` counts each step's payments on the ledger. */
const FAULTS = {
  "no fault": {
    attempts: 1,
    events: [
      "STEP_STARTED",
      "TRANSACTION_PREPARED",
      "TRANSACTION_SUBMITTING",
      "TRANSACTION_SUBMITTED",
      "STEP_COMPLETED",
    ],
  },
  "a lost reply to a submit that arrived": {
    before: ({ devnet }) => devnet.faults.loseNextReply(),
    attempts: 1,
    events: ["TRANSACTION_SUBMITTING", "TRANSACTION_SUBMITTED"],
  },
  "a submit that never arrived": {
    before: ({ devnet }) => devnet.faults.loseNextReply({ taken: false }),
    attempts: 1,
    events: ["TRANSACTION_SUBMITTING", "TRANSACTION_SUBMITTING", "TRANSACTION_SUBMITTED"],
  },
  "a lost reply, and a backend that cannot be asked": {
    before({ devnet }) {
      devnet.faults.loseNextReply();
      devnet.faults.startOutage({ calls: ["observe"], times: 1 });
    },
    state: "RECOVERY_REQUIRED",
    category: "RECOVERY",
    paid: [1, 0],
    attempts: 1,
  },
  "a rejection": {
    before: ({ devnet }) => devnet.faults.rejectNextSubmit(),
    execution: { retry: { max_attempts: 3 } },
    state: "FAILED",
    category: "SUBMISSION",
    paid: [0, 0],
    events: ["TRANSACTION_SUBMITTING", "STEP_FAILED"],
  },
  "an index that lags": {
    world: { authoritativeAbsence: false },
    before: ({ devnet }) => devnet.lagIndex(SETTLEMENT_DEPTH),
    attempts: 1,
  },
  "a backend that is down while the flow waits": {
    during: ({ devnet }) => devnet.faults.startOutage({ forMs: 10_000 }),
    attempts: 1,
  },
  ...Object.fromEntries(
    Object.entries(ROLLBACK_TIMES).flatMap(([time, during]) =>
      Object.entries(ROLLBACK_ENDS).map(([action, end]) => [
        `a rollback ${time} under ${action}`,
        { execution: rollback(action), during, ...end },
      ]),
    ),
  ),
  "a rollback that the backend cannot vouch for": {
    world: { authoritativeAbsence: false },
    execution: rollback("RECONCILE_AND_REBUILD"),
    during: ROLLBACK_TIMES["before the target depth"],
    state: "RECOVERY_REQUIRED",
    category: "RECOVERY",
    paid: [0, 0],
    attempts: 1,
    events: ["TRANSACTION_ROLLBACK_SUSPECTED", "RECOVERY_REQUIRED"],
  },
  "a rollback beyond the horizon": {
    execution: rollback("FAIL", { monitoring_horizon: "UNTIL_STEP_CONFIRMED" }),
    during: rollBackConfirmed,
    attempts: 1,
  },
  "a rolled-back transaction that returns after its rebuild": {
    execution: rollback("RECONCILE_AND_REBUILD"),
    async during(world, id) {
      const [first] = await rollBack(world, id, "TRANSACTION_IN_BLOCK");
      world.devnet.hold();
      await world.until(() => world.devnet.truth.waiting().length > 0);
      const [{ hash: second }] = world.devnet.truth.waiting();
      world.devnet.drop([second]);
      expect(world.devnet.bringBack(first).kind).toBe("accepted");
      expect(world.devnet.bringBack(second).kind).not.toBe("accepted");
      world.devnet.release();
      expect((await world.finish(id)).steps[0].transactionHash).toBe(first);
    },
    attempts: 2,
  },
  "expiry in the mempool": {
    before: ({ devnet }) => devnet.hold(),
    execution: { validity: { window: "10s" } },
    state: "RECOVERY_REQUIRED",
    category: "CONFIRMATION",
    paid: [0, 0],
    attempts: 1,
  },
  "a signer that is absent for a while": {
    before: ({ hosts }) => hosts.detach("resource", STAGING),
    async during(world, id) {
      await world.tick(6);
      expect(await world.waits(id)).toContainEqual(expect.objectContaining({ kind: "HOST", subject: STAGING }));
      world.attach(STAGING);
    },
    attempts: 1,
  },
  "a signer that refuses the second step": {
    before: (world) => world.attach(STAGING, { sign: async () => ({ kind: "refused", reason: "over my limit" }) }),
    state: (mode) => (mode === "SEQUENTIAL" ? "PARTIALLY_COMPLETED" : "FAILED"),
    category: "SIGN",
    paid: isFirstOnly,
    steps: (mode) =>
      ({
        SEQUENTIAL: ["stage COMPLETED", "pay FAILED"],
        PIPELINED: ["stage IN_PROGRESS", "pay FAILED"],
        BATCH: ["pay FAILED"],
      })[mode],
  },
  "a signer that signs with another key": {
    before: (world) =>
      world.attach(TREASURY, {
        sign: async ({ txHash }) => ({ kind: "signed", witnesses: [accountWitness("other", "payment", txHash)] }),
      }),
    state: "FAILED",
    category: "SIGN",
    paid: [0, 0],
    steps: ["stage FAILED"],
  },
  "a cancel while confirming": {
    during: ({ engine }, id) => engine.cancel(id),
    state: "CANCELLED",
    category: "CANCELLATION",
    paid: (mode) => (mode === "SEQUENTIAL" ? [1, 0] : [1, 1]),
    steps: (mode) => (mode === "SEQUENTIAL" ? ["stage IN_PROGRESS"] : ["stage IN_PROGRESS", "pay IN_PROGRESS"]),
    attempts: 1,
  },
  "a kill at BUILT": killAt("BUILT"),
  "a kill at SUBMITTING": killAt("SUBMITTING"),
  "a kill after the bytes left": {
    ...killAt("never"),
    before(world) {
      const { devnet, process } = world;
      devnet.submit = async (cbor) => {
        delete devnet.submit;
        const outcome = await devnet.submit(cbor);
        world.killed = process.kill();
        return outcome;
      };
    },
  },
  "a kill at SUBMITTED": killAt("SUBMITTED"),
  "a kill at IN_BLOCK": killAt("IN_BLOCK"),
  "a kill at CONFIRMED": killAt("CONFIRMED"),
  "a kill at ROLLED_BACK": {
    ...killAt("ROLLED_BACK"),
    execution: rollback("RECONCILE_AND_REBUILD"),
    async during(world, id) {
      await rollBack(world, id, "TRANSACTION_IN_BLOCK");
      await killAt("ROLLED_BACK").during(world);
    },
    attempts: 2,
  },
};

const isSubsequence = (wanted, all) =>
  all.reduce((left, type) => (left[0] === type ? left.slice(1) : left), wanted).length === 0;

async function run(mode, fault) {
  const forMode = (value) => (typeof value === "function" ? value(mode) : value);
  const state = forMode(fault.state) ?? "COMPLETED";
  const world = await openWorld(fault.world);
  const paid = () => [world.paymentsTo("staging").length, world.paymentsTo("supplier").length];
  fault.before?.(world);
  const { executionId: id } = (await world.request(twoSteps({ mode, ...fault.execution }))).result;
  await world.settle();
  await fault.during?.(world, id);
  const result = await world.finish(id);

  expect([result.state, result.error?.category], result.error?.message).toEqual([state, fault.category]);
  if (fault.steps) expect(statuses(result)).toEqual(forMode(fault.steps));
  if (fault.attempts) expect(result.attempts.filter(({ stepId }) => stepId === "stage")).toHaveLength(fault.attempts);
  const events = await world.events(id);
  const ofFirstStep = events.filter(({ stepId }) => stepId === "stage").map(({ type }) => type);
  expect(events.map(({ sequence }) => sequence)).toEqual(events.map((_, index) => index + 1));
  expect(events.at(-1).type).toBe(LAST_EVENTS[state]);
  expect(isSubsequence(fault.events ?? [], ofFirstStep), ofFirstStep.join()).toBe(true);
  if (state === "RECOVERY_REQUIRED") expect(ofFirstStep).not.toContain("STEP_FAILED");
  await world.tick();
  expect(paid()).toEqual(forMode(fault.paid) ?? [1, 1]);

  // Whatever happened, resuming ends with each step paid exactly once, and with the result naming those payments.
  world.attach(TREASURY);
  world.attach(STAGING);
  world.devnet.release();
  await world.engine.resume(id);
  const resumed = await world.finish(id);
  expect(resumed.state, resumed.error?.message).toBe("COMPLETED");
  await world.settleAll();
  expect([world.paymentsTo("staging"), world.paymentsTo("supplier")]).toEqual(
    resumed.steps.map((s) => [s.transactionHash]),
  );
  const settled = await world.result(id);
  expect(settled.attempts.filter(({ settlement }) => settlement === "INCLUDED")).toHaveLength(2);
  expect(await world.waits(id)).toEqual([]);
}

describe.each(MODES)("a %s flow", (mode) => {
  test.each(Object.entries(FAULTS))("meets %s, and pays each step once", (_, fault) => run(mode, fault));
});

// The other modes store an attempt as signed and as being submitted in one commit.
test("a BATCH flow meets a kill at SIGNED, and pays each step once", () => run("BATCH", killAt("SIGNED")));

test("a run that the backend keeps turning away needs attention after a while, and goes on once that ends", async () => {
  const world = await openWorld();
  const { parameters } = world.devnet;
  world.devnet.parameters = () => Promise.reject(new ChainError("denied", "403", 60_000));
  const id = await world.start(oneStep());
  await world.wait(800_000);
  expect((await world.record(id)).needsAttention).toBe(false);
  await world.wait(160_000);
  expect((await world.record(id)).attention.own.code).toBe("CHAIN_TURNS_AWAY");
  world.devnet.parameters = parameters;
  expect([(await world.finish(id)).state, (await world.record(id)).needsAttention]).toEqual(["COMPLETED", false]);
});
