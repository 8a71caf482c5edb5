import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { Load } from "./load.js";
import { answered, site, startDevnet } from "./support.js";

/** Most of what a kill can break is the same on either backend, so the second gets fewer unless `KILLS` is set. */
const ROUNDS = [
  ["Blockfrost", Number(process.env.KILLS ?? 100)],
  ["UTxO RPC", Number(process.env.KILLS ?? 12)],
];
/** What a kill follows closely. With `time`, it comes at any moment from the spawn on. */
const CUES = ["time", "answer", "action", "signing", "TRANSACTION_SUBMITTING", "TRANSACTION_SUBMITTED"];
const LONGEST_LIFE_MS = 4_000;

async function killOnce({ spawn }, { cues }, cue) {
  const sidecar = spawn();
  if (cue === "time") await delay(Math.random() * 1_500);
  else {
    await sidecar.waitFor(/ is ready/);
    const signal = AbortSignal.timeout(LONGEST_LIFE_MS);
    for (let left = Math.random() * 2; left > 0; left--) await once(cues, cue, { signal }).catch(() => {});
    await delay(Math.random() * 10);
  }
  const { signal, stderr } = await sidecar.stop("SIGKILL");
  expect([signal, stderr.split("\n").filter((line) => line.includes('"level":"error"'))]).toEqual(["SIGKILL", []]);
}

it.for(ROUNDS)(
  "on %s, loses no answered call and pays nothing twice over %i kills",
  { timeout: 30 * 60_000 },
  async ([backend, kills]) => {
    const devnet = await startDevnet(backend);
    // The payments share one coin, and the wait for it goes on while the sidecar is down.
    const place = site({ flags: devnet.flags, env: { SIDEFLOW_POLICY: "maxQueueWait: 30m" } });
    const { client } = place;
    const load = new Load([client]);
    const document = paymentFlow({ confirmation: { min_confirmations: 1, check_interval: "100ms", timeout: "30m" } });
    const jobs = [() => load.workflow(false), () => load.workflow(true), () => load.payment()];
    const working = answered((by) => client.txflows.registerTxFlow({ document }, by)).then(() =>
      Promise.all([...jobs, ...jobs].map((job) => load.keepDoing(job))),
    );
    const following = load.follow();
    for (let kill = 0; kill < kills; kill++) {
      await Promise.race([killOnce(place, load, CUES[kill % CUES.length]), working, following]);
    }
    load.isEnding = true;
    const last = await place.start();
    await working;

    await devnet.control("blocks", { count: 5 });
    expect((await devnet.control("state")).mempool).toEqual([]);
    const paid = (await devnet.paidTo(accountAddress("supplier"))).filter((lovelace) => lovelace < 1e9);
    expect(paid.sort((a, b) => a - b)).toEqual(load.payments);
    expect(load.payments.length).toBeGreaterThan(kills / 4);
    for (const [runId, seen] of load.events) {
      expect(seen).toEqual((await client.events.readEvents({ runId, pageSize: seen.length })).events);
    }
    expect((await client.recovery.listRunsNeedingAttention({})).runs).toEqual([]);
    expect((await last.stop()).status).toBe(0);
    const database = new Sqlite(place.store);
    expect(database.pragma("integrity_check", { simple: true })).toBe("ok");
    expect(database.prepare("select count(*) from runs where parent_id is null").pluck().get()).toBe(load.runs);
    database.close();
    const { runs, answers, payments, resumes } = load;
    console.log({ backend, kills, runs, answers, payments: payments.length, resumes });
  },
);
