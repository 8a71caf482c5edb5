import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { Code } from "@connectrpc/connect";
import { errorDetail } from "@sideflow/sdk";
import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { Load } from "../faults/load.js";
import { answered, site, startDevnet } from "../faults/support.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { query } from "./databases.js";
import { startOwnServer } from "./own-server.js";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** What a fault follows closely. The last one strikes the sidecar that signed last, which is most likely sending. */
const CUES = ["signing", "action", "TRANSACTION_SUBMITTING"];
const LEASE_MS = 2_000;
/** More than fit one transaction. */
const PAYOUT_ITEMS = 300;

/** Three sidecars and their database, and the harm that is done to them. */
class Cluster {
  /** For each kill and each freeze, the number of effects that were taken over from its victim. */
  kills = [];
  freezes = [];
  serverStarts = new Set();
  processes = [];

  constructor(server, devnet) {
    this.server = server;
    // The payments share one coin, and the wait for it goes on while sidecars are down.
    const env = { SIDEFLOW_POLICY: "maxQueueWait: 30m", SIDEFLOW_LEASE: `${LEASE_MS}ms` };
    this.sites = [1, 2, 3].map(() => site({ store: server.url, flags: devnet.flags, env }));
    this.load = new Load(this.sites.map(({ client }) => client));
    this.load.cues.on("signing", (client) => {
      this.lastSigner = client;
    });
  }

  query = (text, values) => query(this.server.url, text, values);
  leases = () => this.query("select id, term from sideflow.sidecars");
  leaseOf = async ({ id }) => (await this.leases()).find((lease) => lease.id === id);

  /** One at a time, so that the new lease is known to be this sidecar's. */
  async start(place) {
    place.process = await place.start();
    this.processes.push(place.process);
    const isNew = ({ id }) => !this.processes.some((process) => process.id === id);
    await expect.poll(async () => (place.process.id = (await this.leases()).find(isNew)?.id)).toBeDefined();
  }

  async kill(cue) {
    const place = await this.#strike(cue, "SIGKILL", this.kills);
    expect((await place.process.ended).signal).toBe("SIGKILL");
    await this.start(place);
    this.load.clients.push(place.client);
  }

  /** It wakes with calls, answers and writes in hand, all of which the others have since taken over. */
  async freeze(cue, meanwhile) {
    const { process, client } = await this.#strike(cue, "SIGSTOP", this.freezes);
    await meanwhile?.();
    process.child.kill("SIGCONT");
    this.load.clients.push(client);
    await expect.poll(() => this.leaseOf(process)).toBeDefined();
  }

  async restartDatabase(signal, downMs) {
    await once(this.load.cues, "answer");
    await this.server.stop(signal);
    const running = this.sites.filter(({ client }) => this.load.clients.includes(client));
    await Promise.all([this.#untilAll(running, 503), delay(downMs)]);
    await this.server.start();
    await this.noteServerStart();
    await this.#untilAll(running, 200);
  }

  async noteServerStart() {
    this.serverStarts.add((await this.query("select pg_postmaster_start_time()::text as time"))[0].time);
  }

  /** Resolves once the others have ended the victim's lease. */
  async #strike(cue, signal, tally) {
    const [client = this.lastSigner] = await once(this.load.cues, cue);
    const place = this.sites.find((each) => each.client === client);
    place.process.child.kill(signal);
    this.load.clients = this.load.clients.filter((each) => each !== client);
    tally.push((await this.query("select from sideflow.effects where claimed_by = $1", [place.process.id])).length);
    await expect.poll(() => this.leaseOf(place.process), { interval: 200 }).toBeUndefined();
    return place;
  }

  async #untilAll(places, status) {
    for (const { process } of places) {
      await expect.poll(async () => (await fetch(`${process.httpUrl}/readyz`)).status).toBe(status);
    }
  }
}

/** Takes all runs' events from one sidecar after another, a few batches from each. */
class Consumer {
  seen = [];
  hops = 0;
  cursor = "";

  async follow(load, signal) {
    for (; !signal.aborted; await delay(25)) {
      const leaving = new AbortController();
      await this.#take(load, { timeoutMs: LEASE_MS, signal: leaving.signal }).catch((error) => {
        if (errorDetail(error) && error.code !== Code.Unavailable) throw error;
      });
      leaving.abort();
    }
  }

  async #take(load, options) {
    let batches = 0;
    for await (const { events, cursor } of load.client.events.streamAllEvents({ cursor: this.cursor }, options)) {
      if (++batches === 1) this.hops++;
      this.cursor = cursor;
      this.seen.push(...events.map(({ runId, sequence }) => `${runId} ${sequence}`));
      await load.note(events);
      if (batches === 10) return;
    }
  }
}

async function harm(cluster) {
  for (let round = 0; round < ROUNDS; round++) {
    const cue = CUES[round % CUES.length];
    await cluster.kill(cue);
    await cluster.freeze(cue, () => delay(Math.random() * 1_000));
    if (round % 3 === 0) await cluster.restartDatabase("SIGINT", 0);
    else if (round % 3 === 1) await cluster.restartDatabase("SIGQUIT", LEASE_MS);
    else await cluster.freeze("action", () => cluster.restartDatabase("SIGQUIT", 0));
  }
}

it("loses no answered call, skips no event and pays nothing twice while three sidecars are killed and frozen, and PostgreSQL restarts", {
  timeout: ROUNDS * 200_000,
}, async () => {
  const [server, devnet] = await Promise.all([startOwnServer(), startDevnet()]);
  const cluster = new Cluster(server, devnet);
  const { load } = cluster;
  await cluster.noteServerStart();
  for (const place of cluster.sites) await cluster.start(place);
  const confirmation = { min_confirmations: 1, check_interval: "100ms", timeout: "30m" };
  // The backend closes a frozen sidecar's connections, and a flow with no `retry` fails at the first read that breaks.
  const document = paymentFlow({ confirmation, retry: { max_attempts: 3, initial_delay: "100ms" } });
  await answered((by) => load.client.txflows.registerTxFlow({ document }, by));

  const [consumer, ending] = [new Consumer(), new AbortController()];
  const following = consumer.follow(load, ending.signal);
  let payouts = 0;
  const jobs = [() => load.workflow(false), () => load.workflow(true), () => load.payment()];
  const payOut = () => load.payout(++payouts === 2 ? PAYOUT_ITEMS : 5);
  const working = Promise.all([...jobs, ...jobs, payOut].map((job) => load.keepDoing(job)));
  await Promise.race([harm(cluster), working, following]);
  load.isEnding = true;
  await Promise.race([working, following]);

  await expect.poll(() => cluster.query("select run_id, id from sideflow.effects"), { interval: 200 }).toEqual([]);
  const stored = await cluster.query(`
    select runs.id || ' ' || sequence as name
    from sideflow.events join sideflow.runs on runs.position = run_position,
      generate_series(
        events.last_sequence - json_array_length(split_part(events, E'\\n', 1)::json) + 1, events.last_sequence) sequence
    order by events.position, sequence`);
  await expect.poll(() => consumer.seen.at(-1)).toBe(stored.at(-1).name);
  ending.abort();
  await following;
  expect(consumer.seen).toEqual(stored.map(({ name }) => name));

  await devnet.control("blocks", { count: 5 });
  expect((await devnet.control("state")).mempool).toEqual([]);
  const paid = (await devnet.paidTo(accountAddress("supplier"))).filter((lovelace) => lovelace < 1e9);
  expect(paid.sort((a, b) => a - b)).toEqual(load.payments);
  expect(await cluster.query("select state from sideflow.runs where parent_id is null")).toEqual(
    Array(load.runs).fill({ state: "COMPLETED" }),
  );
  expect(await cluster.query("select scope, run_id from sideflow.holds")).toEqual([]);
  expect((await answered((by) => load.client.recovery.listRunsNeedingAttention({}, by))).runs).toEqual([]);

  const { kills, freezes, serverStarts, sites, processes } = cluster;
  for (const { process } of sites) expect((await process.stop()).status).toBe(0);
  const errors = processes.flatMap(({ stderr }) =>
    stderr.split("\n").filter((line) => line.includes('"level":"error"')),
  );
  expect(errors.filter((line) => !line.includes("The store could not"))).toEqual([]);
  expect([Math.max(...kills) > 0, Math.max(...freezes) > 0, serverStarts.size]).toEqual([true, true, ROUNDS + 1]);
  const { runs, answers, resumes } = load;
  const figures = {
    runs,
    answers,
    payouts,
    payments: paid.length,
    resumes,
    events: stored.length,
    hops: consumer.hops,
  };
  console.log(JSON.stringify({ kills, freezes, restarts: ROUNDS, ...figures }));
});
