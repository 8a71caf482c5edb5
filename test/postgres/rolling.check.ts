import { once } from "node:events";
import { expect, it } from "vitest";
import { accountAddress } from "../../src/devnet/accounts.js";
import { Load } from "../faults/load.js";
import { answered, site, startDevnet } from "../faults/support.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { newDatabase, query } from "./databases.js";

it("finishes every run and pays each once, while three sidecars are replaced one by one under load", async () => {
  const [store, devnet] = await Promise.all([newDatabase(), startDevnet()]);
  // No lease runs out within the test, so whatever a sidecar had must be handed over as it stops.
  const env = { SIDEFLOW_POLICY: "maxQueueWait: 30m", SIDEFLOW_LEASE: "1h" };
  const sites = [1, 2, 3].map(() => site({ store, flags: devnet.flags, env }));
  const originals = await Promise.all(sites.map(({ start }) => start()));
  const load = new Load(sites.map(({ client }) => client));
  const document = paymentFlow({ confirmation: { min_confirmations: 1, check_interval: "100ms", timeout: "30m" } });
  await answered((by) => load.client.txflows.registerTxFlow({ document }, by));
  // It ends with the test's clients.
  load.follow().catch(() => {});
  const jobs = [() => load.workflow(false), () => load.workflow(true), () => load.payment()];
  const working = Promise.all([...jobs, ...jobs, () => load.payout(5)].map((job) => load.keepDoing(job)));

  const replacements = [];
  for (const [index, { client, start }] of sites.entries()) {
    await Promise.race([once(load.cues, "signing"), working]);
    load.clients = load.clients.filter((each) => each !== client);
    expect((await originals[index].stop()).status).toBe(0);
    replacements.push(await start());
    load.clients.push(client);
  }
  load.isEnding = true;
  await working;

  await expect.poll(() => query(store, "select run_id, id from sideflow.effects"), { interval: 200 }).toEqual([]);
  const paid = (await devnet.paidTo(accountAddress("supplier"))).filter((lovelace) => lovelace < 1e9);
  expect(paid.sort((a, b) => a - b)).toEqual(load.payments);
  const runs = await query(store, "select id, state, parent_id, last_sequence::integer from sideflow.runs");
  expect(runs.flatMap(({ state, parent_id }) => (parent_id ? [] : state))).toEqual(Array(load.runs).fill("COMPLETED"));
  const sequencesOf = ({ id }) => load.events.get(id)?.map(({ sequence }) => Number(sequence));
  const whole = ({ last_sequence }) => Array.from({ length: last_sequence }, (_, index) => index + 1);
  await expect.poll(() => runs.map(sequencesOf)).toEqual(runs.map(whole));
  expect([...originals, ...replacements].flatMap(({ stderr }) => stderr.match(/.*"level":"error".*/g) ?? [])).toEqual(
    [],
  );
});
