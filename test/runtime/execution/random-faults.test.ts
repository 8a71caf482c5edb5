import fc from "fast-check";
import { expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { ADA, flow, openWorld, payment, SETTLEMENT_DEPTH, step, TREASURY } from "./world.js";

const RUNS = [0, 1, 2];
const STEPS = ["a", "b"];
const ACTIONS = ["FAIL", "WAIT_FOR_REINCLUSION", "RECONCILE_AND_REBUILD", "PAUSE_FOR_RECOVERY"];
/** Set the variable for a longer search. The first schedules stay the same. */
const SCHEDULES = Number(process.env.SIDEFLOW_FAULT_SCHEDULES ?? 12);

const documentOf = (run, { mode, action }) =>
  flow(
    STEPS.map((id, index) =>
      step(id, TREASURY, { intents: [payment(`${run}${id}`, 5 * ADA)] }, { funding_from: STEPS.slice(0, index) }),
    ),
    { mode, rollback: { action, reinclusion_window: "10s" }, retry: { max_attempts: 2 }, validity: { window: "40s" } },
  );

/** What can happen to the chain and the sidecar. Each is given a number to choose with. */
function faultsOf(world, settings) {
  const { devnet } = world;
  const started = new Set();
  const sent = [];
  const submit = devnet.submit.bind(devnet);
  devnet.submit = (cbor) => sent.push(cbor) && submit(cbor);
  const toRun = (act) => (n) => started.has(`${n % 3}`) && act(`${n % 3}`);
  let highest = 0;
  let fundings = 0;
  /** Each time a closer fit and a larger coin than any before, so that a rebuild is drawn away from its old inputs. */
  const fund = () => {
    fundings++;
    for (const lovelace of [9 * ADA - 1_000 * fundings, (2_000_000 + 100 * fundings) * ADA]) {
      devnet.fund(accountAddress("treasury"), BigInt(lovelace));
    }
  };
  return {
    async start(n) {
      started.add(`${n % 3}`);
      await world.request(documentOf(n % 3, settings[n % 3]), { executionId: `${n % 3}` });
    },
    block: () => world.tick(),
    blocks: (n) => world.tick(1 + (n % 4)),
    rollback(n) {
      highest = Math.max(highest, devnet.blocks.height);
      const depth = Math.min(1 + (n % 3), devnet.blocks.height - Math.max(0, highest - SETTLEMENT_DEPTH));
      devnet.rollback(depth, n % 4 ? "drop" : "mempool");
      devnet.advanceSlots(1);
      if (n % 3) fund();
      devnet.makeBlocks(n % 2 ? depth : 0);
    },
    drop: () => devnet.drop(devnet.truth.waiting().map(({ hash }) => hash)),
    /** Any bytes that ever left may turn up again. */
    async replay(n) {
      for (const cbor of sent.slice(n % (sent.length || 1))) await submit(cbor);
    },
    loseReply: (n) => devnet.faults.loseNextReply({ taken: n % 2 === 0 }),
    reject: () => devnet.faults.rejectNextSubmit(),
    outage: (n) =>
      devnet.faults.startOutage({ times: 1 + (n % 3), calls: ["tip", "observe", "utxosAt", "readBlocks"] }),
    fund,
    lag: (n) => devnet.lagIndex(n % 3),
    kill: () => world.restart(),
    cancel: toRun((id) => world.engine.cancel(id)),
    resume: toRun(async (id) => {
      if ((await world.record(id)).state === "FAILED") fund();
      await world.engine.resume(id);
    }),
  };
}

const COMMON = [
  "start",
  "start",
  "block",
  "block",
  "blocks",
  "rollback",
  "rollback",
  "resume",
  "resume",
  "replay",
  "fund",
];
const RARE = ["drop", "loseReply", "reject", "reject", "outage", "lag", "kill", "cancel"];
const schedule = fc.record({
  authoritativeAbsence: fc.constantFrom(true, true, false),
  settings: fc.array(
    fc.record({ mode: fc.constantFrom("SEQUENTIAL", "PIPELINED", "BATCH"), action: fc.constantFrom(...ACTIONS) }),
    { minLength: 3, maxLength: 3 },
  ),
  faults: fc.array(fc.tuple(fc.constantFrom(...COMMON, ...RARE), fc.nat(11)), { minLength: 40, maxLength: 40 }),
});

test.each(fc.sample(schedule, { seed: 1, numRuns: SCHEDULES, unbiased: true }).map((sample, index) => [index, sample]))(
  "under random schedule %i no step is paid twice, and resuming pays each once",
  async (_, { authoritativeAbsence, settings, faults }) => {
    const world = await openWorld({ onDisk: true, authoritativeAbsence });
    const happen = faultsOf(world, settings);
    const payments = () => RUNS.flatMap((run) => STEPS.map((id) => world.paymentsTo(`${run}${id}`)));
    for (const [name, n] of faults) {
      await happen[name](n);
      await world.settle();
      expect(Math.max(...payments().map(({ length }) => length))).toBeLessThan(2);
    }
    for (const run of RUNS) await happen.start(run);
    await world.until(async () => {
      let isDone = true;
      for (const run of RUNS) {
        await happen.resume(run);
        isDone &&= (await world.record(`${run}`)).state === "COMPLETED" && (await world.waits(`${run}`)).length === 0;
      }
      await world.settle();
      await happen.replay(0);
      return isDone;
    }, 200);
    const results = await Promise.all(RUNS.map((run) => world.result(`${run}`)));
    expect(payments()).toEqual(results.flatMap(({ steps }) => steps.map(({ transactionHash }) => [transactionHash])));
  },
);
